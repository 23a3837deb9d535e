// For each row, how many rows of the other class rank before it.
#pragma once

#include "precall/detail/ranking/ties.hpp"

namespace precall::detail {

/// Works on one bucket at a time, in the cache. A `Whole` holds twice the number of rows.
template <FitsWord Score, std::signed_integral Whole>
class RivalCounter {
 public:
  explicit RivalCounter(Ranking<Score>& ranking) : ranking_(ranking), sorter_(ranking.plan().rank_bits() + 1) {}

  /// Writes twice the rivals of each item, ties counting half, in the order of the items. It returns their number.
  std::size_t count(std::size_t bucket, Whole* out) {
    const std::size_t size = ranking_.dense() ? find_dense_cells(bucket, out) : find_cells(bucket, out);
    auto positives = static_cast<Whole>(ranking_.mass_before(bucket).positives);
    auto negatives = static_cast<Whole>(ranking_.mass_before(bucket).negatives);
    for (Whole* step = cells_.begin(); step != cells_.end(); step += 2) {
      const Whole misses = std::exchange(step[0], (2 * positives) + step[1]);
      positives += std::exchange(step[1], (2 * negatives) + misses);
      negatives += misses;
    }
    in_fours(size, [out, rivals = cells_.data()](std::size_t i) { out[i] = rivals[out[i]]; });
    return size;
  }

 private:
  using Numbered = LoadedItem<typename KeyCoding<Score>::Key, std::make_unsigned_t<Whole>>;

  static void note(Whole* cells, Whole& out, std::size_t step, std::uint64_t word) {
    ++cells[out = static_cast<Whole>((2 * step) + (word & 1U))];
  }

  std::size_t find_dense_cells(std::size_t bucket, Whole* out) {
    const DenseBucket dense(ranking_.dense_items(bucket));
    cells_.assign(2 * dense.steps(), 0);
    dense.for_each_item([out, cells = cells_.data()](std::size_t i, std::size_t step, std::size_t item) {
      note(cells, out[i], step, item);
    });
    return ranking_.dense_items(bucket).size();
  }

  std::size_t find_cells(std::size_t bucket, Whole* out) {
    const auto words = ranking_.items(bucket);
    const auto number = [](std::size_t i) { return static_cast<std::make_unsigned_t<Whole>>(i); };
    sorted_.resize(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) sorted_[i] = make_item<Numbered>(words[i], number, i);
    sorter_.sort(sorted_);
    cells_.assign(2 * words.size(), 0);
    std::size_t step = 0;
    auto rank = rank_of(sorted_[0]);
    for (const Numbered& item : sorted_) {
      step += std::size_t{std::exchange(rank, rank_of(item)) != rank_of(item)};
      note(cells_.data(), out[item.payload()], step, item.word);
    }
    return words.size();
  }

  Ranking<Score>& ranking_;
  RadixSorter<Numbered> sorter_;
  Buffer<Numbered> sorted_;
  Buffer<Whole> cells_;  // the negatives and the positives of each step, and then the rivals of each
};

/// Adds, to each row, `sign` times twice the number of rows of the other class that rank before it, ties counting half.
/// The counts go back to their rows by the way that the rows were dealt, since writing each to its row from the ranking
/// would miss the cache every time.
template <FitsWord Score, std::signed_integral Whole>
void add_rivals_ahead(const ScoredRows<Score>& rows, Whole sign, Buffer<Whole>& totals, Buffer<Whole>& room) {
  Ranking<Score> ranking(rows);
  RivalCounter<Score, Whole> counter(ranking);
  room.resize(rows.size());
  while (ranking.next_round()) {
    Whole* out = room.data();
    for (std::size_t bucket = ranking.first_bucket(0), end = ranking.first_bucket(1); bucket < end; ++bucket) {
      if (!ranking.empty(bucket)) out += counter.count(bucket, out);
    }
    ranking.retrace(room.data(),
                    [sign, sums = totals.data()](std::size_t row, Whole rivals) { sums[row] += sign * rivals; });
  }
}

template <ScoreType Score, std::signed_integral Whole>
  requires(!FitsWord<Score>)
void add_rivals_ahead(const ScoredRows<Score>& rows, Whole sign, Buffer<Whole>& totals, Buffer<Whole>& room) {
  add_rivals_ahead(Renumbered(rows).rows(), sign, totals, room);
}

}  // namespace precall::detail
