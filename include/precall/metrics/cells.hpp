// Counts in the form that formulas with products need: doubles that cannot overflow, and their margins.
#pragma once

#include <cstdint>

#include "precall/core/counts.hpp"

namespace precall::detail {

/// a·b − c·d, in 128 bits: the products of large counts may agree in more digits than a double has.
constexpr double difference_of_products(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) {
  if (((a | b | c | d) >> 31U) == 0)
    return static_cast<double>(static_cast<std::int64_t>(a * b) - static_cast<std::int64_t>(c * d));
  const auto high_word = [](std::uint64_t x, std::uint64_t y) {
    constexpr std::uint64_t half = 0xFFFF'FFFF;
    const std::uint64_t middle = ((x >> 32U) * (y & half)) + (((x & half) * (y & half)) >> 32U);
    return ((x >> 32U) * (y >> 32U)) + (middle >> 32U) + ((((x & half) * (y >> 32U)) + (middle & half)) >> 32U);
  };
  std::uint64_t low = (a * b) - (c * d);
  std::uint64_t high = high_word(a, b) - high_word(c, d) - std::uint64_t{a * b < c * d};
  // The four counts sum to less than 2⁶⁴, so each product is below 2¹²⁶ and the top bit is a sign.
  const bool negative = (high >> 63U) != 0;
  if (negative) {
    high = ~high + std::uint64_t{low == 0};
    low = 0 - low;
  }
  const double magnitude = (static_cast<double>(high) * 0x1p64) + static_cast<double>(low);
  return negative ? -magnitude : magnitude;
}

struct Cells : WeightedCounts {
  /// tp·tn − fp·fn: zero when the prediction is independent of the truth.
  double determinant;

  // NOLINTBEGIN(google-explicit-constructor): a formula that takes Cells is called with either kind of counts
  constexpr Cells(const Counts& c)
      : WeightedCounts(as_weighted(c)), determinant(difference_of_products(c.tp, c.tn, c.fp, c.fn)) {}
  constexpr Cells(const WeightedCounts& c) : Cells(c, safe_scale(c.tp + c.fp + c.fn + c.tn)) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr Cells(const WeightedCounts& c, double scale)
      : WeightedCounts{c.tp * scale, c.fp * scale, c.fn * scale, c.tn * scale}, determinant((tp * tn) - (fp * fn)) {}

  [[nodiscard]] constexpr double positives() const { return tp + fn; }
  [[nodiscard]] constexpr double negatives() const { return fp + tn; }
  [[nodiscard]] constexpr double flagged() const { return tp + fp; }
  [[nodiscard]] constexpr double cleared() const { return fn + tn; }
};

}  // namespace precall::detail
