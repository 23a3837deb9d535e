// The variance of ROC AUC (DeLong, DeLong and Clarke-Pearson 1988). A row's placement is the share of the other class
// that it is rightly ranked against. AUC is the mean placement in either class, and its variance follows from theirs.
#pragma once

#include <cmath>

#include "precall/detail/ranking/rivals.hpp"
#include "precall/detail/statistics/normal.hpp"
#include "precall/scores/areas.hpp"

namespace precall {

/// The result of `delong_test`.
struct DelongTest {
  Interval difference;  ///< of ROC AUC, the first model's less the second's
  double z = 0;
  double p_value = 0;  ///< two-sided
};

namespace detail {

/// From each class's sum of squared deviations of placements. Undefined where it cannot be estimated.
inline double delong_variance(const Sum& among_positives, double positives, const Sum& among_negatives,
                              double negatives) {
  if (positives < 2 || negatives < 2) return undefined();
  return (among_positives.value() / (positives * (positives - 1))) +
         (among_negatives.value() / (negatives * (negatives - 1)));
}

/// A variance of zero shows only that the rows lack variety.
inline double error_from(double variance) { return value_or(variance, 0) > 0 ? std::sqrt(variance) : undefined(); }

inline DelongTest normal_test(double difference, double error, Confidence confidence) {
  if (is_undefined(error)) return {without_limits(difference), error, error};
  return {normal_interval(difference, error, confidence, -1, 1), difference / error,
          2 * normal_cdf(-std::abs(difference / error))};
}

inline void check_not_binned(const char* function, bool binned) {
  if (binned)
    fail(function, "the sweep is of a histogram, whose bins hide the order of the scores; use roc_auc_interval");
}

template <ScoreType Score>
double auc_variance(const Sweep<Score>& sweep, double auc) {
  if (is_undefined(auc)) return auc;
  const auto positives = static_cast<double>(sweep.positives());
  const auto negatives = static_cast<double>(sweep.negatives());
  LaneSum among_positives;
  LaneSum among_negatives;
  detail::state_of(sweep).for_each_steps([&](const Steps& steps) {
    const auto add = [&steps](LaneSum& sum, const double* own, const double* other, double others, double mean) {
      sum.add_each(steps.size, [=](std::size_t i) {
        const double deviation = ((other[i] + other[i + 1]) / (2 * others)) - mean;
        return (own[i + 1] - own[i]) * deviation * deviation;
      });
    };
    add(among_positives, steps.tp.data(), steps.fp.data(), negatives, 1 - auc);
    add(among_negatives, steps.fp.data(), steps.tp.data(), positives, auc);
  });
  return delong_variance(among_positives.total(), positives, among_negatives.total(), negatives);
}

/// ROC AUC and its variance.
template <ScoreType Score>
std::pair<double, double> auc_with_variance(const char* function, const Sweep<Score>& sweep) {
  check_not_binned(function, sweep.binned());
  const double auc = roc_auc(sweep);
  return {auc, auc_variance(sweep, auc)};
}

/// The rivals are the first model's less the second's. They are whole numbers, so equal ones have no variance at all.
template <std::signed_integral Whole, class Paired>
DelongTest paired_delong(const Paired& paired, Confidence confidence) {
  Buffer<Whole> rivals;
  Buffer<Whole> room;
  rivals.assign(paired.a.size(), 0);
  add_rivals_ahead(paired.a.rows(), Whole{1}, rivals, room);
  add_rivals_ahead(paired.b.rows(), Whole{-1}, rivals, room);
  const auto sum_over = [&rivals, is_positive = paired.a.rows().is_positive](std::size_t own, auto term) {
    Sum sum;
    sum.add_each(rivals.size(), [=, all = rivals.data(), other = static_cast<int>(1 - own)](std::size_t row) {
      return term(static_cast<double>(all[row])) * (is_positive[row] ^ other);
    });
    return sum;
  };
  const auto positives = static_cast<double>(count_positives(paired.a.rows()));
  const std::array rows{static_cast<double>(rivals.size()) - positives, positives};
  const auto itself = [](double rival) { return rival; };
  const std::array sums{sum_over(0, itself), sum_over(1, itself)};
  const double difference = ratio(sums[0].value(), 2 * rows[0] * rows[1]);
  if (is_undefined(difference)) return {without_limits(difference), difference, difference};
  std::array<Sum, 2> squares;
  for (std::size_t own = 0; own < 2; ++own) {
    squares[own] = sum_over(own, [mean = sums[own].value() / rows[own], scale = 0.5 / rows[1 - own]](double rival) {
      const double deviation = (rival - mean) * scale;
      return deviation * deviation;
    });
  }
  return normal_test(difference, error_from(delong_variance(squares[1], rows[1], squares[0], rows[0])), confidence);
}

}  // namespace detail

/// AUC ± z standard errors, clipped to [0, 1]. The limits are undefined if the variance is zero or a class has fewer
/// than two rows.
template <detail::UnweightedSweepable Source>
[[nodiscard]] Interval delong_interval(const Source& source, Confidence confidence = {}) {
  const auto [auc, variance] = detail::auc_with_variance("delong_interval", detail::as_sweep(source));
  return detail::normal_interval(auc, detail::error_from(variance), confidence, 0, 1);
}

/// The same on the logit scale, which keeps its coverage better near 1.
template <detail::UnweightedSweepable Source>
[[nodiscard]] Interval delong_logit_interval(const Source& source, Confidence confidence = {}) {
  const auto [auc, variance] = detail::auc_with_variance("delong_logit_interval", detail::as_sweep(source));
  return detail::logit_interval(auc, detail::error_from(variance), confidence);
}

// clang-format off
template <detail::WeightedSweepable Source>
void delong_interval(const Source&, Confidence = {}) = delete;  // needs a sweep without weights
template <detail::WeightedSweepable Source>
void delong_logit_interval(const Source&, Confidence = {}) = delete;  // needs a sweep without weights
// clang-format on

/// Whether two models that scored the same rows differ in ROC AUC. The positive label, unless the truth is `bool`, a
/// `Confidence` and an `Ignore` may follow.
template <ScoreRange A, ScoreRange B, class Truth, class... Rest>
  requires detail::UnweightedTruthWith<Truth, Confidence, Rest...>
[[nodiscard]] DelongTest delong_test(A&& scores_a, B&& scores_b, Truth&& truth, const Rest&... rest) {
  const detail::PairedRows rows("delong_test", scores_a, scores_b, truth, rest...);
  const Confidence confidence = detail::setting_in(Confidence(), rest...);
  // Half the memory is most of the speed.
  return rows.a.size() < (1U << 30U) ? detail::paired_delong<std::int32_t>(rows, confidence)
                                     : detail::paired_delong<std::int64_t>(rows, confidence);
}

PRECALL_REFUSE_TABLES(delong_test, );

}  // namespace precall
