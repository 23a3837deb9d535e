// Log loss and Brier score: how far predicted probabilities are from what happened.
#pragma once

#include "precall/detail/probabilities/loss_sums.hpp"

namespace precall {

/// Accumulates both losses, with or without weights. A call that fails leaves it as it was.
class ProbabilityLoss : public detail::ScoreAccumulator<ProbabilityLoss, detail::LossSums> {
 public:
  using ScoreAccumulator::accumulate;

  /// Counts a table of per-class probabilities, or `logits` of one.
  template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
    requires RowOptions<Options...>
  void accumulate(const Scores& probabilities, Truth&& truth, Options&&... options) {
    state_.add_table(detail::LossSums::names.accumulate, probabilities, truth, options...);
  }
};

namespace detail {

template <auto Loss>
struct MeanLoss {
  const char* name = "";
  WantedLosses wanted;

  [[nodiscard]] double operator()(const ProbabilityLoss& loss) const { return (state_of(loss).*Loss)->value(); }

  /// `probabilities` are those of the positive label.
  template <ProbabilityRange Probabilities, class Truth, class... Rest>
    requires TruthFor<Truth, Rest...>
  [[nodiscard]] double operator()(Probabilities&& probabilities, Truth&& truth, Rest&&... rest) const {
    LossSums sums{{}, {}, wanted};
    detail::read_into<Positive::checked>(name, sums, probabilities, truth, rest...);
    return (sums.*Loss)->value();
  }

  template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
    requires RowOptions<Options...>
  [[nodiscard]] double operator()(const Scores& probabilities, Truth&& truth, Options&&... options) const {
    LossSums sums{{}, {}, wanted};
    sums.add_table(name, probabilities, truth, options...);
    return (sums.*Loss)->value();
  }

  PRECALL_REFUSE_NULLS(operator(), const);
};

}  // namespace detail

/// The mean of −ln of the probability given to what happened. It takes the arguments of `threshold_sweep`, a table with
/// its truth, or a `ProbabilityLoss`.
inline constexpr detail::MeanLoss<&detail::LossSums::log> log_loss{"log_loss", {.square = false}};

/// The mean squared error of the probabilities; with three classes or more, summed over them. It takes the arguments of
/// `log_loss`.
inline constexpr detail::MeanLoss<&detail::LossSums::square> brier_score{"brier_score", {.log = false}};

}  // namespace precall
