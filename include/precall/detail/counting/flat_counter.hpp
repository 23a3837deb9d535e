// Counts rows of integer or enum labels that lie close together, in a table indexed by the values themselves.
#pragma once

#include "precall/detail/counting/change.hpp"
#include "precall/detail/counting/flat_layout.hpp"

namespace precall::detail {

template <IntegerLike Predicted, IntegerLike Truth, class Block>
class FlatCounter {
 public:
  using Labels = LabelRows<Predicted, Truth, Block>;

  [[nodiscard]] bool pays_off(std::size_t rows) const { return rows >= rows_to_pay_off_; }

  /// Counts as many of the block's first rows as it can, and returns how many. `rows` is the size of the batch, as far
  /// as that is known.
  template <class Change>
  std::size_t count_wholes(Change& change, const Labels& block, std::size_t rows) {
    if (!pays_off(rows)) return 0;
    std::size_t done = 0;
    do {
      if (!table_.empty()) done += increment(block.from(done));
    } while (done + group_rows <= block.size && widen(change, block.from(done, chunk_rows), rows));
    if (++blocks_ == most_blocks) flush(change);
    return done;
  }

  template <class Change>
  void flush(Change& change) {
    if (!table_.empty()) drain(change);
    blocks_ = 0;
  }

 private:
  using Counter = std::conditional_t<Block::weighted, double, std::uint32_t>;

  static constexpr std::size_t most_blocks = (std::size_t{1} << 31U) / block_rows;
  static constexpr std::uint64_t widest_window = 2048;
  static constexpr std::size_t group_rows = 64;
  static constexpr std::size_t fewest_rows = 1024;
  static constexpr std::size_t never = ~std::size_t{0};

  template <class Change>
  PRECALL_NOINLINE void drain(Change& change) {
    const std::size_t side = layout_.side();
    for (std::size_t copy = 1; copy < layout_.copies(); ++copy) {
      const Counter* const counts = &table_[layout_.start_of(copy)];
      for (std::size_t at = 0, cells = layout_.cells(); at < cells; ++at) table_[at] += counts[at];
    }
    const auto line_of = [&](std::size_t t) {
      return std::span<const Counter>(&table_[layout_.cell(0, truth_.at(t))], side);
    };

    // Every label is learned, and the cells counted, before any is added, so that their table is sized once.
    Buffer<LabelId> truth_ids;
    truth_ids.assign(1 + static_cast<std::size_t>(truth_.width()), no_label);
    Buffer<LabelId> predicted_ids;
    predicted_ids.assign(side, 0);
    std::size_t filled = 0;
    for (std::size_t t = 0; t < truth_ids.size(); ++t) {
      const std::uint32_t in_line = vectorised([line = line_of(t), occurs = predicted_ids.data()] {
        std::uint32_t count = 0;
        for (std::size_t p = 0; p < line.size(); ++p) {
          occurs[p] |= LabelId{line[p] != 0};
          count += std::uint32_t{line[p] != 0};
        }
        return count;
      });
      if (in_line != 0) truth_ids[t] = change.admit(truth_.at(t));
      filled += in_line;
    }
    for (std::size_t p = 0; p <= predicted_.width(); ++p) {
      LabelId& id = predicted_ids[layout_.cell(predicted_.at(p), 0)];
      if (id != 0) id = change.admit(predicted_.at(p));
    }
    change.reserve(filled);
    for (std::size_t t = 0; t < truth_ids.size(); ++t) {  // NOLINT(modernize-loop-convert): t also finds the line
      for (std::size_t p = 0; truth_ids[t] != no_label && p < side;) {
        // A column that never occurs has id 0 and counts of zero, which add nothing.
        p += change.add_while_known(side - p, [ids = &predicted_ids[p], truth = truth_ids[t],
                                               counts = &line_of(t)[p]](std::size_t i) {
          return Cell<typename Change::count_type>{ids[i], truth, static_cast<typename Change::count_type>(counts[i])};
        });
      }
    }
    table_ = {};
  }

