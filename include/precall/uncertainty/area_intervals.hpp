// The default intervals for ROC AUC and average precision. Each takes the outer limits of two methods. One measures the
// spread of the rows, and fails when a few positives happen to agree. The other is a score interval, which takes its
// variance from the area that it tests, and so allows for rows that the sample happens to lack.
#pragma once

#include <cmath>

#include "precall/detail/statistics/student.hpp"
#include "precall/streams/bounds.hpp"
#include "precall/uncertainty/delong.hpp"
#include "precall/uncertainty/proportion.hpp"

namespace precall {
namespace detail {

/// Newcombe 2006, method 5: Hanley and McNeil's variance, with both classes taken to be of their mean size.
inline double modelled_auc_variance(double area, double positives, double negatives) {
  const double shape = ((1 - area) / (2 - area)) + (area / (1 + area));
  return area * (1 - area) * (1 + ((((positives + negatives) / 2) - 1) * shape)) / (positives * negatives);
}

/// The areas that a score test accepts, given the larger of two variances for each.
inline Interval auc_score_interval(double auc, double error, double positives, double negatives,
                                   Confidence confidence) {
  // Newcombe's is too small if the rarer class has a tail of badly ranked rows, which a small sample may lack. Such
  // rows add to the measured variance as failures do to a proportion's, times a factor: 1 if they rank last, 2/3 if
  // anywhere. This one kept the level in simulations with a standard deviation up to three times that of the other
  // class.
  constexpr double tail_factor = 0.55;
  const auto measured = [=](double area) {
    const double growth = (std::max)((area * (1 - area)) - (auc * (1 - auc)), 0.0);
    return value_or(error * error, 0) + (tail_factor * growth / (std::min)(positives, negatives));
  };
  const auto accepted = [&, z = critical_z(confidence)](double area) {
    return (auc - area) * (auc - area) <=
           z * z * (std::max)(modelled_auc_variance(area, positives, negatives), measured(area));
  };
  return {auc, last_passing(auc, 0, accepted), last_passing(auc, 1, accepted)};
}

/// The jackknife's standard error. Leaving a row out changes only the precisions from its own score down, so one pass
/// from the end gives every such change. Undefined with fewer than two positives.
template <ScoreType Score>
double average_precision_error(const Sweep<Score>& sweep, double area) {
  if (sweep.positives() < 2) return undefined();
  const auto positives = static_cast<double>(sweep.positives());
  double loss_below = 0;  // in the sum of the positives' precisions, for want of a positive
  double gain_below = 0;  // for want of a negative
  double changes = 0;
  double squares = 0;
  const auto add = [&](double rows, double change) {
    changes += rows * change;
    squares += rows * change * change;
  };
  WeightedCounts here = as_weighted(sweep.back().counts);
  for (std::size_t entry = sweep.size(); entry > 0; --entry) {
    const WeightedCounts before = as_weighted(detail::state_of(sweep).counts[entry - 1]);
    const double flagged_rows = here.tp + here.fp;
    const double per_pair = flagged_rows == 1 ? 0 : 1 / (flagged_rows * (flagged_rows - 1));
    loss_below += (here.tp - before.tp) * per_pair * here.fp;
    gain_below += (here.tp - before.tp) * per_pair * here.tp;
    const double precision_without_one = 1 - (here.fp * flagged_rows * per_pair);
    add(here.tp - before.tp, (area - precision_without_one - loss_below) * (1 / (positives - 1)));
    add(here.fp - before.fp, gain_below * (1 / positives));
    here = before;
  }
  const double rows = positives + static_cast<double>(sweep.negatives());
  return std::sqrt((std::max)(squares - (changes * changes / rows), 0.0) * (rows - 1) / rows);
}

/// The outer limits of `score_interval(area)` and of the logit interval, for any area within `areas`.
template <class ScoreInterval>
Interval outer_limits(const Interval& areas, double error, Confidence confidence, const ScoreInterval& score_interval) {
  const Interval logit = logit_interval(areas.estimate, error, confidence);
  const double below = value_or(areas.estimate - logit.low, 0);
  const double above = value_or(logit.high - areas.estimate, 0);
  return {areas.estimate, std::clamp(areas.low - below, 0.0, score_interval(areas.low).low),
          std::clamp(areas.high + above, score_interval(areas.high).high, 1.0)};
}

/// `degrees` are those of freedom of the error.
template <ScoreType Score, CountType Count>
Interval auc_limits(const Sweep<Score, Count>& sweep, double auc, double error, Mass<double> rows, double degrees,
                    Confidence confidence) {
  const Interval areas = sweep.binned() ? Interval(roc_auc_bounds(sweep)) : Interval{auc, auc, auc};
  return outer_limits(areas, error * student_factor(degrees, confidence), confidence, [=](double area) {
    return auc_score_interval(area, error, rows.positives, rows.negatives, confidence);
  });
}

/// The area counts as a proportion of so many `trials`. The lower limit allows for its being less by `unseen`.
template <ScoreType Score, CountType Count>
Interval average_precision_limits(const Sweep<Score, Count>& sweep, double ap, double error, double trials,
                                  double unseen, Confidence confidence) {
  Interval areas = sweep.binned() ? Interval(average_precision_bounds(sweep)) : Interval{ap, ap, ap};
  areas.low = (std::max)(areas.low - unseen, 0.0);
  return outer_limits(areas, error, confidence, [=](double area) { return wilson_of_share(area, trials, confidence); });
}

}  // namespace detail

/// The outer limits of the logit DeLong interval, with Student's t, and a score interval after Newcombe. They keep
/// their level with few positives, and exist for a perfect ranking. For the sweep of a histogram they allow for the
/// binning too.
template <detail::UnweightedSweepable Source>
[[nodiscard]] Interval roc_auc_interval(const Source& source, Confidence confidence = {}) {
  const auto& sweep = detail::as_sweep(source);
  const double auc = roc_auc(sweep);
  if (is_undefined(auc)) return detail::without_limits(auc);
  const auto positives = static_cast<double>(sweep.positives());
  const auto negatives = static_cast<double>(sweep.negatives());
  const double error = detail::error_from(detail::auc_variance(sweep, auc));
  return detail::auc_limits(sweep, auc, error, {positives, negatives},
                            (std::max)((std::min)(positives, negatives) - 1, 1.0), confidence);
}

/// The outer limits of a jackknife interval on the logit scale and Wilson's, which takes the area for a proportion of
/// the positives. For the sweep of a histogram they allow for the binning too.
template <detail::UnweightedSweepable Source>
[[nodiscard]] Interval average_precision_interval(const Source& source, Confidence confidence = {}) {
  const auto& sweep = detail::as_sweep(source);
  const double ap = average_precision(sweep);
  if (is_undefined(ap)) return detail::without_limits(ap);
  return detail::average_precision_limits(sweep, ap, detail::average_precision_error(sweep, ap),
                                          static_cast<double>(sweep.positives()), 0, confidence);
}

// clang-format off
template <detail::WeightedSweepable Source>
void roc_auc_interval(const Source&, Confidence = {}) = delete;  // needs a sweep without weights
template <detail::WeightedSweepable Source>
void average_precision_interval(const Source&, Confidence = {}) = delete;  // needs a sweep without weights
// clang-format on

}  // namespace precall
