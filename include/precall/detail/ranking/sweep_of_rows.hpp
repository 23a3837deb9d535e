// From checked rows to their sweep.
#pragma once

#include "precall/detail/input/row_store.hpp"
#include "precall/detail/ranking/ties.hpp"
#include "precall/detail/ranking/walk.hpp"
#include "precall/detail/support/scan.hpp"
#include "precall/scores/sweep.hpp"

namespace precall::detail {

template <FitsWord Score>
void fill_table(SweepTable<Score, std::uint64_t>& table, const ScoredRows<Score>& rows, Workers workers) {
  Ranking<Score> ranking(rows, workers);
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

template <ScoreType Score, CountType Count>
SweepTable<Score, Count> table_of_rows(const char* function, const RowStore<Score, Count>& store,
                                       Workers workers = {}) {
  SweepTable<Score, Count> table;
  table.direction = store.direction;
  if constexpr (std::same_as<Count, std::uint64_t> && FitsWord<Score>) {
    fill_table(table, store.rows(), workers);
  } else {
    table.fill(function, store.size(), static_cast<Count>(store.size()),
               [&](const auto& add) { for_each_mass<Count>(store.rows(), add, workers); });
  }
  return table;
}

/// The sweep of one class's rows alone, which it counts as negatives.
template <CountType Count, ScoreType Score>
SweepTable<Score, Count> table_of_class(const ScoredRows<Score>& rows, std::uint8_t wanted, Workers workers) {
  RowStore<Score, Count> own;
  own.direction = rows.direction;
  for_each_passing(
      rows.size(), [classes = rows.is_positive, wanted](std::size_t row) { return classes[row] == wanted; },
      [&](std::size_t row) {
        own.push_back(rows.scores[row], 0, std::same_as<Count, double> ? static_cast<Count>(rows.weight(row)) : 1);
      });
  return table_of_rows("", own, workers);
}

template <ScoreType Score, CountType Count>
Sweep<Score, Count> sweep_of_rows(const char* function, const RowStore<Score, Count>& store, Workers workers = {}) {
  return sweep_from(table_of_rows(function, store, workers));
}

template <ScoreType Score>
Sweep<Score> sweep_of_rows(const char* /*function*/, Sweep<Score> counted, Workers /*workers*/ = {}) {
  return counted;
}

#if defined(PRECALL_INSTANTIATE)
#define PRECALL_SWEEP(Score, Count) \
  PRECALL_INSTANTIATE SweepTable<Score, Count> table_of_rows(const char*, const RowStore<Score, Count>&, Workers)
PRECALL_SWEEP(float, std::uint64_t);
PRECALL_SWEEP(float, double);
PRECALL_SWEEP(double, std::uint64_t);
PRECALL_SWEEP(double, double);
#undef PRECALL_SWEEP
#endif

}  // namespace precall::detail
