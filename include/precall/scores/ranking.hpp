// The ranking kernel: deals rows into buckets by the top bits of their keys, then sorts each bucket in the cache.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "precall/core/buffer.hpp"
#include "precall/core/compiler.hpp"
#include "precall/core/workers.hpp"
#include "precall/scores/key.hpp"
#include "precall/scores/radix_sort.hpp"
#include "precall/scores/reading.hpp"

namespace precall::detail {

/// The keys that the rows span.
template <FitsWord Score>
struct KeyRange {
  using Key = typename KeyCoding<Score>::Key;

  KeyRange(std::span<const Score> scores, Direction direction) : coding(direction) {
    if (scores.empty()) return;
    const auto [low, high] = vectorised([scores, keys = coding] {
      Key least = ~Key{0};
      Key most = 0;
      for (const Score& score : scores) {
        least = (std::min)(least, keys.key(score));
        most = (std::max)(most, keys.key(score));
      }
      return std::pair(least, most);
    });
    lowest = low;
    span = high - low;
  }

  [[nodiscard]] unsigned width() const { return static_cast<unsigned>(std::bit_width(span)); }

  KeyCoding<Score> coding;
  Key lowest = 0;
  Key span = 0;
};

/// Rows in order, the most positive first. An item holds only the bits of its key that its bucket does not imply.
template <FitsWord Score, class Item>
class Ranking {
 public:
  using Key = typename KeyCoding<Score>::Key;
  using Word = decltype(word_of(Item{}));

  /// `payload(row)` is what a `LoadedItem` carries along.
  template <class Payload>
  Ranking(const ScoredRows<Score>& rows, const KeyRange<Score>& keys, Workers workers, const Payload& payload)
      : keys_(keys), shift_(shift_for(rows.size(), keys.width())), workers_(workers), items_(rows.size()) {
    deal(rows, payload);
    workers_.run([this](std::size_t share) { sort_buckets(share); });
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] Workers workers() const { return workers_; }

  /// Calls `visit(items, score_of)` for each bucket of one share, in order.
  template <class Visit>
  void for_each_bucket(std::size_t share, const Visit& visit) const {
    for (std::size_t bucket = first_bucket(share), last = first_bucket(share + 1); bucket < last; ++bucket) {
      if (starts_[bucket] == starts_[bucket + 1]) continue;
      const auto score_of = [coding = keys_.coding,
                             base = static_cast<Key>(keys_.lowest + (static_cast<Key>(bucket) << shift_))](
                                const Item& item) { return coding.score(base + static_cast<Key>(rank_of(item))); };
      visit(std::span<const Item>(items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]), score_of);
    }
  }

 private:
  static unsigned shift_for(std::size_t rows, unsigned width) {
    // Scores crowd into a few of the buckets, so there are many more than an even spread would need.
    constexpr std::size_t one_bucket_rows = 4096;
    const unsigned bucket_bits =
        rows <= one_bucket_rows ? 0 : (std::min)(static_cast<unsigned>(std::bit_width(rows)) - 9, 16U);
    constexpr unsigned room = std::numeric_limits<Word>::digits - 1;
    if constexpr (sizeof(Word) < sizeof(Key)) return (std::min)(width, room);
    else return (std::min)(width - (std::min)(width, bucket_bits), room);
  }

  template <class Payload>
  void deal(const ScoredRows<Score>& rows, const Payload& payload) {
    const std::size_t buckets = static_cast<std::size_t>(keys_.span >> shift_) + 1;
    std::vector<std::size_t> next(buckets * workers_.shares());
    const auto for_each_row = [&](auto visit) {
      workers_.run([&](std::size_t share) {
        vectorised([visit, keys = keys_, shift = shift_, scores = rows.scores, places = &next[share * buckets],
                    first = workers_.start_of(share, rows.size()), last = workers_.start_of(share + 1, rows.size())] {
          for (std::size_t row = first; row < last; ++row) {
            const Key key = keys.coding.key(scores[row]) - keys.lowest;
            visit(row, key, places[static_cast<std::size_t>(key >> shift)]++);
          }
        });
      });
    };
    for_each_row([](std::size_t, Key, std::size_t) {});

    starts_.resize(buckets + 1);
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      std::size_t end = starts_[bucket];
      for (std::size_t at = bucket; at < next.size(); at += buckets) end += std::exchange(next[at], end);
      starts_[bucket + 1] = end;
    }

    for_each_row([=, items = items_.data(), flags = rows.flags, mask = (Key{1} << shift_) - 1](std::size_t row, Key key,
                                                                                               std::size_t place) {
      const auto word = static_cast<Word>(((key & mask) << 1U) | flags[row]);
      if constexpr (std::same_as<Item, Word>) items[place] = word;
      else items[place] = {word, payload(row)};
    });
  }

  void sort_buckets(std::size_t share) {
    // A bucket that outgrows the cache is better split, which needs no scratch memory.
    constexpr std::size_t most_room = (std::size_t{1} << 19U) / sizeof(Item);
    const std::size_t first = first_bucket(share);
    const std::size_t last = first_bucket(share + 1);
    std::size_t largest = 0;
    for (std::size_t bucket = first; bucket < last; ++bucket)
      largest = (std::max)(largest, starts_[bucket + 1] - starts_[bucket]);
    RadixSorter<Item> sorter((std::min)(largest, most_room));
    for (std::size_t bucket = first; bucket < last; ++bucket) {
      if (starts_[bucket + 1] - starts_[bucket] > 1)
        sorter.sort({items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]});
    }
  }

  [[nodiscard]] std::size_t first_bucket(std::size_t share) const {
    return static_cast<std::size_t>(std::lower_bound(starts_.begin(), starts_.end(), workers_.start_of(share, size())) -
                                    starts_.begin());
  }

  KeyRange<Score> keys_;
  unsigned shift_;
  Workers workers_;
  Buffer<Item> items_;
  std::vector<std::size_t> starts_;
};

/// A thread is worth starting for this many rows.
inline constexpr std::size_t rows_per_worker = std::size_t{1} << 15U;

/// Ranks rows that have no weights, and returns `use(ranking)`.
template <FitsWord Score, class Use>
auto with_ranking(const ScoredRows<Score>& rows, Direction direction, Workers workers, const Use& use) {
  const KeyRange<Score> keys(rows.scores, direction);
  workers = workers.limited(rows.size(), rows_per_worker);
  if constexpr (sizeof(Score) <= 4) {
    // With enough rows to fill 2¹⁷ buckets, what is left of a 32-bit key fits in half the memory.
    if (rows.size() >= (keys.span >> 12U)) return use(Ranking<Score, std::uint16_t>(rows, keys, workers, Unweighted{}));
  }
  return use(Ranking<Score, typename KeyCoding<Score>::Key>(rows, keys, workers, Unweighted{}));
}

/// Ranks rows that each carry `payload(row)` along.
template <FitsWord Score, class Payload>
auto rank_loaded(const ScoredRows<Score>& rows, Direction direction, const Payload& payload) {
  using Item = LoadedItem<typename KeyCoding<Score>::Key, decltype(payload(std::size_t{}))>;
  return Ranking<Score, Item>(rows, KeyRange<Score>(rows.scores, direction), Workers{}, payload);
}

}  // namespace precall::detail
