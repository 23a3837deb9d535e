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
        // Pairs are common among many floats, and a branch on them would be mispredicted.
        if (last < items.size()) last += std::size_t{rank_of(items[last]) == rank};
        while (last < items.size() && rank_of(items[last]) == rank) ++last;
        visit(score_of(rank), items.subspan(first, last - first));
      }
    }
  }
}

/// A long double is wider than any key, so it is ranked by its place among the sorted scores.
template <std::floating_point Score>
class Renumbered {
 public:
  explicit Renumbered(const ScoredRows<Score>& rows) : given_(rows), sorted_(rows.scores.begin(), rows.scores.end()) {
    std::sort(sorted_.begin(), sorted_.end());
    for (const Score score : rows.scores)
      places_.push_back(std::lower_bound(sorted_.begin(), sorted_.end(), score) - sorted_.begin());
  }

  [[nodiscard]] ScoredRows<std::ptrdiff_t> rows() const {
    return {places_, given_.is_positive, given_.weights, given_.direction};
  }

  /// -0.0 is the score 0.0.
  [[nodiscard]] Score score_at(std::ptrdiff_t place) const {
    return sorted_.begin()[place] == 0 ? 0 : sorted_.begin()[place];
  }

 private:
  ScoredRows<Score> given_;
  std::vector<Score> sorted_;
  Buffer<std::ptrdiff_t> places_;
};

template <ScoreType Score, class Payload, class Visit>
  requires(!FitsWord<Score>)
void for_each_tie(const ScoredRows<Score>& rows, const Payload& payload, const Visit& visit, Workers workers = {}) {
  const Renumbered wholes(rows);
  for_each_tie(
      wholes.rows(), payload, [&](std::ptrdiff_t place, auto items) { visit(wholes.score_at(place), items); }, workers);
}

/// The same for scores that have no classes.
template <ScoreType Score, class Payload, class Visit>
void for_each_tie(std::span<const Score> scores, Direction direction, const Payload& payload, const Visit& visit) {
  const std::vector<std::uint8_t> all_negative(scores.size());
  for_each_tie(ScoredRows<Score>{scores, all_negative.data(), nullptr, direction}, payload, visit);
}

/// The payload of items that carry the number of their row.
inline constexpr auto row_number = [](std::size_t row) { return row; };

/// Calls `visit(score, mass)` for each distinct score in turn.
template <CountType Count = double, ScoreType Score, class Visit>
void for_each_mass(const ScoredRows<Score>& rows, const Visit& visit, Workers workers) {
  const auto sum_weights = [&visit](Score score, auto items) {
    const auto mass_of = [](const auto& item, bool counts = true) {
      const auto bits = masked(counts, bits_of(item.payload()));
      const auto positive = masked((item.word & 1U) != 0, bits);
      return Mass<double>{std::bit_cast<double>(positive), std::bit_cast<double>(bits ^ positive)};
    };
    const Mass<double> first = mass_of(items.front());
    const Mass<double> last = mass_of(items.back(), items.size() > 1);
    Mass<double> mass{first.positives + last.positives, first.negatives + last.negatives};
    if (items.size() > 2) {
      MassSum sum;
      for (const auto& item : items) mass = sum.add(mass_of(item));
    }
    visit(score, Mass<Count>{static_cast<Count>(mass.positives), static_cast<Count>(mass.negatives)});
  };
  for_each_tie(rows, [rows](std::size_t row) { return rows.weight(row); }, sum_weights, workers);
}

}  // namespace precall::detail
