// Sums the formula of an area over the steps of a sweep, or straight over a ranking.
#pragma once

#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall::detail {

template <class Formula>
struct AreaSum {
  Sum sum;
  double positives = 0;
  double negatives = 0;

  void add(const Steps& steps);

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

template <class Formula>
void AreaSum<Formula>::add(const Steps& steps) {
  sum.add_each(steps.size, [tp = steps.tp.data(), fp = steps.fp.data(), scales = steps.scales](std::size_t i) {
    return Formula::term(tp[i], fp[i], tp[i + 1], fp[i + 1], scales);
  });
  positives = steps.tp[steps.size] * steps.scales.positives;
  negatives = steps.fp[steps.size] * steps.scales.negatives;
}

template <class Formula, class Table>
double area_of_table(const Table& table) {
  AreaSum<Formula> area;
  table.for_each_steps([&area](const Steps& steps) { area.add(steps); });
  return area.value();
}

/// Takes the very steps that a sweep of the rows would give.
template <class Formula, ScoreType Score>
double weighted_area(const ScoredRows<Score>& rows, Workers workers) {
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
  const auto add_step = [&](Score /*score*/, Mass<double> mass) {
    if (steps.size == block_steps) {
      area.add(steps);
      steps.advance(0);
    }
    const auto [tp, fp] = flagged.add(mass);
    ++steps.size;
    steps.tp[steps.size] = tp;
    steps.fp[steps.size] = fp;
  };
  for_each_mass(rows, add_step, workers);
  area.add(steps);
  return area.value();
}

template <class Formula, FitsWord Score>
double counted_area(const ScoredRows<Score>& rows, Workers workers) {
  Ranking<Score> ranking(rows, workers);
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

/// Its formula is a sum over the steps, which needs no sweep.
template <class Formula>
concept IsArea = requires { Formula::positives_join; };

template <class Formula, ScoreType Score, CountType Count>
double summary_of(const Sweep<Score, Count>& sweep) {
  if constexpr (IsArea<Formula>) return area_of_table<Formula>(state_of(sweep));
  else return Formula::of(sweep);
}

template <class Formula, ScoreType Score, CountType Count>
double summary_of(const RowStore<Score, Count>& store, Workers workers = {}) {
  if constexpr (!IsArea<Formula> || !FitsWord<Score>)
    return summary_of<Formula>(sweep_of_rows(Formula::name, store, workers));
  else if constexpr (std::same_as<Count, double>) return weighted_area<Formula>(store.rows(), workers);
  else return counted_area<Formula>(store.rows(), workers);
}

}  // namespace precall::detail
