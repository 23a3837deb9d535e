// Goes through a table class by class, each against the rest.
#pragma once

#include "precall/detail/tables/samples.hpp"
#include "precall/detail/tables/softmax.hpp"

namespace precall::detail {

/// Hands out a table's columns in turn. Reading one alone from a table of rows would fetch a whole cache line for each
/// value, so they are gathered in strips.
template <class Value, class Score>
class ColumnStrips {
 public:
  /// A strip is narrower where it would take more memory than the allocator keeps at hand.
  explicit ColumnStrips(TableView<Value> view)
      : view_(view), width_(std::clamp<std::size_t>(kept_at_hand / sizeof(Score) / (view.rows + 1), 2, 32)) {}

  const Score* column(std::size_t place) {
    if constexpr (std::same_as<Value, Score>) {
      if (view_.row_stride == 1 && view_.positions == 0) return view_.rows == 0 ? nullptr : view_.at(0, place);
    }
    const std::size_t first = place / width_ * width_;
    if (std::exchange(first_, first) != first) {
      const std::size_t width = (std::min)(width_, view_.classes - first);
      strip_.resize(width * view_.rows);
      for (std::size_t row = 0, size = 0; row < view_.rows; row += size) {
        // Each long row lies on a page of its own, and the processor keeps only so many at hand.
        size = (std::min)(view_.classes < 256 ? chunk_rows : 64, view_.even_from(row));
        const TableView<Value> part = nearby(row, size, first, width);
        for (std::size_t i = 0; i < width; ++i)
          detail::converted(part.at(0, i), size, part.row_stride, &strip_[(i * view_.rows) + row]);
      }
    }
    return strip_.data() + ((place - first) * view_.rows);
  }

 private:
  /// Some rows and columns. Rows that lie a round number of bytes apart would push each other out of the cache, so
  /// those are copied together first.
  TableView<Value> nearby(std::size_t row, std::size_t rows, std::size_t first, std::size_t width) {
    if (view_.class_stride != 1 || static_cast<std::size_t>(view_.row_stride) * sizeof(Value) % 512 != 0)
      return {view_.at(row, first), rows, width, view_.row_stride, view_.class_stride};
    together_.resize(rows * width);
    for (std::size_t i = 0; i < rows; ++i) {
      const Value* const values = view_.at(row + i, first);
      detail::prefetch_later(values, width, 16 * static_cast<std::size_t>(view_.row_stride) * sizeof(Value));
      std::copy_n(values, width, &together_[i * width]);
    }
    return {together_.data(), rows, width, static_cast<std::ptrdiff_t>(width), 1};
  }

  TableView<Value> view_;
  std::size_t width_;
  std::size_t first_ = unknown_size;
  Buffer<Score> strip_;
  Buffer<Value> together_;
};

/// The truth of a table: a range of its classes or, for labels that do not exclude each other, a table of 0 and 1.
template <class Truth, class Scores>
concept TruthOfTable = LabelRange<Truth, typename Scores::label_type> || TableType<Truth>;

/// Checks a whole table with its truth before any of it is used. Logits become the logarithms of their softmax, which
/// rank as the probabilities do but never round to a tie at 1. Beside a table of truth they stay as they are.
template <TableType Scores, CountType Count>
struct ClassRows {
  using Score = std::conditional_t<Scores::of_logits, double, TableScore<Scores>>;

