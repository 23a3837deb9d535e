// One figure for many labels.
#pragma once

#include "precall/detail/support/mean.hpp"
#include "precall/metrics/traits.hpp"

namespace precall {

/// How the labels' values of a metric become one.
enum class Average : std::uint8_t {
  macro,     ///< the plain mean of the labels' values
  micro,     ///< the value of the labels' summed counts
  weighted,  ///< the mean of the labels' values, each weighted by how often the label is true
};

/// What a label with an undefined value does to an average.
enum class IfUndefined : std::uint8_t {
  worst,  ///< it counts as the metric's worst value, so that ignoring a class never flatters a model
  skip,   ///< it is left out
};

namespace detail {

constexpr void check_average(const char* function, Average average) {
  if (average != Average::macro && average != Average::micro && average != Average::weighted)
    fail(function, "Average must be macro, micro or weighted");
}

/// The weighted mean of values of one metric, some of which may be undefined.
class MetricMean {
 public:
  template <MetricType Metric>
  MetricMean(const Metric& metric, IfUndefined if_undefined)
      : worst_(Metric::better == Better::higher ? metric.range.lowest : metric.range.highest),
        skip_(if_undefined == IfUndefined::skip) {
    if (!metric.range.bounded()) fail(metric.name, "only a metric with a bounded range can be averaged");
    if (!skip_ && if_undefined != IfUndefined::worst) fail(metric.name, "IfUndefined must be worst or skip");
  }

  void add(double value, double weight) {
    if (skip_ && is_undefined(value)) return;
    mean_.add(value_or(value, worst_), weight);
  }

  [[nodiscard]] double value() const { return mean_.value(); }

 private:
  double worst_;
  bool skip_;
  Mean mean_;
};

/// In doubles, since each row is a true negative of nearly every label and their sum may not fit 64 bits.
template <CountType Count>
WeightedCounts pooled(const std::vector<BasicCounts<Count>>& labels, double scale) {
  WeightedCounts sum;
  for (const auto& label : labels) {
    const WeightedCounts c = as_weighted(label);
    sum += {c.tp * scale, c.fp * scale, c.fn * scale, c.tn * scale};
  }
  return sum;
}

template <MetricType Metric, CountType Count>
double average_of(const Metric& metric, const std::vector<BasicCounts<Count>>& labels, Average average,
                  IfUndefined if_undefined) {
  check_average(metric.name, average);
  MetricMean mean(metric, if_undefined);
  // Scaling loses the smallest weights, so it is only for sums that could overflow.
  const double most = labels.empty() ? 0 : static_cast<double>(labels.front().total());
  const double scale = most > 0x1p1023 / static_cast<double>(labels.size() + 1) ? 0x1p-32 : 1;
  if (average == Average::micro) return metric.formula(pooled(labels, scale));

  for (const auto& label : labels) {
    mean.add(metric.formula(label), average == Average::macro ? 1 : static_cast<double>(label.tp + label.fn) * scale);
  }
  return mean.value();
}

}  // namespace detail
}  // namespace precall
