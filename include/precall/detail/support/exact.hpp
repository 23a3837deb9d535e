// Comparisons and conversions between arithmetic types that never change a value.
#pragma once

#include <limits>

#include "precall/core/error.hpp"

namespace precall::detail {

/// A number, or something that stands for one: an unscoped enum, or an element of `std::vector<bool>`.
template <class T>
concept NumberLike = Number<T> || reads_as_float<T> || (!Text<T> && requires(const T& x) {
                       { +x } -> Number;
                     });

template <NumberLike T>
constexpr auto as_number(const T& x) {
  if constexpr (Number<T> || reads_as_float<T>) return static_cast<ReadAs<T>>(x);
  else return +x;
}

/// The value of `To` next to `x`, which is not NaN: no other value of `To` lies between the two.
template <Number To, Number From>
constexpr To adjacent(From x) {
  constexpr To lowest = std::numeric_limits<To>::lowest();
  constexpr To highest = (std::numeric_limits<To>::max)();
  if constexpr (std::integral<To> && std::integral<From>) {
    if (std::cmp_less(+x, +lowest)) return lowest;
    if (std::cmp_greater(+x, +highest)) return highest;
  } else if constexpr (std::integral<To>) {
    if (x <= static_cast<From>(lowest)) return lowest;
    if (x >= static_cast<From>(highest)) return highest;
    return static_cast<To>(static_cast<std::conditional_t<std::same_as<To, bool>, int, To>>(x));
  }
  return static_cast<To>(x);
}

/// Negative, zero or positive as `a` is below, equal to or above `b`. Neither is NaN.
template <Number A, Number B>
constexpr int compare(A a, B b) {
  if constexpr (std::integral<A> && std::integral<B>) {
    return int{std::cmp_greater(+a, +b)} - int{std::cmp_less(+a, +b)};
  } else if constexpr (std::floating_point<A> && std::floating_point<B>) {
    using Wider = std::common_type_t<A, B>;
    return int{static_cast<Wider>(a) > static_cast<Wider>(b)} - int{static_cast<Wider>(a) < static_cast<Wider>(b)};
  } else if constexpr (std::floating_point<A>) {
    return -compare(b, a);
  } else {
    // Rounding `a` keeps its order. Where that makes a tie, `b` is whole, and either fits A or is just above it.
    const int rounded = compare(static_cast<B>(a), b);
    if (rounded != 0 || std::numeric_limits<A>::digits <= std::numeric_limits<B>::digits) return rounded;
    return b >= static_cast<B>((std::numeric_limits<A>::max)()) ? -1 : compare(a, static_cast<A>(b));
  }
}

/// Whether `To` holds `x` exactly.
template <Number To, Number From>
constexpr bool fits(From x) {
  return !is_nan(x) && compare(adjacent<To>(x), x) == 0;
}

template <Number T>
constexpr bool is_whole(T x) {
  if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
    // No bit may be set below the units. There is no branch, so that a loop over labels vectorises.
    using Bits = BitsOf<T>;
    constexpr Bits fraction_bits = std::numeric_limits<T>::digits - 1;
    constexpr auto one = std::bit_cast<Bits>(T{1});
    const Bits bits = magnitude_bits(x);
    const Bits exponent = (std::min)((bits - one) >> fraction_bits, fraction_bits);
    const Bits fraction = (bits << exponent) & ((Bits{1} << fraction_bits) - 1);
    return (Bits{bits == 0} | (Bits{bits - one < infinity_bits<T> - one} & Bits{fraction == 0})) != 0;
  } else if constexpr (std::floating_point<T>) {
    constexpr auto all_whole_beyond = static_cast<T>(std::uint64_t{1} << 63U);
    return is_finite(x) && (x >= all_whole_beyond || x <= -all_whole_beyond || fits<std::int64_t>(x));
  } else {
    return true;
  }
}

/// `x` as a `To`, or an error that calls it `what`.
template <Number To, NumberLike From>
constexpr To exact_cast(Site site, const char* what, const From& x) {
  const auto number = detail::as_number(x);
  if (!fits<To>(number)) {
    if constexpr (std::same_as<To, bool>) fail(site, what, " is ", number, ", which is neither 0 nor 1");
    else if constexpr (std::integral<To>) {
      fail(site, what, " is ", number, ", which is not a whole number from ", +std::numeric_limits<To>::lowest(),
           " to ", +(std::numeric_limits<To>::max)());
    } else fail(site, what, " is ", number, ", which its floating-point type cannot hold exactly");
  }
  return static_cast<To>(number);
}

/// `x`, or an error that calls it `what`.
template <Number T, Number Highest>
constexpr T checked_within(Site site, const char* what, T x, int lowest, Highest highest) {
  if (is_nan(x) || compare(x, lowest) < 0 || compare(x, highest) > 0)
    fail(site, what, " is ", x, ", but must be from ", lowest, " to ", highest);
  return x;
}

}  // namespace precall::detail