  template <class Rule, class Truth, class... Options>
  ClassRows(const char* function, Rule /*rule*/, const Scores& table, Truth& truth, Options&... options)
      : scores(table), skipped(table.classes()) {
    if constexpr (TableType<Truth>) {
      if constexpr (LabelFor<typename Truth::label_type, typename Scores::label_type> ||
                    std::same_as<typename Truth::label_type, std::size_t>) {
        if (!detail::state_of(table).numbered)
          detail::state_of(truth).check_columns_are(function, "truth", detail::state_of(table).labels);
      }
      if (truth.classes() != table.classes())
        fail(function, "truth has ", truth.classes(), " columns for ", table.classes(), " labels");
      const auto check = [&, ignored = detail::ignored_entries<typename Truth::value_type>(function, options...)](
                             const auto& rows, const auto& truth_block, const auto& score_block) {
        for (std::size_t row = 0; row < rows.size; ++row) {
          const auto row_flags = truth_block[row];
          const auto values = score_block[row];
          for (std::size_t place = 0; rows.kept[row] != 0 && place < values.size(); ++place) {
            const auto value = detail::as_number(values[place]);
            if (ignored(row_flags[place]) || (IsBit::accepts(row_flags[place]) && Rule::accepts(value))) continue;
            Rule().validate(rows.site(row), value);
            IsBit{the_truth}.validate(rows.site(row), row_flags[place]);
          }
          note(function, rows.kept[row] != 0 && rows.weights[row] != 0 ? 0 : no_label,
               static_cast<double>(rows.weights[row]));
        }
      };
      detail::reader_dropping(function, Absent(), options...)
          .read(check, detail::table_column("truth", truth), detail::table_column("scores", table));
    } else {
      std::conditional_t<Scores::of_logits, Softmax<double>, Absent> softmax;
      const auto check = [&](const auto& samples, const Tile<Score>& tile, std::size_t first) {
        if constexpr (Scores::of_logits) softmax.take(tile, samples, first);
        else detail::check_tile<Rule>(tile, samples, first);
        for (std::size_t row = 0; row < tile.rows; ++row) {
          note(function, samples.right[first + row], samples.weight(first + row));
          if constexpr (Scores::of_logits) offsets.push_back({softmax.top[row], log_of_one_plus(softmax.rest[row])});
        }
      };
      right.reserve(table.rows());
      detail::read_tiles<Score, Scores::of_logits>(function, table, check, truth, options...);
      if constexpr (has_ignore<Options...>) {
        const auto ignored = detail::ignored_label<BlockValueOf<Truth>>(function, options...);
        for (const auto& label : ignored.labels()) {
          if (const LabelId id = detail::state_of(table).labels.find_value(label); id != no_label) skipped[id] = true;
        }
      }
    }
  }

  /// Calls `visit(place, rows)` for each class but those that are ignored, with the rows that count.
  template <class Truth, class Visit>
  void for_each_class([[maybe_unused]] const Truth& truth, const Visit& visit) const {
    ColumnStrips<typename Scores::value_type, Score> columns(detail::state_of(scores).view());
    auto flags = [&] {
      if constexpr (TableType<Truth>)
        return ColumnStrips<typename Truth::value_type, typename Truth::value_type>(detail::state_of(truth).view());
      else return Absent();
    }();
    using Block = Rows<weighted, const std::uint8_t*>;
    RowPacker<Score, Block> packer(Scores::direction());
    Buffer<Score> log_softmax;
    Buffer<std::uint8_t> kept;
    Buffer<std::uint8_t> is_positive;
    kept.resize(right.size());
    is_positive.resize(right.size());
    Block rows{{}, right.size(), {}, kept.data()};
    if constexpr (weighted) rows.weights = weights.data();
    for (std::size_t place = 0; place < scores.classes(); ++place) {
      if (skipped[place]) continue;
      const auto own = [&] {
        if constexpr (TableType<Truth>) return flags.column(place);
        else return static_cast<LabelId>(place);
      }();
      vectorised([own, size = right.size(), ids = right.data(), keeps = kept.data(), positives = is_positive.data()] {
        for (std::size_t row = 0; row < size; ++row) {
          if constexpr (TableType<Truth>) {
            keeps[row] = std::uint8_t{ids[row] != no_label} & std::uint8_t{IsBit::accepts(own[row])};
            positives[row] = own[row] == typename Truth::value_type{1};
          } else {
            keeps[row] = ids[row] != no_label;
            positives[row] = ids[row] == own;
          }
        }
      });
      const Score* column = columns.column(place);
      if constexpr (Scores::of_logits && !TableType<Truth>) {
        log_softmax.resize(right.size());
        for (std::size_t row = 0; row < right.size(); ++row)
          log_softmax[row] = (column[row] - offsets[row].top) - offsets[row].log_of_sum;
        column = log_softmax.data();
      }
      visit(place, packer.pack(rows, is_positive.data(), {column, right.size()}));
    }
  }

  static constexpr bool weighted = std::same_as<Count, double>;

  struct Offset {
    double top;
    double log_of_sum;
  };

  const Scores& scores;
  std::vector<bool> skipped;  // by class
  Buffer<LabelId> right;      // no_label for a row that does not count
  Buffer<double> weights;
  Buffer<Offset> offsets;
  Count total = 0;

 private:
  PRECALL_INLINE void note(const char* function, LabelId column, double weight) {
    right.push_back(column);
    if constexpr (weighted) weights.push_back(weight);
    if (column != no_label) total = checked_sum(function, total, static_cast<Count>(weight));
  }
};

}  // namespace precall::detail
