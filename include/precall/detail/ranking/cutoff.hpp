// A threshold of any arithmetic type, applied exactly to scores of another.
#pragma once

#include <cmath>
#include <limits>

#include "precall/core/scores.hpp"
#include "precall/detail/support/exact.hpp"

namespace precall::detail {

/// The threshold that no score ranks before: an infinity, or the end of an integer's range.
template <ScoreType Score>
constexpr Score strictest_threshold(Direction direction) {
  const bool higher = direction == Direction::higher_is_positive;
  if constexpr (std::floating_point<Score>) return static_cast<Score>(higher ? infinite() : -infinite());
  else return higher ? (std::numeric_limits<Score>::max)() : std::numeric_limits<Score>::lowest();
}

/// The nearest score that ranks before `score`, or `score` itself if none does.
template <ScoreType Score>
Score next_stricter(Direction direction, Score score) {
  const auto strictest = strictest_threshold<Score>(direction);
  if constexpr (std::floating_point<Score>) return std::nextafter(score, strictest);
  else return static_cast<Score>(score + Score{score < strictest} - Score{score > strictest});
}

template <Direction Best, class Real>
constexpr bool beats(Real a, Real b) {
  return Best == Direction::higher_is_positive ? a > b : a < b;
}

constexpr Direction opposite(Direction direction) {
  return direction == Direction::higher_is_positive ? Direction::lower_is_positive : Direction::higher_is_positive;
}

/// No score lies between the threshold and `edge`, so one exact comparison of those two settles every score.
template <ScoreType Score>
struct Cutoff {
  template <Number Threshold>
  Cutoff(Site site, Threshold threshold, Direction scores_direction) : direction(scores_direction) {
    if (is_nan(threshold)) fail(site, "the threshold is NaN");
    edge = adjacent<Score>(threshold);
    const int order = compare(edge, threshold);
    flags_edge = direction == Direction::higher_is_positive ? order >= 0 : order <= 0;
  }

  [[nodiscard]] bool flags(Score score) const {
    // Without branches, so that a loop over scores vectorises.
    const unsigned above = unsigned{score > edge} & unsigned{direction == Direction::higher_is_positive};
    const unsigned below = unsigned{score < edge} & unsigned{direction == Direction::lower_is_positive};
    return (above | below | (unsigned{score == edge} & unsigned{flags_edge})) != 0;
  }

  Direction direction;
  Score edge{};
  bool flags_edge = false;
};

}  // namespace precall::detail
