// Random draws that are the same on every standard library, which <random>'s distributions are not.
#pragma once

#include <cmath>

#include "precall/detail/statistics/binomial.hpp"

namespace precall::detail {

/// SplitMix64 (Steele, Lea and Flood 2014). Each stream of a seed starts at its own scrambled place.
class Random {
 public:
  static constexpr unsigned row_bits = 12;
  static constexpr std::size_t rows_at_once = std::size_t{1} << row_bits;

  Random(std::uint64_t seed, std::uint64_t stream) : state_(scramble(scramble(seed + increment) + stream)) {}

  std::uint64_t bits() { return scramble(state_ += increment); }

  /// Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

  /// How often each of the first `rows` of `times` comes up in `count` draws. Other entries are left with noise.
  /// A byte is enough: the chance of drawing one row 256 times is negligible while `count` is about `rows`.
  void draw_rows(std::size_t rows, std::uint64_t count, std::array<std::uint8_t, rows_at_once>& times) {
    const std::size_t mask = std::bit_ceil(rows) - 1;
    std::fill_n(times.begin(), mask + 1, 0);
    Random local = *this;
    const auto offer = [&](std::uint64_t word) {
      const auto row = static_cast<std::size_t>(word) & mask;
      ++times[row];
      count -= std::uint64_t{row < rows};
    };
    constexpr std::size_t per_word = 64 / row_bits;
    while (count >= per_word)
      unrolled<per_word>([&, word = local.bits()](std::size_t i) { offer(word >> (i * row_bits)); });
    while (count > 0) offer(local.bits());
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
