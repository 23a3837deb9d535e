// What the counters take, and the change to a matrix that they fill, held aside until all of it is known to be good.
#pragma once

#include "precall/detail/counting/cell_table.hpp"
#include "precall/detail/counting/label_set.hpp"
#include "precall/metrics/metric.hpp"

namespace precall::detail {

/// A block of predicted and true labels, side by side.
template <class Predicted, class Truth, class Block>
struct LabelRows : Block {
  const Predicted* predicted;
  const Truth* truth;

  [[nodiscard]] LabelRows from(std::size_t first, std::size_t at_most = block_rows) const {
    return {
        {this->origin.after(first), (std::min)(at_most, this->size - first), this->weights + first, this->kept + first},
        predicted + first,
        truth + first};
  }
};

/// All that a matrix holds.
template <class Label, CountType Count>
struct MatrixState {
  MatrixLabels<Label> labels;
  CellTable<Count> cells;
  Count total = 0;
  LabelSet<Label> ignored{};

  template <class Value>
  void mark_ignored(const Value& label) {
    if (detail::is_label<Label>(label)) ignored.admit("ConfusionMatrix::mark_ignored", "the label", label);
  }

  /// The rising positions in `labels()` of the ignored ones that have no true rows.
  [[nodiscard]] std::vector<std::size_t> ignored_positions() const {
    std::vector<std::size_t> positions;
    if (ignored.size() == 0) return positions;
    const std::vector<LabelId> ids = labels.ordered_ids();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (ignored.find(labels[ids[i]]) == no_label) continue;
      const BasicCounts<Count> c = cells.counts(ids[i], total);
      if (c.tp + c.fn == 0) positions.push_back(i);
    }
    return positions;
  }
};

/// Nothing shows in the matrix unless `commit` succeeds. A small change never touches the heap.
template <class Label, CountType Count>
class Change {
 public:
  using count_type = Count;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): pending_ is written before it is read
  Change(const char* function, MatrixState<Label, Count>& matrix)
      : function_(function), matrix_(matrix), forget_labels_(matrix.labels.restorer()), total_(matrix.total) {}

  [[nodiscard]] const MatrixLabels<Label>& labels() const { return matrix_.labels; }

  template <class Value>
  LabelId admit(const Value& label) {
    return matrix_.labels.admit(function_, "a label", label);
  }

  /// Validates one row and adds it, learning its labels unless it counts for nothing.
  template <class Predicted, class Truth>
  PRECALL_NOINLINE void add_row(Site site, const Predicted& predicted, const Truth& truth, Count count) {
    if (count == 0) {
      labels().validate(site, the_prediction, predicted);
      labels().validate(site, the_truth, truth);
    } else {
      add({matrix_.labels.admit(site, the_prediction, predicted), matrix_.labels.admit(site, the_truth, truth), count});
    }
  }

  PRECALL_NOINLINE void add(Cell<Count> cell) {
    if (cell.count == 0) return;
    total_ = checked_sum(function_, total_, cell.count);
    if (pending_size_ == pending_.size()) spill();
    pending_[pending_size_++] = cell;
  }

  /// Adds `cell_at(0)` and so on, for at most `size` cells and a chunk, stopping at one that has `no_label`. It returns
  /// how many it added. The counts of a chunk must not overflow their own sum.
  template <class CellAt>
  std::size_t add_while_known(std::size_t size, const CellAt& cell_at) {
    if (pending_size_ == pending_.size()) spill();
    const std::size_t most = (std::min)(size, pending_.size() - pending_size_);
    Cell<Count>* const out = pending_.data() + pending_size_;
    Count sum = 0;
    std::size_t added = 0;
    for (; added < most; ++added) {
      const Cell<Count> cell = cell_at(added);
      if ((cell.predicted | cell.truth) == no_label) [[unlikely]]
        break;
      out[added] = cell;
      sum += cell.count;
    }
    total_ = checked_sum(function_, total_, sum);
    if (sum != 0) pending_size_ += added;
    return added;
  }

  /// Says that many distinct cells are coming, so that their table need not grow step by step.
  void reserve(std::size_t cells) {
    if (cells > (std::max)(pending_.size(), labels().size())) spilled_.reserve(labels().size(), cells);
  }

  PRECALL_NOINLINE void commit() {
    CellTable<Count>& cells = matrix_.cells;
    if (cells.empty()) {
      spill_to_table();
      cells = std::move(spilled_);
    } else {
      const bool overflowed = !listed_.empty() || !spilled_.empty();
      cells.reserve(labels().size(), pending_size_ + (overflowed ? listed_.size() + spilled_.occupied() : 0));
      cells.add(pending_.data(), pending_size_);
      if (overflowed) {
        cells.add(listed_.data(), listed_.size());
        cells.add(spilled_);
      }
    }
    matrix_.total = total_;
    forget_labels_.dismiss();
  }

 private:
  static constexpr std::size_t many_labels = 2048;

  PRECALL_NOINLINE void spill() {
    // A second table costs as much as the matrix has labels. For a modest batch into a large matrix, a list is cheaper.
    constexpr std::uint64_t long_list = 1U << 16U;
    const std::uint64_t size = labels().size();
    const bool large = size > many_labels ? !matrix_.cells.empty() : matrix_.cells.is_square_for(labels().size());
    if (large && listed_.size() < (std::min)((std::max)(long_list, size), size * size / 64)) {
      listed_.append(pending_.data(), std::exchange(pending_size_, 0));
    } else {
      spill_to_table();
    }
  }

  void spill_to_table() {
    spilled_.reserve(labels().size(), pending_size_);
    spilled_.add(pending_.data(), std::exchange(pending_size_, 0));
  }

  const char* function_;
  MatrixState<Label, Count>& matrix_;
  Undo<decltype(matrix_.labels.restorer())> forget_labels_;
  Count total_;
  CellTable<Count> spilled_;
  Buffer<Cell<Count>> listed_;
  std::size_t pending_size_ = 0;
  std::array<Cell<Count>, chunk_rows> pending_;
};

}  // namespace precall::detail
