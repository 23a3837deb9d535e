// The softmax of a tile of logits, in a form that neither overflows nor loses a small loss.
#pragma once

#include <limits>
#include <numbers>

#include "precall/detail/tables/tiles.hpp"

namespace precall::detail {

/// eˣ for x up to 0, to the last digit or so, with no branch and no call. It is 0 where that would be subnormal.
template <std::floating_point Real>
PRECALL_INLINE Real exp_of_negative(Real x) {
  using Bits = BitsOf<Real>;
  using Limits = std::numeric_limits<Real>;
  constexpr bool single = std::same_as<Real, float>;
  const bool in_range = magnitude_bits(x) < magnitude_bits(Real{single ? 87 : 708});
  x = std::bit_cast<Real>(masked(in_range, bits_of(x)));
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
  Real sum = 0;
  unrolled<terms>([&](std::size_t i) { sum = (sum * r) + series[i]; });
  const auto power = static_cast<Bits>(static_cast<std::uint32_t>(n + Limits::max_exponent - 1))
                     << (Limits::digits - 1U);
  return sum * std::bit_cast<Real>(masked(in_range, power));
}

/// A class's probability is e^(logit − top) / (1 + rest).
template <std::floating_point Real>
struct Softmax {
  Softmax() {}  // NOLINT(*-member-init, *-use-equals-default): that would zero the arrays

  ByRow<Real> top;
  ByRow<LabelId> best;
  ByRow<double> rest;   ///< the sum of those powers of e, without the best class's 1
  Tile<Real> powers{};  ///< with 0 for the best class

  /// A logit of −infinity rules a class out, but a row needs one that is finite, and none of +infinity.
  template <class Block>
  void take(const Tile<Real>& tile, const Block& rows, std::size_t first) {
    detail::check_tile<AnyScore>(tile, rows, first);
    find_best<Direction::higher_is_positive>(tile, top, best);
    for (std::size_t row = 0; row < tile.rows; ++row) {
      if (!IsLogit::accepts(top[row]) && rows.kept[first + row] != 0)
        IsLogit::validate(rows.site(first + row), top[row]);
    }
    const std::size_t length = tile.line(0).size();
    room_.resize(tile.rows * tile.classes);
    powers = {room_.data(), tile.rows, tile.classes, static_cast<std::ptrdiff_t>(length), tile.by_row};
    vectorised([tile, length, tops = top.data(), all = room_.data()] {
      for (std::size_t i = 0; i < tile.lines(); ++i) {
        const Real* const line = tile.line(i).data();
        Real* const out = all + (i * length);
        if (tile.by_row) {
          const Real own = tops[i];
          for (std::size_t j = 0; j < length; ++j) out[j] = exp_of_negative(line[j] - own);
        } else {
          for (std::size_t j = 0; j < length; ++j) out[j] = exp_of_negative(line[j] - tops[j]);
        }
      }
    });
    for (std::size_t row = 0; row < tile.rows; ++row)
      room_[tile.by_row ? (row * length) + best[row] : (best[row] * length) + row] = 0;
    sum_rows(powers, rest, [](Real power) { return static_cast<double>(power); });
  }

 private:
  Buffer<Real> room_;
};

}  // namespace precall::detail
