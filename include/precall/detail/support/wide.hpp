// Weights may be anywhere from 1e-324 to 1e308, so their products do not fit a double even when the result does.
#pragma once

#include <cmath>

#include "precall/core/undefined.hpp"

namespace precall::detail {

/// A double with a wider exponent. Wherever a double would neither overflow nor underflow, it rounds the same way.
class Wide {
 public:
  constexpr Wide(double value = 0) : Wide(value, 0) {}  // NOLINT(google-explicit-constructor): it mixes with doubles

  constexpr explicit operator double() const { return in_units_of(0); }

  friend constexpr Wide operator*(Wide a, Wide b) { return {a.digits_ * b.digits_, a.power_ + b.power_}; }
  friend constexpr Wide operator-(Wide a, Wide b) { return a + Wide(-b.digits_, b.power_); }
  friend constexpr Wide operator+(Wide a, Wide b) {
    if (a.digits_ == 0 || b.digits_ == 0) return a.digits_ == 0 ? b : a;
    const int power = a.power_ > b.power_ ? a.power_ : b.power_;
    // A term this far below the other changes nothing, and nvcc refuses a constant expression that underflows.
    const auto term = [power](Wide x) {
      return x.power_ < power - 2 && is_finite(x.digits_) ? 0 : x.in_units_of(power);
    };
    return {term(a) + term(b), power};
  }
  constexpr Wide& operator+=(Wide other) { return *this = *this + other; }

  friend constexpr Wide ratio(Wide a, Wide b);
  friend Wide square_root(Wide x);

 private:
  static constexpr double base = 0x1p256;

  constexpr Wide(double digits, int power) : digits_(digits), power_(power) {
    if (digits_ == 0 || !is_finite(digits_)) return;
    for (; digits_ > base || digits_ < -base; ++power_) digits_ /= base;
    for (; digits_ < 1 / base && digits_ > -1 / base && digits_ != 0; --power_) digits_ *= base;
  }

  [[nodiscard]] constexpr double in_units_of(int power) const {
    double digits = digits_;
    for (int i = power; i < power_; ++i) digits *= base;
    for (int i = power_; i < power; ++i) digits /= base;
    return digits;
  }

  // The value is digits_ times base to the power_.
  double digits_;
  int power_;
};

constexpr Wide ratio(Wide a, Wide b) { return {ratio(a.digits_, b.digits_), a.power_ - b.power_}; }

inline Wide square_root(Wide x) {
  const int even = x.power_ - (x.power_ % 2);
  return {std::sqrt(x.in_units_of(even)), even / 2};
}

inline double square_root(double x) { return std::sqrt(x); }

/// A product of four such values, or of sums of many, fits a double.
constexpr bool is_moderate(double x) {
  constexpr std::uint64_t least = magnitude_bits(0x1p-200);
  const std::uint64_t size = magnitude_bits(x);
  return (unsigned{size - least < magnitude_bits(0x1p200) - least} | unsigned{size == 0}) != 0;
}

}  // namespace precall::detail
