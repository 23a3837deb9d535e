// The ways to make a sweep from scores.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

#include "precall/detail/input/gathered.hpp"
#include "precall/detail/input/row_store.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall {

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

namespace detail {

template <class Scores, class... Options>
using SweepFor = Sweep<ScoreOf<Scores>, CountFor<Options...>>;

template <class A, class B>
concept SameKindOfScores = std::same_as<ScoreOf<A>, ScoreOf<B>> && direction_of<A> == direction_of<B>;

template <class PositiveScores, class NegativeScores>
RowStore<ScoreOf<PositiveScores>> gather_classes(const char* function, PositiveScores& positives,
                                                 NegativeScores& negatives) {
  using Score = ScoreOf<PositiveScores>;
  RowStore<Score> gathered;
  const auto append = [&](auto& scores, const char* name, std::uint8_t positive) {
    std::array<std::uint8_t, block_rows> is_positive;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    is_positive.fill(positive);
    detail::check_columns(function, detail::plain_scores(scores));
    const auto append_block = [&](Site start, std::span<const Score> block) {
      if (!all_accepted<AnyScore>(block)) {
        while (!is_nan(block[start.row % block_rows])) ++start.row;
        fail(start, "the score in ", name, " is NaN");
      }
      gathered.append({block, is_positive.data()});
    };
    detail::for_each_block(function, append_block, detail::column(name, detail::plain_scores(scores)));
  };
  append(positives, "Positives", 1);
  append(negatives, "Negatives", 0);
  return gathered;
}

}  // namespace detail

/// The counts at every distinct score. Every label but `positive` is negative. Weights, then an `Ignore`, may follow.
template <ScoreRange Scores, class Truth, class Label, class... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] detail::SweepFor<Scores, Options...> threshold_sweep(Scores&& scores, Truth&& truth,
                                                                   const Label& positive, Options&&... options) {
  constexpr const char* function = "threshold_sweep";
  const auto gathered = detail::gather(function, scores, truth, positive, options...);
  return detail::SweepFor<Scores, Options...>(
      detail::table_of_rows<detail::CountFor<Options...>>(function, gathered.rows(), detail::direction_of<Scores>));
}

/// With truth of `bool`, `true` is positive.
template <ScoreRange Scores, BoolRange Truth>
[[nodiscard]] detail::SweepFor<Scores> threshold_sweep(Scores&& scores, Truth&& truth) {
  return precall::threshold_sweep(scores, truth, true);
}

template <class PositiveScores, class NegativeScores>
  requires detail::SameKindOfScores<PositiveScores, NegativeScores>
[[nodiscard]] detail::SweepFor<PositiveScores> threshold_sweep(Positives<PositiveScores> positives,
                                                               Negatives<NegativeScores> negatives) {
  constexpr const char* function = "threshold_sweep";
  const auto gathered = detail::gather_classes(function, positives.scores, negatives.scores);
  return detail::SweepFor<PositiveScores>(
      detail::table_of_rows<std::uint64_t>(function, gathered.rows(), detail::direction_of<PositiveScores>));
}

// clang-format off
template <ScoreRange Scores, InputRange Truth> requires(!BoolRange<Truth>)
void threshold_sweep(Scores&&, Truth&&) = delete;  // name the positive label: threshold_sweep(scores, truth, positive)
template <class A, class B> requires(!detail::SameKindOfScores<A, B>)
void threshold_sweep(Positives<A>, Negatives<B>) = delete;  // both classes need the same score type and direction
template <ScoreRange Scores, InputRange Truth, class Label, class... Options> requires(!TruthFor<Truth, Label, Options...>)
void threshold_sweep(Scores&&, Truth&&, const Label&, Options&&...) = delete;  // a label of the truth, then weights, then Ignore
template <class Scores, class Truth, class Label> requires(!ScoreRange<Scores> || !InputRange<Truth>)
void threshold_sweep(Scores&&, Truth&&, const Label&) = delete;  // needs two vectors, not a matrix or a lazy expression
// clang-format on

}  // namespace precall
