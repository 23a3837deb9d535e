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

  /// From 0 at the low end to 1 at the high one. Halves cannot overflow.
  [[nodiscard]] double share(double value) const { return ((value / 2) - (low / 2)) / ((high / 2) - (low / 2)); }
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

}  // namespace precall::detail
