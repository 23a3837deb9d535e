// The counts at each point of a sweep.
#pragma once

#include "precall/core/counts.hpp"
#include "precall/detail/ranking/steps.hpp"
#include "precall/detail/support/sum.hpp"

namespace precall::detail {

/// Entry 0 flags nothing, and entry i flags the first i scores. It can be read once `finish` has been called.
template <CountType Count>
class RunningCounts;

/// Totals that fit a `Tally` take half the memory.
template <>
class RunningCounts<std::uint64_t> {
 public:
  /// Makes room for `points` of a sweep over `rows`.
  void reserve(std::size_t points, std::uint64_t rows) {
    if (rows < tally_limit) narrow_.resize(points);
    else wide_.resize(points);
  }

  /// Stores steps as the entries after `entry`.
  void set_steps(std::size_t entry, TalliedSteps steps) {
    if (wide_.empty()) {
      const Tally base = make_tally(steps.base.positives + steps.base.negatives, steps.base.positives);
      Tally* const out = &narrow_[entry];
      for (std::size_t i = 0; i < steps.size; ++i) out[i] = base + steps.ends[i];
    } else {
      for (std::size_t i = 0; i < steps.size; ++i) wide_[entry + i] = with_tally(steps.base, steps.ends[i]);
    }
  }

  /// `fill(set)` calls `set(point, tp, fp)` for each point.
  template <class Fill>
  void write(const Fill& fill) {
    using Rows = std::uint64_t;
    if (wide_.empty())
      fill([out = narrow_.data()](std::size_t at, Rows tp, Rows fp) { out[at] = make_tally(tp + fp, tp); });
    else fill([out = wide_.data()](std::size_t at, Rows tp, Rows fp) { out[at] = {tp, fp}; });
  }

  /// Stores a point after those before it, given the rows that have its score.
  void set(std::size_t point, Mass<std::uint64_t> mass) {
    const auto [tp, fp] = flagged_at(point);
    write([=, sum = Mass<std::uint64_t>{tp + mass.positives, fp + mass.negatives}](const auto& put) {
      put(point, sum.positives, sum.negatives);
    });
  }

  /// Keeps the first `points`.
  void finish(std::size_t points) {
    if (wide_.empty()) narrow_.trim(points);
    else wide_.trim(points);
    total_ = flagged_at(points);
  }

  [[nodiscard]] Counts operator[](std::size_t entry) const {
    if (entry == 0 && narrow_.empty() && wide_.empty()) return {};
    const auto [tp, fp] = flagged_at(entry);
    return {tp, fp, total_.positives - tp, total_.negatives - fp};
  }

  /// Loads `count` entries after `entry`.
  void get_steps(std::size_t entry, std::size_t count, Steps& steps) const {
    if (wide_.empty()) {
      steps.load({{}, &narrow_[entry], count});
      return;
    }
    steps.advance(count);
    for (std::size_t i = 0; i < count; ++i) {
      steps.tp[i + 1] = static_cast<double>(wide_[entry + i].positives);
      steps.fp[i + 1] = static_cast<double>(wide_[entry + i].negatives);
    }
  }

 private:
  [[nodiscard]] Mass<std::uint64_t> flagged_at(std::size_t entry) const {
    if (entry == 0) return {};
    return wide_.empty() ? with_tally({}, narrow_[entry - 1]) : wide_[entry - 1];
  }

  Mass<std::uint64_t> total_;
  Buffer<Tally> narrow_;
  Buffer<Mass<std::uint64_t>> wide_;
};

/// The weight of each class, summed with no rounding to speak of.
struct MassSum {
  Sum positives;
  Sum negatives;

  /// Returns the sum so far.
  Mass<double> add(Mass<double> mass) {
    positives.add(mass.positives);
    negatives.add(mass.negatives);
    return {positives.value(), negatives.value()};
  }
};

/// With weights, fn and tn are summed from the other end. Taken from the totals, small ones would be rounding error.
template <>
class RunningCounts<double> {
 public:
  void reserve(std::size_t points, double /*weight*/) { entries_.resize(points + 1); }

  /// Stores a point, given the rows that have its score. Until `finish`, the entry before it holds those as fn and tn.
  void set(std::size_t point, Mass<double> mass) {
    entries_[point] = WeightedCounts{.fn = mass.positives, .tn = mass.negatives};
  }

  void finish(std::size_t points) {
    entries_[points] = {};
    entries_.trim(points + 1);
    MassSum above;
    for (std::size_t i = 0; i < points; ++i) {
      const Mass<double> sum = above.add({entries_[i].fn, entries_[i].tn});
      entries_[i + 1].tp = sum.positives;
      entries_[i + 1].fp = sum.negatives;
    }
    MassSum below;
    for (std::size_t i = points; i-- > 0;) {
      const Mass<double> sum = below.add({entries_[i].fn, entries_[i].tn});
      entries_[i].fn = sum.positives;
      entries_[i].tn = sum.negatives;
    }
  }

  [[nodiscard]] WeightedCounts operator[](std::size_t entry) const {
    return entries_.empty() ? WeightedCounts{} : entries_[entry];
  }

  void get_steps(std::size_t entry, std::size_t count, Steps& steps) const {
    steps.advance(count);
    steps.scales = ClassScales::of({entries_[0].fn, entries_[0].tn});
    for (std::size_t i = 1; i <= count; ++i) {
      steps.tp[i] = entries_[entry + i].tp;
      steps.fp[i] = entries_[entry + i].fp;
    }
  }

 private:
  Buffer<WeightedCounts> entries_;
};

}  // namespace precall::detail
