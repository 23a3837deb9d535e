// A sweep as the usual curves. Every point of a curve is real: its threshold reproduces it.
#pragma once

#include "precall/metrics/proportions.hpp"
#include "precall/metrics/ratios.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {

/// A point of `pr_curve`.
template <ScoreType Score>
struct PrPoint {
  Score threshold;
  double precision;
  double recall;
};

/// A point of `roc_curve`.
template <ScoreType Score>
struct RocPoint {
  Score threshold;
  double false_positive_rate;
  double true_positive_rate;
};

/// A point of `det_curve`.
template <ScoreType Score>
struct DetPoint {
  Score threshold;
  double false_positive_rate;
  double false_negative_rate;
};

/// A point of `gain_curve`.
template <ScoreType Score>
struct GainPoint {
  Score threshold;
  double flagged_share;
  double gain;  ///< the share of the positives found, which is recall
  double lift;
};

namespace detail {

template <class CurvePoint, class AnySweep, class... Metrics>
std::vector<CurvePoint> curve_of(const AnySweep& sweep, bool from_nothing_flagged, const Metrics&... metrics) {
  std::vector<CurvePoint> curve;
  curve.reserve(sweep.size() + 1);
  const auto add = [&](const auto& point) { curve.push_back({point.threshold, metrics.formula(point.counts)...}); };
  if (const auto start = sweep.nothing_flagged(); from_nothing_flagged && start && !sweep.empty()) add(*start);
  for (const auto point : sweep) add(point);
  return curve;
}

}  // namespace detail

/// One point for each of the sweep's. No end point is invented.
template <Sweepable Source, class Score = typename Source::score_type>
[[nodiscard]] std::vector<PrPoint<Score>> pr_curve(const Source& source) {
  return detail::curve_of<PrPoint<Score>>(detail::as_sweep(source), false, precision, recall);
}

/// Starts at `sweep.nothing_flagged()`.
template <Sweepable Source, class Score = typename Source::score_type>
[[nodiscard]] std::vector<RocPoint<Score>> roc_curve(const Source& source) {
  return detail::curve_of<RocPoint<Score>>(detail::as_sweep(source), true, false_positive_rate, recall);
}

/// Starts at `sweep.nothing_flagged()`.
template <Sweepable Source, class Score = typename Source::score_type>
[[nodiscard]] std::vector<DetPoint<Score>> det_curve(const Source& source) {
  return detail::curve_of<DetPoint<Score>>(detail::as_sweep(source), true, false_positive_rate, false_negative_rate);
}

/// Cumulative gain and lift, against the share of all samples that is flagged.
template <Sweepable Source, class Score = typename Source::score_type>
[[nodiscard]] std::vector<GainPoint<Score>> gain_curve(const Source& source) {
  return detail::curve_of<GainPoint<Score>>(detail::as_sweep(source), false, selection_rate, recall, lift);
}

/// The points that no other beats on one of precision and recall without losing on the other, strictest first.
template <Sweepable Source, class Score = typename Source::score_type>
[[nodiscard]] std::vector<PrPoint<Score>> pareto_frontier(const Source& source) {
  const auto& sweep = detail::as_sweep(source);
  std::vector<PrPoint<Score>> frontier;
  if (sweep.positives() == 0) return frontier;
  for (std::size_t i = sweep.size(); i-- > 0;) {
    const auto [threshold, counts] = sweep[i];
    const PrPoint<Score> point{threshold, precision.formula(counts), recall.formula(counts)};
    if (!frontier.empty() && point.precision <= frontier.back().precision) continue;
    if (!frontier.empty() && point.recall == frontier.back().recall) frontier.pop_back();
    frontier.push_back(point);
  }
  std::reverse(frontier.begin(), frontier.end());
  return frontier;
}

}  // namespace precall
