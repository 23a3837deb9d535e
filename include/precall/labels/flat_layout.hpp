// Which labels a flat table covers, and where it keeps each pair of them.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "precall/core/bits.hpp"

namespace precall::detail {

template <class T>
concept IntegerLike = FitsWord<T> && !std::floating_point<T>;

/// The run of consecutive values that one side has been seen to stay within.
template <IntegerLike Value>
struct Window {
  using Bits = UnsignedOfSize<sizeof(Value)>;

  Value low{};
  Value high{};

  [[nodiscard]] Bits offset(const Value& value) const { return static_cast<Bits>(bits_of(value) - bits_of(low)); }
  [[nodiscard]] Bits width() const { return offset(high); }
  /// Zero for a value inside.
  [[nodiscard]] Bits excess(const Value& value) const {
    return static_cast<Bits>((std::max)(offset(value), width()) ^ width());
  }
  [[nodiscard]] Value at(std::size_t offset) const {
    return std::bit_cast<Value>(static_cast<Bits>(bits_of(low) + offset));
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

/// A value's place is its low bits, so a window can widen without moving what has been counted.
struct FlatLayout {
  unsigned side_bits = 0;

  [[nodiscard]] std::uint32_t side() const { return 1U << side_bits; }
  [[nodiscard]] std::uint32_t cells() const { return side() * side(); }

  /// Neighbouring rows count in separate copies of a small table, so that a run of equal rows does not have each
  /// increment wait for the one before.
  [[nodiscard]] unsigned copy_bits() const { return side_bits <= 5 ? 2 : 0; }

  /// Past the cells is one more, for the rows that are ignored.
  [[nodiscard]] std::size_t counters() const { return (std::size_t{cells()} + 1) << copy_bits(); }

  template <class Predicted, class Truth>
  [[nodiscard]] std::uint32_t cell(const Predicted& predicted, const Truth& truth) const {
    const auto place = [mask = side() - 1](const auto& value) {
      return static_cast<std::uint32_t>(bits_of(value)) & mask;
    };
    return (place(truth) << side_bits) | place(predicted);
  }
};

}  // namespace precall::detail
