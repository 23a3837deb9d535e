// Walks a ranking in steps: one for each distinct score, with the positives and negatives flagged so far.
#pragma once

#include "precall/detail/ranking/ranking.hpp"

namespace precall::detail {

/// Gathers the steps of many buckets into blocks.
class StepWriter {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): ends_ is written before it is read
  StepWriter(Mass<std::uint64_t> start, Callback<const TalliedSteps&> visit) : base_(start), visit_(visit) {}

  /// Takes the rows of each of some steps.
  void add_tallies(const Tally* tallies, std::size_t count) {
    while (count != 0) {
      const std::size_t size = room_for(count);
      Tally* const ends = &ends_[size_];
      Tally running = running_;
      in_fours(size, [&](std::size_t i) { ends[i] = running += tallies[i]; });
      running_ = running;
      size_ += size;
      tallies += size;
      count -= size;
    }
  }

  /// Takes a sorted bucket.
  template <class Word>
  void add_sorted(const Word* items, std::size_t count) {
    std::array<Tally, block_steps> tallies;         // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::size_t, block_steps> moves_on;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (count != 0) {
      const std::size_t size = room_for(count);
      count -= size;
      tallies[size - 1] = tally_of(items[size - 1]);
      moves_on[size - 1] = 1;
      vectorised([items, &tallies, &moves_on, pairs = size - std::size_t{count == 0}] {
        for (std::size_t i = 0; i < pairs; ++i) {
          tallies[i] = tally_of(items[i]);
          moves_on[i] = std::size_t{((items[i] ^ items[i + 1]) >> 1U) != 0};
        }
      });
      // Every item writes the running total, and only the last of a run moves on, so there is no branch.
      Tally running = running_;
      std::size_t found = size_;
      in_fours(size, [&](std::size_t i) {
        ends_[found] = running += tallies[i];
        found += moves_on[i];
      });
      running_ = running;
      size_ = found;
      items += size;
    }
  }

  PRECALL_NOINLINE void flush() {
    if (size_ != 0) visit_({base_, ends_.data(), size_});
    base_ = with_tally(base_, running_);
    running_ = size_ = 0;
  }

 private:
  /// How many of `count` more steps fit. It flushes first if that is few, or if their rows might overflow the tally.
  std::size_t room_for(std::size_t count) {
    if (size_ > block_steps * 3 / 4 || rows_in(running_) >= tally_limit / 2) flush();
    return (std::min)(count, block_steps - size_);
  }

  Mass<std::uint64_t> base_;
  Callback<const TalliedSteps&> visit_;
  Tally running_ = 0;
  std::size_t size_ = 0;
  std::array<Tally, block_steps> ends_;
};

/// Sorts one worker's buckets of this round, if they need it, and counts their steps.
template <FitsWord Score>
std::size_t count_steps(Ranking<Score>& ranking, std::size_t worker) {
  auto sorter = ranking.sorter();
  std::size_t steps = 0;
  for (std::size_t bucket = ranking.first_bucket(worker), last = ranking.first_bucket(worker + 1); bucket < last;
       ++bucket) {
    if (ranking.empty(bucket)) continue;
    if (ranking.dense()) {
      steps += DenseBucket(ranking.dense_items(bucket)).steps();
      continue;
    }
    sorter.sort(ranking.items(bucket));
    steps += vectorised([items = ranking.items(bucket)] {
      std::size_t runs = 1;
      for (std::size_t i = 1; i < items.size(); ++i) runs += std::size_t{rank_of(items[i]) != rank_of(items[i - 1])};
      return runs;
    });
  }
  return steps;
}

/// Calls `visit` for each block of steps in one worker's buckets of this round, and writes the steps' scores to
/// `scores` unless that is null. The caller sizes that array by `count_steps`, so with it the buckets are already
/// sorted.
template <FitsWord Score>
PRECALL_NOINLINE void walk_steps(Ranking<Score>& ranking, std::size_t worker, std::type_identity_t<Score>* scores,
                                 Callback<const TalliedSteps&> visit) {
  const std::size_t first = ranking.first_bucket(worker);
  StepWriter writer(ranking.mass_before(first), visit);
  auto sorter = ranking.sorter();
  const bool sorted = scores != nullptr;
  Buffer<Tally> tallies;
  for (std::size_t bucket = first, last = ranking.first_bucket(worker + 1); bucket < last; ++bucket) {
    if (ranking.empty(bucket)) continue;
    const auto score_of = ranking.plan().scores_of(bucket);
    if (ranking.dense()) {
      const auto items = ranking.dense_items(bucket);
      // Among equal items, each increment would wait for the one before.
      if (rank_of(items.front()) == rank_of(items.back()) && varying_bits(items) <= 1) {
        const Tally all =
            make_tally(items.size(), ranking.mass_before(bucket + 1).positives - ranking.mass_before(bucket).positives);
        writer.add_tallies(&all, 1);
        if (scores != nullptr) *scores++ = score_of(rank_of(items[0]));
        continue;
      }
      const DenseBucket dense(items);
      tallies.assign(dense.steps(), 0);
      dense.for_each_item([out = tallies.data()](std::size_t /*i*/, std::size_t step, std::size_t item) {
        out[step] += tally_of(item);
      });
      writer.add_tallies(tallies.data(), tallies.size());
      if (scores != nullptr) dense.for_each_rank([&](std::uint32_t rank) { *scores++ = score_of(rank); });
      continue;
    }
    // Sorting just before the visit keeps the bucket in the cache.
    const auto items = ranking.items(bucket);
    if (!sorted) sorter.sort(items);
    writer.add_sorted(items.data(), items.size());
    if (scores == nullptr) continue;
    for (std::size_t i = 0; i + 1 < items.size(); ++i) {
      *scores = score_of(rank_of(items[i]));
      scores += std::size_t{rank_of(items[i]) != rank_of(items[i + 1])};
    }
    *scores++ = score_of(rank_of(items.back()));
  }
  writer.flush();
}

}  // namespace precall::detail
