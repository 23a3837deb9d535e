// From checked rows to their sweep.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "precall/core/buffer.hpp"
#include "precall/core/workers.hpp"
#include "precall/scores/ranking.hpp"
#include "precall/scores/steps.hpp"
#include "precall/scores/sweep.hpp"
#include "precall/scores/ties.hpp"

namespace precall::detail {

template <FitsWord Score>
SweepTable<Score, std::uint64_t> counted_table(const ScoredRows<Score>& rows, Direction direction, Workers workers) {
  return with_ranking(rows, direction, workers, [direction](const auto& ranking) {
    const std::vector<Progress> starts = share_starts(ranking);
    const Progress all = starts.back();
    SweepTable<Score, std::uint64_t> table;
    table.direction = direction;
    table.thresholds = Buffer<Score>(all.steps);
    table.counts = {all.steps, {all.positives, all.rows - all.positives}};
    ranking.workers().run([&](std::size_t share) {
      std::size_t done = starts[share].steps;
      walk_steps(ranking, share, starts[share], [&](const Steps& steps, const auto& score_at) {
        for (std::size_t i = 0; i < steps.size; ++i) table.thresholds[done + i] = score_at(i);
        table.counts.set_steps(done, steps);
        done += steps.size;
      });
    });
    return table;
  });
}

template <FitsWord Score>
SweepTable<Score, double> weighted_table(const char* function, const ScoredRows<Score>& rows, Direction direction) {
  SweepTable<Score, double> table;
  table.direction = direction;
  std::vector<Mass<double>> masses;
  masses.reserve(rows.size());
  const auto weight_of = [weights = rows.weights](std::size_t row) { return weights[row]; };
  for_each_tie(rows, direction, weight_of, [&](Score score, auto items) {
    Sum positives;
    Sum negatives;
    for (const auto& item : items) {
      const double positive = item.payload * static_cast<double>(item.word & 1U);
      positives.add(positive);
      negatives.add(item.payload - positive);
    }
    table.thresholds.push_back(score);
    masses.push_back({positives.value(), negatives.value()});
  });
  table.counts = {function, masses};
  return table;
}

template <CountType Count, ScoreType Score>
SweepTable<Score, Count> table_of_rows(const char* function, const ScoredRows<Score>& rows, Direction direction,
                                       Workers workers = {}) {
  if constexpr (!FitsWord<Score>) {
    const PlacesOfScores<Score> places(rows);
    auto by_place = table_of_rows<Count>(function, places.rows(), direction, workers);
    SweepTable<Score, Count> table;
    table.direction = direction;
    table.counts = std::move(by_place.counts);
    for (const std::size_t place : by_place.thresholds) table.thresholds.push_back(places.score_at(place));
    return table;
  } else if constexpr (std::same_as<Count, double>) {
    return weighted_table(function, rows, direction);
  } else {
    return counted_table(rows, direction, workers);
  }
}

}  // namespace precall::detail
