// A ranking as groups of rows with equal scores, for work that needs more of a row than its class.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "precall/scores/ranking.hpp"

namespace precall::detail {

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

/// Calls `visit(score, items)` for each distinct score in turn, where each row's item carries `payload(row)`.
template <ScoreType Score, class Payload, class Visit>
void for_each_tie(const ScoredRows<Score>& rows, Direction direction, const Payload& payload, const Visit& visit) {
  if constexpr (FitsWord<Score>) {
    rank_loaded(rows, direction, payload).for_each_bucket(0, [&visit](auto items, const auto& score_of) {
      for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
        while (last < items.size() && rank_of(items[last]) == rank_of(items[first])) ++last;
        visit(score_of(items[first]), items.subspan(first, last - first));
      }
    });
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

}  // namespace precall::detail
