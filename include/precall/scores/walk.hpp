// Walks a ranking in steps: one for each distinct score, with the positives and negatives flagged so far.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "precall/core/compiler.hpp"
#include "precall/scores/dense_bucket.hpp"
#include "precall/scores/ranking.hpp"
#include "precall/scores/steps.hpp"

namespace precall::detail {

/// How far a walk has come.
struct Progress {
  std::size_t rows = 0;
  std::size_t positives = 0;
  std::size_t steps = 0;

  void advance(const Progress& by) { *this = {rows + by.rows, positives + by.positives, steps + by.steps}; }
};

/// Over one bucket.
template <bool CountSteps, class Word>
Progress progress_over(std::span<const Word> items) {
  Progress all = vectorised([items] {
    auto positives = static_cast<std::size_t>(items[0] & 1U);
    std::size_t steps = 1;
    for (std::size_t i = 1; i < items.size(); ++i) {
      positives += static_cast<std::size_t>(items[i] & 1U);
      if constexpr (CountSteps && !is_dense<Word>) steps += std::size_t{rank_of(items[i]) != rank_of(items[i - 1])};
    }
    return Progress{items.size(), positives, steps};
  });
  if constexpr (CountSteps && is_dense<Word>) all.steps = RankBitmap(items).distinct();
  return all;
}

/// Where each share of the walk starts; the last entry is its end. The steps mean nothing unless `CountSteps`.
template <bool CountSteps, FitsWord Score, class Word>
Buffer<Progress> share_starts(Ranking<Score, Word>& ranking, Progress start) {
  Buffer<Progress> starts(ranking.workers().shares() + 1, start);
  ranking.workers().run([&](std::size_t share) {
    Progress all;
    ranking.for_each_bucket(share, [&all](auto items, const auto&) { all.advance(progress_over<CountSteps>(items)); });
    starts[share + 1] = all;
  });
  for (std::size_t share = 1; share < starts.size(); ++share) starts[share].advance(starts[share - 1]);
  return starts;
}

/// Notes where each run of equal ranks ends in part of a sorted bucket, and returns how many do. The entry after those
/// is the whole part.
template <class Word>
std::size_t find_ends(std::span<const Word> items, bool last_ends_run, Tally* ends) {
  return vectorised([=] {
    std::array<std::uint8_t, block_steps> moves_on;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i + 1 < items.size(); ++i)
      moves_on[i] = static_cast<std::uint8_t>(static_cast<Word>(items[i] ^ items[i + 1]) > 1);
    moves_on[items.size() - 1] = static_cast<std::uint8_t>(last_ends_run);
    // Every item writes the running total, and only the last of a run moves on, so there is no branch.
    Tally running = 0;
    std::size_t found = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      ends[found] = running += tally_of(items[i]);
      found += moves_on[i];
    }
    ends[found] = running;
    return found;
  });
}

/// Gathers the steps of many buckets into blocks.
class StepWriter {
 public:
  explicit StepWriter(Progress start) : at_(start) {
    steps_.tp[0] = static_cast<double>(start.positives);
    steps_.fp[0] = static_cast<double>(start.rows - start.positives);
  }

  /// `ends[i]` is the rows up to the end of each of `count` steps, and `ends[count]` all the rows passed.
  template <class Visit>
  void write(const Tally* ends, std::size_t count, const Visit& visit) {
    if (steps_.size + count > block_steps) flush(visit);
    append(ends, count);
  }

  template <class Visit>
  void flush(const Visit& visit) {
    visit(steps_);
    steps_.tp[0] = steps_.tp[steps_.size];
    steps_.fp[0] = steps_.fp[steps_.size];
    steps_.size = 0;
  }

  [[nodiscard]] Progress progress() const { return at_; }

 private:
  void append(const Tally* ends, std::size_t count) {
    vectorised([ends, count, tp = steps_.tp.data() + steps_.size + 1, fp = steps_.fp.data() + steps_.size + 1,
                tp0 = static_cast<double>(at_.positives), fp0 = static_cast<double>(at_.rows - at_.positives)] {
      for (std::size_t i = 0; i < count; ++i) {
        tp[i] = tp0 + positives_in(ends[i]);
        fp[i] = fp0 + (rows_in(ends[i]) - positives_in(ends[i]));
      }
    });
    steps_.size += count;
    at_.advance(
        {static_cast<std::size_t>(rows_in(ends[count])), static_cast<std::size_t>(positives_in(ends[count])), count});
  }

  Steps steps_;
  Progress at_;
};

/// Calls `visit(steps)` for each block of steps in one share, and returns where it ends. If `WithScores`, `scores`
/// receives each step's score.
template <bool WithScores, FitsWord Score, class Word, class Visit>
Progress walk_steps(Ranking<Score, Word>& ranking, std::size_t share, Progress start,
                    std::type_identity_t<Score>* scores, const Visit& visit) {
  StepWriter writer(start);
  DenseBucket dense;
  std::array<Tally, block_steps + 1> ends;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  ranking.for_each_bucket(share, [&](std::span<const Word> bucket, [[maybe_unused]] const auto score_of) {
    Score* out = WithScores ? scores + writer.progress().steps : nullptr;
    if constexpr (is_dense<Word>) {
      if constexpr (WithScores)
        dense.count(bucket, [score_of, out](std::size_t step, Word item) { out[step] = score_of(item); });
      else dense.count(bucket, [](std::size_t, Word) {});
      while (const std::size_t count = dense.next_ends(ends)) writer.write(ends.data(), count, visit);
    } else {
      while (!bucket.empty()) {
        const auto part = bucket.first((std::min)(block_steps, bucket.size()));
        bucket = bucket.subspan(part.size());
        const std::size_t count =
            find_ends(part, bucket.empty() || rank_of(part.back()) != rank_of(bucket.front()), ends.data());
        for (std::size_t i = 0; WithScores && i < count; ++i)
          *out++ = score_of(part[static_cast<std::size_t>(rows_in(ends[i])) - 1]);
        writer.write(ends.data(), count, visit);
      }
    }
  });
  writer.flush(visit);
  return writer.progress();
}

}  // namespace precall::detail
