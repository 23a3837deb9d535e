// Chooses the threshold that a problem calls for.
#pragma once

#include <optional>

#include "precall/metrics/traits.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {

/// A condition on the points of a sweep. Its `test_for` is given the sweep, or else the counts of flagging nothing,
/// which tell the size of each class. It returns the test for a point's counts.
template <class T, class Count>
concept Constraint = requires(const T& constraint, const BasicCounts<Count>& counts) {
  { constraint.test_for(counts)(counts) } -> std::same_as<bool>;
} || requires(const T& constraint, const Sweep<double, Count>& sweep) {
  { constraint.test_for(sweep)(sweep[0].counts) } -> std::same_as<bool>;
};

/// Which side of its bound a metric must be on.
enum class Side : std::uint8_t { at_least, at_most };

/// The constraint that a metric is on one side of a bound, or on it.
template <MetricType Bounded, Side Wanted>
class Bound {
 public:
  constexpr Bound(Bounded metric, double bound) : metric_(std::move(metric)), bound_(bound) {
    if (is_undefined(bound) || bound < metric_.range.lowest || bound > metric_.range.highest) {
      detail::fail(Wanted == Side::at_least ? "at_least" : "at_most", "the bound is ", bound, ", but ", metric_.name,
                   " runs from ", metric_.range.lowest, " to ", metric_.range.highest);
    }
  }

  [[nodiscard]] constexpr const Bounded& metric() const { return metric_; }
  [[nodiscard]] constexpr double bound() const { return bound_; }

  template <CountType Count>
  [[nodiscard]] constexpr auto test_for(const BasicCounts<Count>& /*nothing_flagged*/) const {
    return [*this](const BasicCounts<Count>& counts) {
      const double value = metric_.formula(counts);
      return !is_undefined(value) && (Wanted == Side::at_least ? value >= bound_ : value <= bound_);
    };
  }

 private:
  Bounded metric_;
  double bound_;
};

/// A constraint for `best`: the metric is `bound` or more.
template <MetricType Bounded>
[[nodiscard]] constexpr Bound<Bounded, Side::at_least> at_least(Bounded metric, double bound) {
  return {std::move(metric), bound};
}

/// A constraint for `best`: the metric is `bound` or less.
template <MetricType Bounded>
[[nodiscard]] constexpr Bound<Bounded, Side::at_most> at_most(Bounded metric, double bound) {
  return {std::move(metric), bound};
}

/// The point with the best `objective` among those that meet every constraint, or nothing if none does. Flagging
/// nothing is a candidate too. Among equals it takes the strictest threshold, unless a laxer one finds more positives
/// at no cost in false ones.
template <Sweepable Source, DirectedMetric Objective, Constraint<typename Source::count_type>... Constraints>
[[nodiscard]] std::optional<typename SweepOf<Source>::value_type> best(const Source& source, const Objective& objective,
                                                                       const Constraints&... constraints) {
  const auto& sweep = detail::as_sweep(source);
  const auto& counts = detail::state_of(sweep).counts;
  // An objective with bad options must fail even if no point qualifies.
  static_cast<void>(objective.formula(counts[0]));
  constexpr double sign = Objective::better == Better::higher ? 1 : -1;

  const auto search = [&](const auto&... tests) {
    std::optional<std::size_t> winner;
    double record = 0;
    // While the objective climbs, it is a toss-up whether a point sets a record. So only the best of a chunk may try.
    std::array<double, detail::chunk_rows> values;        // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::size_t, detail::chunk_rows> entries;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t entry = sweep.nothing_flagged() ? 0 : 1; entry <= sweep.size();) {
      std::size_t found = 0;
      for (const std::size_t end = (std::min)(entry + values.size(), sweep.size() + 1); entry < end; ++entry) {
        const auto here = counts[entry];
        if (!(tests(here) && ...)) continue;
        values[found] = sign * objective.formula(here);
        entries[found] = entry;
        if (!is_undefined(values[found])) ++found;
      }
      if (found == 0) continue;
      double top = values[0];
      for (std::size_t i = 1; i < found; ++i) top = (std::max)(top, values[i]);
      if (winner && top < record) continue;
      for (std::size_t i = 0; i < found; ++i) {
        if (values[i] != top || (winner && top == record && counts[entries[i]].fp != counts[*winner].fp)) continue;
        winner = entries[i];
        record = top;
      }
    }
    return winner;
  };
  [[maybe_unused]] const auto test_of = [&](const auto& constraint) {
    if constexpr (requires { constraint.test_for(counts[0]); }) return constraint.test_for(counts[0]);
    else return constraint.test_for(sweep);
  };
  const std::optional<std::size_t> winner = search(test_of(constraints)...);
  if (!winner) return std::nullopt;
  return *winner == 0 ? sweep.nothing_flagged() : sweep[*winner - 1];
}

// clang-format off
template <class AnySweep, class Objective, class... Constraints> requires(!DirectedMetric<Objective>)
void best(const AnySweep&, const Objective&, const Constraints&...) = delete;  // needs a direction: see make_metric
template <Sweepable Source, DirectedMetric Objective, class... Constraints> requires(!(Constraint<Constraints, typename Source::count_type> && ...))
void best(const Source&, const Objective&, const Constraints&...) = delete;  // OneSided takes no weights
// clang-format on

}  // namespace precall
