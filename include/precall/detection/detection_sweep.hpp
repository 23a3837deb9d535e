// Which confidence threshold to deploy a detector at.
#pragma once

#include <optional>

#include "precall/detail/ranking/sweep_of_rows.hpp"
#include "precall/detection/detection_counts.hpp"
#include "precall/scores/best.hpp"

namespace precall {

/// A point whose `fn` includes the objects that were never detected. Its `tn` is 0, and a metric that needs it is an
/// error.
struct DetectionPoint : Point<double> {
  static constexpr bool lacks_true_negatives = true;
};

namespace detail {

/// Turns the counts of a sweep of detections into those of objects.
struct AmongObjects {
  std::uint64_t objects = 0;

  template <CountType Count>
  BasicCounts<Count> operator()(const BasicCounts<Count>& c) const {
    return {c.tp, c.fp, static_cast<Count>(objects) - c.tp, 0};
  }
  DetectionPoint operator()(const Point<double>& point) const { return {{point.threshold, (*this)(point.counts)}}; }
};

template <MetricType Inner>
struct MetricAmongObjects {
  MetricAmongObjects(const Inner& given, AmongObjects convert) : metric(given), among(convert) {
    detail::refuse_true_negatives("best", metric);
  }

  [[nodiscard]] double formula(const Counts& counts) const { return metric.formula(among(counts)); }

  Inner metric;
  AmongObjects among;
  const char* name = metric.name;
  ValueRange range = metric.range;
  static constexpr Better better = Inner::better;
};

}  // namespace detail

/// One point for each distinct score of the detections, strictest first.
class DetectionSweep {
 public:
  using value_type = DetectionPoint;
  using iterator = detail::IndexIterator<DetectionSweep, value_type>;

  [[nodiscard]] std::size_t size() const { return state_.detections.size(); }
  [[nodiscard]] value_type operator[](std::size_t i) const { return state_.among(state_.detections[i]); }
  [[nodiscard]] iterator begin() const { return {*this, 0}; }
  [[nodiscard]] iterator end() const { return {*this, size()}; }

  /// The number of objects, detected or not.
  [[nodiscard]] std::uint64_t objects() const { return state_.among.objects; }
  /// The point at any threshold.
  [[nodiscard]] value_type point_at(double threshold) const {
    return state_.among(Point<double>{threshold, state_.detections.counts_at(threshold)});
  }

 private:
  friend struct detail::Access;

  DetectionSweep(Sweep<double> detections, std::uint64_t objects) : state_{std::move(detections), {objects}} {}

  struct State {
    Sweep<double> detections;
    detail::AmongObjects among;
  };

  State state_;
};

namespace detail {

template <class Label>
DetectionSweep sweep_of_verdicts(const char* function, const DetectionCounts<Label>& counts,
                                 std::span<const LabelVerdicts> labels, double iou_level) {
  const std::size_t level = place_of_level(counts.options(), iou_level);
  if (level == counts.options().iou_levels.size())
    fail(function, "the IoU level ", iou_level,
         " is not among those counted: ", describe_all(counts.options().iou_levels));
  RowStore<double, std::uint64_t> store;
  std::uint64_t objects = 0;
  for (const LabelVerdicts& label : labels) {
    objects += label.objects[0];
    for (const Verdict& x : label.verdicts) {
      if (((x.ignored >> level) & 1U) == 0)
        store.push_back(x.score, static_cast<std::uint8_t>((x.right >> level) & 1U), 1);
    }
  }
  return Access::make<DetectionSweep>(sweep_of_rows(function, store), objects);
}

}  // namespace detail

/// The sweep of one label at one of the IoU levels, over objects of all sizes.
template <class Label, LabelFor<Label> Value>
[[nodiscard]] DetectionSweep detection_sweep(const DetectionCounts<Label>& counts, const Value& label,
                                             double iou_level = 0.5) {
  constexpr const char* function = "detection_sweep";
  return detail::sweep_of_verdicts(function, counts, {&detail::state_of(counts).of(function, label), 1}, iou_level);
}

/// The same with the counts of all labels added up, for one threshold that serves them all.
template <class Label>
[[nodiscard]] DetectionSweep pooled_detection_sweep(const DetectionCounts<Label>& counts, double iou_level = 0.5) {
  return detail::sweep_of_verdicts("pooled_detection_sweep", counts, detail::state_of(counts).by_label, iou_level);
}

/// As for any sweep, with `at_least` and `at_most`. A metric that needs true negatives is an error.
template <DirectedMetric Objective, class... Bounded, Side... Wanted>
[[nodiscard]] std::optional<DetectionPoint> best(const DetectionSweep& sweep, const Objective& objective,
                                                 const Bound<Bounded, Wanted>&... bounds) {
  using detail::MetricAmongObjects;
  const auto& [detections, among] = detail::state_of(sweep);
  const auto point =
      precall::best(detections, MetricAmongObjects(objective, among),
                    Bound<MetricAmongObjects<Bounded>, Wanted>({bounds.metric(), among}, bounds.bound())...);
  return point ? std::optional(among(*point)) : std::nullopt;
}

}  // namespace precall
