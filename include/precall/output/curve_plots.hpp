// The curves of one rate against another, each as a standalone SVG.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/detail/statistics/normal.hpp"
#include "precall/detail/svg/chart.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/output/plot_inputs.hpp"
#include "precall/probabilities/calibration.hpp"

namespace precall {
namespace detail {

inline Chart unit_chart(const char* x, const char* y) { return {linear_axis(x, 0, 1), linear_axis(y, 0, 1)}; }

inline auto straight_line(Pixel from, Pixel to) {
  return [=](const auto& add) {
    add(from.x, from.y);
    add(to.x, to.y);
  };
}

/// A model's curve from the point that flags nothing. `place(counts)` gives a point's two values.
template <class Place>
auto from_start(const Model& model, const Place& place) {
  return [&model, place](const auto& add) {
    for (std::size_t entry = 0; entry <= model.size; ++entry) {
      const Pixel at = place(entry == 0 ? model.start : model.at(entry - 1).counts);
      add(at.x, at.y);
    }
  };
}

inline std::string mark_text(const Mark& mark) {
  const WeightedCounts& c = mark.point->counts;
  constexpr NumberFormat two{.digits = 2};
  const std::string threshold =
      mark.threshold.size() <= 7 ? mark.threshold : fmt::format("\xE2\x89\x88{:.4g}", mark.point->threshold);
  return fmt::format("{}{}threshold {}, precision {}, recall {}", mark.name, mark.name.empty() ? "" : ": ", threshold,
                     two.rate(precision(c)), two.rate(recall(c)));
}

template <class Place>
std::string finish_with_marks(Chart& chart, const PlotOptions& options, std::string_view default_title,
                              const Place& place) {
  std::size_t number = 0;
  for (const Mark& mark : options.marks) {
    if (!mark.point) continue;
    const Pixel at = place(mark.point->counts);
    chart.mark(at.x, at.y, mark_text(mark), options.marks.size() == 1 ? 0 : ++number);
  }
  return chart.finish(options.title.empty() ? default_title : options.title);
}

/// Reaches down to the least rate that `rows` can show, but no further than one in a million.
inline Axis probit_axis(const char* title, double rows) {
  const double least = std::pow(10, -std::clamp(std::ceil(std::log10((std::max)(rows, 1.0))), 2.0, 6.0));
  Axis axis{title, normal_quantile(least), normal_quantile(0.95), {}};
  for (const double rate : {1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95}) {
    if (rate > least / 2) axis.ticks.push_back({normal_quantile(rate), fmt::format("{:g}%", 100 * rate)});
  }
  return axis;
}

/// Rates of 0 and 1 are infinitely far out, so they are put well beyond the axes.
inline double probit(double rate) {
  return is_undefined(rate) ? rate : normal_quantile(std::clamp(rate, 1e-9, 1 - 1e-9));
}

}  // namespace detail

/// Precision against recall, in the steps whose area is average precision, over the chance line and contours of F1.
[[nodiscard]] inline std::string pr_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  Chart chart = unit_chart("Recall", "Precision");
  for (const Model& model : models.all) {
    const double chance = prevalence(model.start);
    if (model.start.fn > 0)
      chart.reference("chance " + NumberFormat().rate(chance), straight_line({0, chance}, {1, chance}));
  }
  for (const double f : {0.2, 0.4, 0.6, 0.8}) {
    const double least = f / (2 - f);
    chart.contour(fmt::format("F1 {}", f), least, [=](const auto& add) {
      constexpr int pieces = 200;
      for (int i = 0; i <= pieces; ++i) {
        const double r = least + ((1 - least) * i / pieces);
        add(r, f * r / ((2 * r) - f));
      }
    });
  }
  const auto place = [](const WeightedCounts& c) { return Pixel{recall.formula(c), precision.formula(c)}; };
  for (const Model& model : models.all) {
    chart.curve(model.name, "average precision " + NumberFormat().rate(model.area(false)), [&](const auto& add) {
      double reached = 0;
      for (std::size_t i = 0; i < model.size; ++i) {
        const Pixel at = place(model.at(i).counts);
        if (at.x != reached) add(reached, at.y);
        add(reached = at.x, at.y);
      }
    });
  }
  return finish_with_marks(chart, options, "Precision and recall", place);
}