  /// Counts whole groups of rows until one has a row outside the windows, and returns the rows counted.
  std::size_t increment(Labels block) {
    return vectorised([=, p = predicted_, t = truth_, layout = layout_, table = table_.data()] {
      using Place =
          std::conditional_t<sizeof(Predicted) + sizeof(Truth) == 2 && !Block::masked, std::uint16_t, std::uint32_t>;
      const std::size_t apart = layout.copies() == 1 ? 0 : layout.start_of(1);
      const std::array<Counter*, FlatLayout::most_copies> copies{table, table + apart, table + (2 * apart),
                                                                 table + (3 * apart)};
      using Places = std::array<Place, group_rows>;
      const auto locate = [&](std::size_t first, Places& places) {
        Reach<decltype(p.width())> p_reach;
        Reach<decltype(t.width())> t_reach;
        for (std::size_t i = 0; i < group_rows; ++i) {
          const Predicted& predicted = block.predicted[first + i];
          const Truth& truth = block.truth[first + i];
          const bool keep = block.kept[first + i] != 0;
          p_reach.include(masked(keep, p.offset(predicted)));
          t_reach.include(masked(keep, t.offset(truth)));
          places[i] =
              masked(keep, layout.cell<Place>(predicted, truth)) | masked(!keep, static_cast<Place>(layout.cells()));
        }
        return p_reach.within(p.width()) && t_reach.within(t.width());
      };
      const auto count = [&](std::size_t first, const Places& places) {
        constexpr std::size_t stride = 16;
        for (std::size_t at = 0; at < group_rows; at += stride) {
          // Spread through the increments, these keep memory busy meanwhile.
          detail::prefetch_later(&block.predicted[first + at], stride);
          detail::prefetch_later(&block.truth[first + at], stride);
          if constexpr (Block::weighted)
            detail::prefetch_later(&block.weights[first + at], stride, block_rows * sizeof(double));
          unrolled<stride>([&](std::size_t i) {
            copies[i % copies.size()][places[at + i]] += static_cast<Counter>(block.weights[first + at + i]);
          });
        }
      };

      // A group is located before the last one is counted, so that the processor can do both at once.
      std::array<Places, 2> places;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t group = 0;; ++group) {
        const std::size_t first = group * group_rows;
        const bool inside = first + group_rows <= block.size && locate(first, places[group % 2]);
        if (group != 0) count(first - group_rows, places[(group - 1) % 2]);
        if (!inside) return first;
      }
    });
  }

  /// Stretches the windows over some rows, if they then hold only good labels and their table pays for itself.
  template <class Change>
  PRECALL_NOINLINE bool widen(Change& change, Labels block, std::size_t rows) {
    const auto predicted = block.predicted;
    const auto truth = block.truth;
    std::size_t row = 0;
    while (row < block.size && block.kept[row] == 0) ++row;
    if (row == block.size) return false;
    Window<Predicted> p = table_.empty() ? Window<Predicted>{predicted[row], predicted[row]} : predicted_;
    Window<Truth> t = table_.empty() ? Window<Truth>{truth[row], truth[row]} : truth_;
    for (; row < block.size; ++row) {
      if (block.kept[row] == 0) continue;
      p.include(predicted[row]);
      t.include(truth[row]);
    }

    const auto width = (std::max<std::uint64_t>)(p.width(), t.width());
    if (width >= widest_window || !p.all_accepted_by(change.labels()) || !t.all_accepted_by(change.labels())) {
      rows_to_pay_off_ = never;
      return false;
    }
    const FlatLayout layout{static_cast<unsigned>(std::bit_width(width))};
    rows_to_pay_off_ = fewest_rows + (layout.cells() / 4);
    if (!pays_off(rows)) return false;
    if (layout.side_bits != layout_.side_bits) flush(change);
    if (table_.empty()) table_.assign(layout.start_of(layout.copies()), 0);
    layout_ = layout;
    predicted_ = p;
    truth_ = t;
    return true;
  }

  Window<Predicted> predicted_;
  Window<Truth> truth_;
  FlatLayout layout_;
  Buffer<Counter> table_;
  std::size_t blocks_ = 0;
  std::size_t rows_to_pay_off_ = fewest_rows;
};

}  // namespace precall::detail
