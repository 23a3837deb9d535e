// Cohen's kappa for ordered labels, where a near miss is less wrong than a far one.
#pragma once

#include <cmath>

#include "precall/core/concepts.hpp"
#include "precall/detail/support/cells.hpp"

namespace precall {

/// How a disagreement grows with the distance between two labels' places in `labels()`.
enum class KappaWeights : std::uint8_t { linear, quadratic };

/// Cohen's kappa, with each disagreement weighed by its distance. Text labels must be declared, in their own order.
template <Matrix Source>
[[nodiscard]] double weighted_kappa(const Source& matrix, KappaWeights weights) {
  constexpr const char* function = "weighted_kappa";
  if (weights != KappaWeights::linear && weights != KappaWeights::quadratic)
    detail::fail(function, "the weights must be linear or quadratic");
  if (detail::Text<typename Source::label_type> && !matrix.has_declared_labels()) {
    detail::fail(function, "learned text labels are in alphabetical order; declare them in their own order");
  }
  const bool linear = weights == KappaWeights::linear;
  using detail::Wide;

  Wide observed;
  for (const auto& [predicted, truth, count] : matrix.entries()) {
    const double distance = std::abs(static_cast<double>(predicted) - static_cast<double>(truth));
    observed += Wide(static_cast<double>(count)) * (linear ? distance : distance * distance);
  }

  // The mass of one margin that lies behind, with its moments about the current label, makes this one pass.
  struct Behind {
    Wide mass;
    Wide distance;
    Wide square;

    void step_past(Wide more) {
      mass += more;
      square += (2 * distance) + mass;
      distance += mass;
    }
  };
  Behind predicted;
  Behind truth;
  Wide by_chance;
  for (const auto& c : matrix.counts_by_label()) {
    const detail::Cells<Wide> cells(c);
    by_chance += cells.flagged() * (linear ? truth.distance : truth.square);
    by_chance += cells.positives() * (linear ? predicted.distance : predicted.square);
    predicted.step_past(cells.flagged());
    truth.step_past(cells.positives());
  }
  return 1 - static_cast<double>(detail::ratio(observed * static_cast<double>(matrix.total()), by_chance));
}

}  // namespace precall
