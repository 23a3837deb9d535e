// Scores as unsigned integers in the same order, which can be ranked by their digits.
#pragma once

#include "precall/core/scores.hpp"
#include "precall/detail/support/bits.hpp"

namespace precall::detail {

/// The key of the most positive score is the lowest. Equal scores have equal keys, -0.0 and 0.0 among them.
template <FitsWord Score>
class KeyCoding {
 public:
  using Key = UnsignedOfSize<sizeof(Score) <= 4 ? 4 : 8>;

  explicit KeyCoding(Direction direction) : flip_(direction == Direction::higher_is_positive ? ~Key{0} : 0) {}

  [[nodiscard]] Key key(const Score& score) const {
    if constexpr (std::floating_point<Score>) {
      const Key bits = bits_of(score);
      const Key sign = Key{0} - Key{static_cast<Signed>(bits) < 0};
      return (((bits & ~middle) ^ sign) - sign) ^ middle ^ flip_;
    } else if constexpr (std::is_signed_v<Score>) {
      return static_cast<Key>(static_cast<Signed>(score)) ^ middle ^ flip_;
    } else {
      return static_cast<Key>(bits_of(score)) ^ flip_;
    }
  }

  [[nodiscard]] Score score(Key key) const {
    if constexpr (std::floating_point<Score>) {
      const Key centred = key ^ flip_ ^ middle;
      const Key sign = Key{0} - Key{static_cast<Signed>(centred) < 0};
      return std::bit_cast<Score>(((centred ^ sign) - sign) | (sign & middle));
    } else if constexpr (std::is_signed_v<Score>) {
      return static_cast<Score>(static_cast<Signed>(key ^ flip_ ^ middle));
    } else {
      return static_cast<Score>(key ^ flip_);
    }
  }

 private:
  using Signed = std::make_signed_t<Key>;
  static constexpr Key middle = ~(~Key{0} >> 1U);

  Key flip_;
};

template <FitsWord Score>
KeyCoding<Score> rising_keys() {
  return KeyCoding<Score>(Direction::lower_is_positive);
}

}  // namespace precall::detail
