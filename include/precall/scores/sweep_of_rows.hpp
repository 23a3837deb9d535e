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

/// Calls `visit(score, items)` for each distinct score in turn, where each row's item carries `payload(row)`.
template <FitsWord Score, class Payload, class Visit>
void for_each_tie(const ScoredRows<Score>& rows, Direction direction, const Payload& payload, const Visit& visit) {
  rank_loaded(rows, direction, payload).for_each_bucket(0, [&visit](auto items, const auto& score_of) {
    for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
      while (last < items.size() && rank_of(items[last]) == rank_of(items[first])) ++last;
      visit(score_of(items[first]), items.subspan(first, last - first));
    }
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

/// A long double is wider than any key, so it is ranked by its place among the distinct scores.
template <ScoreType Score>
class PlacesOfScores {
 public:
  explicit PlacesOfScores(const ScoredRows<Score>& rows)
      : distinct_(rows.scores.begin(), rows.scores.end()), flags_(rows.flags), weights_(rows.weights) {
    std::sort(distinct_.begin(), distinct_.end());
    distinct_.erase(std::unique(distinct_.begin(), distinct_.end()), distinct_.end());
    for (const Score score : rows.scores)
      places_.push_back(
          static_cast<std::size_t>(std::lower_bound(distinct_.begin(), distinct_.end(), score) - distinct_.begin()));
  }

  [[nodiscard]] ScoredRows<std::size_t> rows() const { return {places_, flags_, weights_}; }
  [[nodiscard]] Score score_at(std::size_t place) const { return distinct_[place] == 0 ? 0 : distinct_[place]; }

 private:
  std::vector<Score> distinct_;
  std::vector<std::size_t> places_;
  const std::uint8_t* flags_;
  const double* weights_;
};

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