/// The true positive rate against the false positive rate, over the chance line.
[[nodiscard]] inline std::string roc_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  Chart chart = unit_chart("False positive rate", "True positive rate");
  chart.reference("chance", straight_line({0, 0}, {1, 1}));
  const auto place = [](const WeightedCounts& c) { return Pixel{false_positive_rate.formula(c), recall.formula(c)}; };
  for (const Model& model : models.all)
    chart.curve(model.name, "AUC " + NumberFormat().rate(model.area(true)), from_start(model, place));
  return finish_with_marks(chart, options, "ROC curve", place);
}

/// The share of the positives found, against the share of all samples flagged.
[[nodiscard]] inline std::string gain_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  Chart chart = unit_chart("Share of samples flagged", "Share of positives found");
  chart.reference("chance", straight_line({0, 0}, {1, 1}));
  const auto place = [](const WeightedCounts& c) { return Pixel{selection_rate.formula(c), recall.formula(c)}; };
  for (const Model& model : models.all)
    chart.curve(model.name.empty() ? "model" : model.name, "", from_start(model, place));
  return finish_with_marks(chart, options, "Cumulative gain", place);
}

/// The two error rates on normal-deviate scales, on which normal scores give a straight line.
[[nodiscard]] inline std::string det_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  WeightedCounts most;
  for (const Model& model : models.all)
    most = {.fn = (std::max)(most.fn, model.start.fn), .tn = (std::max)(most.tn, model.start.tn)};
  Chart chart(probit_axis("False positive rate", most.tn), probit_axis("False negative rate", most.fn));
  chart.reference("chance", straight_line({probit(0.05), probit(0.95)}, {probit(0.95), probit(0.05)}));
  const auto rates = [](const WeightedCounts& c) {
    return Pixel{false_positive_rate.formula(c), false_negative_rate.formula(c)};
  };
  for (const Model& model : models.all) {
    chart.curve(model.name.empty() ? "model" : model.name, "", [&](const auto& add) {
      // A quantile is dear, so each is kept until its rate has moved by more than a pixel can show.
      const auto follow = [](Pixel& known, double rate) {
        if (!(std::abs(rate - known.x) <= 1e-3 * (std::min)(rate, 1 - rate))) known = {rate, probit(rate)};
        return known.y;
      };
      Pixel x{-1, 0};
      Pixel y{-1, 0};
      if (model.start.fn > 0 && model.start.tn > 0)
        from_start(model, rates)([&](double fpr, double fnr) { add(follow(x, fpr), follow(y, fnr)); });
    });
  }
  return finish_with_marks(chart, options, "Detection error trade-off",
                           [&](const WeightedCounts& c) { return Pixel{probit(rates(c).x), probit(rates(c).y)}; });
}

/// A calibration curve and its name in the legend.
struct NamedCalibration {
  std::string name;
  std::vector<CalibrationPoint> curve;
};

/// Each bin's share of positives against its mean probability.
[[nodiscard]] inline std::string calibration_svg(const std::vector<NamedCalibration>& models,
                                                 const PlotOptions& options = {}) {
  using namespace detail;
  Chart chart = unit_chart("Mean predicted probability", "Share of positives");
  chart.reference("perfectly calibrated", straight_line({0, 0}, {1, 1}));
  for (const NamedCalibration& model : models) {
    const auto trace = [&model](const auto& add) {
      for (const CalibrationPoint& point : model.curve) add(point.mean_probability, point.positive_share);
    };
    chart.curve(model.name,
                "expected calibration error " + NumberFormat().rate(expected_calibration_error(model.curve)), trace,
                model.curve.size() <= 100);
  }
  return chart.finish(options.title.empty() ? "Calibration" : options.title);
}

/// The same for one curve with no name.
template <std::same_as<std::vector<CalibrationPoint>> Curve>
[[nodiscard]] std::string calibration_svg(const Curve& curve, const PlotOptions& options = {}) {
  return calibration_svg({NamedCalibration{"", curve}}, options);
}

}  // namespace precall
