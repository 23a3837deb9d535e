// Data as the bootstrap sees it: rows that cannot be told apart share a cell, and the cells of one true class lie
// together. Counts of the cells are given as running totals, in which entry i is the rows before cell i.
#pragma once

#include "precall/labels/confusion_matrix.hpp"
#include "precall/scores/sweep.hpp"

namespace precall::detail {

using RunningTotals = std::span<const std::uint64_t>;

struct Sample {
  Sample() {
    rows_before.push_back(0);
    class_starts.push_back(0);
  }

  Buffer<std::uint64_t> rows_before;
  /// The first cell of each true class, and then the number of cells.
  Buffer<std::size_t> class_starts;
  bool no_empty_cells = true;

  /// The cells from 0 to the last, split by class or not at all.
  [[nodiscard]] Buffer<std::size_t> sections(bool by_class) const {
    if (by_class) return class_starts;
    Buffer<std::size_t> whole;
    whole.assign(2, 0);
    whole[1] = cells();
    return whole;
  }

  [[nodiscard]] std::size_t cells() const { return rows_before.size() - 1; }
  [[nodiscard]] std::uint64_t rows() const { return rows_before[cells()]; }
  [[nodiscard]] std::uint64_t rows_in(std::size_t cell) const { return rows_before[cell + 1] - rows_before[cell]; }

  void add_cell(std::uint64_t count) {
    rows_before.push_back(rows() + count);
    no_empty_cells = no_empty_cells && count != 0;
  }

  void end_class() { class_starts.push_back(cells()); }
};

/// What a statistic is given: the data itself or, for a collector or a histogram, its sweep.
template <class Data>
using ResampleOf = std::remove_cvref_t<decltype(detail::as_sweep(std::declval<const Data&>()))>;

/// Lays data out as a `sample`, and makes data of the same type from other counts of its cells.
template <class Data>
class Resampled;

template <>
class Resampled<Counts> {
 public:
  explicit Resampled(const Counts& counts) {
    checked_total("bootstrap", counts);
    for (const auto& [right, wrong] : {std::pair(counts.tp, counts.fn), std::pair(counts.tn, counts.fp)}) {
      sample.add_cell(right);
      sample.add_cell(wrong);
      sample.end_class();
    }
  }

  static Counts rebuild(RunningTotals t) {
    return {.tp = t[1], .fp = t[4] - t[3], .fn = t[2] - t[1], .tn = t[3] - t[2]};
  }

  Sample sample;
};

template <class Label>
class Resampled<ConfusionMatrix<Label>> {
 public:
  explicit Resampled(const ConfusionMatrix<Label>& matrix)
      : labels_(matrix.labels()), entries_(matrix.entries()), empty_(labels_) {
    for (const std::size_t position : detail::ignored_positions(matrix)) empty_.mark_ignored(labels_[position]);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      sample.add_cell(entries_[i].count);
      if (i + 1 == entries_.size() || entries_[i + 1].truth != entries_[i].truth) sample.end_class();
    }
  }

  /// It has every label of the original, so that a statistic may ask about one that the resample lacks.
  ConfusionMatrix<Label> rebuild(RunningTotals totals) const {
    ConfusionMatrix<Label> matrix = empty_;
    for (std::size_t i = 0; i < entries_.size(); ++i)
      matrix.add(labels_[entries_[i].predicted], labels_[entries_[i].truth], totals[i + 1] - totals[i]);
    return matrix;
  }

  /// For a matrix whose labels are sorted.
  std::size_t cell_of(const Viewed<Label>& predicted, const Viewed<Label>& truth) const {
    const auto before = [&](const MatrixEntry<std::uint64_t>& e) {
      return labels_[e.truth] < truth || (labels_[e.truth] == truth && labels_[e.predicted] < predicted);
    };
    return static_cast<std::size_t>(std::partition_point(entries_.begin(), entries_.end(), before) - entries_.begin());
  }

  Sample sample;

 private:
  std::vector<Owned<Label>> labels_;
  std::vector<MatrixEntry<std::uint64_t>> entries_;
  ConfusionMatrix<Label> empty_;
};

template <class Score>
class Resampled<Sweep<Score>> {
 public:
  /// The entries of the running totals at which a point's positives and its negatives end.
  using Corner = Mass<std::uint64_t>;

  explicit Resampled(const Sweep<Score>& sweep) : original_(state_of(sweep)), ends_(sweep.size()) {
    for (const bool positive : {true, false}) {
      for (std::size_t i = 0; i < ends_.size(); ++i) {
        const auto rows_at = [&](std::size_t entry) {
          return positive ? original_.counts[entry].tp : original_.counts[entry].fp;
        };
        if (rows_at(i + 1) != rows_at(i)) sample.add_cell(rows_at(i + 1) - rows_at(i));
        (positive ? ends_[i].positives : ends_[i].negatives) = sample.cells();
      }
      sample.end_class();
    }
  }

  /// The rows of a resample that are flagged at a corner.
  [[nodiscard]] auto flagged_in(RunningTotals totals) const {
    return [all = totals.data(), positives = totals[sample.class_starts[1]]](Corner end) {
      return Mass<std::uint64_t>{all[end.positives], all[end.negatives] - positives};
    };
  }

  /// The order of the scores is already known, so this only drops the points that drew no row.
  Sweep<Score> rebuild(RunningTotals totals) const {
    SweepTable<Score, std::uint64_t> table{
        original_.direction, original_.thresholds, {}, original_.bin_limits, original_.binned};
    table.counts.reserve(ends_.size(), totals.back());
    table.counts.write([&, flagged_at = flagged_in(totals), ends = std::span(ends_)](auto set) {
      std::size_t kept = 0;
      for (std::uint64_t last = 0; const Corner& end : ends) {
        const auto [tp, fp] = flagged_at(end);
        table.thresholds[kept] = table.thresholds.begin()[&end - ends.data()];
        if (table.binned) table.bin_limits[kept] = table.bin_limits.begin()[&end - ends.data()];
        set(kept, tp, fp);
        kept += std::size_t{std::exchange(last, tp + fp) != tp + fp};
      }
      table.thresholds.resize(kept);
    });
    table.counts.finish(table.thresholds.size());
    return sweep_from(std::move(table));
  }

  /// A point is left out if it and the next have only negatives or, with `join_positives`, only positives.
  [[nodiscard]] std::vector<Corner> corners(bool join_positives) const {
    std::vector<Corner> kept;
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      const Corner before = i == 0 ? Corner{0, sample.class_starts[1]} : ends_[i - 1];
      if (i + 1 == ends_.size() || (ends_[i + 1].positives != before.positives &&
                                    (!join_positives || ends_[i + 1].negatives != before.negatives)))
        kept.push_back(ends_[i]);
    }
    return kept;
  }

  Sample sample;

 private:
  const SweepTable<Score, std::uint64_t>& original_;
  std::vector<Corner> ends_;
};

}  // namespace precall::detail
