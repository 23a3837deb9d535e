// Random draws that are the same on every standard library, which <random>'s distributions are not.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "precall/uncertainty/binomial.hpp"

namespace precall::detail {

/// SplitMix64 (Steele, Lea and Flood 2014). Each stream of a seed starts at its own scrambled place.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : state_(scramble(scramble(seed + increment) + stream)) {}

  std::uint64_t bits() { return scramble(state_ += increment); }

  /// Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

  /// Calls `visit` with `count` numbers below `limit`, by Lemire's multiplication, rejecting the few that would bias
  /// it.
  template <class Visit>
  void for_each_below(std::uint32_t limit, std::uint32_t count, const Visit& visit) {
    if (count == 0) return;
    const std::uint32_t biased = (0 - limit) % limit;
    const auto offer = [=](std::uint64_t half) -> std::uint32_t {
      const std::uint64_t product = half * limit;
      if (static_cast<std::uint32_t>(product) < biased) [[unlikely]]
        return 0;
      visit(static_cast<std::uint32_t>(product >> 32U));
      return 1;
    };
    Random local = *this;
    while (count > 0) {
      const std::uint64_t word = local.bits();
      count -= offer(word >> 32U);
      if (count > 0) count -= offer(word & 0xFFFF'FFFFU);
    }
    *this = local;
  }

  /// How many of `trials` succeed, each with the chance `part / whole`.
  std::uint64_t binomial(std::uint64_t trials, std::uint64_t part, std::uint64_t whole) {
    const std::uint64_t rarer = (std::min)(part, whole - part);
    std::uint64_t hits = 0;
    if (rarer != 0 && trials != 0) {
      const Chance chance = Chance::of(static_cast<double>(rarer) / static_cast<double>(whole));
      hits = static_cast<double>(trials) * chance.p < 30 ? by_inversion(trials, chance) : by_rejection(trials, chance);
    }
    return rarer == part ? hits : trials - hits;
  }

 private:
  static constexpr std::uint64_t increment = 0x9E37'79B9'7F4A'7C15;

  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    x = (x ^ (x >> 27U)) * 0x94D0'49BB'1331'11EB;
    return x ^ (x >> 31U);
  }

  std::uint64_t by_inversion(std::uint64_t trials, Chance chance) {
    const double odds = chance.p / chance.q;
    double left = uniform();
    std::uint64_t hits = 0;
    // Rounding can leave a sliver that no count claims; it goes to the first count too unlikely to matter.
    for (double mass = binomial_mass(0, trials, chance); left > mass && hits < trials && mass > 1e-20; ++hits) {
      left -= mass;
      mass *= odds * static_cast<double>(trials - hits) / static_cast<double>(hits + 1);
    }
    return hits;
  }

  /// Transformed rejection, with the constants of Hörmann 1993.
  std::uint64_t by_rejection(std::uint64_t trials, Chance chance) {
    const auto n = static_cast<double>(trials);
    const double spread = std::sqrt(n * chance.p * chance.q);
    const double b = 1.15 + (2.53 * spread);
    const double a = -0.0873 + (0.0248 * b) + (0.01 * chance.p);
    const auto mass = [=](double hits) {
      const auto whole = static_cast<std::uint64_t>(hits);
      return binomial_mass(whole, trials - whole, chance);
    };
    while (true) {
      const double u = uniform() - 0.5;
      const double v = uniform();
      const double margin = 0.5 - std::abs(u);
      const double hits = std::floor((((2 * a / margin) + b) * u) + (n * chance.p) + 0.5);
      if (hits < 0 || hits > n || hits >= 0x1p64) continue;
      const bool surely_under = margin >= 0.07 && v <= 0.92 - (4.2 / b);
      if (surely_under || v * (2.83 + (5.1 / b)) * spread * mass(std::floor((n + 1) * chance.p)) <=
                              mass(hits) * ((a / (margin * margin)) + b)) {
        return static_cast<std::uint64_t>(hits);
      }
    }
  }

  std::uint64_t state_;
};

}  // namespace precall::detail
