// A histogram's own bins, which need no range.
#pragma once

#include <limits>

#include "precall/detail/ranking/key.hpp"
#include "precall/streams/resolution.hpp"

namespace precall::detail {

using Bin = std::uint32_t;

/// Bins by a float's top bits. The number is a sum of terms that each never fall, so its edges are all of theirs.
template <FitsWord Score>
class FloatingBins {
 public:
  FloatingBins(Resolution resolution, Direction direction)
      : fine_(std::numeric_limits<Real>::digits - 1 - resolution.bits()),
        coarse_(fine_ + (std::min)(resolution.bits(), 4U)),
        closed_above_(direction == Direction::lower_is_positive) {}

  PRECALL_INLINE Bin operator()(const Score& score) const {
    // Stepping down one float moves each edge into the bin below it, so that round thresholds also suit `<=`.
    const Key key = key_of(static_cast<Real>(score)) - closed_above_;
    Key bin = key >> fine_;
    if constexpr (std::same_as<Real, double>) {
      // Beyond the range of a float there are fewer bins, or they would not fit the memory promised.
      const auto extra = [&](double low, double high) {
        const Key past_low = clamped(key, key_of(low), key_of(high)) - key_of(low);
        return (past_low >> fine_) - (past_low >> coarse_);
      };
      bin = (key >> coarse_) + extra(-0x1p128, -0x1p-128) + extra(0x1p-128, 0x1p128);
    }
    // Probabilities crowd against 1 as they do against 0, so from 0.5 up the distance to 1 is binned too.
    constexpr Real half = 0.5;
    const Real to_one = 1 - std::bit_cast<Real>(clamped(key, key_of(half), key_of(1) - 1) - key_of(0));
    bin += (bits_of(half) - bits_of(to_one)) >> fine_;
    // Saturated models return 0 and 1 exactly, so each has a bin to itself, in which nothing is uncertain.
    bin += Key{key > key_of(0) - (2 * closed_above_)} + Key{key > key_of(1) - (2 * closed_above_)};
    return static_cast<Bin>(bin);
  }

 private:
  using Real = std::conditional_t<std::same_as<Score, float> || sizeof(Score) <= 2, float, double>;
  using Key = typename KeyCoding<Real>::Key;

  static Key key_of(Real value) { return rising_keys<Real>().key(value); }

  unsigned fine_;
  unsigned coarse_;
  Key closed_above_;
};

}  // namespace precall::detail
