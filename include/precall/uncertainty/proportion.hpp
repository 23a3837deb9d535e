// Intervals for a metric that is a proportion.
#pragma once

#include <cmath>

#include "precall/detail/statistics/binomial.hpp"
#include "precall/detail/statistics/counts_for.hpp"
#include "precall/metrics/overlap.hpp"

namespace precall {
namespace detail {

/// `estimate` is the share of successes, which need not be whole.
inline Interval wilson_limits(double successes, double failures, double estimate, Confidence confidence) {
  const double trials = successes + failures;
  const double z = critical_z(confidence);
  const double far_root = successes + (z * z / 2) + (z * std::sqrt((successes * failures / trials) + (z * z / 4)));
  // The lower limit comes from the product of the two roots, since their difference would cancel near zero.
  const double low = successes == 0 ? 0 : estimate * successes / far_root;
  return {estimate, low, failures == 0 ? 1 : std::clamp(far_root / (trials + (z * z)), estimate, 1.0)};
}

/// The same for a share of so many trials.
inline Interval wilson_of_share(double share, double trials, Confidence confidence) {
  return wilson_limits(share * trials, (1 - share) * trials, share, confidence);
}

/// F1 is 2J / (1 + J), where the Jaccard index J is a proportion.
inline Interval f1_of_jaccard(const Interval& j) {
  return {2 * j.estimate / (1 + j.estimate), 2 * j.low / (1 + j.low), 2 * j.high / (1 + j.high)};
}

}  // namespace detail

/// Wilson's score interval, with no continuity correction. Its coverage is near the level on average. After the metric
/// come the metric's own arguments, without weights or an average, and then a `Confidence`.
template <ProportionMetric Proportion, class Source = Counts, class... Rest>
  requires detail::GivesCounts<Proportion, Source, Rest...>
[[nodiscard]] Interval wilson_interval(const Proportion& metric, const Source& source, const Rest&... rest) {
  const Counts counts = detail::counts_for(metric, source, rest...);
  detail::checked_total("wilson_interval", counts);
  const auto [successes, trials] = Proportion::fraction(counts);
  const double estimate = metric.formula(counts);
  if (trials == 0) return detail::without_limits(estimate);
  return detail::wilson_limits(static_cast<double>(successes), static_cast<double>(trials - successes), estimate,
                               detail::setting_in(Confidence(), rest...));
}

/// Clopper and Pearson's exact interval, with the same arguments. Its coverage is never below the level.
template <ProportionMetric Proportion, class Source = Counts, class... Rest>
  requires detail::GivesCounts<Proportion, Source, Rest...>
[[nodiscard]] Interval clopper_pearson_interval(const Proportion& metric, const Source& source, const Rest&... rest) {
  const Counts counts = detail::counts_for(metric, source, rest...);
  detail::checked_total("clopper_pearson_interval", counts);
  const auto [successes, trials] = Proportion::fraction(counts);
  if (trials == 0) return detail::without_limits(metric.formula(counts));
  const double tail = detail::setting_in(Confidence(), rest...).tail();
  return {metric.formula(counts), detail::lower_bound_of(successes, trials - successes, tail).p,
          detail::lower_bound_of(trials - successes, successes, tail).q};
}

/// The Wilson interval of the Jaccard index, mapped to F1.
template <class Source = Counts, class... Rest>
  requires detail::GivesCounts<FBeta, Source, Rest...>
[[nodiscard]] Interval f1_interval(const Source& source, const Rest&... rest) {
  const Counts counts = detail::counts_for(f1, source, rest...);
  const double estimate = f1(counts);
  const Interval mapped = detail::f1_of_jaccard(wilson_interval(recall, {.tp = counts.tp, .fn = counts.fp + counts.fn},
                                                                detail::setting_in(Confidence(), rest...)));
  return {estimate, mapped.low, mapped.high};
}

// clang-format off
template <class Any, class Source, class... Rest> requires(!ProportionMetric<Any> || !(SamplingDesign<Source> || detail::GivesCounts<Any, Source, Rest...>))
void wilson_interval(const Any&, const Source&, const Rest&...) = delete;  // needs a proportion, and Counts, a point (*it, if optional), or a matrix and its label; no weights
template <class Any, class Source, class... Rest> requires(!ProportionMetric<Any> || !detail::GivesCounts<Any, Source, Rest...>)
void clopper_pearson_interval(const Any&, const Source&, const Rest&...) = delete;  // needs a proportion, and Counts, a point (*it, if optional), or a matrix and its label; no weights
// clang-format on

}  // namespace precall
