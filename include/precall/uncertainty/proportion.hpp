// Intervals for a metric that is a proportion.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include "precall/detail/statistics/binomial.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/proportions.hpp"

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

}  // namespace detail

/// Wilson's score interval, with no continuity correction. Its coverage is near the level on average.
template <ProportionMetric Proportion>
[[nodiscard]] Interval wilson_interval(const Proportion& metric, const Counts& counts, Confidence confidence = {}) {
  detail::checked_total("wilson_interval", counts);
  const auto [successes, trials] = Proportion::fraction(counts);
  const double estimate = metric.formula(counts);
  if (trials == 0) return detail::without_limits(estimate);
  return detail::wilson_limits(static_cast<double>(successes), static_cast<double>(trials - successes), estimate,
                               confidence);
}

/// Clopper and Pearson's exact interval. Its coverage is never below the level.
template <ProportionMetric Proportion>
[[nodiscard]] Interval clopper_pearson_interval(const Proportion& metric, const Counts& counts,
                                                Confidence confidence = {}) {
  detail::checked_total("clopper_pearson_interval", counts);
  const auto [successes, trials] = Proportion::fraction(counts);
  if (trials == 0) return detail::without_limits(metric.formula(counts));
  return {metric.formula(counts), detail::lower_bound_of(successes, trials - successes, confidence.tail()).p,
          detail::lower_bound_of(trials - successes, successes, confidence.tail()).q};
}

/// F1 is 2J / (1 + J), where the Jaccard index J is a proportion: this is J's Wilson interval, mapped.
[[nodiscard]] inline Interval f1_interval(const Counts& counts, Confidence confidence = {}) {
  const double estimate = f1(counts);
  const Interval j = wilson_interval(recall, {.tp = counts.tp, .fn = counts.fp + counts.fn}, confidence);
  return {estimate, 2 * j.low / (1 + j.low), 2 * j.high / (1 + j.high)};
}

// clang-format off
template <class AnyMetric, class AnyCounts> requires(!ProportionMetric<AnyMetric> || !std::same_as<AnyCounts, Counts>)
void wilson_interval(const AnyMetric&, const AnyCounts&, Confidence = {}) = delete;  // needs a proportion, and Counts
template <class AnyMetric, class AnyCounts> requires(!ProportionMetric<AnyMetric> || !std::same_as<AnyCounts, Counts>)
void clopper_pearson_interval(const AnyMetric&, const AnyCounts&, Confidence = {}) = delete;  // needs a proportion, and Counts
// clang-format on

}  // namespace precall
