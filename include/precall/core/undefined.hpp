// Undefined is NaN. These tests read bits, so they still work under -ffast-math.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall {

/// Whether `T` is a floating-point type of less precision that is read as `float`. It is so for the types of two bytes
/// that convert both ways: `_Float16`, `bfloat16`, and those of Eigen, OpenCV, CUDA, Torch and ONNX Runtime. Specialise
/// it for any other that `static_cast<float>` converts.
template <class T>
inline constexpr bool reads_as_float = !std::is_integral_v<T> && !std::is_enum_v<T> && requires(const T& x) {
  requires sizeof(T) == 2;
  static_cast<float>(x);
  static_cast<T>(1.0F);
};

namespace detail {

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// The standard type as which the values of a type are read. The extended types of C++23 are not standard ones.
template <class T>
using ReadAs = std::conditional_t<
    reads_as_float<T> || (std::floating_point<T> && sizeof(T) == sizeof(float)), float,
    std::conditional_t<std::floating_point<T> && sizeof(T) == sizeof(double) && !std::same_as<T, long double>, double,
                       T>>;

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;

template <class Float>
inline constexpr BitsOf<Float> infinity_bits =
    sizeof(Float) == sizeof(std::uint32_t) ? BitsOf<Float>{0x7F80'0000}
                                           : static_cast<BitsOf<Float>>(0x7FF0'0000'0000'0000);

/// An optimiser told that NaN and infinity never occur deletes code that visibly makes or tests one.
template <class Bits>
constexpr Bits hidden_from_fast_math(Bits bits) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
  if (!std::is_constant_evaluated())
    return [](Bits visible) {
      const volatile Bits hidden = visible;
      return hidden;
    }(bits);
#endif
  return bits;
}

template <std::floating_point Float>
constexpr BitsOf<Float> magnitude_bits(const Float& x) {
  if constexpr (sizeof(Float) != sizeof(BitsOf<Float>)) {
    return magnitude_bits(static_cast<double>(x));
  } else {
    return hidden_from_fast_math(std::bit_cast<BitsOf<Float>>(x)) & (~BitsOf<Float>{0} >> 1U);
  }
}

template <Number T>
constexpr bool is_nan(const T& x) {
  if constexpr (std::floating_point<T>) return magnitude_bits(x) > infinity_bits<T>;
  else return false;
}

/// A long double beyond the range of double counts as infinite.
template <Number T>
constexpr bool is_finite(const T& x) {
  if constexpr (std::floating_point<T>) return magnitude_bits(x) < infinity_bits<T>;
  else return true;
}

inline constexpr double unbounded = std::bit_cast<double>(infinity_bits<double>);

constexpr double undefined() { return std::bit_cast<double>(hidden_from_fast_math(std::uint64_t{0x7FF8} << 48U)); }
constexpr double infinite() { return std::bit_cast<double>(hidden_from_fast_math(infinity_bits<double>)); }

/// Division as every metric means it: 0/0 is undefined and x/0 is infinite, in constant expressions too.
constexpr double ratio(double numerator, double denominator) {
  if (denominator != 0) return numerator / denominator;
  return numerator == 0 ? undefined() : infinite();
}

}  // namespace detail

/// Whether a result is undefined (NaN).
constexpr bool is_undefined(double result) { return detail::is_nan(result); }

/// `result`, or `fallback` where it is undefined.
constexpr double value_or(double result, double fallback) { return is_undefined(result) ? fallback : result; }

}  // namespace precall
