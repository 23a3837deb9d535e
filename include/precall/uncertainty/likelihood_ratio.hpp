// Intervals for the likelihood ratios, and through them for predictive values in another population.
#pragma once

#include <cmath>

#include "precall/detail/statistics/counts_for.hpp"
#include "precall/detail/statistics/normal.hpp"
#include "precall/detail/support/bisect.hpp"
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
  return std::exp(last_passing(-200, 200, [&](double log_ratio) { return too_low(std::exp(log_ratio)); }));
}

inline Interval ratio_interval(double estimate, Rate one, Rate other, Confidence confidence) {
  if (is_undefined(estimate)) return without_limits(estimate);
  const double z = critical_z(confidence);
  return {estimate, least_ratio(one, other, z), ratio(1, least_ratio(other, one, z))};
}

/// Bayes' rule, for each limit of the likelihood ratio. NPV is the precision of the test with its classes swapped.
inline Interval predictive_value(const char* function, Counts c, double share, bool swapped, Confidence confidence) {
  if (is_nan(share) || share <= 0 || share >= 1)
    fail(function, "the prevalence is ", share, ", but must be between 0 and 1");
  checked_total(function, c);
  if (swapped) c = Counts{.tp = c.tn, .fp = c.fn, .fn = c.fp, .tn = c.tp};
  const auto update = [prior = swapped ? 1 - share : share, against = swapped ? share : 1 - share](double factor) {
    if (is_undefined(factor) || is_finite(factor)) return ratio(prior * factor, (prior * factor) + against);
    return 1.0;
  };
  const Interval factor = ratio_interval(positive_likelihood_ratio(c), formulas::Recall::fraction(c),
                                         formulas::FalsePositiveRate::fraction(c), confidence);
  return {update(factor.estimate), update(factor.low), update(factor.high)};
}

}  // namespace detail

/// Koopman's score interval for either likelihood ratio, with the arguments of `wilson_interval`. It stays finite on
/// one side when a cell is zero.
template <class Ratio, class Source = Counts, class... Rest>
  requires(std::derived_from<Ratio, detail::formulas::PositiveLikelihoodRatio> ||
           std::derived_from<Ratio, detail::formulas::NegativeLikelihoodRatio>) &&
          detail::GivesCounts<Ratio, Source, Rest...>
[[nodiscard]] Interval likelihood_ratio_interval(const Ratio& metric, const Source& source, const Rest&... rest) {
  const Counts c = detail::counts_for(metric, source, rest...);
  constexpr bool of_flag = std::derived_from<Ratio, detail::formulas::PositiveLikelihoodRatio>;
  return detail::ratio_interval(metric(c), {of_flag ? c.tp : c.fn, c.tp + c.fn}, {of_flag ? c.fp : c.tn, c.fp + c.tn},
                                detail::setting_in(Confidence(), rest...));
}

/// Precision in a population whose prevalence is known, from counts, a point or a matrix of `bool`. The uncertainty is
/// that of recall and specificity.
template <class Source = Counts>
  requires detail::GivesCounts<decltype(ppv), Source>
[[nodiscard]] Interval ppv_interval(const Source& source, double known_prevalence, Confidence confidence = {}) {
  return detail::predictive_value("ppv_interval", detail::counts_for(ppv, source), known_prevalence, false, confidence);
}

/// The same for NPV.
template <class Source = Counts>
  requires detail::GivesCounts<decltype(npv), Source>
[[nodiscard]] Interval npv_interval(const Source& source, double known_prevalence, Confidence confidence = {}) {
  return detail::predictive_value("npv_interval", detail::counts_for(npv, source), known_prevalence, true, confidence);
}

}  // namespace precall
