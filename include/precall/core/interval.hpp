// A figure with its limits, and how sure those are.
#pragma once

#include "precall/core/error.hpp"

namespace precall {

/// An estimate, with limits that allow for sampling error.
struct Interval {
  double estimate = 0;
  double low = 0;
  double high = 0;

  friend constexpr bool operator==(const Interval&, const Interval&) = default;
};

/// An estimate from binned scores, with limits that certainly hold the figure of the unbinned ones. They say nothing of
/// sampling error, and so print differently.
struct CertainBounds : Interval {};

namespace detail {

constexpr double checked_level(const char* function, double level) {
  if (is_nan(level) || level <= 0 || level >= 1)
    fail(function, "the level is ", level, ", but must be between 0 and 1, as in 0.95");
  return level;
}

constexpr Interval without_limits(double estimate) { return {estimate, undefined(), undefined()}; }

}  // namespace detail

/// The level of a two-sided interval.
class Confidence {
 public:
  constexpr Confidence() = default;
  constexpr explicit Confidence(double level) : level_(detail::checked_level("Confidence", level)) {}

  [[nodiscard]] constexpr double level() const { return level_; }
  /// The chance left beyond each limit.
  [[nodiscard]] constexpr double tail() const { return (1 - level_) / 2; }

 private:
  double level_ = 0.95;
};

}  // namespace precall
