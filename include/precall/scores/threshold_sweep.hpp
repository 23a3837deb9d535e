// The ways to make a sweep from scores.
#pragma once

#include "precall/detail/input/misfits.hpp"
#include "precall/detail/ranking/counted_scores.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall {

/// The forms that the arguments of `threshold_sweep` take: scores and what `TruthFor` accepts, `Positives` and
/// `Negatives`, or a `ScoreCollector`.
template <class... Arguments>
concept SweepArguments = requires { typename detail::StoreFor<Arguments...>; };

namespace detail {

template <class... Arguments>
using SweepFor = SweepOf<StoreFor<Arguments...>>;

}  // namespace detail

/// The counts at every distinct score: `threshold_sweep(scores, truth, positive)`. Every label but `positive` is
/// negative, and truth of `bool` needs none. Weights, then an `Ignore`, may follow.
template <class... Arguments>
  requires SweepArguments<Arguments...>
[[nodiscard]] detail::SweepFor<Arguments...> threshold_sweep(Arguments&&... arguments) {
  constexpr const char* function = "threshold_sweep";
  return detail::with_rows(
      function, [](auto&& rows) { return detail::sweep_of_rows(function, std::forward<decltype(rows)>(rows)); },
      [&]() -> decltype(auto) { return detail::gather(function, arguments...); }, arguments...);
}

/// The sweep of a histogram has a point for each occupied bin. The counts at each of its thresholds are exact.
template <Sweepable Source>
  requires(!SweepArguments<Source>)
[[nodiscard]] SweepOf<Source> threshold_sweep(const Source& source) {
  return detail::as_sweep(source);
}

// clang-format off
template <ScoreRange Scores, InputRange Truth> requires(!BoolRange<Truth>)
void threshold_sweep(Scores&&, Truth&&) = delete;  // name the positive label: threshold_sweep(scores, truth, positive)
template <class A, class B> requires(!detail::SameKindOfScores<A, B>)
void threshold_sweep(Positives<A>, Negatives<B>) = delete;  // both classes need the same score type and direction
template <ScoreRange Scores, InputRange Truth, class Label, class... Options> requires(!TruthFor<Truth, Label, Options...> && !detail::HasUntypedImage<Label, Options...>)
void threshold_sweep(Scores&&, Truth&&, const Label&, Options&&...) = delete;  // a label of the truth, then weights, then Ignore
template <class Scores, class Truth, class Label> requires((!ScoreRange<Scores> || !InputRange<Truth>) && !detail::IsMisfit<Scores, Truth, Label> && !detail::are_logits<Scores>)
void threshold_sweep(Scores&&, Truth&&, const Label&) = delete;  // needs two vectors, not a matrix or a lazy expression
template <class Scores, class... Rest>
void threshold_sweep(Logits<Scores>, Rest&&...) = delete;  // pass the values without logits(): thresholds are then logits too
PRECALL_REFUSE_TABLES(threshold_sweep, );
// clang-format on

}  // namespace precall
