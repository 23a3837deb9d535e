// What the accumulators of scores share: the ways rows come in, and the rules for their direction.
#pragma once

#include "precall/detail/input/misfits.hpp"
#include "precall/detail/input/scored_rows.hpp"
#include "precall/detail/support/undo.hpp"

namespace precall::detail {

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

/// Adds a block to a state, as the type of scores that it keeps if it keeps any.
template <class State, ScoreType Given>
void add_scores(const char* function, State& state, const ScoredRows<Given>& rows) {
  if constexpr (requires { state.add_block(function, rows); }) {
    state.add_block(function, rows);
  } else {
    Room<typename State::score_type> room;
    state.add_block(function, {{converted(rows.scores, room.take(rows.size())), rows.size()},
                               rows.is_positive,
                               rows.weights,
                               rows.direction});
  }
}

/// Adds a batch to a state. If it fails, the blocks before the bad one stay.
template <Positive Need, class State, class Scores, class Truth, class... Rest>
void read_into(const char* function, State& state, Scores& scores, Truth& truth, Rest&... rest) {
  if constexpr (are_logits<Scores> && requires { state.add_logits(function, ScoredRows<float>()); }) {
    const auto add = [&](const auto& rows) { state.add_logits(function, rows); };
    detail::read_scores<Need, IsLogit>(detail::binary_reader(function, truth, rest...), add, scores.scores);
  } else {
    const auto add = [&](const ScoredRows<ScoreOf<Scores>>& rows) { add_scores(function, state, rows); };
    detail::read_scores<Need, typename State::Rule>(detail::binary_reader(function, truth, rest...), add, scores);
  }
}

/// How an accumulator's functions are named in errors.
struct FunctionNames {
  const char* add;
  const char* accumulate;
  const char* merge;
};

namespace base {

/// The public interface of an accumulator of scores, over a `State` that has
///   `Rule`, `count_type`, `names`        what it requires of a score, what it counts in, and `FunctionNames`
///   `total()`, `==`
///   `add_row`, `add_block`, `merge`      each of which succeeds or changes nothing
///   `direction`                          unless its scores are probabilities
template <class Self, class State>
class ScoreAccumulator : public Addable<Self> {
 public:
  using count_type = typename State::count_type;

  /// Counts one sample, `times` times or with that weight.
  template <NumberLike Score, NumberLike IsPositive, NumberLike Amount = std::uint32_t>
  PRECALL_INLINE void add(Score score, const IsPositive& is_positive, const Amount& times = 1) {
    constexpr const char* function = State::names.add;
    typename State::Rule().validate(function, detail::as_number(score));
    const std::uint8_t positive = detail::exact_bit(function, "is_positive", is_positive);
    const auto amount = detail::checked_amount<count_type>(function, times);
    if (amount != 0) state_.add_row(function, detail::as_number(score), positive, amount);
  }

  /// Counts a batch, with the arguments of `threshold_sweep`. A batch without positives is fine.
  template <class Scores, class Truth, class... Rest>
    requires(ScoreRange<Scores> || (are_logits<Scores> && std::same_as<typename State::Rule, IsProbability>)) &&
            TruthFor<Truth, Rest...> && Holds<count_type, CountAfter<Truth, Rest...>>
  void accumulate(Scores&& scores, Truth&& truth, Rest&&... rest) {
    constexpr const char* function = State::names.accumulate;
    check_direction(function, direction_of<Scores>);
    const auto read = [&] { detail::read_into<Positive::may_be_absent>(function, state_, scores, truth, rest...); };
    if (detail::size_of(detail::plain_scores(scores)) < block_rows) {
      read();  // every error then comes before any change
    } else {
      Undo undo(detail::restorer(self()));
      read();
      undo.dismiss();
    }
    if constexpr (directed) state_.direction = direction_of<Scores>;
  }

  /// The same for two pairs of iterators.
  template <class Scores, class ScoresEnd, class Truth, class TruthEnd, class... Rest>
    requires NumberRange<Between<Scores, ScoresEnd>> && InputRange<Between<Truth, TruthEnd>>
  void accumulate(Scores scores_first, ScoresEnd scores_last, Truth truth_first, TruthEnd truth_last, Rest&&... rest) {
    accumulate(Between(std::move(scores_first), scores_last), Between(std::move(truth_first), truth_last), rest...);
  }

  PRECALL_REFUSE_NULLS(accumulate, );
  // clang-format off
  template <class Scores, class... Rest> requires is_table<std::remove_cvref_t<Scores>> && (!std::same_as<typename State::Rule, IsProbability>)
  void accumulate(Scores&&, Rest&&...) = delete;  // needs one class: pass table.column(label); for all of them use PerClass
  // clang-format on

  /// The number of rows seen, or their weight.
  [[nodiscard]] count_type total() const { return state_.total(); }

  Self& operator+=(const Self& other) {
    if constexpr (directed) {
      if (!other.undecided()) check_direction(State::names.merge, other.state_.direction);
    }
    state_.merge(State::names.merge, other.state_);
    if constexpr (directed) state_.direction = other.undecided() ? state_.direction : other.state_.direction;
    return self();
  }

  friend bool operator==(const Self& a, const Self& b) { return Access::state(a) == Access::state(b); }

 private:
  friend Self;
  friend struct detail::Access;

  static constexpr bool directed = !std::same_as<typename State::Rule, IsProbability>;

  Self& self() { return static_cast<Self&>(*this); }

  [[nodiscard]] bool undecided() const { return is_undecided(state_.direction, total() == 0); }

  void check_direction(const char* function, Direction incoming) const {
    if constexpr (!directed) IsProbability::validate_direction(function, incoming);
    else check_directions(function, state_.direction, total() == 0, incoming);
  }

  State state_;
};

}  // namespace base

using base::ScoreAccumulator;

}  // namespace precall::detail
