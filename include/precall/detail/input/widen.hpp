// Converts values to the type that a kernel works in, half precision among them.
#pragma once

#include <cmath>

#include "precall/detail/input/columns.hpp"

namespace precall::detail {

/// IEEE 754 binary16, with no branch and no subnormal operand.
constexpr float from_binary16(std::uint32_t half) {
  constexpr std::uint32_t exponent_gap = (127U - 15U) << 23U;
  const std::uint32_t magnitude = (half & 0x7FFFU) << 13U;
  const std::uint32_t normal = magnitude + exponent_gap + masked((half & 0x7C00U) == 0x7C00U, exponent_gap);
  const auto subnormal =
      std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(half & 0x3FFU)) * 0x1p-24F);
  const bool is_normal = (half & 0x7C00U) != 0;
  return std::bit_cast<float>(masked(is_normal, normal) | masked(!is_normal, subnormal) | ((half & 0x8000U) << 16U));
}

enum class HalfFormat : std::uint8_t { other, binary16, bfloat16 };

/// Recognises a type by what two of its patterns of bits mean.
template <class T>
HalfFormat half_format() {
  if constexpr (reads_as_float<T> && sizeof(T) == 2 && std::is_trivially_copyable_v<T>) {
    const auto means = [](std::uint16_t bits, float value) {
      return static_cast<float>(std::bit_cast<T>(bits)) == value;
    };
    if (means(0x3C00, 1) && means(0xC100, -2.5F)) return HalfFormat::binary16;
    if (means(0x3F80, 1) && means(0xC020, -2.5F)) return HalfFormat::bfloat16;
  }
  return HalfFormat::other;
}

/// Writes `count` values that lie `stride` apart to `room`, as another type. Half types convert one value at a time,
/// often through a call, so the two usual formats are recognised and converted in vectors.
template <class To, class From>
const To* converted(const From* values, std::size_t count, std::ptrdiff_t stride, To* room) {
  const auto convert = [=](auto one) {
    vectorised([=] {
      if (stride == 1) {
        for (std::size_t i = 0; i < count; ++i) room[i] = static_cast<To>(one(values[i]));
      } else {
        const auto at = [=](std::size_t i) {
          return static_cast<To>(one(values[static_cast<std::ptrdiff_t>(i) * stride]));
        };
        // A group is loaded whole before it is stored, so that it can be stored as one vector.
        constexpr std::size_t group = 8;
        for (std::size_t first = 0; first + group <= count; first += group) {
          std::array<To, group> some;  // NOLINT(*-member-init)
          unrolled<group>([&](std::size_t i) { some[i] = at(first + i); });
          unrolled<group>([&](std::size_t i) { room[first + i] = some[i]; });
        }
        for (std::size_t i = count / group * group; i < count; ++i) room[i] = at(i);
      }
    });
    return room;
  };
  if constexpr (reads_as_float<From> && sizeof(From) == 2) {
    const auto bits = [](const From& value) { return std::uint32_t{detail::load<std::uint16_t>(&value)}; };
    const HalfFormat format = half_format<From>();
    if (format == HalfFormat::binary16) return convert([=](const From& value) { return from_binary16(bits(value)); });
    if (format == HalfFormat::bfloat16)
      return convert([=](const From& value) { return std::bit_cast<float>(bits(value) << 16U); });
  }
  return convert([](const From& value) { return static_cast<ReadAs<From>>(value); });
}

template <class To, class From>
const To* converted(std::span<const From> values, To* room) {
  return detail::converted(values.data(), values.size(), 1, room);
}

inline double sigmoid(double logit) { return 1 / (1 + std::exp(-logit)); }

/// Blocks of another type than those that they are read from. With `OfLogits` they are probabilities.
template <class Blocks, class To, bool OfLogits = false>
struct Converted : Blocks {
  using value_type = To;

  template <class Range>
  explicit Converted(Range& range) : Blocks(detail::blocks_of(range)) {}  // NOLINT(*-member-init)

  std::span<const To> read(const Origin& origin, std::size_t done, std::size_t most) {
    const auto raw = Blocks::read(origin, done, most);
    To* const values = room.take(raw.size());
    detail::converted(raw, values);
    if constexpr (OfLogits) std::transform(values, values + raw.size(), values, sigmoid);
    return {values, raw.size()};
  }

  Room<To> room;
};

/// A column of scores or weights, as their `ReadAs` type.
template <NumberRange Range, class Rule>
auto number_column(const char* name, Range& range, Rule rule) {
  using Blocks = Converted<decltype(detail::blocks_of(range)), ReadAs<ValueOf<Range>>>;
  if constexpr (std::same_as<ValueOf<Range>, ReadAs<ValueOf<Range>>>) return detail::column(name, range, rule);
  else return Column<Range, Blocks, Rule>{name, range, Blocks(range), rule};
}

/// The same for scores in any wrapper.
template <class Scores, class Rule>
auto score_column(Scores& scores, Rule rule) {
  auto& range = detail::plain_scores(scores);
  using Blocks = Converted<decltype(detail::blocks_of(range)), double, true>;
  if constexpr (are_logits<Scores>)
    return Column<std::remove_reference_t<decltype(range)>, Blocks, Rule>{"scores", range, Blocks(range), rule};
  else return detail::number_column("scores", range, rule);
}

}  // namespace precall::detail
