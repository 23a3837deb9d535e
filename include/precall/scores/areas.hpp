// ROC AUC and average precision, of a sweep or straight from scores.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>

#include "precall/detail/input/gathered.hpp"
#include "precall/detail/ranking/ties.hpp"
#include "precall/detail/ranking/walk.hpp"
#include "precall/metrics/cost.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {
namespace detail::formulas {

// An area is a sum with one term for each step from (tp0, fp0) to (tp, fp), over what a perfect ranking would get.
// Neighbouring steps of negatives alone can be joined with no change to it, and those of positives if `positives_join`.

struct RocAuc {
  static constexpr const char* name = "roc_auc";
  static constexpr bool positives_join = true;
  static double term(double tp0, double fp0, double tp, double fp, ClassScales scales = {}) {
    return ((fp - fp0) * scales.negatives) * ((tp0 * scales.positives) + (tp * scales.positives));
  }
  static double perfect(double positives, double negatives) { return 2 * positives * negatives; }
};

struct AveragePrecision {
  static constexpr const char* name = "average_precision";
  static constexpr bool positives_join = false;
  static double term(double tp0, double /*fp0*/, double tp, double fp, ClassScales scales = {}) {
    // A resample may draw none of the first rows. A step that weighs less than this is lost in the sum anyway.
    const double least = (std::numeric_limits<double>::min)() / scales.positives;
    return ((tp - tp0) * scales.positives) * (tp / (std::max)(tp + fp, least));
  }
  static double perfect(double positives, double /*negatives*/) { return positives; }
};

}  // namespace detail::formulas

namespace detail {

template <class Formula>
struct AreaSum {
  Sum sum;
  double positives = 0;
  double negatives = 0;

  void add(const Steps& steps) {
    sum.add_each(steps.size, [tp = steps.tp.data(), fp = steps.fp.data(), scales = steps.scales](std::size_t i) {
      return Formula::term(tp[i], fp[i], tp[i + 1], fp[i + 1], scales);
    });
    positives = steps.tp[steps.size] * steps.scales.positives;
    negatives = steps.fp[steps.size] * steps.scales.negatives;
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

/// Takes the very steps that a sweep of the rows would give.
template <class Formula, ScoreType Score>
double weighted_area(const ScoredRows<Score>& rows, Direction direction) {
  const auto weight_of_class = [&rows](int positive) {
    Sum total;
    total.add_each(rows.size(), [rows, other = 1 - positive](std::size_t row) {
      return rows.weights[row] * (rows.is_positive[row] ^ other);
    });
    return total.value();
  };
  const Mass<double> total{weight_of_class(1), weight_of_class(0)};
  checked_sum(Formula::name, total.positives, total.negatives);
  AreaSum<Formula> area;
  Steps steps;
  steps.scales = ClassScales::of(total);
  MassSum flagged;
  for_each_mass(rows, direction, [&](Score /*score*/, Mass<double> mass) {
    if (steps.size == block_steps) {
      area.add(steps);
      steps.advance(0);
    }
    const auto [tp, fp] = flagged.add(mass);
    ++steps.size;
    steps.tp[steps.size] = tp;
    steps.fp[steps.size] = fp;
  });
  area.add(steps);
  return area.value();
}

template <class Formula, FitsWord Score>
double counted_area(const ScoredRows<Score>& rows, Direction direction, Workers workers) {
  Ranking<Score> ranking(rows, direction, workers);
  Buffer<AreaSum<Formula>> areas;
  areas.assign(ranking.workers().size(), {});
  while (ranking.next_round()) {
    ranking.workers().run([&](std::size_t worker) {
      Steps steps(ranking.mass_before(ranking.first_bucket(worker)));
      walk_steps(ranking, worker, nullptr, [&](const TalliedSteps& next) {
        steps.load(next);
        areas[worker].add(steps);
      });
    });
  }
  for (std::size_t worker = 1; worker < areas.size(); ++worker) areas[0].add(areas[worker]);
  return areas[0].value();
}

template <class Formula, CountType Count, ScoreType Score>
double area_of_rows(const ScoredRows<Score>& rows, Direction direction, Workers workers = {}) {
  if constexpr (std::same_as<Count, double>) return weighted_area<Formula>(rows, direction);
  else if constexpr (FitsWord<Score>) return counted_area<Formula>(rows, direction, workers);
  else return counted_area<Formula>(PlacesOfScores<Score>(rows).rows(), direction, workers);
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
inline constexpr Area<detail::formulas::RocAuc> roc_auc{};

/// The mean, over the positives, of the precision at each one's score: the step sum, not trapezoids.
inline constexpr Area<detail::formulas::AveragePrecision> average_precision{};

}  // namespace precall
