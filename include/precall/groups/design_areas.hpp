// Intervals and the paired test for the areas of clustered or sampled rows. A figure's variance is that of the sums of
// its rows' influences, unit by unit.
#pragma once

#include <cmath>

#include "precall/groups/comparisons.hpp"
#include "precall/groups/design_proportions.hpp"
#include "precall/uncertainty/area_intervals.hpp"

namespace precall {

namespace detail {

/// A row's influence on AUC is its placement, less their mean.
template <ScoreType Score, CountType Count>
std::vector<Mass<double>> auc_influences(const RankedUnits<Score, Count>& ranked, double auc) {
  return ranked.sums_of([auc, &counts = state_of(ranked.sweep).counts](std::size_t point, bool positive) {
    const auto rate = [&](std::size_t entry) {
      return positive ? specificity.formula(counts[entry]) : recall.formula(counts[entry]);
    };
    return ((rate(point) + rate(point + 1)) / 2) - auc;
  });
}

/// Obuchowski 1997. With one row in each unit it is DeLong's.
template <ScoreType Score, CountType Count>
double unit_variance(const RankedUnits<Score, Count>& ranked, const std::vector<Mass<double>>& sums) {
  if (!ranked.has_variance()) return undefined();
  const auto unbiased = [](double units) { return units / (units - 1); };
  double variance = 0;
  for (const auto [x, y] : sums) {
    variance += (unbiased(ranked.positives.units()) * x * x) + (unbiased(ranked.negatives.units()) * y * y) +
                (2 * unbiased(static_cast<double>(sums.size())) * x * y);
  }
  return (std::max)(variance, 0.0);
}

}  // namespace detail

/// AUC ± z standard errors, with Obuchowski's variance.
template <detail::DesignOfScores Design>
[[nodiscard]] Interval delong_interval(const Design& design, Confidence confidence = {}) {
  const detail::RankedUnits ranked(design);
  detail::check_not_binned("delong_interval", ranked.sweep.binned());
  const double auc = roc_auc(ranked.sweep);
  return detail::normal_interval(
      auc, detail::error_from(detail::unit_variance(ranked, detail::auc_influences(ranked, auc))), confidence, 0, 1);
}

/// The default interval for ROC AUC, with Obuchowski's variance and the effective number of units in place of the
/// number of rows. The limits are undefined if a class amounts to fewer than two units.
template <detail::DesignOfScores Design>
[[nodiscard]] Interval roc_auc_interval(const Design& design, Confidence confidence = {}) {
  using namespace detail;
  const RankedUnits ranked(design);
  const double auc = roc_auc(ranked.sweep);
  const double variance = unit_variance(ranked, auc_influences(ranked, auc));
  if (is_undefined(variance)) return without_limits(auc);
  double positives = ranked.positives.effective();
  double negatives = ranked.negatives.effective();
  if (ranked.has_clusters()) {
    // A cluster is worth more than one row, by as much as the variance falls short of that of single rows.
    const double unseen = unseen_unit / (ranked.rarer().effective() * ranked.rarer().effective());
    const double worth =
        (std::max)(1.0, (modelled_auc_variance(auc, positives, negatives) + unseen) / (variance + unseen));
    positives *= worth;
    negatives *= worth;
  }
  return auc_limits(ranked.sweep, auc, error_from(variance), {positives, negatives}, ranked.rarer().degrees(),
                    confidence);
}

/// The default interval for average precision, in the same way. With weights, its lower limit allows for one more
/// negative among the best scores.
template <detail::DesignOfScores Design>
[[nodiscard]] Interval average_precision_interval(const Design& design, Confidence confidence = {}) {
  using namespace detail;
  const RankedUnits ranked(design);
  const auto& table = state_of(ranked.sweep);
  const double ap = average_precision(ranked.sweep);
  if (!ranked.has_variance()) return without_limits(ap);
  // A row changes the precision of every positive from its own score down.
  const WeightedCounts all = as_weighted(table.counts[0]);
  std::vector<Mass<double>> influence(ranked.sweep.size() + 1);
  Mass<double> below;
  for (std::size_t point = ranked.sweep.size(); point-- > 0;) {
    const WeightedCounts c = as_weighted(table.counts[point + 1]);
    const double found = table.mass_at(point).positives / (c.tp + c.fp);
    below = {below.positives + (found * false_discovery_rate.formula(c)),
             below.negatives + (found * precision.formula(c))};
    influence[point] = {precision.formula(c) - ap + below.positives, -below.negatives * (all.tn / all.fn)};
  }
  const double variance = unit_variance(ranked, ranked.sums_of([&](std::size_t point, bool positive) {
    return positive ? influence[point].positives : influence[point].negatives;
  }));
  const double units = ranked.positives.effective();
  const double trials = ranked.has_clusters() ? (std::max)(units, effective_trials(ap, variance, 1 / units)) : units;
  const double unseen =
      ap - average_precision(ranked.resample([](std::size_t /*unit*/) { return 1.0; }, ranked.unseen_weight()));
  const double error = error_from(variance) * student_factor(ranked.rarer().degrees(), confidence);
  return average_precision_limits(ranked.sweep, ap, error, trials, unseen, confidence);
}

/// Whether two models differ in ROC AUC, on the same clusters or the same sampled rows in the same order. `z` and its
/// p-value are Obuchowski's. The interval has Student's t, so near the threshold it may hold 0 while p is below 0.05.
template <detail::DesignOfScores A, detail::DesignOfScores B>
[[nodiscard]] DelongTest delong_test(const A& first, const B& second, Confidence confidence = {}) {
  using namespace detail;
  constexpr const char* function = "delong_test";
  if constexpr (requires { first.groups; } || requires { second.groups; })
    detail::check_same_keys(function, first.groups.keys(), second.groups.keys());
  const RankedUnits a(first);
  const RankedUnits b(second);
  check_not_binned(function, a.sweep.binned() || b.sweep.binned());
  const auto alike = [](Mass<double> x, Mass<double> y) {
    return std::abs(x.positives - y.positives) + std::abs(x.negatives - y.negatives) <=
           1e-9 * (x.positives + x.negatives);
  };
  if (a.rows.size() != b.rows.size() ||
      !std::equal(a.shares.begin(), a.shares.end(), b.shares.begin(), b.shares.end(), alike))
    fail(function, "the two models were not judged on the same rows, with the same truth and weights");
  const std::array aucs{roc_auc(a.sweep), roc_auc(b.sweep)};
  std::vector<Mass<double>> gaps = auc_influences(a, aucs[0]);
  const std::vector<Mass<double>> others = auc_influences(b, aucs[1]);
  for (std::size_t unit = 0; unit < gaps.size(); ++unit)
    gaps[unit] = {gaps[unit].positives - others[unit].positives, gaps[unit].negatives - others[unit].negatives};
  const double variance = unit_variance(a, gaps);
  const double error = error_from(value_or(variance, 0) < 1e-28 ? 0 : variance);  // what is less is rounding error
  DelongTest test = normal_test(aucs[0] - aucs[1], error, confidence);
  if (!is_undefined(error))
    test.difference =
        normal_interval(aucs[0] - aucs[1], error * student_factor(a.rarer().degrees(), confidence), confidence, -1, 1);
  return test;
}

}  // namespace precall
