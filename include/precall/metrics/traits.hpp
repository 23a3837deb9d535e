// What every metric knows about itself.
#pragma once

#include "precall/core/counts.hpp"

namespace precall {

/// Which way a metric improves.
enum class Better : std::uint8_t { higher, lower, neither };

/// The values a metric can take, both ends included.
struct ValueRange {
  double lowest = -detail::unbounded;
  double highest = detail::unbounded;

  [[nodiscard]] constexpr bool bounded() const { return detail::is_finite(lowest) && detail::is_finite(highest); }
};

/// A formula over counts with a `name`, a `range` and a direction, `better`.
template <class T>
concept MetricType = requires(const T& metric, const Counts& counts) {
  { metric.formula(counts) } -> std::convertible_to<double>;
  { metric.name } -> std::convertible_to<const char*>;
  { metric.range } -> std::convertible_to<ValueRange>;
  { T::better } -> std::convertible_to<Better>;
};

/// A metric that can be optimised.
template <class T>
concept DirectedMetric = MetricType<T> && T::better != Better::neither;

/// A metric that is a number of successes out of a number of trials.
template <class T>
concept ProportionMetric = MetricType<T> && requires(const Counts& counts) { T::fraction(counts); };

namespace detail {

/// Tries the formula, so that it judges users' own metrics and costs too.
template <MetricType Tried>
constexpr void refuse_true_negatives(const char* function, const Tried& metric) {
  const double few = metric.formula(Counts{3, 5, 7, 1});
  for (const std::uint64_t tn : {2U, 1000U, 1'000'000'000U}) {
    if (!is_undefined(few) && few != metric.formula(Counts{3, 5, 7, tn}))
      fail(function, metric.name, " needs true negatives, and object detection has none");
  }
}

}  // namespace detail

namespace detail::formulas {

/// From 0 to 1, and higher is better.
struct UnitScore {
  static constexpr ValueRange range{0, 1};
  static constexpr Better better = Better::higher;
};

/// From −1 to 1, with 0 for chance.
struct SignedScore {
  static constexpr ValueRange range{-1, 1};
  static constexpr Better better = Better::higher;
};

/// From 0 to infinity.
template <Better Direction>
struct Unbounded {
  static constexpr ValueRange range{.lowest = 0};
  static constexpr Better better = Direction;
};

}  // namespace detail::formulas
}  // namespace precall
