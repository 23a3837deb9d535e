// A sweep's curves, each as a standalone SVG.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "precall/detail/statistics/normal.hpp"
#include "precall/metrics/overlap.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/output/plot_inputs.hpp"
#include "precall/output/plot_options.hpp"

namespace precall {
namespace detail {

inline Axis unit_axis(const char* title) { return linear_axis(title, 0, 1); }

inline auto straight_line(Pixel from, Pixel to) {
  return [=](const auto& add) {
    add(from.x, from.y);
    add(to.x, to.y);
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
void draw_marks(Chart& chart, const PlotOptions& options, const Place& place) {
  std::size_t number = 0;
  for (const Mark& mark : options.marks) {
    if (!mark.point) continue;
    const Pixel at = place(mark.point->counts);
    chart.mark(at.x, at.y, mark_text(mark), options.marks.size() == 1 ? 0 : ++number);
  }
}

/// Each model's curve from the point that flags nothing, and the marks. `place(counts)` gives a point's two values.
template <class Place>
void draw_from_start(Chart& chart, const std::vector<Model>& models, bool with_auc, const PlotOptions& options,
                     const Place& place) {
  for (const Model& model : models) {
    chart.curve(model.name, with_auc ? "AUC " + NumberFormat().rate(model.area(true)) : "", [&](const auto& add) {
      for (std::size_t entry = 0; entry <= model.size; ++entry) {
        const Pixel at = place(entry == 0 ? model.start : model.at(entry - 1).counts);
        add(at.x, at.y);
      }
    });
  }
  draw_marks(chart, options, place);
}

/// A function that draws recall against another rate, over the chance line.
template <class Rate>
auto recall_against(Rate rate, const std::vector<Model>& models, bool with_auc, const PlotOptions& options) {
  return [rate, &models, with_auc, &options](Chart& chart) {
    chart.reference("chance", straight_line({0, 0}, {1, 1}));
    draw_from_start(chart, models, with_auc, options,
                    [rate](const WeightedCounts& c) { return Pixel{rate.formula(c), recall.formula(c)}; });
  };
}

/// Rates of 0 and 1 are infinitely far out, so they are put well beyond the axes.
inline double probit(double rate) {
  return is_undefined(rate) ? rate : normal_quantile(std::clamp(rate, 1e-9, 1 - 1e-9));
}

/// Unless told otherwise it reaches down to the least rate that `rows` can show, but no further than one in a million.
inline Axis probit_axis(const char* title, double rows, const AxisOptions& options) {
  const double least = std::pow(10, -std::clamp(std::ceil(std::log10((std::max)(rows, 1.0))), 2.0, 6.0));
  const Axis rates = chosen_axis({title, least, 0.95, {}}, options, {});
  Axis axis{title, probit(rates.low), probit(rates.high), {}, false, rates.chosen};
  if (axis.low == axis.high) fail("det_svg", "an axis must hold some rates between 0 and 1");
  for (const double rate : {1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99}) {
    if (rate > rates.low * 0.999 && rate <= rates.high)
      axis.ticks.push_back({probit(rate), fmt::format("{:g}%", 100 * rate)});
  }
  return axis;
}

}  // namespace detail

/// Precision against recall, in the steps whose area is average precision, over the chance line and contours of F1.
[[nodiscard]] inline std::string pr_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  return plot(unit_axis("Recall"), unit_axis("Precision"), options, "Precision and recall", [&](Chart& chart) {
    for (const Model& model : models.all) {
      const double chance = prevalence(model.start);
      if (model.start.fn > 0 && model.has_true_negatives)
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
    draw_marks(chart, options, place);
  });
}

/// The true positive rate against the false positive rate, over the chance line.
[[nodiscard]] inline std::string roc_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  return plot(unit_axis("False positive rate"), unit_axis("True positive rate"), options, "ROC curve",
              recall_against(false_positive_rate, models.classifiers("roc_svg"), true, options));
}

/// The share of the positives found, against the share of all samples flagged.
[[nodiscard]] inline std::string gain_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  return plot(unit_axis("Share of samples flagged"), unit_axis("Share of positives found"), options, "Cumulative gain",
              recall_against(selection_rate, models.classifiers("gain_svg"), false, options));
}

/// The two error rates on normal-deviate scales, on which normal scores give a straight line.
[[nodiscard]] inline std::string det_svg(const Models& models, const PlotOptions& options = {}) {
  using namespace detail;
  WeightedCounts most;
  for (const Model& model : models.classifiers("det_svg"))
    most = WeightedCounts{.fn = (std::max)(most.fn, model.start.fn), .tn = (std::max)(most.tn, model.start.tn)};
  // An axis with a log scale shows the rates themselves.
  PlotOptions scaled = options;
  const auto axis = [](const char* title, double rows, AxisOptions& chosen) {
    return chosen.log ? unit_axis(title) : probit_axis(title, rows, std::exchange(chosen, {}));
  };
  const Axis x_axis = axis("False positive rate", most.tn, scaled.x);
  const Axis y_axis = axis("False negative rate", most.fn, scaled.y);
  // A quantile is dear, so each is kept until its rate has moved by more than a pixel can show.
  const auto follow = [](bool log, Pixel& known, double rate) {
    if (!log && !(std::abs(rate - known.x) <= 1e-3 * (std::min)(rate, 1 - rate))) known = {rate, probit(rate)};
    return log ? rate : known.y;
  };
  Pixel x{-1, 0};
  Pixel y{-1, 0};
  const auto place = [&](const WeightedCounts& c) {
    return Pixel{follow(options.x.log, x, false_positive_rate.formula(c)),
                 follow(options.y.log, y, false_negative_rate.formula(c))};
  };
  return plot(x_axis, y_axis, scaled, "Detection error trade-off", [&](Chart& chart) {
    chart.reference("chance", [&](const auto& add) {
      for (int step = -100; step <= 100; ++step) {
        const double rate = normal_cdf(step / 20.0);
        const Pixel at = place({.tp = rate, .fp = rate, .fn = 1 - rate, .tn = 1 - rate});
        add(at.x, at.y);
      }
    });
    draw_from_start(chart, models.all, false, options, place);
  });
}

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
