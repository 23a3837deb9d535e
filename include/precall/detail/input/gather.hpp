// All the scored rows of one call, from each form that the arguments of `threshold_sweep` take.
#pragma once

#include "precall/detail/input/row_store.hpp"

namespace precall::detail {

/// The result may refer to any of the ranges.
template <Positive Need = Positive::checked, class Rule = AnyScore, class Scores, class Truth, class... Rest>
RowStore<ScoreOf<Scores>, CountAfter<Truth, Rest...>> gather_scores(const char* function, Scores& scores, Truth& truth,
                                                                    Rest&... rest) {
  RowStore<ScoreOf<Scores>, CountAfter<Truth, Rest...>> store;
  store.borrow(scores, truth, rest...);
  const std::size_t expected = detail::size_of(detail::plain_scores(scores));
  const auto append = [&](const ScoredRows<ScoreOf<Scores>>& rows) { store.append(rows, expected); };
  detail::read_scores<Need, Rule>(detail::binary_reader(function, truth, rest...), append, scores);
  return store;
}

template <ScoreRange Scores, class Truth, class... Rest>
  requires TruthFor<Truth, Rest...>
RowStore<ScoreOf<Scores>, CountAfter<Truth, Rest...>> gather(const char* function, Scores& scores, Truth& truth,
                                                             Rest&... rest) {
  return detail::gather_scores(function, scores, truth, rest...);
}

template <class A, class B>
concept SameKindOfScores = std::same_as<ScoreOf<A>, ScoreOf<B>> && direction_of<A> == direction_of<B>;

template <InstanceOf<Positives> A, InstanceOf<Negatives> B>
  requires SameKindOfScores<decltype(A::scores), decltype(B::scores)>
RowStore<ScoreOf<decltype(A::scores)>, std::uint64_t> gather(const char* function, A& positives, B& negatives) {
  using Score = ScoreOf<decltype(A::scores)>;
  RowStore<Score, std::uint64_t> store;
  store.direction = direction_of<decltype(A::scores)>;
  const auto append = [&](auto& scores, const char* what, std::uint8_t positive) {
    std::array<std::uint8_t, block_rows> is_positive;  // NOLINT(*-member-init)
    is_positive.fill(positive);
    detail::reader_dropping(function, Absent())
        .read([&](const auto& /*rows*/, std::span<const Score> block) { store.append({block, is_positive.data()}); },
              detail::score_column(scores, AnyScore{what}));
  };
  append(positives.scores, "the score in Positives", 1);
  append(negatives.scores, "the score in Negatives", 0);
  return store;
}

/// A collector has gathered its rows already.
template <class Collector, class Store = RowStore<typename Collector::score_type, typename Collector::count_type>>
  requires requires(const Collector& collector) { Access::state(collector).rows(); }
const Store& gather(const char* /*function*/, const Collector& collector) {
  return Access::state(collector);
}

template <class... Arguments>
using StoreFor = std::remove_cvref_t<decltype(detail::gather("", std::declval<Arguments&>()...))>;

/// Two models' scores for the same rows.
template <class A, class B>
struct PairedRows {
  template <class Truth, class... Rest>
  PairedRows(const char* function, A& scores_a, B& scores_b, Truth& truth, Rest&... rest) {
    a.borrow(scores_a, truth);
    b.borrow(scores_b, truth);
    const auto append = [this, expected = detail::size_of(truth)](const auto& rows_a, const auto& rows_b) {
      a.append(rows_a, expected);
      b.append(rows_b, expected);
    };
    detail::read_scores<Positive::checked>(detail::binary_reader(function, truth, rest...), append, scores_a, scores_b);
  }

  RowStore<ScoreOf<A>, std::uint64_t> a;
  RowStore<ScoreOf<B>, std::uint64_t> b;
};

}  // namespace precall::detail
