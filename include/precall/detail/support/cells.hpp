// Counts in the form that formulas with products need: numbers that cannot overflow or underflow, and their margins.
#pragma once

#include "precall/core/counts.hpp"
#include "precall/detail/support/wide.hpp"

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

/// `Real` is `double` or `Wide`.
template <class Real>
struct Cells {
  Real tp;
  Real fp;
  Real fn;
  Real tn;
  /// tp·tn − fp·fn: zero when the prediction is independent of the truth.
  Real determinant;

  constexpr explicit Cells(const WeightedCounts& c)
      : tp(c.tp), fp(c.fp), fn(c.fn), tn(c.tn), determinant((tp * tn) - (fp * fn)) {}
  constexpr explicit Cells(const Counts& c) : Cells(as_weighted(c)) {
    determinant = difference_of_products(c.tp, c.tn, c.fp, c.fn);
  }

  [[nodiscard]] constexpr Real positives() const { return tp + fn; }
  [[nodiscard]] constexpr Real negatives() const { return fp + tn; }
  [[nodiscard]] constexpr Real flagged() const { return tp + fp; }
  [[nodiscard]] constexpr Real cleared() const { return fn + tn; }
};

template <class Formula, class AnyCounts, class... Factors>
PRECALL_COLD constexpr double of_wide_cells(Formula formula, AnyCounts counts, Factors... factors) {
  return static_cast<double>(formula(Cells<Wide>(counts), Wide(factors)...));
}

/// `formula(cells, factors...)`, in doubles wherever those are safe.
template <CountType Count, class Formula, std::same_as<double>... Factors>
PRECALL_INLINE constexpr double of_cells(const BasicCounts<Count>& c, Formula formula, Factors... factors) {
  const auto all_moderate = [](auto... values) { return (unsigned{is_moderate(values)} & ... & 1U) != 0; };
  bool moderate = all_moderate(factors...);
  if constexpr (std::same_as<Count, double>) moderate = all_moderate(c.tp, c.fp, c.fn, c.tn, factors...);
  return moderate ? formula(Cells<double>(c), factors...) : of_wide_cells(formula, c, factors...);
}

}  // namespace precall::detail

namespace precall::detail::formulas {

/// Gives a metric its `formula`, from a `Self::of(cells)` that is written once for both kinds of `Cells`.
template <class Self>
struct OfCells {
  template <CountType Count>
  static constexpr double formula(const BasicCounts<Count>& counts) {
    return detail::of_cells(counts, [](const auto& cells) { return Self::of(cells); });
  }
};

}  // namespace precall::detail::formulas
