// What the accumulators of scores share: the ways rows come in, and the rules for their direction.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "precall/detail/input/reading.hpp"

namespace precall::detail {

/// Accepts the scores that a `Score` holds exactly.
template <ScoreType Score>
struct ExactScore {
  template <ScoreType Given>
  static bool accepts(const Given& score) {
    if constexpr (std::same_as<Given, Score>) return AnyScore::accepts(score);
    else return fits<Score>(score);
  }

  template <ScoreType Given>
  static void validate(Site site, const Given& score) {
    AnyScore::validate(site, score);
    if constexpr (!std::same_as<Given, Score>) exact_cast<Score>(site, "the score", score);
  }
};

/// Calls `use` with the rows of a block as `Score`s, which are known to hold them.
template <ScoreType Score, ScoreType Given, class Use>
void with_scores_as(const ScoredRows<Given>& rows, const Use& use) {
  if constexpr (std::same_as<Given, Score>) {
    use(rows);
  } else {
    std::array<Score, block_rows> scores;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t row = 0; row < rows.size(); ++row) scores[row] = static_cast<Score>(rows.scores[row]);
    use(ScoredRows<Score>{{scores.data(), rows.size()}, rows.is_positive, rows.weights});
  }
}

/// `total`, with the rows added.
template <CountType Count, ScoreType Score>
Count total_with(Site site, Count total, const ScoredRows<Score>& rows) {
  if constexpr (std::same_as<Count, double>) {
    if (rows.weights != nullptr) {
      double weight = 0;
      for (std::size_t row = 0; row < rows.size(); ++row) weight += rows.weights[row];
      return checked_sum(site, total, weight);
    }
  }
  return checked_sum(site, total, static_cast<Count>(rows.size()));
}

/// An accumulator that is empty and was given no direction takes that of what comes first, and merges with any.
constexpr bool is_undecided(Direction direction, bool empty) {
  return empty && direction == Direction::higher_is_positive;
}

inline Direction joint_direction(const char* function, Direction own, bool empty, Direction incoming) {
  if (own != incoming && !is_undecided(own, empty)) {
    fail(function, "the directions differ: one side has lower_is_positive and the other does not");
  }
  return incoming;
}

// A base class would bring all of `detail` into the argument-dependent lookup of users' own calls.
namespace base {

/// Gives `Self` its `add`, `accumulate` and `+`. `Self` names itself in `add_name` and `accumulate_name`, and has two
/// functions that either succeed or change nothing:
///   take_row(score, flag, weight)         adds one checked row, whose weight may be null
///   take_all(direction, one_block, read)  adds all the blocks that `read(visit)` yields
template <class Self, CountType Count, class Rule>
class ScoreAccumulator {
 public:
  /// Counts one sample.
  template <NumberLike Score, NumberLike Flag>
  PRECALL_INLINE void add(Score score, const Flag& is_positive) {
    add_row(detail::as_number(score), is_positive, nullptr);
  }

  template <NumberLike Score, NumberLike Flag, NumberLike Weight>
    requires std::same_as<Count, double>
  PRECALL_INLINE void add(Score score, const Flag& is_positive, const Weight& weight) {
    const auto checked = detail::checked_amount<double>(Self::add_name, weight);
    add_row(detail::as_number(score), is_positive, &checked);
  }

  /// Counts a batch, with the arguments of `threshold_sweep`. A batch without positives is fine.
  template <ScoreRange Scores, class Truth, class Label, class... Options>
    requires TruthFor<Truth, Label, Options...> && RowOptionsFor<Count, Options...>
  void accumulate(Scores&& scores, Truth&& truth, const Label& positive, Options&&... options) {
    const auto read = [&](const auto& visit) {
      detail::read_scores<Positive::may_be_absent, Rule>(Self::accumulate_name, visit, scores, truth, positive,
                                                         options...);
    };
    // With less than a block, every error comes before the only visit.
    const bool one_block = detail::size_of(detail::plain_scores(scores)) < block_rows;
    self().take_all(direction_of<Scores>, one_block, read);
  }

  template <ScoreRange Scores, BoolRange Truth>
  void accumulate(Scores&& scores, Truth&& truth) {
    accumulate(scores, truth, true);
  }

  template <class Scores, class ScoresEnd, class Truth, class TruthEnd, class... Rest>
    requires NumberRange<Between<Scores, ScoresEnd>> && InputRange<Between<Truth, TruthEnd>>
  void accumulate(Scores scores_first, ScoresEnd scores_last, Truth truth_first, TruthEnd truth_last, Rest&&... rest) {
    accumulate(Between(std::move(scores_first), scores_last), Between(std::move(truth_first), truth_last), rest...);
  }

  friend Self operator+(Self left, const Self& right) {
    left += right;
    return left;
  }

 private:
  Self& self() { return static_cast<Self&>(*this); }

  template <class Score, class Flag>
  PRECALL_INLINE void add_row(const Score& score, const Flag& is_positive, const double* weight) {
    Rule::validate(Self::add_name, score);
    const auto positive =
        static_cast<std::uint8_t>(detail::exact_cast<bool>(Self::add_name, "is_positive", is_positive));
    if (weight == nullptr || *weight != 0) self().take_row(score, positive, weight);
  }
};

}  // namespace base

using base::ScoreAccumulator;

}  // namespace precall::detail
