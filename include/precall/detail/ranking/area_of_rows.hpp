// An area straight from rows, by the way that suits their number and their classes.
#pragma once

#include "precall/detail/ranking/area_sum.hpp"
#include "precall/detail/ranking/few_rows.hpp"
#include "precall/detail/ranking/placement.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"

namespace precall::detail {

/// Takes the very steps that a sweep of the rows would give.
template <class Formula, ScoreType Score>
double weighted_area(const ScoredRows<Score>& rows, Workers workers) {
  // Only the totals show whether the weights are so extreme as to need scaling, so those are ranked twice.
  for (ClassScales scales;;) {
    SteppedArea<Formula> area(scales);
    MassSum flagged;
    for_each_mass(rows, [&](Score /*score*/, Mass<double> mass) { area.step_to(flagged.add(mass)); }, workers);
    const Mass<double> total = flagged.add({});
    checked_sum(Formula::name, total.positives, total.negatives);
    if (std::exchange(scales, ClassScales::of(total)) == ClassScales::of(total)) return area.finish();
  }
}

/// Ranks only the rows of a class that is rare, and counts the others between its scores.
template <class Formula, FitsWord Score>
PRECALL_NOINLINE double placed_area(const ScoredRows<Score>& rows, std::uint8_t rare, Workers workers) {
  const auto marks = table_of_class<std::uint64_t>(rows, rare, workers);
  const Placement<Score> placement(marks.thresholds, rows.direction, rows.size());
  // A good model puts most rows in one place, where each increment would wait for the one before.
  const std::size_t copies = placement.places() < 32'768 ? 4 : 1;
  const std::size_t size = copies * placement.places();
  workers = workers.limited(rows.size(), (std::max)(rows_per_worker, 2 * size));
  Buffer<std::uint32_t> counts;
  counts.assign(size * workers.size(), 0);
  workers.run([&](std::size_t worker) {
    std::uint32_t* const own = &counts[worker * size];
    const std::size_t apart = copies == 1 ? 0 : placement.places();
    const std::size_t start = workers.start_of(worker, rows.size());
    placement.for_each_chunk(rows.scores.subspan(start, workers.start_of(worker + 1, rows.size()) - start),
                             [=](std::size_t /*first*/, std::span<const std::uint32_t> places) {
                               count_in_copies(places.data(), places.size(), own, apart);
                             });
  });
  for (std::size_t first = placement.places(); first < counts.size(); first += placement.places()) {
    for (std::size_t place = 0; place < placement.places(); ++place) counts[place] += counts[first + place];
  }
  SteppedArea<Formula> area;
  std::uint32_t flagged = 0;
  double own = 0;
  for (std::size_t place = 0; place < placement.places(); ++place) {
    flagged += counts[place];
    if (place % 2 == 1) own = static_cast<std::uint32_t>(marks.counts[(place + 1) / 2].fp);
    area.step_to(rare == 1 ? Mass<double>{own, flagged - own} : Mass<double>{flagged - own, own});
  }
  return area.finish();
}

template <class Formula, FitsWord Score>
PRECALL_NOINLINE double ranked_area(const ScoredRows<Score>& rows, Workers workers) {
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

template <class Formula, FitsWord Score>
double counted_area(const ScoredRows<Score>& rows, Workers workers) {
  if constexpr (requires { Formula::counts_pairs; }) {
    if (rows.size() <= few_rows) return auc_of_pairs(rows);
  } else {
    if (rows.size() <= few_rows / 2) return area_of_few<Formula>(rows);
  }
  if (rows.size() >= 1024 && rows.size() < tally_limit) {
    const std::size_t positives = count_positives(rows);
    // Placing is the faster way only while its tables fit the caches. Wide scores are the dearer to rank.
    const auto is_rare = [&rows](std::size_t size) {
      return size != 0 && size <= (std::min)(rows.size() / (size < 32'768 ? 8 : 16), 49'152 * sizeof(Score));
    };
    if (is_rare(positives)) return placed_area<Formula>(rows, 1, workers);
    if (Formula::positives_join && is_rare(rows.size() - positives)) return placed_area<Formula>(rows, 0, workers);
  }
  return ranked_area<Formula>(rows, workers);
}

template <class Formula, ScoreType Score, CountType Count>
double summary_of(const Sweep<Score, Count>& sweep, Workers /*workers*/ = {}) {
  if constexpr (IsArea<Formula>) return area_of_table<Formula>(state_of(sweep));
  else return Formula::of(sweep);
}

template <IsArea Formula, CountType Count, ScoreType Score>
double area_of_rows(const ScoredRows<Score>& rows, Workers workers = {}) {
  if constexpr (std::same_as<Count, double>) return weighted_area<Formula>(rows, workers);
  else if constexpr (FitsWord<Score>) return counted_area<Formula>(rows, workers);
  else return counted_area<Formula>(Renumbered(rows).rows(), workers);
}

template <class Formula, ScoreType Score, CountType Count>
double summary_of(const RowStore<Score, Count>& store, Workers workers = {}) {
  if constexpr (IsArea<Formula>) return area_of_rows<Formula, Count>(store.rows(), workers);
  else return summary_of<Formula>(sweep_of_rows(Formula::name, store, workers));
}

}  // namespace precall::detail
