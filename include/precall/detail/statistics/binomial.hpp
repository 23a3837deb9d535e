// The binomial distribution, for any number of trials that 64 bits can count.
#pragma once

#include <cmath>
#include <numbers>

#include "precall/detail/statistics/normal.hpp"

namespace precall::detail {

/// A probability with its complement, since 1 − p loses the digits of a p near 1.
struct Chance {
  double p;
  double q;

  static Chance of(double probability) { return {probability, 1 - probability}; }
  static Chance of_logit(double logit) { return {1 / (1 + std::exp(-logit)), 1 / (1 + std::exp(logit))}; }
  [[nodiscard]] Chance opposite() const { return {q, p}; }
};

/// log(n!) less Stirling's approximation of it, for whole n from 1.
inline double stirling_error(double n) {
  if (n < 20) {
    double scaled_factorial = 1;
    for (int i = 1; i <= n; ++i) scaled_factorial *= i * std::numbers::e / n;
    return std::log(scaled_factorial / std::sqrt(2 * std::numbers::pi * n));
  }
  const double r = 1 / (n * n);
  return (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680 - r / 1188)))) / n;
}

/// The log-likelihood that `chance` loses to the best fit, for so many successes and failures, both above zero.
inline double deviance(double successes, double failures, Chance chance) {
  const double excess = (chance.p * failures) - (chance.q * successes);
  const auto part = [](double seen, double expected, double difference) {
    const double t = difference / seen;
    if (std::abs(t) > 0.1) return difference - (seen * std::log(expected / seen));
    double series = 0;  // of (t − log(1 + t)) / t², which would cancel
    for (int power = 18; power >= 2; --power) series = (1.0 / power) - (t * series);
    return difference * t * series;
  };
  const double trials = successes + failures;
  return part(successes, trials * chance.p, excess) + part(failures, trials * chance.q, -excess);
}

/// The chance of exactly so many successes and failures, in Loader's saddle-point form, which has no large terms.
inline double binomial_mass(std::uint64_t success_count, std::uint64_t failure_count, Chance chance) {
  const auto successes = static_cast<double>(success_count);
  const auto failures = static_cast<double>(failure_count);
  const double trials = successes + failures;
  if (success_count == 0 || failure_count == 0) {
    const auto [p, q] = failure_count == 0 ? chance : chance.opposite();
    return p < 0.5 ? std::pow(p, trials) : std::exp(trials * std::log1p(-q));
  }
  const double correction = stirling_error(trials) - stirling_error(successes) - stirling_error(failures);
  return std::exp(correction - deviance(successes, failures, chance)) *
         std::sqrt(trials / (2 * std::numbers::pi * successes * failures));
}

/// The incomplete beta function by the saddle point (Lugannani and Rice). Its relative error shrinks as the power
/// −3/2 of the lesser of a and b.
inline double beta_cdf_of_large(double a, double b, Chance x) {
  const double spread = std::sqrt(a * b / (a + b));
  const double u = ((x.p * b) - (x.q * a)) / spread;
  const double w = std::copysign(std::sqrt(2 * deviance(a, b, x)), u);
  const double skew = std::abs(w) < 1e-4 ? (b - a) / (3 * (a + b) * spread) : (1 / w) - (1 / u);
  return normal_cdf(w) + (normal_density(w) * skew);
}

/// The chance of at least so many successes, in as many trials as there are successes and failures.
inline double binomial_tail(std::uint64_t successes, std::uint64_t failures, Chance chance) {
  if (successes == 0 || chance.q == 0) return 1;
  if (chance.p == 0) return 0;
  constexpr std::uint64_t too_many_to_sum = 10'000'000;
  const auto k = static_cast<double>(successes);
  const auto rest = static_cast<double>(failures);
  if ((std::min)(successes, failures) > too_many_to_sum) return beta_cdf_of_large(k, rest + 1, chance);

  // Whichever tail lies away from the mean has terms that only shrink.
  const auto sum_outward = [](std::uint64_t hits, std::uint64_t misses, Chance c) {
    double sum = 0;
    for (double term = binomial_mass(hits, misses, c); term > sum * 1e-18; --misses) {
      sum += term;
      term *= static_cast<double>(misses) * c.p / (static_cast<double>(++hits) * c.q);
    }
    return sum;
  };
  if (k * chance.q > rest * chance.p) return sum_outward(successes, failures, chance);
  return 1 - sum_outward(failures + 1, successes - 1, chance.opposite());
}

/// Fisher's exact test, on one side: the chance that a part of the rows has so few successes or fewer, if its rows are
/// like the rest. It is 1 for a part that does no worse than they do.
inline double fisher_lower_tail(std::uint64_t successes, std::uint64_t failures, std::uint64_t other_successes,
                                std::uint64_t other_failures) {
  const auto real = [](std::uint64_t count) { return static_cast<double>(count); };
  if (real(successes) * real(other_failures) >= real(failures) * real(other_successes)) return 1;
  const std::uint64_t own = successes + failures;
  const std::uint64_t others = other_successes + other_failures;
  // Any chance would cancel. This one keeps the three terms far from underflow.
  const Chance chance{real(own) / real(own + others), real(others) / real(own + others)};
  // NOLINTNEXTLINE(*-suspicious-call-argument)
  double term = binomial_mass(successes, other_successes, chance) * binomial_mass(failures, other_failures, chance) /
                binomial_mass(own, others, chance);
  double sum = 0;
  for (; term > sum * 1e-18; --successes, --other_failures) {
    sum += term;
    term *= real(successes) * real(other_failures) / (real(++failures) * real(++other_successes));
  }
  return sum;
}

/// The chance of success at which `binomial_tail` is `tail`: the one-sided Clopper–Pearson lower bound.
inline Chance lower_bound_of(std::uint64_t successes, std::uint64_t failures, double tail) {
  if (successes == 0) return {0, 1};
  // Newton's method on the log of the tail, which is concave in the logit. Short steps keep it from underflowing.
  const auto a = static_cast<double>(successes);
  const double b = static_cast<double>(failures) + 1;
  const double longest_step = (std::min)(1.0, 4 * std::sqrt((1 / a) + (1 / b)));
  double logit = std::log(a / b);
  constexpr int most_steps = 100;
  for (int i = 0; i < most_steps; ++i) {
    const Chance chance = Chance::of_logit(logit);
    const double here = binomial_tail(successes, failures, chance);
    const double step = std::log(tail / here) * here / (a * chance.q * binomial_mass(successes, failures, chance));
    logit += std::clamp(step, -longest_step, longest_step);
    if (std::abs(step) < 1e-9 * longest_step + 1e-14) break;
  }
  return Chance::of_logit(logit);
}

}  // namespace precall::detail
