// The standard normal distribution, accurate far into its tails.
#pragma once

#include <cmath>
#include <numbers>

#include "precall/core/interval.hpp"

namespace precall::detail {

inline double normal_density(double z) { return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2; }

inline double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// For `p` from 1e-300 to just below 1.
inline double normal_quantile(double p) {
  const double tail = p < 0.5 ? p : 1 - p;
  // The logarithm of the CDF is concave and this start is below the root, so Newton's steps rise straight to it.
  double z = -std::sqrt(-2 * std::log(tail));
  for (double step = 1; step > 1e-9; z += step)
    step = std::log(tail / normal_cdf(z)) * normal_cdf(z) / normal_density(z);
  return p < 0.5 ? z : -z;
}

/// How many standard errors an interval reaches on each side.
inline double critical_z(Confidence confidence) { return -normal_quantile(confidence.tail()); }

inline Interval normal_interval(double estimate, double error, Confidence confidence, double lowest, double highest) {
  if (is_undefined(error)) return without_limits(estimate);
  const double reach = critical_z(confidence) * error;
  return {estimate, (std::max)(estimate - reach, lowest), (std::min)(estimate + reach, highest)};
}

/// Normal on the logit scale, by the delta method, so that it stays between 0 and 1.
inline Interval logit_interval(double estimate, double error, Confidence confidence) {
  if (is_undefined(error) || estimate <= 0 || estimate >= 1) return without_limits(estimate);
  const double odds_against = (1 - estimate) / estimate;
  const double reach = critical_z(confidence) * error / (estimate * (1 - estimate));
  return {estimate, 1 / (1 + (odds_against * std::exp(reach))), 1 / (1 + (odds_against * std::exp(-reach)))};
}

}  // namespace precall::detail
