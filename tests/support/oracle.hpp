// Sweeps and areas from their definitions, with no regard for speed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <precall/precall.hpp>

namespace test {

template <class Score, class Count = std::uint64_t>
std::vector<precall::Point<Score, Count>> oracle_sweep(const std::vector<Score>& scores,
                                                       const std::vector<std::uint8_t>& truth, bool lower = false,
                                                       const std::vector<Count>& weights = {}) {
  std::vector<std::pair<Score, std::size_t>> rows;
  precall::BasicCounts<Count> counts;
  const auto weight = [&](std::size_t row) { return weights.empty() ? Count{1} : weights[row]; };
  for (std::size_t row = 0; row < scores.size(); ++row) {
    if (weight(row) != 0) rows.emplace_back(scores[row], row);
    (truth[row] == 1 ? counts.fn : counts.tn) += weight(row);
  }
  std::sort(rows.begin(), rows.end(),
            [lower](const auto& a, const auto& b) { return lower ? a.first < b.first : a.first > b.first; });
  std::vector<precall::Point<Score, Count>> points;
  for (const auto& [score, row] : rows) {
    (truth[row] == 1 ? counts.tp : counts.fp) += weight(row);
    (truth[row] == 1 ? counts.fn : counts.tn) -= weight(row);
    if (points.empty() || points.back().threshold != score) points.push_back({score, {}});
    points.back().counts = counts;
  }
  return points;
}

struct Areas {
  double roc_auc;
  double average_precision;
};

template <class Score, class Count>
Areas oracle_areas(const std::vector<precall::Point<Score, Count>>& points) {
  long double pairs_won = 0;
  long double precisions = 0;
  precall::BasicCounts<Count> last;
  for (const auto& [threshold, c] : points) {
    const auto positives = static_cast<long double>(c.tp - last.tp);
    pairs_won += positives * (static_cast<long double>(c.tn) + (static_cast<long double>(c.fp - last.fp) / 2));
    precisions += positives * static_cast<long double>(c.tp) / static_cast<long double>(c.tp + c.fp);
    last = c;
  }
  const auto positives = static_cast<long double>(last.tp);
  return {static_cast<double>(pairs_won / positives / static_cast<long double>(last.fp)),
          static_cast<double>(precisions / positives)};
}

}  // namespace test
