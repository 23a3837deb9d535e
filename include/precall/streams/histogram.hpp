// Counts the scores of a stream in bins, in bounded memory.
#pragma once

#include <initializer_list>

#include "precall/detail/binning/histogram_state.hpp"

namespace precall {

/// Accumulates scores in bins. Its edges never depend on the data, so histograms merge exactly. With `Count = double`
/// it takes weights. `long double` scores would only waste digits, and are refused. A call that fails leaves it as it
/// was.
template <ScoreType Score, CountType Count = std::uint64_t>
class ScoreHistogram
    : public detail::ScoreAccumulator<ScoreHistogram<Score, Count>, detail::HistogramState<Score, Count>> {
 public:
  using score_type = Score;

  /// Bins for scores of any range.
  ScoreHistogram() = default;
  explicit ScoreHistogram(Direction direction) : ScoreHistogram(Resolution(), direction) {}
  explicit ScoreHistogram(Resolution resolution, Direction direction = {}) {
    this->state_ = {{resolution, {}}, direction};
  }

  /// Bins between the given thresholds, in any order. The scores that none flags form a last point.
  template <NumberRange Thresholds>
  explicit ScoreHistogram(Thresholds&& thresholds, Direction direction = {}) {
    this->state_ = {{{}, {"ScoreHistogram", thresholds}}, direction};
  }
  ScoreHistogram(std::initializer_list<double> thresholds, Direction direction = {})
      : ScoreHistogram(std::span(thresholds), direction) {}

  /// The bins of that resolution, split at the thresholds that you operate at, so that the counts there are exact too.
  template <NumberRange Thresholds>
  ScoreHistogram(Resolution resolution, Thresholds&& thresholds, Direction direction = {}) {
    this->state_ = {{resolution, {"ScoreHistogram", thresholds, max_extra_thresholds}, true}, direction};
  }
  ScoreHistogram(Resolution resolution, std::initializer_list<double> thresholds, Direction direction = {})
      : ScoreHistogram(resolution, std::span(thresholds), direction) {}

  /// Which end of the scale is flagged.
  [[nodiscard]] Direction direction() const { return this->state_.direction; }
};

}  // namespace precall
