// What a user may choose about any plot.
#pragma once

#include <cmath>
#include <optional>

#include "precall/core/concepts.hpp"
#include "precall/detail/svg/chart.hpp"
#include "precall/detail/text/number_format.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {

/// A point to ring on a plot, such as the result of `best`. An empty one marks nothing.
struct Mark {
  template <ScoreType Score, CountType Count>
  Mark(const Point<Score, Count>& chosen, std::string label = "")  // NOLINT(*-explicit-constructor)
      : point{{static_cast<double>(chosen.threshold), detail::as_weighted(chosen.counts)}},
        name(std::move(label)),
        threshold(detail::NumberFormat().threshold(chosen.threshold)) {}

  template <HasCounts Chosen>
  Mark(const std::optional<Chosen>& chosen, std::string label = "") {  // NOLINT(*-explicit-constructor)
    if (chosen) *this = {*chosen, std::move(label)};
  }

  std::optional<Point<double, double>> point;
  std::string name;
  std::string threshold;
};

/// The part of an axis to show, and its scale: `{.high = 0.05}`, `{.log = true}`. What is not given is chosen.
struct AxisOptions {
  std::optional<double> low{};
  std::optional<double> high{};
  bool log = false;
};

/// The last argument of every plot: a title in place of its own, points to ring, and its axes.
struct PlotOptions {
  std::string title{};
  std::vector<Mark> marks{};
  AxisOptions x{};
  AxisOptions y{};
};

namespace detail {

/// A plot's own axis as the user wants it. A log scale starts at the power of ten below the values.
inline Axis chosen_axis(const Axis& own, const AxisOptions& options, const Extent& values) {
  if (!options.low && !options.high && !options.log) return own;
  const double high = options.high.value_or(options.log && own.high <= 0 ? 1 : own.high);
  const double least =
      std::pow(10, std::floor(std::log10((std::max)((std::min)(values.least_positive, high / 10), high * 1e-12))));
  const double low = options.low.value_or(options.log ? least : own.low);
  if (!is_finite(low) || !is_finite(high) || low >= high || (options.log && low <= 0))
    fail("PlotOptions", "an axis runs from ", low, " to ", high,
         ", but must be finite, rise, and on a log scale stay above 0");
  Axis axis = options.log ? log_axis(own.title, low, high) : linear_axis(own.title, low, high);
  axis = {axis.title, low, high, axis.ticks, options.log, true};
  std::erase_if(axis.ticks, [&axis](const Tick& tick) { return !axis.shows(tick.value); });
  return axis;
}

/// `draw(chart)` adds the curves. For a log scale it is first called to learn what they span.
template <class Draw>
std::string plot(const Axis& x, const Axis& y, const PlotOptions& options, std::string_view title, const Draw& draw) {
  Chart trial(x, y);
  if (options.x.log || options.y.log) draw(trial);
  Chart chart(chosen_axis(x, options.x, trial.x_values), chosen_axis(y, options.y, trial.y_values));
  draw(chart);
  return chart.finish(options.title.empty() ? title : options.title);
}

}  // namespace detail

}  // namespace precall
