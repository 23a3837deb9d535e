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
#include "precall/scores/sweep.hpp"
#include "precall/scores/ties.hpp"
#include "precall/scores/walk.hpp"

namespace precall::detail {

template <ScoreType Score>
std::size_t positives_among(const ScoredRows<Score>& rows) {
  return vectorised([flags = std::span(rows.flags, rows.size())] {
    std::size_t positives = 0;
    for (const std::uint8_t flag : flags) positives += flag;
    return positives;
  });
}

template <FitsWord Score>
SweepTable<Score, std::uint64_t> counted_table(const ScoredRows<Score>& rows, Direction direction, Workers workers) {
  return with_ranking(rows, direction, workers, [&rows, direction](auto ranking) {
    SweepTable<Score, std::uint64_t> table;
    table.direction = direction;
    Progress done;
    while (ranking.next_round()) {
      const Buffer<Progress> starts = share_starts<true>(ranking, done);
      if (done.rows == 0) {
        // Each row still to come may be a step. Memory that none of them touches costs nothing.
        const std::size_t rows_left = rows.size() - starts.back().rows;
        const std::size_t positives = rows_left == 0 ? starts.back().positives : positives_among(rows);
        table.thresholds = Buffer<Score>(starts.back().steps + rows_left);
        table.counts = {table.thresholds.size(), {positives, rows.size() - positives}};
      }
      ranking.workers().run([&](std::size_t share) {
        std::size_t entry = starts[share].steps;
        walk_steps<true>(ranking, share, starts[share], table.thresholds.data(), [&](const Steps& steps) {
          table.counts.set_steps(entry, steps);
          entry += steps.size;
        });
      });
      done = starts.back();
    }
    table.thresholds.trim(done.steps);
    table.counts.trim(done.steps);
    return table;
  });
}

template <FitsWord Score>
SweepTable<Score, double> weighted_table(const char* function, const ScoredRows<Score>& rows, Direction direction) {
  SweepTable<Score, double> table;
  table.direction = direction;
  std::vector<Mass<double>> masses;
  masses.reserve(rows.size());
  table.thresholds.reserve(rows.size());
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
  table.thresholds.trim(masses.size());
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
