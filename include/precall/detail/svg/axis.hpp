// An axis whose ticks are round numbers.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/core/undefined.hpp"

namespace precall::detail {

struct Tick {
  double value;
  std::string label;
};

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks;
  bool log = false;
  bool chosen = false;  ///< by the user, so that data may lie far outside it

  /// From 0 at the low end to 1 at the high one. Halves cannot overflow.
  [[nodiscard]] double share(double value) const {
    if (log) return value > 0 ? (std::log(value) - std::log(low)) / (std::log(high) - std::log(low)) : -1;
    return ((value / 2) - (low / 2)) / ((high / 2) - (low / 2));
  }

  [[nodiscard]] bool shows(double value) const {
    return is_finite(value) && (!chosen || std::abs(share(value) - 0.5) < 0.501);
  }
};

/// The least and the greatest of the finite values it is shown.
struct Extent {
  double lowest = unbounded;
  double highest = -unbounded;
  double least_positive = unbounded;

  void include(double value) {
    if (!is_finite(value)) return;
    lowest = (std::min)(lowest, value);
    highest = (std::max)(highest, value);
    if (value > 0) least_positive = (std::min)(least_positive, value);
  }
};

/// Covers finite `low` to `high`, with about five ticks at multiples of 1, 2 or 5 times a power of ten.
inline Axis linear_axis(std::string title, double low, double high, double least_step = 0) {
  const double magnitude = (std::max)({std::abs(low), std::abs(high), 1e-290});
  if (high / 2 - low / 2 < magnitude * 1e-14) {
    const double room = low == 0 ? 1 : magnitude / 10;
    low = (std::max)(low, -1.6e308) - room;
    high = (std::min)(high, 1.6e308) + room;
  }
  const double rough = (std::max)((high / 6) - (low / 6), least_step);
  const double exponent = std::floor(std::log10(rough));
  double step = std::pow(10, exponent);
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (step < rough * (1 - 1e-9)) step *= factor;
  }

  // Probabilities from 0.01 to 0.99 read better on an axis from 0 to 1.
  const auto snapped = [step](double end, double round) {
    return std::abs(end / step - round) < 0.3 && is_finite(round * step) ? round * step : end;
  };
  low = snapped(low, std::floor(low / step));
  high = snapped(high, std::ceil(high / step));

  Axis axis{std::move(title), low, high, {}};
  const double largest = (std::max)(std::abs(low), std::abs(high));
  const int decimals = (std::max)(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  const int digits = static_cast<int>(std::floor(std::log10(largest)) - exponent) + 1;
  const double first = std::ceil((low / step) - 1e-9);
  for (int i = 0; first + i <= (high / step) + 1e-9; ++i) {
    const double value = (first + i) * step;
    const bool plain = largest < 1e7 && largest >= 1e-4;
    axis.ticks.push_back({value, plain ? fmt::format("{:.{}f}", value, decimals)
                                       : fmt::format("{:.{}g}", value, (std::max)(digits, 1))});
  }
  return axis;
}

inline Axis linear_axis(std::string title, const Extent& extent) {
  return is_finite(extent.lowest) ? linear_axis(std::move(title), extent.lowest, extent.highest)
                                  : linear_axis(std::move(title), 0, 1);
}

/// Has ticks at powers of ten, and at 2 and 5 times those if they are few.
inline Axis log_axis(std::string title, double low, double high) {
  const double decades = std::log10(high) - std::log10(low);
  Axis axis = linear_axis(std::move(title), low, high);
  axis = {axis.title, low, high, decades < 1 ? axis.ticks : std::vector<Tick>(), true};
  const int stride = 1 + static_cast<int>(decades / 9);
  for (auto power = static_cast<int>(std::floor(std::log10(low))); decades >= 1 && power <= std::log10(high) + 1e-9;
       ++power) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      if (power % stride == 0 && (factor == 1 || decades <= 3))
        axis.ticks.push_back({value, fmt::format("{:.3g}", value)});
    }
  }
  return axis;
}

}  // namespace precall::detail
