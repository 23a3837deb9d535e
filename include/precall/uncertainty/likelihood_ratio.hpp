// Intervals for the likelihood ratios, and through them for predictive values in another population.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "precall/detail/statistics/normal.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/metrics/ratios.hpp"

namespace precall {
namespace detail {

using Rate = formulas::Fraction<std::uint64_t>;

/// The least ratio of two rates that Koopman's score test accepts.
inline double least_ratio(Rate top, Rate bottom, double z) {
  if (top.successes == 0) return 0;
  const auto x1 = static_cast<double>(top.successes);
  const auto n1 = static_cast<double>(top.trials);
  const auto x2 = static_cast<double>(bottom.successes);
  const auto n2 = static_cast<double>(bottom.trials);
  const auto too_low = [&](double r) {
    // The likeliest rates with this ratio solve a quadratic. Its discriminant is written as a sum, so as not to cancel.
    const double u = r * (n1 + x2);
    const double v = x1 + n2;
    const double p2 = 2 * (x1 + x2) / (u + v + std::sqrt(((u - v) * (u - v)) + (4 * r * (n1 - x1) * (n2 - x2))));
    const double p1 = r * p2;
    const double variance = (p1 * (1 - p1) / n1) + (r * p1 * (1 - p2) / n2);
    return (x1 / n1) - (r * x2 / n2) > z * std::sqrt((std::max)(variance, 0.0));
  };
  double low = 0x1p-200;
  double high = 0x1p200;
  for (int halving = 0; halving < 64; ++halving) {
    const double middle = std::sqrt(low * high);
    (too_low(middle) ? low : high) = middle;
  }
  return low;
}

inline Interval ratio_interval(double estimate, Rate one, Rate other, Confidence confidence) {
  if (is_undefined(estimate)) return without_limits(estimate);
  const double z = critical_z(confidence);
  return {estimate, least_ratio(one, other, z), ratio(1, least_ratio(other, one, z))};
}

/// Bayes' rule, for each limit of a likelihood ratio.
inline Interval posterior(Interval likelihood_ratio, double prior, double prior_against) {
  const auto update = [=](double factor) {
    if (is_undefined(factor) || is_finite(factor)) return ratio(prior * factor, (prior * factor) + prior_against);
    return ratio(prior, prior);
  };
  return {update(likelihood_ratio.estimate), update(likelihood_ratio.low), update(likelihood_ratio.high)};
}

inline void check_population(const char* function, const Counts& counts, double prevalence_there) {
  checked_total(function, counts);
  if (is_nan(prevalence_there) || prevalence_there <= 0 || prevalence_there >= 1) {
    fail(function, "the prevalence is ", prevalence_there, ", but must be between 0 and 1");
  }
}

}  // namespace detail

/// Koopman's score interval, which stays finite on one side when a cell is zero.
[[nodiscard]] inline Interval likelihood_ratio_interval(const Metric<detail::formulas::PositiveLikelihoodRatio>& metric,
                                                        const Counts& counts, Confidence confidence = {}) {
  return detail::ratio_interval(metric(counts), detail::formulas::Recall::fraction(counts),
                                detail::formulas::FalsePositiveRate::fraction(counts), confidence);
}

[[nodiscard]] inline Interval likelihood_ratio_interval(const Metric<detail::formulas::NegativeLikelihoodRatio>& metric,
                                                        const Counts& counts, Confidence confidence = {}) {
  return detail::ratio_interval(metric(counts), detail::formulas::FalseNegativeRate::fraction(counts),
                                detail::formulas::Specificity::fraction(counts), confidence);
}

/// Precision in a population whose prevalence is known. The uncertainty is that of recall and specificity.
[[nodiscard]] inline Interval ppv_interval(const Counts& counts, double known_prevalence, Confidence confidence = {}) {
  detail::check_population("ppv_interval", counts, known_prevalence);
  return detail::posterior(likelihood_ratio_interval(positive_likelihood_ratio, counts, confidence), known_prevalence,
                           1 - known_prevalence);
}

/// The same for NPV, which is the precision of the test with its classes swapped.
[[nodiscard]] inline Interval npv_interval(const Counts& counts, double known_prevalence, Confidence confidence = {}) {
  detail::check_population("npv_interval", counts, known_prevalence);
  const Counts swapped{.tp = counts.tn, .fp = counts.fn, .fn = counts.fp, .tn = counts.tp};
  return detail::posterior(likelihood_ratio_interval(positive_likelihood_ratio, swapped, confidence),
                           1 - known_prevalence, known_prevalence);
}

}  // namespace precall
