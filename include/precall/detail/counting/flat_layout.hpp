// Which labels a flat table covers, and where it keeps each pair of them.
#pragma once

#include "precall/detail/support/bits.hpp"

namespace precall::detail {

/// The run of consecutive values that one side has been seen to stay within.
template <IntegerLike Value>
struct Window {
  using Bits = UnsignedOfSize<sizeof(Value)>;

  Value low{};
  Value high{};

  [[nodiscard]] Bits offset(const Value& value) const {
    return static_cast<Bits>(detail::bits_of(value) - detail::bits_of(low));
  }
  [[nodiscard]] Bits width() const { return offset(high); }
  [[nodiscard]] Value at(std::size_t offset) const {
    return std::bit_cast<Value>(static_cast<Bits>(detail::bits_of(low) + offset));
  }

  void include(Value value) {
    low = (std::min)(low, value);
    high = (std::max)(high, value);
  }

  [[nodiscard]] bool all_accepted_by(const auto& labels) const {
    for (std::size_t i = 0; i <= width(); ++i) {
      if (!labels.accepts(at(i))) return false;
    }
    return true;
  }
};

/// The largest of some offsets into a window, as far as that matters.
template <class Bits>
class Reach {
 public:
  void include(Bits offset) {
    most_ = (std::max)(most_, static_cast<Narrow>(offset));
    if constexpr (sizeof(Bits) > sizeof(Narrow)) all_bits_ |= offset;
  }

  [[nodiscard]] bool within(Bits width) const { return most_ <= width && all_bits_ == static_cast<Narrow>(all_bits_); }

 private:
  // Few processors have a maximum of 64-bit lanes.
  using Narrow = UnsignedOfSize<sizeof(Bits) == 8 ? 4 : sizeof(Bits)>;

  Narrow most_ = 0;
  Bits all_bits_ = 0;
};

/// A value's place is its low bits, so a window can widen without moving what has been counted.
struct FlatLayout {
  unsigned side_bits = 0;

  [[nodiscard]] std::uint32_t side() const { return 1U << side_bits; }
  [[nodiscard]] std::uint32_t cells() const { return side() * side(); }

  /// Neighbouring rows count in separate copies of a small table, so that a run of equal rows does not have each
  /// increment wait for the one before.
  static constexpr std::size_t most_copies = 4;
  [[nodiscard]] std::size_t copies() const { return side_bits <= 5 ? most_copies : 1; }

  /// Past the cells is one more, for the rows that are ignored, and a gap that keeps the copies out of each other's
  /// places in the cache.
  [[nodiscard]] std::size_t start_of(std::size_t copy) const { return copy * (std::size_t{cells()} + 20); }

  template <class Place = std::uint32_t, class Predicted, class Truth>
  [[nodiscard]] Place cell(const Predicted& predicted, const Truth& truth) const {
    const auto place = [mask = static_cast<Place>(side() - 1)](const auto& value) {
      return static_cast<Place>(static_cast<Place>(detail::bits_of(value)) & mask);
    };
    return static_cast<Place>((place(truth) * static_cast<Place>(side())) + place(predicted));
  }
};

}  // namespace precall::detail
