// Plots of calibration and of net benefit.
#pragma once

#include "precall/output/curve_plots.hpp"
#include "precall/probabilities/decision_curve.hpp"
#include "precall/uncertainty/calibration_fit.hpp"

namespace precall {

/// A calibration curve and its name in the legend.
struct NamedCalibration {
  std::string name;
  std::vector<CalibrationPoint> curve;
};

/// Each bin's share of positives against its mean probability, with 95% limits unless the rows had weights.
[[nodiscard]] inline std::string calibration_svg(const std::vector<NamedCalibration>& models,
                                                 const PlotOptions& options = {}) {
  using namespace detail;
  return plot(unit_axis("Mean predicted probability"), unit_axis("Share of positives"), options, "Calibration",
              [&](Chart& chart) {
                chart.reference("perfectly calibrated", straight_line({0, 0}, {1, 1}));
                for (const NamedCalibration& model : models) {
                  const bool few_bins = model.curve.size() <= 100;
                  for (std::size_t i = 0; few_bins && i < model.curve.size(); ++i) {
                    const Interval share = positive_share_interval(model.curve[i]);
                    chart.whisker(model.curve[i].mean_probability, share.low, share.high);
                  }
                  const auto trace = [&model](const auto& add) {
                    for (const CalibrationPoint& point : model.curve) add(point.mean_probability, point.positive_share);
                  };
                  chart.curve(
                      model.name,
                      "expected calibration error " + NumberFormat().rate(expected_calibration_error(model.curve)),
                      trace, few_bins);
                }
              });
}

/// The same for one curve with no name.
template <std::same_as<std::vector<CalibrationPoint>> Curve>
[[nodiscard]] std::string calibration_svg(const Curve& curve, const PlotOptions& options = {}) {
  return calibration_svg({NamedCalibration{"", curve}}, options);
}

/// A decision curve and its name in the legend.
struct NamedDecisions {
  std::string name;
  std::vector<DecisionPoint> curve;
};

/// Net benefit against the threshold, as far as any model has one, beside that of treating everyone.
[[nodiscard]] inline std::string decision_svg(const std::vector<NamedDecisions>& models,
                                              const PlotOptions& options = {}) {
  using namespace detail;
  double most = 0;
  double furthest = 0;
  for (const NamedDecisions& model : models) {
    for (const DecisionPoint& point : model.curve) {
      most = (std::max)({most, value_or(point.net_benefit, 0), value_or(point.treat_all, 0)});
      if (value_or(point.net_benefit, 0) > 0) furthest = (std::max)(furthest, point.threshold);
    }
  }
  Axis x = linear_axis("Threshold probability", 0, furthest > 0 ? (std::min)(1.2 * furthest, 1.0) : 1);
  Axis y = linear_axis("Net benefit", most > 0 ? -most / 5 : -0.2, most > 0 ? most : 1);
  x.chosen = y.chosen = true;  // treating everyone soon falls far below it
  const auto trace = [](std::vector<DecisionPoint> curve, double DecisionPoint::* benefit) {
    std::sort(curve.begin(), curve.end(),
              [](const DecisionPoint& a, const DecisionPoint& b) { return a.threshold < b.threshold; });
    return [benefit, points = std::move(curve)](const auto& add) {
      for (const DecisionPoint& point : points) add(point.threshold, point.*benefit);
    };
  };
  return plot(x, y, options, "Decision curve", [&](Chart& chart) {
    chart.contour("", 0, straight_line({0, 0}, {1, 0}));
    if (!models.empty()) chart.reference("treat everyone", trace(models[0].curve, &DecisionPoint::treat_all));
    for (const NamedDecisions& model : models)
      chart.curve(model.name, "", trace(model.curve, &DecisionPoint::net_benefit));
  });
}

/// The same for one curve with no name.
template <std::same_as<std::vector<DecisionPoint>> Curve>
[[nodiscard]] std::string decision_svg(const Curve& curve, const PlotOptions& options = {}) {
  return decision_svg({NamedDecisions{"", curve}}, options);
}

}  // namespace precall
