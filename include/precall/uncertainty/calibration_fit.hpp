// Whether probabilities are too high or too extreme, with no bins. Bins of equal width hide that for a rare event.
#pragma once

#include <cmath>

#include "precall/detail/probabilities/probability_sweep.hpp"
#include "precall/probabilities/calibration.hpp"
#include "precall/uncertainty/proportion.hpp"

namespace precall {

/// The result of `calibration_fit`. A calibrated model has 1, 0 and 1.
struct CalibrationFit {
  Interval slope;      ///< of the log odds of the truth against those predicted; below 1, predictions are too extreme
  Interval intercept;  ///< with the slope held at 1; below 0, predictions are too high
  Interval observed_over_expected;  ///< the positives, over the sum of the probabilities
};

namespace detail {

/// The rows that have one predicted logit, as shares of all rows.
struct LogitRows {
  double logit = 0;
  Mass<double> share;
};

/// A coefficient, and its variance for one row.
struct Coefficient {
  double value = undefined();
  double variance = undefined();
};

/// Logistic regression by Newton's method, with a step halved until it gains. It returns the slope if that is free, and
/// otherwise the intercept.
template <std::same_as<LogitRows> Row>  // a template, so that only its users pay to compile it
Coefficient fit_logistic(const std::vector<Row>& all, bool free_slope, double intercept, double slope) {
  struct Fit {
    double loss = 0;
    std::array<double, 2> gradient{};
    std::array<double, 3> curvature{};  // the sums of 1, x and x squared
  };
  const auto fit_at = [rows = std::span(all)](double a, double b) {
    Fit fit;
    std::array<double, chunk_rows> ps;      // NOLINT(*-member-init)
    std::array<double, chunk_rows> qs;      // NOLINT(*-member-init)
    std::array<double, chunk_rows> losses;  // NOLINT(*-member-init)
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t at = row % chunk_rows;
      if (at == 0) {
        vectorised([&, a, b, next = rows.subspan(row, (std::min)(chunk_rows, rows.size() - row))] {
          for (std::size_t i = 0; i < next.size(); ++i) losses[i] = a + (b * next[i].logit);
          for (std::size_t i = 0; i < next.size(); ++i) {
            const double z = losses[i];
            const double odds = exp_of_negative(-std::abs(z));
            ps[i] = (std::max)(odds, static_cast<double>(z >= 0)) / (1 + odds);
            qs[i] = (std::max)(odds, static_cast<double>(z < 0)) / (1 + odds);
            losses[i] = log_of_one_plus(odds);
          }
        });
      }
      const auto [x, share] = rows[row];
      const double z = a + (b * x);
      const double residual = (share.positives * qs[at]) - (share.negatives * ps[at]);
      const double spread = (share.positives + share.negatives) * ps[at] * qs[at];
      fit.loss += ((share.positives + share.negatives) * losses[at]) +
                  (std::abs(z) * (z < 0 ? share.positives : share.negatives));
      fit.gradient = {fit.gradient[0] + residual, fit.gradient[1] + (residual * x)};
      fit.curvature = {fit.curvature[0] + spread, fit.curvature[1] + (spread * x), fit.curvature[2] + (spread * x * x)};
    }
    return fit;
  };
  Fit fit = fit_at(intercept, slope);
  for (int round = 0; round < 200; ++round) {
    const auto [ones, xs, squares] = fit.curvature;
    const double information = free_slope ? squares - (xs * xs / ones) : ones;
    if (!is_finite(information) || information <= 0) break;
    const double step_b = free_slope ? (fit.gradient[1] - (fit.gradient[0] * xs / ones)) / information : 0;
    const double step_a = (fit.gradient[0] - (xs * step_b)) / ones;
    if (std::abs(step_a) + std::abs(step_b) < 1e-9 * (1 + std::abs(intercept) + std::abs(slope)))
      return {free_slope ? slope + step_b : intercept + step_a, 1 / information};
    for (int halvings = 0;; ++halvings) {
      const double part = std::ldexp(1.0, -halvings);
      const Fit next = fit_at(intercept + (part * step_a), slope + (part * step_b));
      if (next.loss > fit.loss * (1 + 1e-9) && halvings < 100) continue;
      fit = next;
      intercept += part * step_a;
      slope += part * step_b;
      break;
    }
  }
  return {};
}

template <ScoreType Score, CountType Count>
CalibrationFit fit_calibration(const Sweep<Score, Count>& sweep, bool of_logits, Confidence confidence) {
  const auto total = static_cast<double>(sweep.total());
  std::vector<LogitRows> rows(sweep.size());
  Sum expected;
  bool separable = sweep.positives() == 0 || sweep.negatives() == 0;
  for (std::size_t point = 0; point < rows.size(); ++point) {
    const auto score = static_cast<double>(sweep[point].threshold);
    const double p = clipped<Score>(score);
    const Mass<double> mass = state_of(sweep).mass_at(point);
    rows[point] = {of_logits ? score : std::log(p / (1 - p)), {mass.positives / total, mass.negatives / total}};
    expected.add((of_logits ? sigmoid(score) : score) * ((mass.positives + mass.negatives) / total));
    const auto before = state_of(sweep).counts[point];
    separable =
        separable || (before.fp == 0 && sweep[point].counts.fn == 0) || (before.tp == 0 && sweep[point].counts.tn == 0);
  }
  constexpr bool has_limits = !std::same_as<Count, double>;
  const auto wald = [&](Coefficient c) {
    return normal_interval(c.value, has_limits ? std::sqrt(c.variance / total) : undefined(), confidence, -unbounded,
                           unbounded);
  };
  const auto positives = static_cast<double>(sweep.positives());
  const auto negatives = static_cast<double>(sweep.negatives());
  const double share = ratio(positives, total);
  const Interval observed =
      has_limits && total != 0 ? wilson_limits(positives, negatives, share, confidence) : without_limits(share);
  const auto per_expected = [&expected](double x) { return is_undefined(x) ? x : ratio(x, expected.value()); };
  return {wald(separable ? Coefficient() : fit_logistic(rows, true, std::log(positives / negatives), 0)),
          wald(positives == 0 || negatives == 0 ? Coefficient() : fit_logistic(rows, false, 0, 1)),
          {per_expected(observed.estimate), per_expected(observed.low), per_expected(observed.high)}};
}

}  // namespace detail

