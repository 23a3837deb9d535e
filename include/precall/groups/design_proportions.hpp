// Intervals for proportions of clustered or sampled rows.
#pragma once

#include "precall/detail/grouping/group_counts.hpp"
#include "precall/detail/grouping/ranked_units.hpp"
#include "precall/detail/statistics/student.hpp"
#include "precall/uncertainty/proportion.hpp"

namespace precall {

namespace detail {

/// Each independent unit's counts.
template <class Judged, class Groups, class... Rest>
  requires GivesGroupCounts<Judged, GroupOf<Groups>, Rest...>
std::vector<WeightedCounts> unit_counts(const Judged& metric, const Clustered<Groups>& design, const Rest&... rest) {
  std::vector<WeightedCounts> units;
  for (const auto& counts : detail::counts_by_group(metric, design.groups, rest...))
    units.push_back(as_weighted(counts));
  return units;
}

template <class Collector, Number Threshold>
std::vector<WeightedCounts> unit_counts(const auto& metric, const Sampled<Collector>& design, Threshold threshold,
                                        Confidence /*confidence*/ = {}) {
  const auto rows = state_of(design.rows).rows();
  const Cutoff<typename RowsOf<Sampled<Collector>>::score_type> cutoff(metric.name, threshold, rows.direction);
  std::vector<WeightedCounts> units(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    units[row].add(cutoff.flags(rows.scores[row]), rows.is_positive[row], rows.weights[row]);
  return units;
}

template <class Judged, class Design, class... Rest>
concept GivesUnitCounts = requires(const Judged& metric, const Design& design, const Rest&... rest) {
  detail::unit_counts(metric, design, rest...);
};

/// The variance of a sample lacks what the units that it happens to lack would add. So an interval allows for this part
/// of one more unit, of the usual size, all of whose trials go against the estimate. It kept the level in simulations.
inline constexpr double unseen_unit = 0.25;

/// The number of independent trials that would give a proportion this variance. `share` is the unseen unit's part of
/// the whole.
inline double effective_trials(double estimate, double variance, double share) {
  return ((estimate * (1 - estimate)) + (unseen_unit * share)) / (variance + (unseen_unit * share * share));
}

/// Wilson's interval on the effective number of trials, with Student's t (after Korn and Graubard 1998). `fraction`
/// gives the successes and trials of some counts.
template <class Fraction>
Interval proportion_of_units(const std::vector<WeightedCounts>& units, const Fraction& fraction,
                             Confidence confidence) {
  WeightedCounts all;
  Mass<double> lightest;  // the least of each class in a unit, which stands for one row
  for (const WeightedCounts& c : units) {
    all += c;
    const auto keep_least = [](double& least, double mass) {
      least = mass > 0 && (least == 0 || mass < least) ? mass : least;
    };
    keep_least(lightest.positives, c.tp + c.fn);
    keep_least(lightest.negatives, c.fp + c.tn);
  }
  const double trials = fraction(all).trials;
  const double estimate = ratio(fraction(all).successes, trials);
  UnitCount count;
  double squares = 0;
  for (std::size_t i = 0; trials > 0 && i < units.size(); ++i) {
    const auto own = fraction(units[i]);
    const double residual = (own.successes - (estimate * own.trials)) / trials;
    squares += residual * residual;
    count.add(own.trials / trials);
  }
  const double effective = count.effective();
  if (effective < 2) return without_limits(estimate);
  // With thinned negatives, an unseen one may outweigh any unit among the trials, and an unseen positive is light.
  const auto row =
      fraction(WeightedCounts{lightest.positives, lightest.negatives, lightest.positives, lightest.negatives});
  const double factor = student_factor(count.degrees(), confidence);
  const auto limits = [&, heavier = (std::max)(row.successes, row.trials - row.successes)](double unseen_row) {
    const double share = (std::max)(value_or(ratio(unseen_row, heavier), 1) / effective, unseen_row / trials);
    const double n = effective_trials(estimate, squares * effective / (effective - 1), share) / (factor * factor);
    return wilson_of_share(estimate, n, confidence);
  };
  return {estimate, limits(row.trials - row.successes).low, limits(row.successes).high};
}

}  // namespace detail

/// A proportion of clustered or sampled rows. A label or, for scores, a threshold, and a `Confidence` may follow. The
/// limits are undefined if its trials lie in what amounts to fewer than two units.
template <ProportionMetric Proportion, SamplingDesign Design, class... Rest>
  requires detail::GivesUnitCounts<Proportion, Design, Rest...>
[[nodiscard]] Interval wilson_interval(const Proportion& metric, const Design& design, const Rest&... rest) {
  return detail::proportion_of_units(
      detail::unit_counts(metric, design, rest...), [](const WeightedCounts& c) { return Proportion::fraction(c); },
      detail::setting_in(Confidence(), rest...));
}

/// The same for F1, through the Jaccard index.
template <SamplingDesign Design, class... Rest>
  requires detail::GivesUnitCounts<FBeta, Design, Rest...>
[[nodiscard]] Interval f1_interval(const Design& design, const Rest&... rest) {
  const auto overlap = [](const WeightedCounts& c) { return detail::formulas::Fraction{c.tp, c.tp + c.fp + c.fn}; };
  return detail::f1_of_jaccard(detail::proportion_of_units(detail::unit_counts(f1, design, rest...), overlap,
                                                           detail::setting_in(Confidence(), rest...)));
}

}  // namespace precall
