// How much a row counts, and sums of that which cannot overflow unnoticed.
#pragma once

#include "precall/detail/support/exact.hpp"

namespace precall {

/// What a cell holds: a number of rows, or a sum of weights.
template <class T>
concept CountType = std::same_as<T, std::uint64_t> || std::same_as<T, double>;

namespace detail {

template <Number Weight>
constexpr bool is_weight(const Weight& weight) {
  return (unsigned{is_finite(weight)} & unsigned{compare(weight, 0) >= 0}) != 0;  // no branch, for loops over weights
}

/// How much one row counts: a whole number of times, or a weight.
template <CountType Count, NumberLike Amount>
constexpr Count checked_amount(Site site, const Amount& amount) {
  if constexpr (std::same_as<Count, double>) {
    const auto weight = detail::as_number(amount);
    if (!is_weight(weight)) fail(site, "the weight is ", weight, ", but weights must be finite and not negative");
    return static_cast<double>(weight);
  } else {
    return detail::exact_cast<Count>(site, "the count", amount);
  }
}

/// 0 or 1, as a number. From a `bool` a compiler makes a branch, which is mispredicted.
template <NumberLike Flag>
PRECALL_INLINE constexpr std::uint8_t exact_bit(Site site, const char* what, const Flag& flag) {
  const auto number = detail::as_number(flag);
  if constexpr (std::integral<decltype(number)>) {
    if (static_cast<std::make_unsigned_t<decltype(+number)>>(number) > 1) [[unlikely]]
      exact_cast<bool>(site, what, number);
    return static_cast<std::uint8_t>(number);
  } else {
    return exact_cast<bool>(site, what, number);
  }
}

template <CountType Count>
PRECALL_INLINE constexpr Count checked_sum(Site site, Count a, Count b) {
  const Count sum = a + b;
  if constexpr (std::same_as<Count, double>) {
    if (!is_finite(sum)) fail(site, "the total weight would overflow a double");
  } else {
    if (sum < a) fail(site, "the total would overflow 64 bits");
  }
  return sum;
}

/// A power of two that brings a total weight near enough to 1 for its products to stay in range.
constexpr double safe_scale(double total) {
  constexpr double step = 0x1p100;
  double scale = 1;
  while (total * scale > step) scale /= step;
  while (total > 0 && total * scale < 1 / step) scale *= step;
  return scale;
}

}  // namespace detail
}  // namespace precall
