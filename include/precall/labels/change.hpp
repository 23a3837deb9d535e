// A change to a matrix, held aside until all of it is known to be good.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "precall/core/counts.hpp"
#include "precall/labels/cell_table.hpp"
#include "precall/labels/label_set.hpp"

namespace precall::detail {

inline constexpr const char* the_prediction = "the prediction";
inline constexpr const char* the_truth = "the truth";

/// Validates one row and finds its cell, learning its labels unless it counts for nothing.
template <CountType Count, class Label, class Predicted, class Truth, class Amount>
PRECALL_INLINE Cell<Count> cell_of_row(Site site, LabelSet<Label>& labels, const Predicted& predicted,
                                       const Truth& truth, const Amount& amount) {
  const auto count = checked_amount<Count>(site, amount);
  if (count == 0) {
    labels.check(site, the_prediction, predicted);
    labels.check(site, the_truth, truth);
    return {};
  }
  return {labels.admit(site, the_prediction, predicted), labels.admit(site, the_truth, truth), count};
}

/// Nothing shows in the matrix unless `commit` succeeds. A small change never touches the heap.
template <class Label, CountType Count>
class Change {
 public:
  using count_type = Count;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): pending_ is written before it is read
  Change(const char* function, LabelSet<Label>& labels, CellTable<Count>& cells)
      : function_(function), labels_(labels), trial_(labels.trial()), cells_(cells), total_(cells.total()) {}

  [[nodiscard]] const LabelSet<Label>& labels() const { return labels_; }

  template <class Value>
  LabelId admit(const Value& label) {
    return labels_.admit(function_, "a label", label);
  }

  template <class Predicted, class Truth, class Amount>
  PRECALL_INLINE void add_row(Site site, const Predicted& predicted, const Truth& truth, const Amount& amount) {
    add(cell_of_row<Count>(site, labels_, predicted, truth, amount));
  }

  PRECALL_INLINE void add(const Cell<Count>& cell) {
    if (cell.count == 0) return;
    total_ = checked_sum(function_, total_, cell.count);
    pending_[pending_size_++] = cell;
    if (pending_size_ == pending_.size()) spill();
  }

  /// Says that many distinct cells are coming, so that their table need not grow step by step.
  void reserve(std::size_t cells) {
    if (cells > pending_.size()) spilled_.reserve(labels_.size(), cells);
  }

  PRECALL_NOINLINE void commit() {
    if (spilled_.total() == 0) {
      drain_into(cells_);
    } else {
      spill();
      if (cells_.total() == 0) {
        cells_ = std::move(spilled_);
      } else {
        cells_.reserve(labels_.size(), spilled_.occupied());
        spilled_.for_each([this](const Cell<Count>& cell) { cells_.add(cell); });
      }
    }
    trial_.dismiss();
  }

 private:
  void spill() { drain_into(spilled_); }

  PRECALL_NOINLINE void drain_into(CellTable<Count>& table) {
    const std::span cells(pending_.data(), std::exchange(pending_size_, 0));
    table.reserve(labels_.size(), cells.size());
    for (const Cell<Count>& cell : cells) table.expect(cell);
    for (const Cell<Count>& cell : cells) table.add(cell);
  }

  const char* function_;
  LabelSet<Label>& labels_;
  typename LabelSet<Label>::Trial trial_;
  CellTable<Count>& cells_;
  Count total_;
  CellTable<Count> spilled_;
  std::size_t pending_size_ = 0;
  std::array<Cell<Count>, 256> pending_;
};

}  // namespace precall::detail
