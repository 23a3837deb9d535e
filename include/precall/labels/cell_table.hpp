// The cells of a matrix, by label id: a square array while that is small or well filled, and a hash table otherwise.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "precall/core/bits.hpp"
#include "precall/core/counts.hpp"
#include "precall/labels/label_index.hpp"

namespace precall::detail {

template <CountType Count>
struct Cell {
  LabelId predicted;
  LabelId truth;
  Count count;
};

/// Only `reserve` allocates, so a caller that reserves first cannot fail half-way through its additions.
template <CountType Count>
class CellTable {
 public:
  [[nodiscard]] Count total() const { return total_; }

  /// Makes room for ids below `labels`, and for `more` cells that may be new.
  void reserve(std::size_t labels, std::size_t more) {
    const bool cells_fit = slots_.empty() || 2 * (occupied_ + more) <= slots_.size();
    if (labels > errors_.size() || !cells_fit) grow(labels, more);
  }

  /// Adds a count that is not zero, and that the caller knows the total can take.
  PRECALL_INLINE void add(const Cell<Count>& cell) noexcept {
    place(cell);
    const Count wrong = cell.count * static_cast<Count>(cell.predicted != cell.truth);
    errors_[cell.predicted].fp += wrong;
    errors_[cell.truth].fn += wrong;
    total_ += cell.count;
  }

  [[nodiscard]] Count at(LabelId predicted, LabelId truth) const {
    if (predicted >= errors_.size() || truth >= errors_.size()) return 0;
    return slots_.empty() ? square_[(truth * errors_.size()) + predicted] : slots_[slot_of(predicted, truth)].count;
  }

  [[nodiscard]] bool occurs(LabelId id) const {
    return id < errors_.size() && at(id, id) + errors_[id].fp + errors_[id].fn != 0;
  }

  /// One label against the rest.
  [[nodiscard]] BasicCounts<Count> counts(LabelId id) const {
    if (id >= errors_.size()) return {.tn = total_};
    BasicCounts<Count> c{.tp = at(id, id), .fp = errors_[id].fp, .fn = errors_[id].fn};
    c.tn = total_ - c.tp - c.fp - c.fn;
    if constexpr (std::same_as<Count, double>) {
      // A small difference of weights is mostly rounding error. At most two labels can have so few true negatives.
      if (c.tn < total_ / 4 || errors_.size() <= smallest_side) {
        c.tn = 0;
        for_each([&](const Cell<Count>& cell) { c.tn += cell.predicted != id && cell.truth != id ? cell.count : 0; });
      }
    }
    return c;
  }

  /// Visits the cells that are not zero, in no particular order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Cell<Count>& cell : slots_) {
      if (cell.count != 0) visit(cell);
    }
    const auto side = static_cast<LabelId>(square_.empty() ? 0 : errors_.size());
    for (LabelId truth = 0; truth < side; ++truth) {
      for (LabelId predicted = 0; predicted < side; ++predicted) {
        const Count count = square_[(std::size_t{truth} * side) + predicted];
        if (count != 0) visit(Cell<Count>{predicted, truth, count});
      }
    }
  }

  [[nodiscard]] std::size_t occupied() const {
    return square_.empty()
               ? occupied_
               : square_.size() - static_cast<std::size_t>(std::count(square_.begin(), square_.end(), Count{0}));
  }

  /// Starts fetching a cell that is about to be added to.
  void expect(const Cell<Count>& cell) const {
    if (!slots_.empty()) prefetch(&slots_[home_of(cell.predicted, cell.truth)]);
  }

 private:
  static constexpr std::size_t smallest_side = 4;

  struct Errors {
    Count fp = 0;
    Count fn = 0;
  };

  // The table's size seeds the hash. Otherwise a large table, copied in slot order into a small and growing one,
  // would pile every cell into one run.
  [[nodiscard]] std::size_t home_of(LabelId predicted, LabelId truth) const {
    const std::uint64_t hash = mix(((std::uint64_t{truth} << 32U) | predicted) + slots_.size());
    return static_cast<std::size_t>(hash >> (64 - std::countr_zero(slots_.size())));
  }

  [[nodiscard]] std::size_t slot_of(LabelId predicted, LabelId truth) const {
    std::size_t at = home_of(predicted, truth);
    while (slots_[at].count != 0 && (slots_[at].predicted != predicted || slots_[at].truth != truth))
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  PRECALL_INLINE void place(const Cell<Count>& cell) noexcept {
    if (slots_.empty()) square_[(cell.truth * errors_.size()) + cell.predicted] += cell.count;
    else place_hashed(cell);
  }

  PRECALL_NOINLINE void place_hashed(Cell<Count> cell) noexcept {
    Cell<Count>& slot = slots_[slot_of(cell.predicted, cell.truth)];
    occupied_ += std::size_t{slot.count == 0};
    slot = {cell.predicted, cell.truth, slot.count + cell.count};
  }

  PRECALL_NOINLINE void grow(std::size_t labels, std::size_t more) {
    // A hashed cell takes up to eight times the memory of a cell in the square.
    constexpr std::uint64_t always_square = 4096;
    const std::size_t side = std::bit_ceil((std::max)({labels, errors_.size(), smallest_side}));
    const std::size_t cells = occupied() + more;
    CellTable larger;
    if (std::uint64_t{side} * side <= (std::max)(always_square, 8 * std::uint64_t{cells}))
      larger.square_.resize(side * side);
    else larger.slots_.resize(std::bit_ceil(2 * (cells + 1)));
    larger.errors_.resize(side);
    std::copy(errors_.begin(), errors_.end(), larger.errors_.begin());
    larger.total_ = total_;
    for_each([&larger](const Cell<Count>& cell) { larger.place(cell); });
    *this = std::move(larger);
  }

  std::vector<Count> square_;
  std::vector<Cell<Count>> slots_;
  std::vector<Errors> errors_;  // by id; its size is the side of the square
  std::size_t occupied_ = 0;    // of slots_
  Count total_ = 0;
};

}  // namespace precall::detail
