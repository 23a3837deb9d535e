// Scalars as plain unsigned integers, which is what vectorises best.
#pragma once

#include <cstring>

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t, std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

template <class T>
concept FitsWord = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && sizeof(T) <= sizeof(std::uint64_t);

template <class T>
concept IntegerLike = FitsWord<T> && !std::is_floating_point_v<T>;

template <class Word>
Word load(const void* bytes) {
  Word word{};
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <FitsWord T>
UnsignedOfSize<sizeof(T)> bits_of(const T& value) {
  return detail::load<UnsignedOfSize<sizeof(T)>>(&value);
}

/// `word` if `keep`, or else zero, with no branch.
template <class Word>
constexpr Word masked(bool keep, Word word) {
  return static_cast<Word>(word & static_cast<Word>(Word{0} - static_cast<Word>(keep)));
}

/// `std::clamp`, of which a compiler would make branches.
template <std::unsigned_integral Word>
constexpr Word clamped(Word word, Word low, Word high) {
  word ^= masked(word < low, word ^ low);
  return word ^ masked(word > high, word ^ high);
}

inline constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

/// A hash whose top bits depend on every bit of `word`, so that no stride of labels or cells clusters.
constexpr std::uint64_t mix(std::uint64_t word) {
  word *= golden_ratio;
  return (word ^ (word >> 32U)) * golden_ratio;
}

}  // namespace precall::detail
