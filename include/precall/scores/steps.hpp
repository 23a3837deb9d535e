// Walks a ranking in steps: one for each distinct score, with the positives and negatives flagged so far.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "precall/core/compiler.hpp"
#include "precall/scores/radix_sort.hpp"

namespace precall::detail {

inline constexpr std::size_t block_steps = 1024;

/// Running totals after each of `size` steps. Entry 0 holds the totals before the first.
struct Steps {  // NOLINT(cppcoreguidelines-pro-type-member-init): the arrays are written before they are read
  std::size_t size = 0;
  std::array<double, block_steps + 1> tp;
  std::array<double, block_steps + 1> fp;
};

/// How far a walk has come.
struct Progress {
  std::size_t rows = 0;
  std::size_t positives = 0;
  std::size_t steps = 0;
};

template <class Word>
Progress progress_over(std::span<const Word> items) {
  return vectorised([items] {
    Progress all{.rows = items.size(), .steps = 1};
    // In stretches, so that the counters can be as narrow as the items.
    constexpr std::size_t stretch = 1U << 15U;
    for (std::size_t first = 1; first < items.size(); first += stretch) {
      Word positives = 0;
      Word steps = 0;
      for (std::size_t i = first; i < (std::min)(first + stretch, items.size()); ++i) {
        positives += static_cast<Word>(items[i] & 1U);
        steps += static_cast<Word>(static_cast<Word>(items[i] ^ items[i - 1]) > 1);
      }
      all.positives += static_cast<std::size_t>(positives);
      all.steps += static_cast<std::size_t>(steps);
    }
    all.positives += static_cast<std::size_t>(items[0] & 1U);
    return all;
  });
}

/// Where each share of the walk starts; the last entry is the whole.
template <class Ranking>
std::vector<Progress> share_starts(const Ranking& ranking) {
  std::vector<Progress> starts(ranking.workers().shares() + 1);
  const auto advance = [](Progress& progress, const Progress& by) {
    progress = {progress.rows + by.rows, progress.positives + by.positives, progress.steps + by.steps};
  };
  ranking.workers().run([&](std::size_t share) {
    ranking.for_each_bucket(share, [&](auto items, const auto&) { advance(starts[share + 1], progress_over(items)); });
  });
  for (std::size_t share = 1; share < starts.size(); ++share) advance(starts[share], starts[share - 1]);
  return starts;
}

/// Calls `visit(steps, score_at)` for each block of steps in one share, where `score_at(i)` is the score of step i + 1.
template <class Ranking, class Visit>
void walk_steps(const Ranking& ranking, std::size_t share, Progress at, const Visit& visit) {
  Steps steps;
  steps.tp[0] = static_cast<double>(at.positives);
  steps.fp[0] = static_cast<double>(at.rows - at.positives);
  std::array<std::uint32_t, block_steps> ends;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  ranking.for_each_bucket(share, [&]<class Word>(std::span<const Word> bucket, const auto& score_of) {
    for (std::size_t first = 0; first < bucket.size(); first += block_steps) {
      const Word* items = bucket.data() + first;
      const auto size = static_cast<std::uint32_t>((std::min)(block_steps, bucket.size() - first));
      const bool ends_step = first + size == bucket.size() || rank_of(items[size - 1]) != rank_of(items[size]);
      at.positives += vectorised([items, size, ends_step, at, &ends, &steps] {
        // Rows and positives share a word. Every item writes it, and only the last of equal ones moves on.
        constexpr std::uint32_t one_row = 1U << 16U;
        std::uint32_t running = 0;
        std::size_t found = 0;
        for (std::size_t i = 0; i + 1 < size; ++i) {
          ends[found] = running += one_row + static_cast<std::uint32_t>(items[i] & 1U);
          found += std::size_t{(items[i] ^ items[i + 1]) > 1};
        }
        ends[found] = running += one_row + static_cast<std::uint32_t>(items[size - 1] & 1U);
        found += std::size_t{ends_step};

        const auto tp = static_cast<double>(at.positives);
        const auto fp = static_cast<double>(at.rows - at.positives);
        for (std::size_t i = 0; i < found; ++i) {
          const auto positives = static_cast<std::int32_t>(ends[i] % one_row);
          steps.tp[i + 1] = tp + positives;
          steps.fp[i + 1] = fp + (static_cast<std::int32_t>(ends[i] / one_row) - positives);
        }
        steps.size = found;
        return running % one_row;
      });
      at.rows += size;
      visit(steps,
            [items, score_of, end = ends.data()](std::size_t i) { return score_of(items[(end[i] >> 16U) - 1]); });
      steps.tp[0] = steps.tp[steps.size];
      steps.fp[0] = steps.fp[steps.size];
    }
  });
}

}  // namespace precall::detail
