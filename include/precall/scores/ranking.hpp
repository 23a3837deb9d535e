// The ranking kernel: deals rows into buckets by the top bits of their keys, then sorts each bucket in the cache.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "precall/core/buffer.hpp"
#include "precall/core/compiler.hpp"
#include "precall/core/workers.hpp"
#include "precall/scores/dense_bucket.hpp"
#include "precall/scores/key_range.hpp"
#include "precall/scores/radix_sort.hpp"
#include "precall/scores/reading.hpp"

namespace precall::detail {

/// Rows in buckets, the most positive first. An item holds only the bits of its key that its bucket does not imply.
template <FitsWord Score, class Item>
class Ranking {
 public:
  using Key = typename KeyCoding<Score>::Key;
  using Word = decltype(word_of(Item{}));

  /// Gives the score of any item of one bucket.
  struct ScoreOfItem {
    KeyCoding<Score> coding;
    Key base;

    Score operator()(const Item& item) const { return coding.score(base + static_cast<Key>(rank_of(item))); }
  };

  /// Sizes the buckets. They are then filled in rounds of about `room` rows, each reusing the memory of the last.
  Ranking(const ScoredRows<Score>& rows, const KeyRange<Score>& keys, Workers workers, std::size_t room)
      : rows_(rows),
        keys_(keys),
        shift_(shift_for(rows.size(), keys.width())),
        buckets_(static_cast<std::size_t>(keys.span >> shift_) + 1),
        workers_(workers),
        next_(buckets_ * workers.shares(), 0),
        sorted_(workers.shares()) {
    workers_.run([this](std::size_t share) { count(share); });
    while (workers.shares() == 1 && merge_small_neighbours()) {
    }
    starts_ = Buffer<std::size_t>(buckets_ + 1, 0);
    for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
      std::size_t end = starts_[bucket];
      for (std::size_t at = bucket; at < next_.size(); at += buckets_) end += std::exchange(next_[at], end);
      largest_bucket_ = (std::max)(largest_bucket_, end - starts_[bucket]);
      starts_[bucket + 1] = end;
    }
    items_ = Buffer<Item>((std::min)(rows.size(), room + largest_bucket_));
  }

  /// Fills the next buckets, or says that none are left. `payload(row)` is what a `LoadedItem` carries along.
  template <class Payload = Unweighted>
  bool next_round(const Payload& payload = {}) {
    if (round_.last == buckets_) return false;
    const std::size_t* const beyond =
        std::upper_bound(starts_.begin(), starts_.end(), starts_[round_.last] + items_.size());
    round_ = {round_.last, static_cast<std::size_t>(beyond - starts_.begin()) - 1};
    std::fill(sorted_.begin(), sorted_.end(), 0);
    workers_.run([&](std::size_t share) { deal(share, payload); });
    return true;
  }

  [[nodiscard]] Workers workers() const { return workers_; }

  /// Calls `visit(items, score_of)` for each bucket of one share of this round. The first call sorts each bucket just
  /// before its visit, while it is in the cache, unless `is_dense`.
  template <class Visit>
  void for_each_bucket(std::size_t share, const Visit& visit) {
    // A bucket that outgrows the cache is better split, which needs no scratch memory.
    constexpr std::size_t most_room = (std::size_t{1} << 19U) / sizeof(Item);
    const bool sort = !is_dense<Item> && std::exchange(sorted_[share], 1) == 0;
    RadixSorter<Item> sorter(sort ? (std::min)(largest_bucket_, most_room) : 0);
    for (std::size_t bucket = first_bucket(share), last = first_bucket(share + 1); bucket < last; ++bucket) {
      const std::span<Item> items(items_.data() + (starts_[bucket] - starts_[round_.first]),
                                  starts_[bucket + 1] - starts_[bucket]);
      if (items.empty()) continue;
      if constexpr (!is_dense<Item>) {
        if (sort) sorter.sort(items, shift_ + 1);
      }
      visit(std::span<const Item>(items),
            ScoreOfItem{keys_.coding, static_cast<Key>(keys_.lowest + (static_cast<Key>(bucket) << shift_))});
    }
  }

 private:
  static constexpr unsigned widest_shift = std::numeric_limits<Word>::digits - 1;

  static unsigned shift_for(std::size_t rows, unsigned width) {
    // Scores crowd into a few of the buckets, so there are many more than an even spread would need.
    constexpr std::size_t one_bucket_rows = 4096;
    const unsigned bucket_bits =
        rows <= one_bucket_rows ? 0 : (std::min)(static_cast<unsigned>(std::bit_width(rows)) - 9, 16U);

    if constexpr (sizeof(Word) < sizeof(Key)) return (std::min)(width, widest_shift);
    else return (std::min)(width - (std::min)(width, bucket_bits), widest_shift);
  }

  /// Calls `work(first_row, size, key_of)` for each chunk of one share of the rows, where `key_of(i)` is the key of
  /// its row i, less the lowest.
  template <class Work>
  void for_each_chunk(std::size_t share, const Work& work) const {
    vectorised([work, scores = rows_.scores.data(), keys = keys_, first = workers_.start_of(share, rows_.size()),
                last = workers_.start_of(share + 1, rows_.size())] {
      for (std::size_t row = first; row < last; row += chunk_rows) {
        prefetch_later_chunk(scores + row, chunk_rows);
        work(row, (std::min)(chunk_rows, last - row),
             [&](std::size_t i) -> Key { return keys.coding.key(scores[row + i]) - keys.lowest; });
      }
    });
  }

