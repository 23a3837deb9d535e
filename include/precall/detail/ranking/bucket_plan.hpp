// Which bucket each row belongs in, by the top bits of its key, and how many rows that puts in each.
#pragma once

#include <limits>

#include "precall/detail/input/scored_rows.hpp"
#include "precall/detail/ranking/dense_bucket.hpp"
#include "precall/detail/ranking/key_range.hpp"

namespace precall::detail {

/// Buckets are numbered from the most positive.
template <FitsWord Score>
class BucketPlan {
 public:
  using Key = typename KeyCoding<Score>::Key;

  /// Some rows, ready to be dealt.
  struct Chunk {
    std::size_t size;
    std::array<Key, chunk_rows> buckets;
    std::array<Key, chunk_rows> words;
  };

  /// Gives the score of any rank in one bucket.
  struct ScoreOfRank {
    KeyCoding<Score> coding;
    Key lowest;
    Key top_bits;

    Score operator()(Key rank) const { return coding.score(lowest + (top_bits | rank)); }
  };

  /// `cached_rows` is how many items a bucket should hold at most.
  PRECALL_NOINLINE BucketPlan(const ScoredRows<Score>& rows, Workers workers, std::size_t cached_rows,
                              bool may_be_dense)
      : rows_(rows), keys_(rows.scores, rows.direction, workers), workers_(workers) {
    const unsigned width = keys_.width();
    // Each worker counts the buckets for itself, so many workers get fewer buckets, in no more memory than the rows
    // take.
    const std::size_t most_buckets =
        (std::max<std::size_t>)((std::max<std::size_t>)(rows.size() / 8, 1U << 18U) / workers.size(), 2);
    // With enough rows for up to 2¹⁷ buckets, what is left of a 32-bit key fits in half the memory.
    dense_ = sizeof(Key) == 4 && may_be_dense && width != 0 && rows.size() < tally_limit / 2 &&
             rows.size() >= std::clamp<Key>(keys_.span >> 7U, 1U << 8U, 1U << 21U) &&
             keys_.span >> DenseBucket::rank_bits < most_buckets;
    // Otherwise there are many more buckets than an even spread would need, since scores crowd into a few.
    constexpr std::size_t one_bucket_rows = 4096;
    const unsigned bucket_bits =
        rows.size() <= one_bucket_rows
            ? 0
            : (std::min)(static_cast<unsigned>(std::bit_width((std::min)(rows.size() >> 9U, most_buckets - 1))), 16U);
    shift_ = dense_ ? DenseBucket::rank_bits : (std::min)(width - (std::min)(width, bucket_bits), widest_shift);
    if (dense_) {
      // On these edges a probability of 1, which a saturated model gives to many rows, has a bucket to itself.
      const Key past_edge = keys_.lowest % (Key{1} << shift_);
      keys_.lowest -= past_edge;
      keys_.span += past_edge;
    }
    buckets_ = static_cast<std::size_t>(keys_.span >> shift_) + 1;
    sizes_.assign(2 * buckets_ * workers.size(), 0);
    workers.run([this](std::size_t worker) { count(worker); });
    while (!dense_ && workers.size() == 1 && merge_neighbours(cached_rows)) {
    }
  }

  [[nodiscard]] std::size_t buckets() const { return buckets_; }
  [[nodiscard]] bool dense() const { return dense_; }
  [[nodiscard]] unsigned rank_bits() const { return shift_; }
  [[nodiscard]] std::size_t first_row(std::size_t worker) const { return workers_.start_of(worker, rows_.size()); }

  /// What one worker's rows put in a bucket. If there is only one bucket, all are counted as negatives.
  [[nodiscard]] Mass<std::uint64_t> mass(std::size_t worker, std::size_t bucket) const {
    const std::size_t at = 2 * ((worker * buckets_) + bucket);
    return {sizes_[at + 1], sizes_[at]};
  }

  [[nodiscard]] ScoreOfRank scores_of(std::size_t bucket) const {
    return {keys_.coding, keys_.lowest, static_cast<Key>(static_cast<Key>(bucket) << shift_)};
  }

