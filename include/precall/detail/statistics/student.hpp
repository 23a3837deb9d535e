// Student's t distribution, for any degrees of freedom from 1, whole or not.
#pragma once

#include <cmath>
#include <numbers>

#include "precall/detail/statistics/normal.hpp"

namespace precall::detail {

/// Γ(a + ½) / Γ(a). `std::lgamma` writes to a global, and the difference of two would lose its digits.
inline double gamma_half_step(double a) {
  double factor = 1;
  for (; a < 50; ++a) factor *= a / (a + 0.5);  // NOLINT(cert-flp30-c)
  const double r = 1 / (a * a);
  return factor * std::sqrt(a) * std::exp((-1.0 / 8 + r * (1.0 / 192 - r * (1.0 / 640 - r * 17 / 14336))) / a);
}

/// The continued fraction of the incomplete beta function, by Lentz's method. It converges fast for x below the mean.
inline double beta_fraction(double a, double b, double x) {
  double value = 1;
  double c = 1;
  double d = 0;
  for (int i = 1; i < 10'000; ++i) {
    const int whole = i / 2;
    const double m = whole;
    const double term = (i % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) * x / ((a + i - 1) * (a + i));
    d = 1 / (1 + (term * d));
    c = 1 + (term / c);
    value *= c * d;
    if (i % 2 == 1 && std::abs((c * d) - 1) < 1e-15) break;
  }
  return 1 / value;
}

/// The chance of a value further from zero than `t`, on either side.
inline double student_p_value(double t, double degrees) {
  if (degrees > 1e8 || !is_finite(t * t)) return 2 * normal_cdf(-std::abs(t));
  const double a = degrees / 2;
  const double beyond = t * t / (degrees + (t * t));
  const double front =
      std::exp(-a * std::log1p(t * t / degrees)) * std::sqrt(beyond) * gamma_half_step(a) * std::numbers::inv_sqrtpi;
  if (beyond > 1.5 / (a + 2.5)) return front / a * beta_fraction(a, 0.5, degrees / (degrees + (t * t)));
  return 1 - (2 * front * beta_fraction(0.5, a, beyond));
}

/// How many standard errors an interval reaches on each side.
inline double critical_t(double degrees, Confidence confidence) {
  // Newton's method on the logarithms of t and of the p-value, which is concave in it and straight in a heavy tail.
  double t = critical_z(confidence);
  for (int i = 0; i < 100 && t > 0; ++i) {
    const double p = student_p_value(t, degrees);
    const double density = gamma_half_step(degrees / 2) * std::numbers::inv_sqrtpi / std::sqrt(degrees) *
                           std::exp(-(degrees + 1) / 2 * std::log1p(t * t / degrees));
    const double step = std::log(p / (2 * confidence.tail())) * p / (2 * density * t);
    t *= std::exp((std::min)(step, 1.0));
    if (std::abs(step) < 1e-9) break;
  }
  return t;
}

/// `estimate` ± t standard errors. Without an error above zero there are no limits.
inline Interval student_interval(double estimate, double error, double degrees, Confidence confidence) {
  if (is_undefined(error) || error == 0) return without_limits(estimate);
  const double reach = critical_t(degrees, confidence) * error;
  return {estimate, estimate - reach, estimate + reach};
}

/// How much further than the normal distribution Student's t reaches.
inline double student_factor(double degrees, Confidence confidence) {
  return critical_t(degrees, confidence) / critical_z(confidence);
}

}  // namespace precall::detail
