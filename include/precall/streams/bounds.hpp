// How wrong a histogram's areas may be: the least and the most that any order of the scores within its bins gives.
#pragma once

#include "precall/core/interval.hpp"
#include "precall/scores/summaries.hpp"

namespace precall {
namespace detail {

/// The sum of precision as positives raise tp from `tp0` to `tp`, one at a time, behind `fp` negatives.
inline double precision_one_by_one(double tp0, double tp, double fp) {
  constexpr double smooth_from = 256;
  double sum = 0;
  for (; tp0 < tp && tp0 + fp < smooth_from; ++tp0) sum += (tp0 + 1) / (tp0 + 1 + fp);
  if (tp0 == tp) return sum;
  // The rest by Euler and Maclaurin: the integral, and corrections at its two ends.
  const auto correction = [fp](double x) {
    const double r = 1 / (x + fp);
    return -fp * r * (0.5 - r * (1.0 / 12 - r * r / 120));
  };
  return sum + formulas::ContinuousPrAuc::term(tp0, fp, tp, fp) + (correction(tp) - correction(tp0));
}

/// At best a bin's positives all come before its negatives. `worst` gives its term when they come after.
template <class Formula, ScoreType Score, CountType Count, class Worst>
CertainBounds area_bounds(const Sweep<Score, Count>& sweep, const Worst& worst) {
  const auto& table = detail::state_of(sweep);
  const double estimate = area_of_table<Formula>(table);
  if (is_undefined(estimate)) return {without_limits(estimate)};
  Sum low;
  Sum high;
  double perfect = 0;
  std::size_t point = 0;
  table.for_each_steps([&](const Steps& steps) {
    for (std::size_t i = 0; i < steps.size; ++i, ++point) {
      const double tp0 = steps.tp[i];
      const double fp0 = steps.fp[i];
      const double tp = steps.tp[i + 1];
      const double fp = steps.fp[i + 1];
      const bool one_score = !sweep.binned() || table.thresholds[point] == table.bin_limits[point];
      const ClassScales scales = steps.scales;
      const double as_tied = Formula::term(tp0, fp0, tp, fp, scales);
      low.add(one_score ? as_tied : worst(tp0, fp0, tp, fp, scales));
      high.add(one_score ? as_tied : Formula::term(tp0, fp0, tp, fp0, scales) + Formula::term(tp, fp0, tp, fp, scales));
      perfect = Formula::perfect(tp * scales.positives, fp * scales.negatives);
    }
  });
  // Outward, by more than the rounding of these sums and of the weights in each bin. Each rounding changes a weight by
  // at most a share of 2⁻⁵³, and an area moves by no more than the largest share by which any weight does.
  const double slack =
      std::same_as<Count, double> ? (std::max)(1e-9, static_cast<double>(table.roundings) * 0x1p-52) : 1e-14;
  return {
      {estimate, (std::max)((low.value() / perfect) - slack, 0.0), (std::min)((high.value() / perfect) + slack, 1.0)}};
}

}  // namespace detail

/// An interval that certainly holds the ROC AUC of the exact scores. Its estimate is the binned value.
template <Sweepable Source>
[[nodiscard]] CertainBounds roc_auc_bounds(const Source& source) {
  return detail::area_bounds<detail::formulas::RocAuc>(
      detail::as_sweep(source), [](double tp0, double fp0, double /*tp*/, double fp, detail::ClassScales scales) {
        return detail::formulas::RocAuc::term(tp0, fp0, tp0, fp, scales);
      });
}

/// The same for average precision.
template <Sweepable Source>
[[nodiscard]] CertainBounds average_precision_bounds(const Source& source) {
  return detail::area_bounds<detail::formulas::AveragePrecision>(
      detail::as_sweep(source), [](double tp0, double /*fp0*/, double tp, double fp, detail::ClassScales scales) {
        // Weight may come in rows of any fineness, and the finer they are the less they earn.
        return std::same_as<typename Source::count_type, double>
                   ? detail::formulas::ContinuousPrAuc::term(tp0, fp, tp, fp, scales)
                   : detail::precision_one_by_one(tp0, tp, fp);
      });
}

}  // namespace precall
