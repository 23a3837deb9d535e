// The forms in which rankings and sweeps hand their counts on. A step is one distinct score.
#pragma once

#include "precall/core/amount.hpp"

namespace precall::detail {

/// Some positives and negatives.
template <CountType Count>
struct Mass {
  Count positives = 0;
  Count negatives = 0;

  friend bool operator==(const Mass&, const Mass&) = default;
};

/// Fewer than 2³² rows and, in the low half, the positives among them. One addition updates both.
using Tally = std::uint64_t;
inline constexpr std::uint64_t tally_limit = std::uint64_t{1} << 32U;

constexpr Tally make_tally(std::uint64_t rows, std::uint64_t positives) { return (rows << 32U) | positives; }
constexpr std::uint64_t rows_in(Tally tally) { return tally >> 32U; }
constexpr std::uint64_t positives_in(Tally tally) { return tally & (tally_limit - 1); }

constexpr Mass<std::uint64_t> with_tally(Mass<std::uint64_t> mass, Tally tally) {
  return {mass.positives + positives_in(tally), mass.negatives + (rows_in(tally) - positives_in(tally))};
}

inline constexpr std::size_t block_steps = 256;

/// The rows flagged after each of at most `block_steps` steps, beyond those in `base`.
struct TalliedSteps {
  Mass<std::uint64_t> base;
  const Tally* ends;
  std::size_t size;
};

/// What each class's weights are multiplied by before they meet in a product. One class may outweigh the other by more
/// than a double can span, so each has its own.
struct ClassScales {
  double positives = 1;
  double negatives = 1;

  static ClassScales of(Mass<double> total) { return {safe_scale(total.positives), safe_scale(total.negatives)}; }
  friend bool operator==(const ClassScales&, const ClassScales&) = default;
};

/// Running totals after each of `size` steps. Entry 0 holds the totals before the first.
struct Steps {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the other entries are written before they are read
  explicit Steps(Mass<std::uint64_t> start = {}) {
    tp[0] = static_cast<double>(start.positives);
    fp[0] = static_cast<double>(start.negatives);
  }

  /// Moves on to the next `count` steps, which the caller then writes.
  void advance(std::size_t count) {
    tp[0] = tp[size];
    fp[0] = fp[size];
    size = count;
  }

  PRECALL_NOINLINE void load(const TalliedSteps& next) {
    advance(next.size);
    vectorised([next, tps = &tp[1], fps = &fp[1]] {
      // Few processors convert vectors of 64-bit integers, but one can be written straight into the digits of 2⁵².
      constexpr double offset = 0x1p52;
      const auto past_offset = [](std::uint64_t n) { return std::bit_cast<double>(std::bit_cast<Tally>(+offset) | n); };
      const double tp0 = static_cast<double>(next.base.positives) - offset;
      const auto fp0 = static_cast<double>(next.base.negatives);
      for (std::size_t i = 0; i < next.size; ++i) {
        const double positives = past_offset(positives_in(next.ends[i]));
        fps[i] = fp0 + (past_offset(rows_in(next.ends[i])) - positives);
        tps[i] = tp0 + positives;
      }
    });
  }

  std::size_t size = 0;
  ClassScales scales;
  std::array<double, block_steps + 1> tp;
  std::array<double, block_steps + 1> fp;
};

}  // namespace precall::detail
