// A ranked list as groups of equal scores, which is all that its metrics depend on.
#pragma once

#include "precall/detail/ranking/ties.hpp"
#include "precall/detail/search/grades.hpp"
#include "precall/detail/support/scan.hpp"

namespace precall::detail {

/// One query's results. A gain above 0 is relevant, and `missed` has those of the items never retrieved.
template <ScoreType Score>
struct Results {
  std::span<const Score> scores;
  Gains gains;
  Direction direction = Direction::higher_is_positive;
  std::span<const double> missed{};

  [[nodiscard]] std::size_t relevant() const {
    return missed.size() + static_cast<std::size_t>(gains.visit([](auto all) {
             return std::count_if(all.begin(), all.end(), [](auto gain) { return gain > 0; });
           }));
  }
};

/// Results with the same score.
struct Tie {
  std::size_t before;  ///< the results that rank ahead
  std::size_t size;
  std::size_t relevant;
  double gain;  ///< the sum of theirs

  /// How many of its places are among the first `k`.
  [[nodiscard]] std::size_t within(std::size_t k) const { return (std::min)(size, k - before); }
};

/// Up to this many, comparing all pairs in vectors is faster than any sort.
inline constexpr std::size_t short_list = 128;
/// For a k up to this, most of a longer list is ruled out first.
inline constexpr std::size_t most_screened = 32;

/// Calls `visit(beats)` with the test of whether one score ranks ahead of another.
template <class Visit>
auto with_order(Direction direction, const Visit& visit) {
  if (direction == Direction::higher_is_positive) return visit([](auto a, auto b) { return a > b; });
  return visit([](auto a, auto b) { return a < b; });
}

/// Where each of a few scores stands in a list.
struct Standings {
  static constexpr std::size_t lanes = 8;

  std::array<std::uint32_t, short_list> ahead;
  std::array<std::uint32_t, short_list> equal;

  /// It reads `own` in whole vectors, past `count`.
  template <class Score, class Beats>
  Standings(const Score* own, std::size_t count, std::span<const Score> all, Beats beats) {  // NOLINT(*-member-init)
    vectorised([beats, count, all, own, to_ahead = ahead.data(), to_equal = equal.data()] {
      for (std::size_t first = 0; first < count; first += lanes) {
        std::array<std::uint32_t, lanes> better{};
        std::array<std::uint32_t, lanes> same{};
        for (const Score other : all) {
          PRECALL_NO_UNROLL
          for (std::size_t lane = 0; lane < lanes; ++lane) {
            better[lane] += std::uint32_t{beats(other, own[first + lane])};
            same[lane] += std::uint32_t{other == own[first + lane]};
          }
        }
        std::copy(better.begin(), better.end(), to_ahead + first);
        std::copy(same.begin(), same.end(), to_equal + first);
      }
    });
  }
};

template <ScoreType Score>
void for_each_tie_of_few(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  std::array<Score, short_list + Standings::lanes> own;  // NOLINT(*-member-init)
  std::array<double, short_list> gains;                  // NOLINT(*-member-init)
  const std::size_t relevant =
      list.gains.visit([scores = list.scores, to_score = own.data(), to_gain = gains.data()](auto all) {
        std::size_t found = 0;
        in_fours(scores.size(), [&](std::size_t row) {
          to_score[found] = scores[row];
          to_gain[found] = all[row];
          found += std::size_t{order_of(all[row]) != 0};
        });
        return found;
      });
  std::fill_n(&own[relevant], Standings::lanes, Score{});
  const Standings at =
      with_order(list.direction, [&](auto beats) { return Standings(own.data(), relevant, list.scores, beats); });

  // Each tie is summed at its first place.
  std::array<Tie, short_list> ties;  // NOLINT(*-member-init)
  std::array<std::uint64_t, 2> occupied{};
  for (std::size_t i = 0; i < relevant; ++i) ties[at.ahead[i]] = {at.ahead[i], at.equal[i], 0, 0};
  for (std::size_t i = 0; i < relevant; ++i) {
    const std::size_t place = at.ahead[i];
    ++ties[place].relevant;
    ties[place].gain += gains[i];
    occupied[place / 64] |= std::uint64_t{place < k} << (place % 64);
  }
  for (std::size_t word = 0; word < occupied.size(); ++word) {
    for (std::uint64_t places = occupied[word]; places != 0; places &= places - 1)
      visit(ties[(64 * word) + static_cast<std::size_t>(std::countr_zero(places))]);
  }
}

/// A score that at least `k` of a long list reach: the k-th best among the best of each of its lanes.
template <ScoreType Score, class Beats>
Score reached_by(std::span<const Score> scores, std::size_t k, Beats beats) {
  const auto tops = vectorised([scores, beats] {
    std::array<Score, most_screened> best;  // NOLINT(*-member-init)
    std::copy_n(scores.begin(), best.size(), best.begin());
    for (std::size_t first = most_screened; first + most_screened <= scores.size(); first += most_screened) {
      PRECALL_NO_UNROLL
      for (std::size_t lane = 0; lane < most_screened; ++lane)
        best[lane] = beats(scores[first + lane], best[lane]) ? scores[first + lane] : best[lane];
    }
    return best;
  });
  const Standings at(tops.data(), tops.size(), std::span<const Score>(tops), beats);
  // The place k - 1 lies in one tie. For the lanes behind it, the difference wraps around.
  std::size_t kth = 0;
  for (std::size_t lane = 0; lane < most_screened; ++lane)
    kth = (std::max)(kth, masked(k - 1 - at.ahead[lane] < at.equal[lane], lane));
  return tops[kth];
}

template <ScoreType Score>
void rank_all(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  if (list.scores.size() <= short_list) return for_each_tie_of_few(list, k, visit);

  std::size_t before = 0;
  const auto sum_tie = [&](Score /*score*/, auto items) {
    if (before >= k) return;
    Tie tie{std::exchange(before, before + items.size()), items.size(), 0, 0};
    for (const auto& item : items) {
      tie.relevant += std::size_t{item.payload() > 0};
      tie.gain += item.payload();
    }
    if (tie.relevant != 0) visit(tie);
  };
  for_each_tie(list.scores, list.direction, [&list](std::size_t row) { return list.gains[row]; }, sum_tie);
}

/// Calls `visit` for each tie that has a relevant result and starts within the first `k`, best first.
template <ScoreType Score>
void for_each_top_tie(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  const std::span scores = list.scores;
  if (scores.size() <= short_list || k == 0 || k > most_screened) return rank_all(list, k, visit);
  Buffer<Score> top_scores;
  Buffer<double> top_gains;
  top_scores.reserve(2 * most_screened);
  top_gains.reserve(2 * most_screened);
  with_order(list.direction, [&](auto beats) {
    const Score bar = reached_by(scores, k, beats);
    for_each_passing(
        scores.size(), [=](std::size_t row) { return !beats(bar, scores[row]); },
        [&](std::size_t row) {
          top_scores.push_back(scores[row]);
          top_gains.push_back(list.gains[row]);
        });
  });
  rank_all(Results<Score>{top_scores, Gains(top_gains), list.direction}, k, visit);
}

}  // namespace precall::detail
