// The same test in another population.
#pragma once

#include "precall/metrics/proportions.hpp"

namespace precall {

/// The counts expected of a test with the same recall and specificity, on as many samples, of which the share
/// `new_prevalence` are positive.
template <CountType Count>
[[nodiscard]] constexpr WeightedCounts at_prevalence(const BasicCounts<Count>& counts, double new_prevalence) {
  constexpr const char* function = "at_prevalence";
  detail::checked_within(function, "the prevalence", new_prevalence, 0, 1);
  const auto total = static_cast<double>(detail::checked_total(function, counts));
  const double positives = total * new_prevalence;
  const double negatives = total * (1 - new_prevalence);
  if (positives > 0 && is_undefined(recall(counts)))
    detail::fail(function, "the counts hold no positives, so recall is unknown");
  if (negatives > 0 && is_undefined(specificity(counts)))
    detail::fail(function, "the counts hold no negatives, so specificity is unknown");
  return {.tp = positives * value_or(recall(counts), 0),
          .fp = negatives * value_or(false_positive_rate(counts), 0),
          .fn = positives * value_or(false_negative_rate(counts), 0),
          .tn = negatives * value_or(specificity(counts), 0)};
}

}  // namespace precall