  /// Reads the rows from `first`, up to a chunk of them or `last`. If `by_class`, each bucket is numbered as two: one
  /// for its negatives, then one for its positives.
  PRECALL_NOINLINE void split(std::size_t first, std::size_t last, bool by_class, Chunk& chunk) const {
    chunk.size = (std::min)(chunk_rows, last - first);
    vectorised([&chunk, scores = rows_.scores.data() + first, is_positive = rows_.is_positive + first, keys = keys_,
                shift = shift_, size = chunk.size, class_bits = unsigned{by_class}] {
      prefetch_later(scores, chunk_rows);
      prefetch_later(is_positive, chunk_rows);
      for (std::size_t i = 0; i < size; ++i) {
        const Key key = keys.coding.key(scores[i]) - keys.lowest;
        const Key positive = is_positive[i];
        chunk.buckets[i] = ((key >> shift) << class_bits) + (positive & class_bits);
        chunk.words[i] = word_for(key, positive);
      }
    });
  }

  /// Calls `visit(row, bucket, word)` for those of one worker's rows that are in buckets `first` to `last` − 1.
  template <class Visit>
  void for_each_row_in(std::size_t first, std::size_t last, std::size_t worker, const Visit& visit) const {
    vectorised([visit, scores = rows_.scores.data(), is_positive = rows_.is_positive, keys = keys_, shift = shift_,
                least = static_cast<Key>(first), most = static_cast<Key>(last - 1), start = first_row(worker),
                end = first_row(worker + 1)] {
      constexpr std::size_t group = 64;
      std::array<Key, group> offsets;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      for (std::size_t row = start; row < end; row += group) {
        prefetch_later(scores + row, group);
        prefetch_later(is_positive + row, group);
        const std::size_t size = (std::min)(group, end - row);
        std::uint64_t outside = 0;
        for (std::size_t i = 0; i < size; ++i) {
          offsets[i] = keys.coding.key(scores[row + i]) - keys.lowest;
          const Key bucket = offsets[i] >> shift;
          outside |= std::uint64_t{((bucket - least) | (most - bucket)) >> widest_shift} << i;
        }
        for (std::uint64_t left = outside ^ (~std::uint64_t{0} >> (group - size)); left != 0; left &= left - 1) {
          const auto i = static_cast<unsigned>(std::countr_zero(left));
          visit(row + i, offsets[i] >> shift, word_for(offsets[i], is_positive[row + i]));
        }
      }
    });
  }

 private:
  static Key word_for(Key offset, Key positive) { return (2 * offset) + positive; }

  static constexpr unsigned widest_shift = std::numeric_limits<Key>::digits - 1;

  void count(std::size_t worker) {
    std::size_t* const sizes = &sizes_[2 * worker * buckets_];
    const std::size_t last = first_row(worker + 1);
    if (buckets_ == 1) {
      sizes[0] = last - first_row(worker);
      return;
    }
    Chunk chunk;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t row = first_row(worker); row < last; row += chunk_rows) {
      split(row, last, true, chunk);
      in_fours(chunk.size, [&](std::size_t i) { ++sizes[chunk.buckets[i]]; });
    }
  }

  /// Halves the number of buckets, if none would then have more than `most_rows`. Larger ones sort faster.
  bool merge_neighbours(std::size_t most_rows) {
    const auto merged = [this](std::size_t slot) {
      const std::size_t first = (2 * slot) - (slot % 2);
      return sizes_[first] + (first + 2 < 2 * buckets_ ? sizes_[first + 2] : 0);
    };
    const std::size_t pairs = (buckets_ + 1) / 2;
    if (buckets_ == 1 || shift_ == widest_shift) return false;
    for (std::size_t slot = 0; slot < 2 * pairs; slot += 2) {
      if (merged(slot) + merged(slot + 1) > most_rows) return false;
    }
    for (std::size_t slot = 0; slot < 2 * pairs; ++slot) sizes_[slot] = merged(slot);
    buckets_ = pairs;
    ++shift_;
    return true;
  }

  ScoredRows<Score> rows_;
  KeyRange<Score> keys_;
  Workers workers_;
  bool dense_ = false;
  unsigned shift_ = 0;
  std::size_t buckets_ = 0;
  Buffer<std::size_t> sizes_;  // by worker, then bucket, then class
};

}  // namespace precall::detail
