// A ranking as groups of rows with equal scores, for work that needs more of a row than its class.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "precall/detail/ranking/ranking.hpp"
#include "precall/detail/ranking/running_counts.hpp"

namespace precall::detail {

/// A long double is wider than any key, so it is ranked by its place among the distinct scores.
template <ScoreType Score>
class PlacesOfScores {
 public:
  explicit PlacesOfScores(const ScoredRows<Score>& rows)
      : distinct_(rows.scores.begin(), rows.scores.end()), is_positive_(rows.is_positive), weights_(rows.weights) {
    std::sort(distinct_.begin(), distinct_.end());
    distinct_.erase(std::unique(distinct_.begin(), distinct_.end()), distinct_.end());
    for (const Score score : rows.scores)
      places_.push_back(
          static_cast<std::size_t>(std::lower_bound(distinct_.begin(), distinct_.end(), score) - distinct_.begin()));
  }

  [[nodiscard]] ScoredRows<std::size_t> rows() const { return {places_, is_positive_, weights_}; }
  [[nodiscard]] Score score_at(std::size_t place) const { return distinct_[place] == 0 ? 0 : distinct_[place]; }

 private:
  std::vector<Score> distinct_;
  std::vector<std::size_t> places_;
  const std::uint8_t* is_positive_;
  const double* weights_;
};

/// Calls `visit(score, items)` for each distinct score in turn, where each row's item carries `payload(row)`.
template <ScoreType Score, class Payload, class Visit>
void for_each_tie(const ScoredRows<Score>& rows, Direction direction, const Payload& payload, const Visit& visit) {
  if constexpr (FitsWord<Score>) {
    Ranking<Score, LoadedItem<typename KeyCoding<Score>::Key, decltype(payload(0))>> ranking(rows, direction);
    auto sorter = ranking.sorter();
    while (ranking.next_round(payload)) {
      for (std::size_t bucket = ranking.first_bucket(0), end = ranking.first_bucket(1); bucket < end; ++bucket) {
        const auto items = ranking.items(bucket);
        const auto score_of = ranking.plan().scores_of(bucket);
        sorter.sort(items);
        for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
          const auto rank = rank_of(items[last++]);
          while (last < items.size() && rank_of(items[last]) == rank) ++last;
          visit(score_of(rank), items.subspan(first, last - first));
        }
      }
    }
  } else {
    const PlacesOfScores<Score> places(rows);
    for_each_tie(places.rows(), direction, payload,
                 [&](std::size_t place, auto items) { visit(places.score_at(place), items); });
  }
}

/// The same, with each item carrying the number of its row.
template <ScoreType Score, class Visit>
void for_each_tie(const ScoredRows<Score>& rows, Direction direction, const Visit& visit) {
  for_each_tie(rows, direction, [](std::size_t row) { return row; }, visit);
}

/// Calls `visit(score, mass)` for each distinct score in turn, of rows that have weights.
template <ScoreType Score, class Visit>
void for_each_mass(const ScoredRows<Score>& rows, Direction direction, const Visit& visit) {
  const auto weight_of = [weights = rows.weights](std::size_t row) { return weights[row]; };
  for_each_tie(rows, direction, weight_of, [&visit](Score score, auto items) {
    const auto mass_of = [](const auto& item) {
      const double positive = item.payload() * static_cast<int>(item.word & 1U);
      return Mass<double>{positive, item.payload() - positive};
    };
    Mass<double> mass = mass_of(items[0]);
    MassSum sum{{mass.positives}, {mass.negatives}};
    for (std::size_t i = 1; i < items.size(); ++i) mass = sum.add(mass_of(items[i]));
    visit(score, mass);
  });
}

}  // namespace precall::detail
