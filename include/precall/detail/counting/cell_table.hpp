// The cells of a matrix, by label id: a square array while that is small or well filled, and a hash table otherwise.
#pragma once

#include "precall/core/counts.hpp"
#include "precall/detail/counting/label_index.hpp"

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
  [[nodiscard]] bool empty() const { return side_ == 0; }
  [[nodiscard]] bool is_square_for(std::size_t labels) const { return slots_.empty() && labels <= side_; }

  /// Makes room for ids below `labels`, and for `more` cells that may be new.
  void reserve(std::size_t labels, std::size_t more) {
    const bool cells_fit = slots_.empty() || 2 * (occupied_ + more) <= slots_.size();
    if (labels > side_ || !cells_fit) grow(labels, more);
  }

  /// Whether the cell can be added with no `reserve`.
  [[nodiscard]] PRECALL_INLINE bool has_place_for(const Cell<Count>& cell) const {
    return (cell.predicted | cell.truth) < side_ && (slots_.empty() || 2 * occupied_ < slots_.size());
  }

  PRECALL_INLINE void add(const Cell<Count>& cell) noexcept {
    if (slots_.empty()) [[likely]]
      square_[place_of(cell, side_)] += cell.count;
    else add_hashed(cell);
  }

  PRECALL_NOINLINE void add(const Cell<Count>* cells, std::size_t count) noexcept {
    if (slots_.empty()) {
      in_fours(count, [cells, square = square_.data(), side = side_](std::size_t i) {
        square[place_of(cells[i], side)] += cells[i].count;
      });
      return;
    }
    for (std::size_t i = 0; i < count; ++i) prefetch(&slots_[home_of(cells[i].predicted, cells[i].truth)]);
    for (std::size_t i = 0; i < count; ++i) add_hashed(cells[i]);
  }

  PRECALL_NOINLINE void add(const CellTable& other) noexcept {
    other.for_each([this](const Cell<Count>& cell) { add(cell); });
  }

  /// The same for a table whose ids are `ids[id]` here. It may be this table.
  void add(const CellTable& other, std::span<const LabelId> ids) noexcept {
    if (square_.empty() || other.square_.empty()) {
      other.for_each([&](const Cell<Count>& cell) { add({ids[cell.predicted], ids[cell.truth], cell.count}); });
      return;
    }
    // Whether a cell is empty is hard to predict, and adding zero costs less than a wrong guess.
    const std::size_t labels = (std::min<std::size_t>)(ids.size(), other.side_);
    for (std::size_t t = 0; t < labels; ++t) {
      Count* const to = &square_[place_of({0, ids[t], 0}, side_)];
      const Count* const from = &other.square_[t * other.side_];
      for (std::size_t p = 0; p < labels; ++p) to[ids[p]] += from[p];
    }
  }

  [[nodiscard]] Count at(LabelId predicted, LabelId truth) const {
    if (predicted >= side_ || truth >= side_) return 0;
    return slots_.empty() ? square_[place_of({predicted, truth, 0}, side_)] : slots_[slot_of(predicted, truth)].count;
  }

  /// One label against the rest, given the sum of all cells.
  [[nodiscard]] BasicCounts<Count> counts(LabelId id, Count total) const {
    if (id >= side_) return {.tn = total};
    BasicCounts<Count> c =
        errors_.empty() ? BasicCounts<Count>{} : BasicCounts<Count>{.fp = errors_[id].fp, .fn = errors_[id].fn};
    for (LabelId other = 0; slots_.empty() && other < side_; ++other) {
      if (other == id) continue;
      c.fp += at(id, other);
      c.fn += at(other, id);
    }
    c.tp = at(id, id);
    c.tn = total - c.tp - c.fp - c.fn;
    if constexpr (std::same_as<Count, double>) {
      // A small difference of weights is mostly rounding error. At most two labels can have so few true negatives.
      if (c.tn < total / 4 || side_ <= 4) {
        c.tn = 0;
        for_each([&](const Cell<Count>& cell) { c.tn += cell.predicted != id && cell.truth != id ? cell.count : 0; });
      }
    }
    return c;
  }

  /// Visits the cells that are not zero, in no particular order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0, places = slots_.size() + square_.size(); i < places; ++i) {
      const Cell<Count> cell = slots_.empty()
                                   ? Cell<Count>{static_cast<LabelId>(i & (side_ - 1)),
                                                 static_cast<LabelId>(i >> std::countr_zero(side_)), square_[i]}
                                   : slots_[i];
      if (cell.count != 0) visit(cell);
    }
  }

  [[nodiscard]] std::size_t occupied() const {
    return occupied_ + square_.size() - static_cast<std::size_t>(std::count(square_.begin(), square_.end(), Count{0}));
  }

 private:
  /// A hash table cannot be searched by row or column, so it keeps each label's errors beside it.
  struct Errors {
    Count fp = 0;
    Count fn = 0;
  };

  static std::size_t place_of(const Cell<Count>& cell, std::size_t side) {
    return (cell.truth * side) + cell.predicted;
  }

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

  PRECALL_NOINLINE void add_hashed(Cell<Count> cell) noexcept {
    if (cell.count == 0) return;
    Cell<Count>& slot = slots_[slot_of(cell.predicted, cell.truth)];
    occupied_ += std::size_t{slot.count == 0};
    slot = {cell.predicted, cell.truth, slot.count + cell.count};
    const Count wrong = cell.count * static_cast<Count>(cell.predicted != cell.truth);
    errors_[cell.predicted].fp += wrong;
    errors_[cell.truth].fn += wrong;
  }

  PRECALL_NOINLINE void grow(std::size_t labels, std::size_t more) {
    // The square is several times faster, so it may take a few times the memory of the hash table.
    constexpr std::uint64_t always_square = 4096;
    constexpr std::uint64_t places_per_cell = 32;
    const std::size_t side = std::bit_ceil((std::max)({labels, std::size_t{side_}, std::size_t{2}}));
    const std::size_t cells = occupied() + more;
    CellTable larger;
    larger.side_ = static_cast<LabelId>(side);
    if (std::uint64_t{side} * side <= (std::max)(always_square, places_per_cell * cells)) {
      larger.square_.assign(side * side, 0);
    } else {
      larger.slots_.assign(std::bit_ceil(2 * (cells + 1)), {});
      larger.errors_.assign(side, {});
    }
    larger.add(*this);
    *this = std::move(larger);
  }

  LabelId side_ = 0;
  Buffer<Count> square_;
  Buffer<Cell<Count>> slots_;
  Buffer<Errors> errors_;
  std::size_t occupied_ = 0;  // of slots_
};

}  // namespace precall::detail
