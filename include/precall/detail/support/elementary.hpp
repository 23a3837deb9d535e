// The exponential and the logarithm with no branch and no call, so that a loop over them vectorises.
#pragma once

#include <limits>
#include <numbers>

#include "precall/core/undefined.hpp"
#include "precall/detail/support/bits.hpp"
#include "precall/detail/support/compiler.hpp"

namespace precall::detail {

/// eˣ for x up to 0, to the last digit or so. It is 0 where that would be well into the subnormals.
template <std::floating_point Real>
PRECALL_INLINE Real exp_of_negative(Real x) {
  using Bits = BitsOf<Real>;
  using Limits = std::numeric_limits<Real>;
  constexpr bool single = std::same_as<Real, float>;
  x = -std::bit_cast<Real>((std::min)(magnitude_bits(x), magnitude_bits(Real{single ? 88 : 709})));  // where 2ⁿ is 0
  // x = n·ln 2 + r, with ln 2 in two parts so that the first product is exact.
  const auto n = static_cast<std::int32_t>((x * std::numbers::log2e_v<Real>)-Real{0.5});
  // NOLINTNEXTLINE(*-use-std-numbers)
  constexpr auto high = static_cast<Real>(single ? 0x1.63p-1 : 0x1.62e42feep-1);
  constexpr auto low = static_cast<Real>(single ? -2.1219444005469058e-4 : 1.9082149292705877e-10);
  const Real r = (x - (static_cast<Real>(n) * high)) - (static_cast<Real>(n) * low);
  constexpr std::size_t terms = single ? 8 : 14;
  constexpr auto series = [] {
    std::array<Real, terms> inverse_factorials{};
    double value = 1;
    for (std::size_t i = 0; i < terms; value /= static_cast<double>(++i))
      inverse_factorials[terms - 1 - i] = static_cast<Real>(value);
    return inverse_factorials;
  }();
  // In pairs of terms, which halves the chain of operations that wait for each other.
  const Real square = r * r;
  Real sum = (series[0] * r) + series[1];
  unrolled<(terms / 2) - 1>(
      [&](std::size_t i) { sum = (sum * square) + ((series[(2 * i) + 2] * r) + series[(2 * i) + 3]); });
  const auto power = static_cast<Bits>(static_cast<std::uint32_t>(n + Limits::max_exponent - 1))
                     << (Limits::digits - 1U);
  return sum * std::bit_cast<Real>(power);
}

/// ln x, to the last digit or two, for an x that is positive and normal. `less_one` is x − 1, of which a caller may
/// know more digits.
PRECALL_INLINE double logarithm(double x, double less_one) {
  // x = m·2ⁿ with m from √½ to √2, and ln m = 2·artanh((m − 1) / (m + 1)).
  constexpr std::uint64_t fraction = (std::uint64_t{1} << 52U) - 1;
  constexpr auto root = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  const std::uint64_t shifted = bits_of(x) + (std::bit_cast<std::uint64_t>(1.0) - root);
  const auto n = static_cast<std::int32_t>(shifted >> 52U) - 1023;
  const bool near_one = shifted >> 52U == 1023;
  const auto m = std::bit_cast<double>((shifted & fraction) + root);
  const auto f = std::bit_cast<double>(masked(near_one, bits_of(less_one)) | masked(!near_one, bits_of(m - 1)));
  const double s = f / (2 + f);
  const double square = s * s;
  double sum = 0;
  unrolled<5>([&](std::size_t i) {
    const auto odd = static_cast<double>(19 - (4 * i));
    sum = (sum * (square * square)) + ((square * (2 / (odd + 2))) + (2 / odd));
  });
  return (n * std::numbers::ln2) + (f - (s * (f - (square * sum))));
}

PRECALL_INLINE double log_of_one_plus(double x) { return logarithm(1 + x, x); }

}  // namespace precall::detail
