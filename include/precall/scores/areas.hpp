// ROC AUC and average precision, of a sweep or straight from scores.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "precall/core/sum.hpp"
#include "precall/core/undefined.hpp"
#include "precall/core/workers.hpp"
#include "precall/scores/gathered.hpp"
#include "precall/scores/sweep.hpp"
#include "precall/scores/sweep_of_rows.hpp"
#include "precall/scores/walk.hpp"

namespace precall {
namespace formulas {

// An area is a sum with one term for each step from (tp0, fp0) to (tp, fp), over what a perfect ranking would get.

struct RocAuc {
  static constexpr const char* name = "roc_auc";
  static double term(double tp0, double fp0, double tp, double fp) { return (fp - fp0) * (tp0 + tp); }
  static double perfect(double positives, double negatives) { return 2 * positives * negatives; }
};

struct AveragePrecision {
  static constexpr const char* name = "average_precision";
  static double term(double tp0, double /*fp0*/, double tp, double fp) {
    // The first rows may weigh too little to show beside the total.
    return (tp - tp0) * tp / (std::max)(tp + fp, (std::numeric_limits<double>::min)());
  }
  static double perfect(double positives, double /*negatives*/) { return positives; }
};

}  // namespace formulas

namespace detail {

template <class Formula>
struct AreaSum {
  Sum sum;
  double positives = 0;
  double negatives = 0;

  void add(const Steps& steps) {
    sum.add_each(steps.size, [tp = steps.tp.data(), fp = steps.fp.data()](std::size_t i) {
      return Formula::term(tp[i], fp[i], tp[i + 1], fp[i + 1]);
    });
    positives = steps.tp[steps.size];
    negatives = steps.fp[steps.size];
  }

  /// Adds the steps that come after these.
  void add(const AreaSum& later) {
    sum.add(later.sum);
    positives = (std::max)(positives, later.positives);
    negatives = (std::max)(negatives, later.negatives);
  }

  /// Rounded weights could otherwise put a perfect ranking a hair above 1.
  [[nodiscard]] double value() const {
    const double perfect = Formula::perfect(positives, negatives);
    return ratio((std::min)(sum.value(), perfect), perfect);
  }
};

template <class Formula, class Table>
double area_of_table(const Table& table) {
  AreaSum<Formula> area;
  table.for_each_steps([&area](const Steps& steps) { area.add(steps); });
  return area.value();
}

template <class Formula, CountType Count, ScoreType Score>
double area_of_rows(const ScoredRows<Score>& rows, Direction direction, Workers workers = {}) {
  if constexpr (std::same_as<Count, double> || !FitsWord<Score>) {
    return area_of_table<Formula>(table_of_rows<Count>(Formula::name, rows, direction));
  } else {
    return with_ranking(rows, direction, workers, [](auto ranking) {
      const std::size_t shares = ranking.workers().shares();
      Buffer<AreaSum<Formula>> areas(shares);
      for (Progress done; ranking.next_round();) {
        const Buffer<Progress> starts = shares == 1 ? Buffer(1, done) : share_starts<false>(ranking, done);
        ranking.workers().run([&](std::size_t share) {
          const Progress end = walk_steps<false>(ranking, share, starts[share], nullptr,
                                                 [&area = areas[share]](const Steps& steps) { area.add(steps); });
          if (share + 1 == shares) done = end;
        });
      }
      for (std::size_t share = 1; share < shares; ++share) areas[0].add(areas[share]);
      return areas[0].value();
    });
  }
}

}  // namespace detail

/// An area under a curve, as a function object.
template <class Formula>
struct Area {
  static constexpr const char* name = Formula::name;

  template <ScoreType Score, CountType Count>
  [[nodiscard]] double operator()(const Sweep<Score, Count>& sweep) const {
    return detail::area_of_table<Formula>(sweep.table());
  }

  /// The same value, with no sweep kept. The arguments are those of `threshold_sweep`.
  template <ScoreRange Scores, class Truth, class Label, class... Options>
    requires TruthFor<Truth, Label, Options...>
  [[nodiscard]] double operator()(Scores&& scores, Truth&& truth, const Label& positive, Options&&... options) const {
    const auto gathered = detail::gather(name, scores, truth, positive, options...);
    return detail::area_of_rows<Formula, detail::CountFor<Options...>>(gathered.rows(), detail::direction_of<Scores>);
  }

  template <ScoreRange Scores, BoolRange Truth>
  [[nodiscard]] double operator()(Scores&& scores, Truth&& truth) const {
    return (*this)(scores, truth, true);
  }

  // clang-format off
  template <ScoreRange Scores, InputRange Truth> requires(!BoolRange<Truth>)
  void operator()(Scores&&, Truth&&) const = delete;  // name the positive label: roc_auc(scores, truth, positive)
  template <class Scores, class Truth, class... Rest> requires(!ScoreRange<Scores> || !InputRange<Truth>)
  void operator()(Scores&&, Truth&&, Rest&&...) const = delete;  // needs two vectors, not a matrix or a lazy expression
  // clang-format on
};

/// The chance that a positive outranks a negative. Ties count half.
inline constexpr Area<formulas::RocAuc> roc_auc{};

/// The mean, over the positives, of the precision at each one's score: the step sum, not trapezoids.
inline constexpr Area<formulas::AveragePrecision> average_precision{};

}  // namespace precall
