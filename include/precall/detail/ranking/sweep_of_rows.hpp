// From checked rows to their sweep.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "precall/detail/ranking/ties.hpp"
#include "precall/detail/ranking/walk.hpp"
#include "precall/scores/sweep.hpp"

namespace precall::detail {

template <FitsWord Score>
void fill_table(SweepTable<Score, std::uint64_t>& table, const ScoredRows<Score>& rows, Workers workers) {
  Ranking<Score> ranking(rows, table.direction, workers);
  const std::size_t worker_count = ranking.workers().size();
  Buffer<std::size_t> starts;
  starts.assign(worker_count + 1, 0);
  while (ranking.next_round()) {
    starts[0] = starts[worker_count];
    ranking.workers().run([&](std::size_t worker) { starts[worker + 1] = count_steps(ranking, worker); });
    for (std::size_t worker = 0; worker < worker_count; ++worker) starts[worker + 1] += starts[worker];
    if (starts[0] == 0) {
      // Each row still to come may be a step. Memory that none of them touches costs nothing.
      table.thresholds.resize(starts[worker_count] + ranking.rows_left());
      table.counts.reserve(table.thresholds.size(), rows.size());
    }
    ranking.workers().run([&](std::size_t worker) {
      std::size_t entry = starts[worker];
      walk_steps(ranking, worker, table.thresholds.data() + entry, [&](const TalliedSteps& steps) {
        table.counts.set_steps(entry, steps);
        entry += steps.size;
      });
    });
  }
  table.thresholds.trim(starts[worker_count]);
  table.counts.finish(starts[worker_count]);
}

template <CountType Count, ScoreType Score>
SweepTable<Score, Count> table_of_rows(const char* function, const ScoredRows<Score>& rows, Direction direction,
                                       Workers workers = {}) {
  SweepTable<Score, Count> table;
  table.direction = direction;
  if constexpr (std::same_as<Count, double>) {
    table.thresholds.reserve(rows.size());
    table.counts.reserve(rows.size());
    for_each_mass(rows, direction, [&table](Score score, Mass<double> mass) {
      table.thresholds.push_back(score);
      table.counts.push_back(mass);
    });
    table.thresholds.trim(table.thresholds.size());
    table.counts.finish(function);
  } else if constexpr (FitsWord<Score>) {
    fill_table(table, rows, workers);
  } else {
    const PlacesOfScores<Score> places(rows);
    auto by_place = table_of_rows<Count>(function, places.rows(), direction, workers);
    table.counts = std::move(by_place.counts);
    for (const std::size_t place : by_place.thresholds) table.thresholds.push_back(places.score_at(place));
  }
  return table;
}

}  // namespace precall::detail
