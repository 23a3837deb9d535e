// A ranked list as groups of equal scores, which is all that its metrics depend on.
#pragma once

#include "precall/detail/ranking/ties.hpp"

namespace precall::detail {

/// One query's results. A gain above 0 is relevant, and `missed` has those of the items never retrieved.
template <ScoreType Score>
struct Results {
  std::span<const Score> scores;
  std::span<const double> gains;
  Direction direction = Direction::higher_is_positive;
  std::span<const double> missed{};

  [[nodiscard]] std::size_t relevant() const {
    return missed.size() +
           static_cast<std::size_t>(std::count_if(gains.begin(), gains.end(), [](double gain) { return gain > 0; }));
  }
};

/// Results with the same score.
struct Tie {
  std::size_t before;  ///< the results that rank ahead
  std::size_t size;
  std::size_t relevant;
  double gain;  ///< the sum of theirs
};

/// Up to this many, comparing all pairs in vectors is faster than any sort.
inline constexpr std::size_t short_list = 128;
/// For a k up to this, most of a longer list is ruled out first.
inline constexpr std::size_t most_screened = 32;

/// Calls `visit(beats)` with the test of whether one score ranks ahead of another.
template <class Visit>
void with_order(Direction direction, const Visit& visit) {
  if (direction == Direction::higher_is_positive) visit([](auto a, auto b) { return a > b; });
  else visit([](auto a, auto b) { return a < b; });
}

template <ScoreType Score>
void for_each_tie_of_few(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  constexpr std::size_t lanes = 8;
  std::array<Score, short_list + lanes> own;  // NOLINT(*-member-init)
  std::array<double, short_list> gains;       // NOLINT(*-member-init)
  std::size_t relevant = 0;
  in_fours(list.scores.size(), [&relevant, list, to_score = own.data(), to_gain = gains.data()](std::size_t row) {
    to_score[relevant] = list.scores[row];
    to_gain[relevant] = list.gains[row];
    relevant += std::size_t{magnitude_bits(list.gains[row]) != 0};
  });
  std::fill_n(&own[relevant], lanes, Score{});

  std::array<std::uint32_t, short_list> ahead;  // NOLINT(*-member-init)
  std::array<std::uint32_t, short_list> equal;  // NOLINT(*-member-init)
  with_order(list.direction, [&](auto beats) {
    vectorised(
        [beats, relevant, all = list.scores, ours = own.data(), to_ahead = ahead.data(), to_equal = equal.data()] {
          for (std::size_t first = 0; first < relevant; first += lanes) {
            std::array<std::uint32_t, lanes> better{};
            std::array<std::uint32_t, lanes> same{};
            for (const Score other : all) {
              PRECALL_NO_UNROLL
              for (std::size_t lane = 0; lane < lanes; ++lane) {
                better[lane] += std::uint32_t{beats(other, ours[first + lane])};
                same[lane] += std::uint32_t{other == ours[first + lane]};
              }
            }
            std::copy(better.begin(), better.end(), to_ahead + first);
            std::copy(same.begin(), same.end(), to_equal + first);
          }
        });
  });

  // Each tie is summed at its first place.
  const std::size_t end = (std::min)(k, list.scores.size());
  std::array<Tie, short_list> ties;  // NOLINT(*-member-init)
  std::array<std::uint64_t, 2> occupied{};
  for (std::size_t i = 0; i < relevant; ++i) ties[ahead[i]] = {ahead[i], equal[i], 0, 0};
  for (std::size_t i = 0; i < relevant; ++i) {
    ++ties[ahead[i]].relevant;
    ties[ahead[i]].gain += gains[i];
    occupied[ahead[i] / 64] |= std::uint64_t{ahead[i] < end} << (ahead[i] % 64);
  }
  for (std::size_t word = 0; word < occupied.size(); ++word) {
    for (std::uint64_t places = occupied[word]; places != 0; places &= places - 1)
      visit(ties[(64 * word) + static_cast<std::size_t>(std::countr_zero(places))]);
  }
}

/// A score that at least `k` of a long list reach: the k-th best among the best of each of its lanes.
template <ScoreType Score, class Beats>
Score reached_by(std::span<const Score> scores, std::size_t k, Beats beats) {
  std::array<Score, most_screened> tops;  // NOLINT(*-member-init)
  std::copy_n(scores.begin(), tops.size(), tops.begin());
  vectorised([scores, beats, best = tops.data()] {
    for (std::size_t first = most_screened; first + most_screened <= scores.size(); first += most_screened) {
      for (std::size_t lane = 0; lane < most_screened; ++lane)
        best[lane] = beats(scores[first + lane], best[lane]) ? scores[first + lane] : best[lane];
    }
  });
  std::nth_element(tops.begin(), tops.begin() + static_cast<std::ptrdiff_t>(k - 1), tops.end(), beats);
  return tops[k - 1];
}

template <ScoreType Score>
void rank_all(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  if (list.scores.size() <= short_list) return for_each_tie_of_few(list, k, visit);
  Buffer<std::uint8_t> no_classes;
  no_classes.assign(list.scores.size(), 0);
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
  for_each_tie(
      ScoredRows<Score>{list.scores, no_classes.data(), nullptr, list.direction},
      [&list](std::size_t row) { return list.gains[row]; }, sum_tie);
}

/// Calls `visit` for each tie that has a relevant result and starts within the first `k`, best first.
template <ScoreType Score>
void for_each_top_tie(const Results<Score>& list, std::size_t k, Callback<const Tie&> visit) {
  const std::span scores = list.scores;
  if (scores.size() <= short_list || k == 0 || k > most_screened) return rank_all(list, k, visit);
  Buffer<Score> top_scores;
  Buffer<double> top_gains;
  with_order(list.direction, [&](auto beats) {
    const Score bar = reached_by(scores, k, beats);
    const auto passes = [=](Score score) { return !beats(bar, score); };
    for (auto at = scores.begin(); (at = std::find_if(at, scores.end(), passes)) != scores.end(); ++at) {
      top_scores.push_back(*at);
      top_gains.push_back(list.gains.begin()[at - scores.begin()]);
    }
  });
  rank_all(Results<Score>{top_scores, top_gains, list.direction}, k, visit);
}

}  // namespace precall::detail
