// The ranking kernel: deals rows into buckets that can then be ranked one by one, in the cache.
#pragma once

#include "precall/detail/ranking/bucket_plan.hpp"
#include "precall/detail/ranking/radix_sort.hpp"
#include "precall/detail/support/bisect.hpp"

namespace precall::detail {

/// A thread is worth starting for this many rows.
inline constexpr std::size_t rows_per_worker = std::size_t{1} << 15U;

/// The buckets are filled in rounds, each reusing the memory of the last, and each round's are divided among the
/// workers.
template <FitsWord Score, class Item = typename KeyCoding<Score>::Key>
class Ranking {
 public:
  using Key = typename KeyCoding<Score>::Key;
  static constexpr bool may_be_dense = std::same_as<Item, std::uint32_t>;

  /// A bucket fits the first-level cache, or the second if so many buckets would slow the dealing down.
  PRECALL_NOINLINE explicit Ranking(const ScoredRows<Score>& rows, Workers workers = {})
      : workers_(workers.limited(rows.size(), rows_per_worker)),
        plan_(rows, workers_, (std::size_t{1} << (rows.size() < 1'000'000 ? 15U : 17U)) / sizeof(Item), may_be_dense) {
    const std::size_t buckets = plan_.buckets();
    next_.resize(buckets * workers_.size());
    starts_.resize(buckets + 1);
    positives_before_.resize(buckets + 1);
    starts_[0] = positives_before_[0] = 0;
    std::size_t largest = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
      std::size_t end = starts_[bucket];
      positives_before_[bucket + 1] = positives_before_[bucket];
      for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
        next_[(worker * buckets) + bucket] = end;
        const auto [positives, negatives] = plan_.mass(worker, bucket);
        end += static_cast<std::size_t>(positives + negatives);
        positives_before_[bucket + 1] += static_cast<std::size_t>(positives);
      }
      largest = (std::max)(largest, end - starts_[bucket]);
      starts_[bucket + 1] = end;
      occupied_ += std::size_t{!empty(bucket)};
    }
    // Reading the scores a few times costs less than touching fresh memory for all of them.
    constexpr std::size_t rounds = sizeof(Item) > sizeof(Key) ? 4 : 3;
    const std::size_t room = has_rounds ? (std::max)(kept_at_hand / sizeof(Item), rows.size() / rounds) : rows.size();
    if (dense()) dense_items_.resize(rows.size());
    else items_.resize(std::clamp(room + (room / 16), largest, rows.size()));
  }

  /// Fills the next buckets, or says that none are left. `payload(row)` is what a `LoadedItem` carries along.
  template <class Payload = Ones>
  bool next_round(const Payload& payload = {}) {
    if (last_ == plan_.buckets()) return false;
    first_ = last_;
    const std::size_t room = items_.size() + dense_items_.size();
    while (last_ < plan_.buckets() && starts_[last_ + 1] - starts_[first_] <= room) ++last_;
    workers_.run([&](std::size_t worker) {
      if constexpr (may_be_dense) {
        if (dense()) return deal(worker, dense_items_.data(), payload);
      }
      deal(worker, items_.data(), payload);
    });
    return true;
  }

  /// Calls `visit(row, values[place])` for each row of this round, with the place that it was dealt to. There is one
  /// worker.
  template <class Value, class Visit>
  void retrace(const Value* values, const Visit& visit) {
    std::copy(&starts_[first_], &starts_[last_], &next_[first_]);
    for_each_place(0, values, [visit](std::size_t row, Value value, Key /*word*/) { visit(row, value); });
  }

  [[nodiscard]] Workers workers() const { return workers_; }
  [[nodiscard]] const BucketPlan<Score>& plan() const { return plan_; }
  [[nodiscard]] std::size_t rows_left() const { return starts_[plan_.buckets()] - starts_[last_]; }

  /// Whether the buckets are read through `dense_items`, and need no sorting.
  [[nodiscard]] bool dense() const { return may_be_dense && plan_.dense(); }

  /// The first of a worker's buckets in this round. They end where the next worker's start.
  [[nodiscard]] PRECALL_NOINLINE std::size_t first_bucket(std::size_t worker) const {
    const std::size_t start = starts_[first_] + workers_.start_of(worker, starts_[last_] - starts_[first_]);
    return static_cast<std::size_t>(first_passing(
        first_, last_, [&](std::uint64_t bucket) { return starts_[static_cast<std::size_t>(bucket)] >= start; }));
  }

  /// The rows of all the buckets before this one, if any are left.
  [[nodiscard]] Mass<std::uint64_t> mass_before(std::size_t bucket) const {
    return {positives_before_[bucket], starts_[bucket] - positives_before_[bucket]};
  }

  [[nodiscard]] bool empty(std::size_t bucket) const { return starts_[bucket] == starts_[bucket + 1]; }

  [[nodiscard]] std::span<Item> items(std::size_t bucket) {
    return {items_.data() + (starts_[bucket] - starts_[first_]), starts_[bucket + 1] - starts_[bucket]};
  }

  [[nodiscard]] std::span<const DenseBucket::Item> dense_items(std::size_t bucket) const {
    return {dense_items_.data() + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
  }

  /// What puts `items` in order.
  [[nodiscard]] RadixSorter<Item> sorter() const { return RadixSorter<Item>(plan_.rank_bits() + 1); }

 private:
  static constexpr bool has_rounds = sizeof(Item) > 4;
  /// The second-level cache holds a line for each of so many buckets.
  static constexpr std::size_t cached_streams = 4096;

  /// Calls `visit(row, target[place], word)` for each of one worker's rows in this round.
  template <class Target, class Visit>
  void for_each_place(std::size_t worker, Target* target, const Visit& visit) {
    std::size_t* const next = &next_[worker * plan_.buckets()];
    for (std::size_t bucket = first_; bucket < last_; ++bucket) next[bucket] -= starts_[first_];
    const auto take_place = [=](Key bucket) {
      Target* const place = target + next[bucket]++;
      prefetch(place, std::is_const_v<Target> ? 32 : 16);  // the processor cannot follow thousands of streams by itself
      return place;
    };
    if constexpr (has_rounds) {
      if (last_ - first_ != plan_.buckets())
        return plan_.for_each_row_in(first_, last_, worker, [=](std::size_t row, Key bucket, Key word) {
          visit(row, *take_place(bucket), word);
        });
    }
    typename BucketPlan<Score>::Chunk chunk;  // NOLINT(*-member-init)
    std::array<Target*, chunk_rows> places;   // NOLINT(*-member-init)
    for (std::size_t row = plan_.first_row(worker), last = plan_.first_row(worker + 1); row < last; row += chunk_rows) {
      plan_.split(row, last, false, chunk);
      if (occupied_ <= cached_streams) {
        in_fours(chunk.size,
                 [&, visit](std::size_t i) { visit(row + i, *take_place(chunk.buckets[i]), chunk.words[i]); });
        continue;
      }
      // All the places are fetched before any is written, so that the misses overlap.
      const std::size_t size = chunk.size;
      for (std::size_t i = 0; i < size; ++i) places[i] = take_place(chunk.buckets[i]);
      for (std::size_t i = 0; i < size; ++i) visit(row + i, *places[i], chunk.words[i]);
    }
  }

  template <class Stored, class Payload>
  void deal(std::size_t worker, Stored* items, const Payload& payload) {
    for_each_place(worker, items, [payload](std::size_t row, Stored& item, Key word) {
      item = make_item<Stored>(word, payload, row);
    });
  }

  Workers workers_;
  BucketPlan<Score> plan_;
  Buffer<std::size_t> next_;    // where each worker's next row of each bucket goes
  Buffer<std::size_t> starts_;  // by bucket
  Buffer<std::size_t> positives_before_;
  std::size_t occupied_ = 0;  // buckets that are not empty
  std::size_t first_ = 0;     // the buckets of this round
  std::size_t last_ = 0;
  Buffer<Item> items_;
  Buffer<DenseBucket::Item> dense_items_;
};

}  // namespace precall::detail
