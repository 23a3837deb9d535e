// A forest plot: one figure for each group, with its limits.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/output/group_report.hpp"
#include "precall/output/plot_options.hpp"

namespace precall {

namespace detail {

struct ForestRow {
  std::string name;
  Interval figure;
};

inline Interval as_interval(const Figure& figure) {
  return std::holds_alternative<Interval>(figure) ? std::get<Interval>(figure)
                                                  : without_limits(std::get<double>(figure));
}

/// The last row is that of all groups together.
inline std::string forest_svg(const std::vector<ForestRow>& rows, std::size_t groups, const std::string& metric,
                              const PlotOptions& options) {
  constexpr double top = Svg::top;
  constexpr double pitch = 20;
  constexpr double width = 380;
  Extent values;
  double left = 0;
  double widest_figure = 0;
  for (const auto& [name, figure] : rows) {
    for (const double value : {figure.estimate, figure.low, figure.high}) values.include(value);
    left = (std::max)(left, std::ceil(text_width(fitted(name, 220))) + 26);
    widest_figure =
        (std::max)(widest_figure, text_width(fitted(NumberFormat().interval(figure), 220, note_size), note_size));
  }
  const Axis axis = chosen_axis(linear_axis(metric, values), options.x, values);
  const auto x_of = [&](double value) { return left + 8 + (std::clamp(axis.share(value), 0.0, 1.0) * (width - 16)); };
  const double bottom = top + (pitch * static_cast<double>(rows.size() + 1));
  const double right = left + width + widest_figure + 24;
  Svg svg;
  draw_x_ticks(svg, axis, x_of, {right, bottom});
  if (const double pooled = rows.back().figure.estimate; axis.shows(pooled))
    svg.line({{x_of(pooled), top}, {x_of(pooled), bottom}}, R"(stroke="#848d97" stroke-dasharray="5 4")");
  for (double y = top; const auto& [name, figure] : rows) {
    y += pitch;
    const char* const colour = colours[y + pitch < bottom ? 0 : 1];
    svg.text({left - 8, y}, fitted(name, 220), {.anchor = "end"});
    const bool has_limits = !is_undefined(figure.low) && !is_undefined(figure.high);
    if (has_limits)
      svg.line({{x_of(figure.low), y}, {x_of(figure.high), y}}, fmt::format(R"(stroke="{}" stroke-width="2")", colour));
    if (axis.shows(figure.estimate)) svg.point({x_of(figure.estimate), y}, colour);
    svg.text(
        {left + width + 8, y},
        fitted(has_limits ? NumberFormat().interval(figure) : NumberFormat().rate(figure.estimate), 220, note_size),
        note_style("start"));
  }
  svg.frame(left, {width, bottom - top});
  const std::string part =
      groups < rows.size() ? "" : fmt::format(", in the {} largest of {} groups", rows.size() - 1, groups);
  svg.text({left + (width / 2), bottom + 37}, fitted(metric + part, width));
  return svg.finish({right, bottom + 56}, options.title.empty() ? "By group" : options.title);
}

template <class Statistic>
std::string title_of([[maybe_unused]] const Statistic& statistic) {
  if constexpr (requires { statistic.name; }) return statistic.name;
  else return "value";
}

template <class Formula>
std::string title_of(const RankMetric<Formula>& metric) {
  const std::size_t k = state_of(metric);
  return k == whole_list ? metric.name : fmt::format("{}{{{}}}", metric.name, k);
}

template <class Key, class Sum, class Statistic, class... Rest>
std::string forest_of(const Grouped<Key, Sum>& groups, const Statistic& statistic, const PlotOptions& options,
                      const Rest&... rest) {
  std::vector<ForestRow> rows;
  const auto add_rows = [&]<class... Label>(const auto& name_of, Confidence confidence, const Label&... label) {
    if constexpr (MetricOfGroupCounts<Statistic, Sum, Label...>) detail::check_label(statistic, groups, label...);
    const auto figure_of_group = [&](const Sum& group) {
      return as_interval(detail::group_figure(statistic, group, confidence, label...));
    };
    const std::vector<bool> shown = detail::largest_groups(groups);
    std::size_t place = 0;
    groups.for_each([&](const auto& key, const Sum& group) {
      if (shown[place++]) rows.push_back({name_of(key), figure_of_group(group)});
    });
    if constexpr (IsQuery<Sum>) {
      const auto values = precall::per_group(groups, [&](const Sum& query) { return figure_of_group(query).estimate; });
      rows.push_back({"mean", precall::mean_interval(values, confidence)});
    } else {
      rows.push_back({"all", figure_of_group(groups.pooled())});
    }
  };
  detail::with_settings<typename Grouped<Key, Sum>::key_type>(add_rows, rest...);
  return forest_svg(rows, groups.size(), detail::title_of(statistic), options);
}

}  // namespace detail

/// A forest plot of any statistic that `per_group` takes, or of one that returns an `Interval`. Metrics and areas get
/// their default limits. Of more than 40 groups it shows the largest. The last row pools the groups, or is the mean of
/// queries.
template <class Key, class Sum, class Statistic>
[[nodiscard]] std::string groups_svg(const Grouped<Key, Sum>& groups, const Statistic& statistic,
                                     const PlotOptions& options = {}) {
  return detail::forest_of(groups, statistic, options);
}

/// The same with a label, a threshold, an `Average`, a `Confidence`, or a function that names the keys.
template <class Key, class Sum, class Statistic, class Argument>
  requires(!std::same_as<Argument, PlotOptions>)
[[nodiscard]] std::string groups_svg(const Grouped<Key, Sum>& groups, const Statistic& statistic,
                                     const Argument& argument, const PlotOptions& options = {}) {
  return detail::forest_of(groups, statistic, options, argument);
}

/// The same for ROC AUC of groups of scores, and otherwise for accuracy.
template <class Key, class Sum>
[[nodiscard]] std::string groups_svg(const Grouped<Key, Sum>& groups) {
  if constexpr (Sweepable<Sum>) return precall::groups_svg(groups, roc_auc);
  else return precall::groups_svg(groups, accuracy);
}

}  // namespace precall
