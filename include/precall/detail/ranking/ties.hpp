// A ranking as groups of rows with equal scores, for work that needs more of a row than its class.
#pragma once

#include "precall/detail/ranking/ranking.hpp"
#include "precall/detail/ranking/running_counts.hpp"

namespace precall::detail {

/// Calls `visit(score, items)` for each distinct score in turn, where each row's item carries `payload(row)`.
template <FitsWord Score, class Payload, class Visit>
void for_each_tie(const ScoredRows<Score>& rows, const Payload& payload, const Visit& visit, Workers workers = {}) {
  Ranking<Score, LoadedItem<typename KeyCoding<Score>::Key, decltype(payload(0))>> ranking(rows, workers);
  const std::size_t worker_count = ranking.workers().size();
  auto sorter = ranking.sorter();
  while (ranking.next_round(payload)) {
    if (worker_count > 1) {
      ranking.workers().run([&ranking](std::size_t worker) {
        auto own_sorter = ranking.sorter();
        for (std::size_t bucket = ranking.first_bucket(worker), end = ranking.first_bucket(worker + 1); bucket < end;
             ++bucket)
          own_sorter.sort(ranking.items(bucket));
      });
    }
    for (std::size_t bucket = ranking.first_bucket(0), end = ranking.first_bucket(worker_count); bucket < end;
         ++bucket) {
      const auto items = ranking.items(bucket);
      const auto score_of = ranking.plan().scores_of(bucket);
      if (worker_count == 1) sorter.sort(items);  // just before the visits, which then find it in the cache
      for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
        const auto rank = rank_of(items[last++]);
        while (last < items.size() && rank_of(items[last]) == rank) ++last;
        visit(score_of(rank), items.subspan(first, last - first));
      }
    }
  }
}

/// A long double is wider than any key, so it is ranked by its place among the sorted scores.
template <class Payload, class Visit>
void for_each_tie(const ScoredRows<long double>& rows, const Payload& payload, const Visit& visit,
                  Workers workers = {}) {
  std::vector<long double> sorted(rows.scores.begin(), rows.scores.end());
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::ptrdiff_t> places(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    places[row] = std::lower_bound(sorted.begin(), sorted.end(), rows.scores[row]) - sorted.begin();
  const auto visit_place = [&](std::ptrdiff_t place, auto items) {
    visit(sorted.begin()[place] == 0 ? 0 : sorted.begin()[place], items);  // -0.0 is the score 0.0
  };
  for_each_tie(ScoredRows<std::ptrdiff_t>{places, rows.is_positive, rows.weights, rows.direction}, payload, visit_place,
               workers);
}

/// The payload of items that carry the number of their row.
inline constexpr auto row_number = [](std::size_t row) { return row; };

/// Calls `visit(score, mass)` for each distinct score in turn.
template <CountType Count = double, ScoreType Score, class Visit>
void for_each_mass(const ScoredRows<Score>& rows, const Visit& visit, Workers workers) {
  const auto sum_weights = [&visit](Score score, auto items) {
    const auto mass_of = [](const auto& item) {
      const double positive = item.payload() * static_cast<int>(item.word & 1U);
      return Mass<double>{positive, item.payload() - positive};
    };
    Mass<double> mass = mass_of(items[0]);
    MassSum sum{{mass.positives}, {mass.negatives}};
    for (std::size_t i = 1; i < items.size(); ++i) mass = sum.add(mass_of(items[i]));
    visit(score, Mass<Count>{static_cast<Count>(mass.positives), static_cast<Count>(mass.negatives)});
  };
  for_each_tie(rows, [rows](std::size_t row) { return rows.weight(row); }, sum_weights, workers);
}

}  // namespace precall::detail
