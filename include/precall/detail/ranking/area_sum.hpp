// Sums the formula of an area over the steps of a sweep, or straight over a ranking.
#pragma once

#include <limits>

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

/// Up to this many rows, comparing every pair in vectors is faster than ranking them.
inline constexpr std::size_t few_rows = 192;

template <FitsWord Score>
double auc_of_pairs(const ScoredRows<Score>& rows) {
  return vectorised([rows] {
    using Key = std::make_signed_t<typename KeyCoding<Score>::Key>;
    constexpr std::size_t lanes = 32 / sizeof(Key);
    constexpr Key best = std::numeric_limits<Key>::lowest();
    std::array<Key, few_rows> keys;                            // NOLINT(*-member-init)
    std::array<std::array<Key, few_rows + lanes>, 2> classes;  // NOLINT(*-member-init)
    const KeyCoding<Score> coding(rows.direction);
    for (std::size_t row = 0; row < rows.size(); ++row)
      keys[row] = static_cast<Key>(coding.key(rows.scores[row])) ^ best;
    std::size_t positives = 0;
    for (std::size_t row = 0; row < rows.size(); positives += rows.is_positive[row++])
      classes[0][row - positives] = classes[1][positives] = keys[row];
    const std::size_t negatives = rows.size() - positives;
    if (positives == 0 || negatives == 0) return undefined();
    // The negatives are padded to whole vectors, whose extra sums are not read.
    const std::size_t padded = (negatives + lanes - 1) / lanes * lanes;
    // NOLINTNEXTLINE(*-member-init): positives before each negative, less those after it
    std::array<Key, few_rows + lanes> sums;
    for (std::size_t lane = 0; lane < lanes; ++lane) classes[0][negatives + lane] = 0;
    for (std::size_t j = 0; j < padded; ++j) sums[j] = 0;
    const auto add = [&](auto... own) {
      for (std::size_t j = 0; j < padded; ++j) sums[j] += ((Key{own < classes[0][j]} - Key{own > classes[0][j]}) + ...);
    };
    std::size_t i = 0;
    for (; i + 4 <= positives; i += 4) add(classes[1][i], classes[1][i + 1], classes[1][i + 2], classes[1][i + 3]);
    for (; i < positives; ++i) add(classes[1][i]);
    Key margin = 0;
    for (std::size_t j = 0; j < padded; ++j)
      margin += sums[j] & -Key{static_cast<Key>(j) < static_cast<Key>(negatives)};
    const auto pairs = static_cast<double>(positives * negatives);
    return (pairs + static_cast<double>(margin)) / (2 * pairs);
  });
}

template <class Formula, FitsWord Score>
double counted_area(const ScoredRows<Score>& rows, Workers workers) {
  if constexpr (requires { Formula::counts_pairs; }) {
    if (rows.size() <= few_rows) return auc_of_pairs(rows);
  }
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
double summary_of(const Sweep<Score, Count>& sweep, Workers /*workers*/ = {}) {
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
