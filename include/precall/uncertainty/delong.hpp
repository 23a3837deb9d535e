// The variance of ROC AUC (DeLong, DeLong and Clarke-Pearson 1988). A row's placement is the share of the other class
// that it is rightly ranked against. AUC is the mean placement in either class, and its variance follows from theirs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "precall/core/interval.hpp"
#include "precall/core/sum.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/gathered.hpp"
#include "precall/scores/ties.hpp"
#include "precall/uncertainty/normal.hpp"

namespace precall {

struct DelongTest {
  Interval difference;  ///< of ROC AUC, the first model's less the second's
  double z = 0;
  double p_value = 0;  ///< two-sided
};

namespace detail {

/// From each class's sum of squared deviations of placements. Undefined where it would be zero or cannot be estimated.
inline double delong_error(const Sum& among_positives, double positives, const Sum& among_negatives, double negatives) {
  if (positives < 2 || negatives < 2) return undefined();
  const double variance = (among_positives.value() / (positives * (positives - 1))) +
                          (among_negatives.value() / (negatives * (negatives - 1)));
  return variance > 0 ? std::sqrt(variance) : undefined();
}

template <ScoreType Score>
double auc_error(const char* function, const Sweep<Score>& sweep, double auc) {
  if (sweep.binned())
    fail(function,
         "the sweep is of a histogram, whose bins hide the order of the scores; use roc_auc_bounds or bootstrap");
  if (is_undefined(auc)) return auc;
  const auto positives = static_cast<double>(sweep.positives());
  const auto negatives = static_cast<double>(sweep.negatives());
  Sum among_positives;
  Sum among_negatives;
  sweep.table().for_each_steps([&](const Steps& steps) {
    const auto add = [&steps](Sum& sum, const double* own, const double* other, double others, double mean) {
      sum.add_each(steps.size, [=](std::size_t i) {
        const double deviation = ((other[i] + other[i + 1]) / (2 * others)) - mean;
        return (own[i + 1] - own[i]) * deviation * deviation;
      });
    };
    add(among_positives, steps.tp.data(), steps.fp.data(), negatives, 1 - auc);
    add(among_negatives, steps.fp.data(), steps.tp.data(), positives, auc);
  });
  return delong_error(among_positives, positives, among_negatives, negatives);
}

/// Adds, to each row, `sign` times twice the number of rows of the other class that rank before it, ties counting half.
template <ScoreType Score>
void add_rivals_ahead(const ScoredRows<Score>& rows, Direction direction, double sign, std::span<double> totals) {
  std::array<std::size_t, 2> ahead{};
  for_each_tie(rows, direction, [&](Score /*score*/, auto items) {
    const std::array<std::size_t, 2> before = ahead;
    for (const auto& item : items) ++ahead[item.word & 1U];
    for (const auto& item : items) {
      const std::size_t other = 1 - (item.word & 1U);
      totals[item.payload()] += sign * static_cast<double>(before[other] + ahead[other]);
    }
  });
}

/// `rivals` are the first model's less the second's. They are whole numbers, so equal ones have no variance at all.
inline DelongTest paired_delong(std::span<const double> rivals, const std::uint8_t* flags, Confidence confidence) {
  std::array<double, 2> rows{};
  std::array<Sum, 2> sums;
  for (std::size_t row = 0; row < rivals.size(); ++row) {
    ++rows[flags[row]];
    sums[flags[row]].add(rivals[row]);
  }
  const double difference = ratio(sums[0].value(), 2 * rows[0] * rows[1]);
  if (is_undefined(difference)) return {without_limits(difference), difference, difference};
  std::array<Sum, 2> squares;
  for (std::size_t own = 0; own < 2; ++own) {
    squares[own].add_each(rivals.size(),
                          [=, mean = sums[own].value() / rows[own], scale = 0.5 / rows[1 - own]](std::size_t row) {
                            const double deviation = (rivals[row] - mean) * scale;
                            return deviation * deviation * static_cast<double>(flags[row] == own);
                          });
  }
  const double error = delong_error(squares[1], rows[1], squares[0], rows[0]);
  if (is_undefined(error)) return {without_limits(difference), error, error};
  const double z = difference / error;
  return {normal_interval(difference, error, confidence, -1, 1), z, 2 * normal_cdf(-std::abs(z))};
}

}  // namespace detail

/// AUC ± z standard errors, clipped to [0, 1]. The limits are undefined if the variance is zero or a class has fewer
/// than two rows.
template <ScoreType Score>
[[nodiscard]] Interval delong_interval(const Sweep<Score>& sweep, Confidence confidence = {}) {
  const double auc = roc_auc(sweep);
  return detail::normal_interval(auc, detail::auc_error("delong_interval", sweep, auc), confidence, 0, 1);
}

/// The same on the logit scale, which keeps its coverage better near 1.
template <ScoreType Score>
[[nodiscard]] Interval delong_logit_interval(const Sweep<Score>& sweep, Confidence confidence = {}) {
  const double auc = roc_auc(sweep);
  const double error = detail::auc_error("delong_logit_interval", sweep, auc);
  return detail::logit_interval(auc, error, confidence);
}

// clang-format off
template <class Score>
void delong_interval(const Sweep<Score, double>&, Confidence = {}) = delete;  // needs a sweep without weights
template <class Score>
void delong_logit_interval(const Sweep<Score, double>&, Confidence = {}) = delete;  // needs a sweep without weights
// clang-format on

/// Whether two models that scored the same rows differ in ROC AUC.
template <ScoreRange ScoresA, ScoreRange ScoresB, class Truth, class Label>
  requires TruthFor<Truth, Label>
[[nodiscard]] DelongTest delong_test(ScoresA&& scores_a, ScoresB&& scores_b, Truth&& truth, const Label& positive,
                                     Confidence confidence = {}) {
  const detail::PairedRows rows("delong_test", scores_a, scores_b, truth, positive);
  std::vector<double> rivals(rows.a.size());
  detail::add_rivals_ahead(rows.a.rows(), detail::direction_of<ScoresA>, 1, rivals);
  detail::add_rivals_ahead(rows.b.rows(), detail::direction_of<ScoresB>, -1, rivals);
  return detail::paired_delong(rivals, rows.a.rows().flags, confidence);
}

template <ScoreRange ScoresA, ScoreRange ScoresB, BoolRange Truth>
[[nodiscard]] DelongTest delong_test(ScoresA&& scores_a, ScoresB&& scores_b, Truth&& truth,
                                     Confidence confidence = {}) {
  return delong_test(scores_a, scores_b, truth, true, confidence);
}

}  // namespace precall
