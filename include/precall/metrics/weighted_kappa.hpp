// Cohen's kappa for ordered labels, where a near miss is less wrong than a far one.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "precall/core/concepts.hpp"
#include "precall/core/error.hpp"
#include "precall/core/sum.hpp"

namespace precall {

/// How a disagreement grows with the distance between two labels' places in `labels()`.
enum class KappaWeights : std::uint8_t { linear, quadratic };

template <Matrix Source>
[[nodiscard]] double weighted_kappa(const Source& matrix, KappaWeights weights) {
  constexpr const char* function = "weighted_kappa";
  if (weights != KappaWeights::linear && weights != KappaWeights::quadratic)
    detail::fail(function, "the weights must be linear or quadratic");
  if (detail::Text<typename Source::label_type> && !matrix.has_declared_labels()) {
    detail::fail(function, "learned text labels are in alphabetical order; declare them in their own order");
  }
  const auto total = static_cast<double>(matrix.total());
  if (total == 0) return detail::undefined();
  const bool linear = weights == KappaWeights::linear;

  detail::Sum observed;
  for (const auto& [predicted, truth, count] : matrix.entries()) {
    const double distance = std::abs(static_cast<double>(predicted) - static_cast<double>(truth));
    observed.add(static_cast<double>(count) / total * (linear ? distance : distance * distance));
  }

  // The mass of one margin that lies behind, with its moments about the current label, makes this one pass.
  struct Behind {
    double mass = 0;
    double distance = 0;
    double square = 0;

    void step_past(double share) {
      mass += share;
      square += (2 * distance) + mass;
      distance += mass;
    }
  };
  Behind predicted;
  Behind truth;
  detail::Sum by_chance;
  for (const auto& c : matrix.counts_by_label()) {
    const double predicted_share = static_cast<double>(c.tp + c.fp) / total;
    const double true_share = static_cast<double>(c.tp + c.fn) / total;
    by_chance.add(predicted_share * (linear ? truth.distance : truth.square));
    by_chance.add(true_share * (linear ? predicted.distance : predicted.square));
    predicted.step_past(predicted_share);
    truth.step_past(true_share);
  }
  return 1 - detail::ratio(observed.value(), by_chance.value());
}

}  // namespace precall
