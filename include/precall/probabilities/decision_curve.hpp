// Whether acting on a model does more good than treating everyone or no one (Vickers and Elkin 2006).
#pragma once

#include <initializer_list>

#include "precall/detail/input/misfits.hpp"
#include "precall/detail/probabilities/probability_sweep.hpp"

namespace precall {

/// What is gained by treating those whose probability is `threshold` or more. A net benefit is the true positives, less
/// the false ones times the odds of the threshold, for each sample. Treating no one gains 0.
struct DecisionPoint {
  double threshold = 0;
  double net_benefit = 0;
  double treat_all = 0;  ///< the net benefit of treating everyone
};

/// The net benefit of a sweep, a collector or a histogram of probabilities, at thresholds from 0 to below 1.
template <Sweepable Source, NumberRange Thresholds = std::initializer_list<double>>
[[nodiscard]] std::vector<DecisionPoint> decision_curve(const Source& source, Thresholds&& thresholds) {
  constexpr const char* function = "decision_curve";
  const auto& sweep = detail::as_sweep(source);
  detail::check_probabilities(function, sweep, true);
  std::vector<DecisionPoint> curve;
  detail::for_each_value(function, thresholds, [&, total = static_cast<double>(sweep.total())](auto given) {
    const auto threshold =
        static_cast<double>(detail::checked_within({function, curve.size()}, "the threshold", given, 0, 1));
    if (threshold == 1) detail::fail({function, curve.size()}, "the threshold is 1, whose odds are infinite");
    const auto benefit = [&](auto tp, auto fp) {
      return detail::ratio(static_cast<double>(tp), total) -
             (detail::ratio(static_cast<double>(fp), total) * threshold / (1 - threshold));
    };
    const auto counts = sweep.counts_at(given);
    curve.push_back({threshold, benefit(counts.tp, counts.fp), benefit(sweep.positives(), sweep.negatives())});
  });
  return curve;
}

/// The same at every hundredth and, for rare events, at 0.0001 to 0.0009 and 0.001 to 0.009.
template <Sweepable Source>
[[nodiscard]] std::vector<DecisionPoint> decision_curve(const Source& source) {
  std::vector<double> thresholds;
  for (const int parts : {10'000, 1000, 100}) {
    for (int part = 1; part < (parts == 100 ? 100 : 10); ++part)
      thresholds.push_back(static_cast<double>(part) / parts);
  }
  return precall::decision_curve(source, thresholds);
}

/// The same for one batch, with the arguments of `log_loss`.
template <ProbabilityRange Probabilities, class Truth, class... Rest>
  requires TruthFor<Truth, Rest...>
[[nodiscard]] std::vector<DecisionPoint> decision_curve(Probabilities&& probabilities, Truth&& truth, Rest&&... rest) {
  return decision_curve(detail::sweep_of_probabilities("decision_curve", probabilities, truth, rest...));
}

PRECALL_REFUSE_TABLES(decision_curve, );

}  // namespace precall
