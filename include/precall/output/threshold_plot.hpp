// Metrics, or a cost, against the threshold.
#pragma once

#include <optional>

#include "precall/metrics/overlap.hpp"
#include "precall/output/curve_plots.hpp"

namespace precall {
namespace detail {

/// The least and the greatest of the finite values it is shown.
class Extent {
 public:
  void include(double value) {
    if (!is_finite(value)) return;
    range_ = range_ ? ValueRange{(std::min)(range_->lowest, value), (std::max)(range_->highest, value)}
                    : ValueRange{value, value};
  }

  [[nodiscard]] Axis axis(std::string title) const {
    return linear_axis(std::move(title), range_ ? range_->lowest : 0, range_ ? range_->highest : 1);
  }

 private:
  std::optional<ValueRange> range_;
};

}  // namespace detail

/// In steps, since a metric holds its value from one score to the next: `threshold_svg(sweep, {precision, recall})`.
[[nodiscard]] inline std::string threshold_svg(const Models& models,
                                               const std::vector<PlottedMetric>& metrics = {precision, recall, f1},
                                               const PlotOptions& options = {}) {
  using namespace detail;
  Extent x;
  Extent y;
  y.include(0);
  for (const Model& model : models.all) {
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
  Chart chart(x.axis(lower ? "Threshold (lower scores are flagged)" : "Threshold"),
              y.axis(metrics.size() == 1 ? metrics[0].name : "Value"));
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
  return chart.finish(options.title.empty() ? "What each threshold gives" : options.title);
}

}  // namespace precall
