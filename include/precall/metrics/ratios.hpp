// The metrics that say how many times likelier something becomes.
#pragma once

#include "precall/detail/support/cells.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {
namespace detail::formulas {

struct Lift : Unbounded<Better::higher>, OfCells<Lift> {
  static constexpr const char* name = "lift";
  static constexpr auto of(const auto& c) {
    return ratio(c.tp * (c.positives() + c.negatives()), c.flagged() * c.positives());
  }
};

struct PositiveLikelihoodRatio : Unbounded<Better::higher>, OfCells<PositiveLikelihoodRatio> {
  static constexpr const char* name = "positive_likelihood_ratio";
  static constexpr auto of(const auto& c) { return ratio(c.tp * c.negatives(), c.fp * c.positives()); }
};

struct NegativeLikelihoodRatio : Unbounded<Better::lower>, OfCells<NegativeLikelihoodRatio> {
  static constexpr const char* name = "negative_likelihood_ratio";
  static constexpr auto of(const auto& c) { return ratio(c.fn * c.negatives(), c.tn * c.positives()); }
};

struct DiagnosticOddsRatio : Unbounded<Better::higher>, OfCells<DiagnosticOddsRatio> {
  static constexpr const char* name = "diagnostic_odds_ratio";
  static constexpr auto of(const auto& c) { return ratio(c.tp * c.tn, c.fp * c.fn); }
};

}  // namespace detail::formulas

/// Precision over prevalence: how much better than picking at random.
inline constexpr Metric<detail::formulas::Lift> lift{};

/// Recall over the false positive rate: the factor by which a flag raises the odds of being positive.
inline constexpr Metric<detail::formulas::PositiveLikelihoodRatio> positive_likelihood_ratio{};

/// The false negative rate over specificity: the factor by which being cleared lowers those odds.
inline constexpr Metric<detail::formulas::NegativeLikelihoodRatio> negative_likelihood_ratio{};

/// The positive over the negative likelihood ratio.
inline constexpr Metric<detail::formulas::DiagnosticOddsRatio> diagnostic_odds_ratio{};

}  // namespace precall
