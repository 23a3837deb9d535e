// Compares figures that come from different rows, such as those of two groups.
#pragma once

#include <cmath>

#include "precall/detail/statistics/student.hpp"
#include "precall/uncertainty/delong.hpp"
#include "precall/uncertainty/proportion.hpp"

namespace precall {

/// The first proportion less the second, with Newcombe's hybrid score interval (1998, method 10). Each is of `Counts`,
/// a point, or a matrix that the metric takes alone.
template <ProportionMetric Proportion, class A = Counts, class B = Counts>
  requires detail::GivesCounts<Proportion, A> && detail::GivesCounts<Proportion, B>
[[nodiscard]] Interval difference_interval(const Proportion& metric, const A& first, const B& second,
                                           Confidence confidence = {}) {
  const Interval a = precall::wilson_interval(metric, first, confidence);
  const Interval b = precall::wilson_interval(metric, second, confidence);
  const double gap = a.estimate - b.estimate;
  return {gap, gap - std::hypot(a.estimate - a.low, b.high - b.estimate),
          gap + std::hypot(a.high - a.estimate, b.estimate - b.low)};
}

/// Whether two sweeps of different rows differ in ROC AUC. As in pROC, `z` is referred to Student's t, with Welch's
/// degrees of freedom.
template <detail::UnweightedSweepable A, detail::UnweightedSweepable B>
[[nodiscard]] DelongTest unpaired_delong_test(const A& first, const B& second, Confidence confidence = {}) {
  using namespace detail;
  const auto [auc_a, variance_a] = auc_with_variance("unpaired_delong_test", detail::as_sweep(first));
  const auto [auc_b, variance_b] = auc_with_variance("unpaired_delong_test", detail::as_sweep(second));
  const double error = error_from(variance_a + variance_b);
  if (is_undefined(error)) return {without_limits(auc_a - auc_b), error, error};
  const double degrees = (variance_a + variance_b) * (variance_a + variance_b) /
                         ((variance_a * variance_a / static_cast<double>(first.total() - 1)) +
                          (variance_b * variance_b / static_cast<double>(second.total() - 1)));
  const auto [gap, low, high] = student_interval(auc_a - auc_b, error, degrees, confidence);
  return {{gap, (std::max)(low, -1.0), (std::min)(high, 1.0)}, gap / error, student_p_value(gap / error, degrees)};
}

}  // namespace precall
