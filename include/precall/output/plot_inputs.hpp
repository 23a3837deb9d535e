// What the plots take. These hide the types of scores and metrics, so that unlike models can share a plot.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <initializer_list>
#include <memory>

#include "precall/detection/detection_sweep.hpp"
#include "precall/scores/areas.hpp"

// NOLINTBEGIN(google-explicit-constructor): these exist to be converted to
namespace precall {

/// A sweep and its name in the legend. It refers to an lvalue, and keeps a temporary.
class Model {
 public:
  template <ScoreType Score, CountType Count>
  Model(std::string model_name, const Sweep<Score, Count>& sweep)
      : name(std::move(model_name)),
        size(sweep.size()),
        lower(sweep.direction() == Direction::lower_is_positive),
        start(detail::as_weighted(detail::state_of(sweep).counts[0])),
        area([&sweep](bool roc) { return roc ? roc_auc(sweep) : average_precision(sweep); }),
        at([&sweep](std::size_t i) {
          const auto [threshold, counts] = sweep[i];
          // A histogram's last bin reaches to the end of an integer's range, which is no place on an axis.
          const bool open =
              sweep.binned() && threshold == detail::strictest_threshold<Score>(detail::opposite(sweep.direction()));
          return Point<double, double>{
              open && threshold != Score{} ? detail::undefined() : static_cast<double>(threshold),
              detail::as_weighted(counts)};
        }) {}

  template <ScoreType Score, CountType Count>
  Model(std::string model_name, Sweep<Score, Count>&& sweep)
      : Model(std::move(model_name), std::make_shared<const Sweep<Score, Count>>(std::move(sweep))) {}

  template <ScoreType Score, CountType Count>
  Model(std::string model_name, const Sweep<Score, Count>&& sweep) : Model(std::move(model_name), Sweep(sweep)) {}

  template <Sweepable Source>
    requires(!std::derived_from<Source, SweepOf<Source>>)
  Model(std::string model_name, const Source& source) : Model(std::move(model_name), detail::as_sweep(source)) {}

  /// Only `pr_svg` takes it.
  Model(std::string model_name, const DetectionSweep& sweep)
      : Model(std::move(model_name), Sweep(detail::state_of(sweep).detections)) {
    const detail::AmongObjects among = detail::state_of(sweep).among;
    const double steps = start.fn == 0 ? 0 : area(false) * start.fn;
    has_true_negatives = false;
    start = among(start);
    area = [ap = detail::ratio(steps, start.fn)](bool /*roc*/) { return ap; };
    at = [among_detections = at, among](std::size_t i) {
      const auto [threshold, counts] = among_detections(i);
      return Point<double, double>{threshold, among(counts)};
    };
  }

  // Copying is cheap, and a move would leave functions that cannot be called.
  Model(const Model&) = default;
  Model& operator=(const Model&) = default;
  ~Model() = default;

  std::string name;
  std::size_t size;
  bool lower;
  bool has_true_negatives = true;
  WeightedCounts start;
  std::function<double(bool roc)> area;
  std::function<Point<double, double>(std::size_t)> at;

 private:
  template <class AnySweep>
  Model(std::string model_name, std::shared_ptr<const AnySweep> sweep) : Model(std::move(model_name), *sweep) {
    owned_ = std::move(sweep);
  }

  std::shared_ptr<const void> owned_;
};

/// One sweep, or several with their names: `{{"forest", a}, {"network", b}}`.
struct Models {
  template <class AnySweep>
    requires std::constructible_from<Model, std::string, AnySweep>
  Models(AnySweep&& sweep) : all{Model("", std::forward<AnySweep>(sweep))} {}
  Models(std::initializer_list<Model> models) : all(models) {}
  Models(std::vector<Model> models) : all(std::move(models)) {}

  /// All of them, for a plot that cannot show a detector.
  [[nodiscard]] const std::vector<Model>& classifiers(const char* function) const {
    for (const Model& model : all) {
      if (!model.has_true_negatives) detail::fail(function, "object detection has no true negatives; use pr_svg");
    }
    return all;
  }

  std::vector<Model> all;
};

/// Any metric, or a `Cost`.
struct PlottedMetric {
  template <MetricType Shown>
  PlottedMetric(const Shown& metric)
      : name(metric.name), range(metric.range), of([metric](const WeightedCounts& c) { return metric.formula(c); }) {
    if constexpr (requires { metric.beta(); }) name = fmt::format("f{}", metric.beta());
  }

  std::string name;
  ValueRange range;
  std::function<double(const WeightedCounts&)> of;
};

}  // namespace precall
// NOLINTEND(google-explicit-constructor)