  void count(std::size_t share) {
    if (buckets_ == 1) {
      next_[share] = workers_.start_of(share + 1, rows_.size()) - workers_.start_of(share, rows_.size());
      return;
    }
    for_each_chunk(share, [sizes = &next_[share * buckets_], shift = shift_](std::size_t /*row*/, std::size_t size,
                                                                             const auto& key_of) {
      std::array<Key, chunk_rows> buckets;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t i = 0; i < size; ++i) buckets[i] = key_of(i) >> shift;
      for (std::size_t i = 0; i < size; ++i) ++sizes[buckets[i]];
    });
  }

  /// Halves the number of buckets, if all would still fit the first-level cache. Larger ones sort faster.
  bool merge_small_neighbours() {
    constexpr std::size_t small_rows = (std::size_t{1} << 15U) / sizeof(Item);
    const auto merged = [this](std::size_t pair) {
      return next_[2 * pair] + (2 * pair + 1 < buckets_ ? next_[(2 * pair) + 1] : 0);
    };
    const std::size_t pairs = (buckets_ + 1) / 2;
    if (is_dense<Item> || buckets_ == 1 || shift_ == widest_shift) return false;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      if (merged(pair) > small_rows) return false;
    }
    for (std::size_t pair = 0; pair < pairs; ++pair) next_[pair] = merged(pair);
    next_.trim(buckets_ = pairs);
    ++shift_;
    return true;
  }

  template <class Payload>
  void deal(std::size_t share, const Payload& payload) {
    const auto put = [=, items = items_.data(), flags = rows_.flags, next = &next_[share * buckets_],
                      dealt = starts_[round_.first], shift = shift_](std::size_t row, Key key) {
      Item& item = items[next[key >> shift]++ - dealt];
      const auto word = static_cast<Word>(((key & ((Key{1} << shift) - 1)) << 1U) + flags[row]);
      if constexpr (std::same_as<Item, Word>) item = word;
      else item = {word, payload(row)};
      // The processor cannot follow thousands of streams of writes by itself.
      prefetch(&item, 16);
    };
    const Key least = static_cast<Key>(round_.first) << shift_;
    const Key width = (static_cast<Key>(round_.last) << shift_) - least - 1;
    for_each_chunk(share, [put, least, width, whole = round_.last - round_.first == buckets_](
                              std::size_t row, std::size_t size, const auto& key_of) {
      std::array<Key, chunk_rows> keys;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t i = 0; i < size; ++i) keys[i] = key_of(i);
      if (whole) {
        for (std::size_t i = 0; i < size; ++i) put(row + i, keys[i]);
        return;
      }
      std::array<std::size_t, chunk_rows> chosen;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      std::size_t found = 0;
      for (std::size_t i = 0; i < size; ++i) {
        chosen[found] = i;
        found += std::size_t{keys[i] - least <= width};
      }
      for (std::size_t i = 0; i < found; ++i) put(row + chosen[i], keys[chosen[i]]);
    });
  }

  [[nodiscard]] std::size_t first_bucket(std::size_t share) const {
    const std::size_t start =
        starts_[round_.first] + workers_.start_of(share, starts_[round_.last] - starts_[round_.first]);
    return static_cast<std::size_t>(std::lower_bound(starts_.begin(), starts_.end(), start) - starts_.begin());
  }

  struct Round {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  ScoredRows<Score> rows_;
  KeyRange<Score> keys_;
  unsigned shift_;
  std::size_t buckets_;
  Workers workers_;
  Buffer<std::size_t> next_;    // where each share's next row of each bucket goes
  Buffer<std::size_t> starts_;  // by bucket
  Buffer<std::size_t> sorted_;  // by share
  std::size_t largest_bucket_ = 0;
  Round round_;
  Buffer<Item> items_;
};

/// A thread is worth starting for this many rows.
inline constexpr std::size_t rows_per_worker = std::size_t{1} << 15U;

/// Ranks rows that have no weights, and returns `use(ranking)`.
template <FitsWord Score, class Use>
auto with_ranking(const ScoredRows<Score>& rows, Direction direction, Workers workers, const Use& use) {
  workers = workers.limited(rows.size(), rows_per_worker);
  const KeyRange<Score> keys(rows.scores, direction, workers);
  if constexpr (sizeof(Score) <= 4) {
    // With enough rows for up to 2¹⁷ buckets, what is left of a 32-bit key fits in half the memory.
    if (rows.size() >= (std::min)(keys.span >> 7U, 1U << 21U) && (rows.size() >> 31U) == 0)
      return use(Ranking<Score, std::uint16_t>(rows, keys, workers, rows.size()));
  }
  // Reading the scores three times costs less than touching fresh memory for all of them, once that is more than the
  // allocator keeps at hand.
  constexpr std::size_t kept_at_hand = std::size_t{24} << 20U;
  const std::size_t room = (std::max)(kept_at_hand / sizeof(Score), (rows.size() / 3) + 1);
  return use(Ranking<Score, typename KeyCoding<Score>::Key>(rows, keys, workers, room));
}

/// Ranks rows that each carry `payload(row)` along.
template <FitsWord Score, class Payload>
auto rank_loaded(const ScoredRows<Score>& rows, Direction direction, const Payload& payload) {
  using Item = LoadedItem<typename KeyCoding<Score>::Key, decltype(payload(std::size_t{}))>;
  Ranking<Score, Item> ranking(rows, KeyRange<Score>(rows.scores, direction, {}), Workers{}, rows.size());
  ranking.next_round(payload);
  return ranking;
}

}  // namespace precall::detail
