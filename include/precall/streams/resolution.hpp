// The setting for a histogram's default bins.
#pragma once

#include "precall/detail/support/exact.hpp"

namespace precall {

/// How fine a histogram's own bins are: 2^bits of them between one power of two and the next.
class Resolution {
 public:
  static constexpr int max_bits = 11;

  constexpr Resolution() = default;
  template <std::integral Bits>
  constexpr explicit Resolution(Bits bits)
      : bits_(static_cast<unsigned>(detail::checked_within("Resolution", "bits", bits, 0, max_bits))) {}

  /// The setting that it was given.
  [[nodiscard]] constexpr unsigned bits() const { return bits_; }
  friend constexpr bool operator==(Resolution, Resolution) = default;

 private:
  unsigned bits_ = 7;
};

}  // namespace precall
