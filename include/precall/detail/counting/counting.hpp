// The counting kernel. Each block goes to the fastest counter that takes it. New labels that none takes, and every
// row that is bad, go row by row, so that errors are found in one place.
#pragma once

#include "precall/detail/counting/pair_counter.hpp"
#include "precall/detail/counting/whole_counter.hpp"

namespace precall::detail {

/// Takes the place of a counter that cannot handle these types.
struct NoCounter {
  static std::size_t count(const auto&... /*block*/) { return 0; }
  static void flush(const auto& /*change*/) {}
};

template <class Label, CountType Count, class Predicted, class Truth, class Block>
class LabelCounter {
 public:
  using Labels = LabelRows<Predicted, Truth, Block>;

  /// `rows` is the size of the batch, as far as that is known.
  void count(Change<Label, Count>& change, const Labels& block, std::size_t rows);
  void flush(Change<Label, Count>& change);

 private:
  static constexpr bool words = FitsWord<Label> && FitsWord<Predicted> && FitsWord<Truth>;
  static constexpr bool integers = IntegerLike<Predicted> && IntegerLike<Truth>;

  /// Counts the first rows by looking up their labels, and returns how many: none if the first has a label that is new.
  PRECALL_NOINLINE static std::size_t count_known(Change<Label, Count>& change, const Labels& block,
                                                  std::size_t first) {
    if (change.labels().size() == 0) return 0;
    const auto cell_at = [rest = block.from(first), id_of = change.labels().finder()](std::size_t row) {
      // Looking labels up leaves the processor little room to read ahead by itself.
      if (sizeof(Truth) > 8 || row % 8 == 0) {
        detail::prefetch_later(&rest.predicted[row], 1);
        detail::prefetch_later(&rest.truth[row], 1);
      }
      if (rest.kept[row] == 0) return Cell<Count>{};
      return Cell<Count>{id_of(rest.predicted[row]), id_of(rest.truth[row]), static_cast<Count>(rest.weights[row])};
    };
    return change.add_while_known(block.size - first, cell_at);
  }

  std::conditional_t<words && !Block::weighted, PairCounter<Predicted, Truth>, NoCounter> pairs_;
  std::conditional_t<words && (Number<Label> || integers), WholeCounter<Predicted, Truth, Block>, NoCounter> flat_;
};

template <class Label, CountType Count, class Predicted, class Truth, class Block>
void LabelCounter<Label, Count, Predicted, Truth, Block>::count(Change<Label, Count>& change, const Labels& block,
                                                                std::size_t rows) {
  if (pairs_.count(change, block)) return;
  for (std::size_t row = flat_.count(change, block, rows); row < block.size;) {
    const std::size_t known = count_known(change, block, row);
    if (known == 0 && block.kept[row] != 0)
      change.add_row(block.site(row), block.predicted[row], block.truth[row], static_cast<Count>(block.weights[row]));
    row += (std::max<std::size_t>)(known, 1);
  }
}

template <class Label, CountType Count, class Predicted, class Truth, class Block>
void LabelCounter<Label, Count, Predicted, Truth, Block>::flush(Change<Label, Count>& change) {
  pairs_.flush(change);
  flat_.flush(change);
}

#if defined(PRECALL_INSTANTIATE)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PRECALL_COUNTER(Label, Mask) \
  PRECALL_INSTANTIATE class LabelCounter<Label, std::uint64_t, Label, Label, Rows<false, Mask>>
PRECALL_COUNTER(bool, Ones);
PRECALL_COUNTER(int, Ones);
PRECALL_COUNTER(int, AllBut<int>);
PRECALL_COUNTER(std::uint8_t, Ones);
PRECALL_COUNTER(std::uint8_t, AllBut<std::uint8_t>);
PRECALL_COUNTER(std::int64_t, Ones);
PRECALL_COUNTER(std::size_t, Ones);
PRECALL_COUNTER(std::string, Ones);
#undef PRECALL_COUNTER
// NOLINTEND(bugprone-macro-parentheses)
#endif

/// Commits a change, with the labels that the reader ignored.
template <class Label, class Count, class Ignored>
void commit_batch(Change<Label, Count>& change, MatrixState<Label, Count>& matrix,
                  [[maybe_unused]] const Ignored& ignored) {
  if constexpr (std::same_as<Ignored, Absent>) {
    change.commit();
  } else {
    Undo undo(matrix.ignored.restorer());
    for (const auto& label : ignored.labels()) matrix.mark_ignored(label);
    change.commit();
    undo.dismiss();
  }
}

/// Adds a batch to a matrix, or fails and leaves it as it was.
template <class Label, class Count, class PredictedRange, class TruthRange, class... Options>
void count_rows(const char* function, MatrixState<Label, Count>& matrix, PredictedRange& predicted, TruthRange& truth,
                Options&... options) {
  auto reader = detail::row_reader<TruthRange>(function, options...);
  using Block = typename decltype(reader)::Block;
  Change change(function, matrix);
  // NOLINTNEXTLINE(*-member-init)
  LabelCounter<Label, Count, BlockValueOf<PredictedRange>, BlockValueOf<TruthRange>, Block> counter;
  const std::size_t stated = detail::size_of(truth) == unknown_size ? 0 : detail::size_of(truth);
  std::size_t seen = 0;
  const auto count = [&](const Block& rows, auto true_labels, auto predicted_labels) {
    counter.count(change, {rows, predicted_labels.data(), true_labels.data()}, (std::max)(stated, seen += rows.size));
  };
  reader.read(count, detail::column("truth", truth), detail::column("predicted", predicted));
  counter.flush(change);
  detail::commit_batch(change, matrix, reader.ignored);
}

/// The same for a table of scores. It is defined with the tables.
template <class Scores>
struct BestClasses;

}  // namespace precall::detail
