// Which bin a score belongs in. A bin's number never falls as the score rises, and nothing else is assumed of it:
// the edges are found from it by bisection.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "precall/core/bisect.hpp"
#include "precall/core/error.hpp"
#include "precall/scores/cutoff.hpp"
#include "precall/scores/floating_bins.hpp"

namespace precall {

inline constexpr std::size_t max_thresholds = 1'000'000;

namespace detail {

/// Thresholds that the user gave, as the scores at which a new bin starts.
template <FitsWord Score>
struct GivenEdges {
  std::vector<Score> for_higher;
  std::vector<Score> for_lower;

  GivenEdges() = default;

  template <class Thresholds>
  GivenEdges(const char* function, Thresholds& thresholds) {
    std::size_t row = 0;
    for (const ValueOf<Thresholds> threshold : thresholds) {
      if (row == max_thresholds) fail(function, "a histogram takes at most ", max_thresholds, " thresholds");
      const Cutoff<Score> higher({function, row}, threshold, Direction::higher_is_positive);
      const Cutoff<Score> lower({function, row++}, threshold, Direction::lower_is_positive);
      start_bin(for_higher, higher.edge, !higher.flags_edge);
      start_bin(for_lower, lower.edge, lower.flags_edge);
    }
    if (row == 0) fail(function, "there are no thresholds");
    for (std::vector<Score>* starts : {&for_higher, &for_lower}) {
      std::sort(starts->begin(), starts->end());
      starts->erase(std::unique(starts->begin(), starts->end()), starts->end());
    }
  }

  [[nodiscard]] bool empty() const { return for_higher.empty() && for_lower.empty(); }
  friend bool operator==(const GivenEdges&, const GivenEdges&) = default;

 private:
  static void start_bin(std::vector<Score>& starts, Score edge, bool just_above) {
    const Score start = just_above ? next_stricter(Direction::higher_is_positive, edge) : edge;
    if (!just_above || start != edge) starts.push_back(start);
  }
};

template <FitsWord Score>
struct Binning {
  Resolution resolution;
  GivenEdges<Score> given;

  friend bool operator==(const Binning&, const Binning&) = default;

  void locate(Direction direction, std::span<const Score> scores, Bin* bins) const {
    if (given.empty()) {
      vectorised([scores, bins, bin_of = FloatingBins<Score>(resolution, direction)] {
        for (std::size_t row = 0; row < scores.size(); ++row) bins[row] = bin_of(scores[row]);
      });
      return;
    }
    const std::span<const Score> starts = starts_for(direction);
    // Comparing every row with a few evenly spaced edges vectorises, and leaves a short binary search.
    constexpr std::size_t signposts = 15;
    const std::size_t stride = (starts.size() / (signposts + 1)) + 1;
    std::array<Score, signposts> posts{};
    for (std::size_t i = 0; i < signposts && !starts.empty(); ++i)
      posts[i] = starts[(std::min)((i + 1) * stride, starts.size()) - 1];
    vectorised([scores, bins, starts, posts, step = static_cast<Bin>(stride),
                last = static_cast<Bin>(starts.size() - (stride - 1))] {
      for (std::size_t row = 0; row < scores.size(); ++row) {
        Bin passed = 0;
        unrolled<signposts>([&](std::size_t i) { passed += Bin{posts[i] <= scores[row]}; });
        bins[row] = (std::min)(passed * step, last);
      }
      constexpr std::size_t together = 8;
      std::size_t row = 0;
      for (; row + together <= scores.size(); row += together)
        search<together>(starts.data(), step - 1, &scores[row], bins + row);
      for (; row < scores.size(); ++row) search<1>(starts.data(), step - 1, &scores[row], bins + row);
    });
  }

  [[nodiscard]] Bin bin_of(Direction direction, const Score& score) const {
    if (given.empty()) return FloatingBins<Score>(resolution, direction)(score);
    Bin bin = 0;
    search<1>(starts_for(direction).data(), starts_for(direction).size(), &score, &bin);
    return bin;
  }

  [[nodiscard]] Bin last_bin(Direction direction) const {
    return bin_of(direction, strictest_threshold<Score>(Direction::higher_is_positive));
  }

  /// The lowest and the highest score of a bin that can hold any.
  [[nodiscard]] std::pair<Score, Score> scores_of(Direction direction, Bin bin) const {
    using Key = typename KeyCoding<Score>::Key;
    const auto keys = rising_keys<Score>();
    const auto lowest = keys.key(strictest_threshold<Score>(Direction::lower_is_positive));
    const auto highest = keys.key(strictest_threshold<Score>(Direction::higher_is_positive));
    const auto bin_at = [&](std::uint64_t key) { return bin_of(direction, keys.score(static_cast<Key>(key))); };
    const std::uint64_t first = first_passing(lowest, highest, [&](std::uint64_t key) { return bin_at(key) >= bin; });
    const std::uint64_t last = first_passing(first, highest, [&](std::uint64_t key) { return bin_at(key + 1) > bin; });
    return {keys.score(static_cast<Key>(first)), keys.score(static_cast<Key>(last))};
  }

 private:
  [[nodiscard]] std::span<const Score> starts_for(Direction direction) const {
    return direction == Direction::higher_is_positive ? given.for_higher : given.for_lower;
  }

  /// Moves each bin past those of the next `reach` starts that its score reaches. The binary searches run side by side,
  /// so that none waits for its own last step, and have no branch to mispredict.
  template <std::size_t Searches>
  static void search(const Score* starts, std::size_t reach, const Score* scores, Bin* bins) {
    std::array<std::size_t, Searches> passed{};
    unrolled<Searches>([&](std::size_t i) { passed[i] = bins[i]; });
    for (std::size_t left = reach; left > 0; left /= 2) {
      const std::size_t step = left - (left / 2);
      unrolled<Searches>([&, probe = starts + (step - 1)](std::size_t i) {
        passed[i] += step * std::size_t{probe[passed[i]] <= scores[i]};
      });
    }
    unrolled<Searches>([&](std::size_t i) { bins[i] = static_cast<Bin>(passed[i]); });
  }
};

}  // namespace detail
}  // namespace precall
