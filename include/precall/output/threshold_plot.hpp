// Metrics, or a cost, against the threshold.
#pragma once

#include "precall/metrics/overlap.hpp"
#include "precall/output/curve_plots.hpp"

namespace precall {
/// In steps, since a metric holds its value from one score to the next: `threshold_svg(sweep, {precision, recall})`.
[[nodiscard]] inline std::string threshold_svg(const Models& models,
                                               const std::vector<PlottedMetric>& metrics = {precision, recall, f1},
                                               const PlotOptions& options = {}) {
  using namespace detail;
  Extent x;
  Extent y;
  y.include(0);
  for (const Model& model : models.classifiers("threshold_svg")) {
    for (std::size_t i = 0; i < model.size; ++i) {
      const auto [threshold, counts] = model.at(i);
      x.include(threshold);
      for (const PlottedMetric& metric : metrics) {
        if (!metric.range.bounded() || metric.range.lowest < 0) y.include(metric.of(counts));
      }
    }
  }
  for (const PlottedMetric& metric : metrics) y.include(metric.range.highest);

  const bool lower = !models.all.empty() && models.all[0].lower;
  const Axis x_axis = linear_axis(lower ? "Threshold (lower scores are flagged)" : "Threshold", x);
  return plot(x_axis, linear_axis(metrics.size() == 1 ? metrics[0].name : "Value", y), options,
              "What each threshold gives", [&](Chart& chart) {
                for (const Model& model : models.all) {
                  for (const PlottedMetric& metric : metrics) {
                    chart.curve(model.name, fitted(metric.name, 200), [&](const auto& add) {
                      double held = undefined();
                      for (std::size_t i = 0; i < model.size; ++i) {
                        const auto [threshold, counts] = model.at(i);
                        add(threshold, held);
                        add(threshold, held = metric.of(counts));
                      }
                    });
                  }
                }
                for (const Mark& mark : options.marks) {
                  if (mark.point) chart.rule(mark.point->threshold, mark_text(mark));
                }
              });
}

}  // namespace precall
