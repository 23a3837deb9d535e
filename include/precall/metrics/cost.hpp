// The metrics that are totals, not ratios: how much work a classifier makes, and what that costs.
#pragma once

#include "precall/detail/support/cells.hpp"
#include "precall/metrics/metric.hpp"

namespace precall {
namespace detail::formulas {

struct Flagged : Unbounded<Better::neither> {
  static constexpr const char* name = "flagged";
  static constexpr double formula(const auto& c) { return static_cast<double>(c.tp + c.fp); }
};

class TotalCost : public Unbounded<Better::lower> {
 public:
  static constexpr const char* name = "cost";
  static constexpr ValueRange range{};  // below zero too

  constexpr explicit TotalCost(const WeightedCounts& prices) : prices_(prices) {
    for (const double price : {prices.tp, prices.fp, prices.fn, prices.tn}) {
      if (!is_finite(price)) fail("Cost", "a cost is ", price, ", but costs must be finite");
    }
  }

  [[nodiscard]] constexpr double formula(const auto& counts) const {
    const auto of = [](const auto& c, auto tp, auto fp, auto fn, auto tn) {
      return (c.tp * tp) + (c.fp * fp) + (c.fn * fn) + (c.tn * tn);
    };
    return of_cells(counts, of, prices_.tp, prices_.fp, prices_.fn, prices_.tn);
  }

 private:
  WeightedCounts prices_;
};

}  // namespace detail::formulas

/// How many samples are flagged: tp + fp.
inline constexpr Metric<detail::formulas::Flagged> flagged{};

/// The total cost, given the cost of one sample in each cell: `Cost{.fp = 1, .fn = 20}`. A gain is a negative cost.
/// It is an aggregate, for the sake of those names, and so wraps a `Metric` instead of being one.
struct Cost {
  double tp = 0;
  double fp = 0;
  double fn = 0;
  double tn = 0;

  using Total = Metric<detail::formulas::TotalCost>;
  static constexpr const char* name = Total::name;
  static constexpr ValueRange range = Total::range;
  static constexpr Better better = Total::better;

  template <CountType Count>
  [[nodiscard]] constexpr double formula(const BasicCounts<Count>& counts) const {
    return Total(WeightedCounts{tp, fp, fn, tn}).formula(counts);
  }

  template <class... Arguments>
    requires std::invocable<Total, const Arguments&...>
  [[nodiscard]] constexpr double operator()(const Arguments&... arguments) const {
    return Total(WeightedCounts{tp, fp, fn, tn})(arguments...);
  }
};

}  // namespace precall
