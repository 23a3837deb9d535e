// Other ways to sum up a sweep in one figure.
#pragma once

#include <cmath>

#include "precall/metrics/agreement.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/counts_at.hpp"

namespace precall {
namespace detail::formulas {

struct ContinuousPrAuc {
  static constexpr const char* name = "continuous_pr_auc";
  static constexpr bool positives_join = true;

  /// The integral of precision over tp, as tp and fp grow in proportion through the step.
  static double term(double tp0, double fp0, double tp, double fp, ClassScales scales = {}) {
    const double found = tp - tp0;
    if (found == 0) return 0;
    const double before = tp0 + fp0;
    const double rows = found + (fp - fp0);
    double precision_within = found / rows;
    if (before > rows * 0x1p-100) {
      // Its mean over the step lies between the step's own precision and that of the rows before it.
      const double growth = rows / before;
      const double share_before = growth < 0x1p-100 ? 1 : std::log1p(growth) / growth;
      precision_within += ((tp0 / before) - precision_within) * share_before;
    }
    return (found * scales.positives) * precision_within;
  }

  static double perfect(double positives, double /*negatives*/) { return positives; }
};

template <ScoreType Score, CountType Count>
bool has_both_classes(const Sweep<Score, Count>& sweep) {
  return sweep.positives() != 0 && sweep.negatives() != 0;
}

template <ScoreType Score, CountType Count>
double roc_area_up_to(const char* function, const Sweep<Score, Count>& sweep, double max_fpr) {
  if (is_nan(max_fpr) || max_fpr <= 0 || max_fpr > 1)
    fail(function, "max_fpr is ", max_fpr, ", but must be above 0 and at most 1");
  if (!has_both_classes(sweep)) return undefined();
  Sum twice_area;
  double x0 = 0;
  double y0 = 0;
  for (std::size_t i = 0; i < sweep.size() && x0 < max_fpr; ++i) {
    double x = false_positive_rate.formula(sweep[i].counts);
    double y = recall.formula(sweep[i].counts);
    if (x > max_fpr) {
      y = y0 + ((y - y0) * (max_fpr - x0) / (x - x0));
      x = max_fpr;
    }
    twice_area.add(RocAuc::term(y0, x0, y, x));
    x0 = x;
    y0 = y;
  }
  return twice_area.value() / 2;
}

struct EqualErrorRate {
  static constexpr const char* name = "equal_error_rate";

  template <ScoreType Score, CountType Count>
  static double of(const Sweep<Score, Count>& sweep) {
    if (!has_both_classes(sweep)) return undefined();
    const auto rates = [](const BasicCounts<Count>& c) {
      return WeightedCounts{.fp = false_positive_rate.formula(c), .fn = false_negative_rate.formula(c)};
    };
    return counts_where(sweep, rates, [](const WeightedCounts& r) { return r.fp - r.fn; }, 0).fp;
  }
};

struct KolmogorovSmirnov {
  static constexpr const char* name = "kolmogorov_smirnov";

  template <ScoreType Score, CountType Count>
  static double of(const Sweep<Score, Count>& sweep) {
    if (!has_both_classes(sweep)) return undefined();
    double widest = 0;
    for (const auto point : sweep) widest = (std::max)(widest, std::abs(youden_j.formula(point.counts)));
    return widest;
  }
};

}  // namespace detail::formulas

/// The exact area under the precision–recall curve that interpolates counts between points (Davis and Goadrich).
inline constexpr Summary<detail::formulas::ContinuousPrAuc> continuous_pr_auc{};

/// The area under the ROC curve up to a false positive rate, from 0 to `max_fpr`.
template <Sweepable Source>
[[nodiscard]] double raw_partial_roc_auc(const Source& source, double max_fpr) {
  return detail::formulas::roc_area_up_to("raw_partial_roc_auc", detail::as_sweep(source), max_fpr);
}

/// That area, rescaled so that chance is 0.5 and a perfect ranking is 1 (McClish).
template <Sweepable Source>
[[nodiscard]] double partial_roc_auc(const Source& source, double max_fpr) {
  const double chance = max_fpr * max_fpr / 2;
  return (1 + ((detail::formulas::roc_area_up_to("partial_roc_auc", detail::as_sweep(source), max_fpr) - chance) /
               (max_fpr - chance))) /
         2;
}

/// The rate at which the straight-line ROC curve has as many false positives as false negatives.
inline constexpr Summary<detail::formulas::EqualErrorRate> equal_error_rate{};

/// The widest gap, either way, between the two classes' distributions of scores.
inline constexpr Summary<detail::formulas::KolmogorovSmirnov> kolmogorov_smirnov{};

}  // namespace precall
