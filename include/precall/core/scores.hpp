// How scores are passed: their type, their direction, and the two classes in separate ranges.
#pragma once

#include "precall/core/range.hpp"

namespace precall {

/// Any arithmetic type can be a score.
template <class T>
concept ScoreType = std::is_arithmetic_v<T> && std::same_as<T, std::remove_cv_t<T>>;

/// Which end of the scale is flagged.
enum class Direction : std::uint8_t { higher_is_positive, lower_is_positive };

/// Made by `lower_is_positive`. It refers to an lvalue range, and owns an rvalue.
template <NumberRange Scores>
struct LowerIsPositive {
  Scores scores;
};

/// For distances and p-values. Thresholds stay in their units, and apply with `<=`.
template <NumberRange Scores>
[[nodiscard]] LowerIsPositive<Scores> lower_is_positive(Scores&& scores) {
  return {std::forward<Scores>(scores)};
}

/// Marking scores twice changes nothing.
template <NumberRange Scores>
[[nodiscard]] LowerIsPositive<Scores> lower_is_positive(LowerIsPositive<Scores> scores) {
  return scores;
}

/// Made by `logits`. It refers to an lvalue range, and owns an rvalue.
template <NumberRange Scores>
struct Logits {
  Scores scores;
};

/// Says that values are log odds, wherever probabilities are taken. They go through a sigmoid, and are never clipped.
template <NumberRange Scores>
[[nodiscard]] Logits<Scores> logits(Scores&& scores) {
  return {std::forward<Scores>(scores)};
}

/// Marking them twice changes nothing.
template <NumberRange Scores>
[[nodiscard]] Logits<Scores> logits(Logits<Scores> scores) {
  return scores;
}

namespace detail {

template <class T>
inline constexpr bool are_logits = InstanceOf<T, Logits>;

/// Scores, wrapped if their direction calls for it.
template <class Scores, Direction Best>
using Directed = std::conditional_t<Best == Direction::lower_is_positive, LowerIsPositive<Scores>, Scores>;

template <class T>
inline constexpr bool is_reversed = InstanceOf<T, LowerIsPositive>;

template <class T>
inline constexpr Direction direction_of = is_reversed<T> ? Direction::lower_is_positive : Direction::higher_is_positive;

template <class Scores>
auto& plain_scores(Scores& scores) {
  if constexpr (is_reversed<Scores> || are_logits<Scores>) return scores.scores;
  else return scores;
}

template <class Scores>
using PlainScores = decltype(detail::plain_scores(std::declval<Scores&>()));

template <class Scores>
using ScoreOf = std::conditional_t<are_logits<Scores>, double, ReadAs<ValueOf<PlainScores<Scores>>>>;

}  // namespace detail

/// A range of scores, or `lower_is_positive` of one.
template <class T>
concept ScoreRange = NumberRange<T> || detail::is_reversed<T>;

/// A range of probabilities, or `logits`.
template <class T>
concept ProbabilityRange = NumberRange<T> || detail::are_logits<T>;

/// The scores of the positive samples, when the two classes come in separate ranges.
template <ScoreRange Scores>
struct Positives {
  Scores scores;
};

template <ScoreRange Scores>
Positives(Scores&&) -> Positives<Scores>;

/// The scores of the negative samples.
template <ScoreRange Scores>
struct Negatives {
  Scores scores;
};

template <ScoreRange Scores>
Negatives(Scores&&) -> Negatives<Scores>;

}  // namespace precall