/// Cox's logistic calibration of a sweep or a collector of probabilities, with Wald limits, and observed over expected
/// with Wilson's. With weights there are no limits. The slope is undefined if a threshold separates the classes.
template <Sweepable Source>
[[nodiscard]] CalibrationFit calibration_fit(const Source& source, Confidence confidence = {}) {
  const auto& sweep = detail::as_sweep(source);
  detail::check_probabilities("calibration_fit", sweep);
  return detail::fit_calibration(sweep, false, confidence);
}

/// The same for one batch, with the arguments of `log_loss` and a `Confidence` anywhere after the positive label.
template <ProbabilityRange Probabilities, class Truth, class... Rest>
  requires detail::TruthWith<Truth, Confidence, Rest...>
[[nodiscard]] CalibrationFit calibration_fit(Probabilities&& probabilities, Truth&& truth, Rest&&... rest) {
  using namespace detail;
  constexpr const char* function = "calibration_fit";
  using Rule = std::conditional_t<are_logits<Probabilities>, IsLogit, IsProbability>;
  const auto store =
      detail::gather_scores<Positive::checked, Rule>(function, detail::plain_scores(probabilities), truth, rest...);
  return fit_calibration(sweep_of_rows(function, store), are_logits<Probabilities>,
                         detail::setting_in(Confidence(), rest...));
}

/// The share of positives in a bin of a calibration curve, with Wilson's limits unless the rows had weights.
[[nodiscard]] inline Interval positive_share_interval(const CalibrationPoint& point, Confidence confidence = {}) {
  if (point.weighted) return detail::without_limits(point.positive_share);
  return detail::wilson_of_share(point.positive_share, point.weight, confidence);
}

PRECALL_REFUSE_TABLES(calibration_fit, );

}  // namespace precall
