// The counts that a classifier gives at every threshold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "precall/detail/ranking/running_counts.hpp"
#include "precall/detail/support/callback.hpp"
#include "precall/detail/support/index_iterator.hpp"
#include "precall/scores/counts_at.hpp"

namespace precall {

/// The counts when every score at or beyond `threshold` is flagged.
template <ScoreType Score, CountType Count = std::uint64_t>
struct Point {
  Score threshold{};
  BasicCounts<Count> counts;

  friend constexpr bool operator==(const Point&, const Point&) = default;
};

namespace detail {

template <ScoreType Score, CountType Count>
struct SweepTable {
  Direction direction = Direction::higher_is_positive;
  Buffer<Score> thresholds;
  RunningCounts<Count> counts;
  /// Only in the sweep of a histogram: the strictest score that each point's bin could hold.
  Buffer<Score> bin_limits;
  bool binned = false;
  /// Only in the sweep of a weighted histogram: the most times that a bin's weight has been rounded.
  std::uint64_t roundings = 0;

  /// Calls `visit(steps)` for each block of points.
  void for_each_steps(Callback<const Steps&> visit) const {
    Steps steps;
    for (std::size_t done = 0; done < thresholds.size(); done += steps.size) {
      counts.get_steps(done, (std::min)(block_steps, thresholds.size() - done), steps);
      visit(steps);
    }
  }
};

}  // namespace detail

/// One point for each distinct score, strictest first. It owns its data; `threshold_sweep` makes one.
template <ScoreType Score, CountType Count = std::uint64_t>
class Sweep {
 public:
  using score_type = Score;
  using count_type = Count;
  using value_type = Point<Score, Count>;
  using iterator = detail::IndexIterator<Sweep, value_type>;
  using const_iterator = iterator;

  Sweep() = default;
  explicit Sweep(detail::SweepTable<Score, Count> table) : table_(std::move(table)) {}

  [[nodiscard]] std::size_t size() const { return table_.thresholds.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] value_type operator[](std::size_t i) const { return {table_.thresholds[i], table_.counts[i + 1]}; }
  [[nodiscard]] value_type front() const { return (*this)[0]; }
  [[nodiscard]] value_type back() const { return (*this)[size() - 1]; }
  [[nodiscard]] iterator begin() const { return {*this, 0}; }
  [[nodiscard]] iterator end() const { return {*this, size()}; }

  [[nodiscard]] Direction direction() const { return table_.direction; }
  [[nodiscard]] Count positives() const { return table_.counts[0].fn; }
  [[nodiscard]] Count negatives() const { return table_.counts[0].tn; }

  /// Whether the points are the bins of a histogram, and not single scores.
  [[nodiscard]] bool binned() const { return table_.binned; }

  /// The counts at any threshold. It is compared with the scores exactly, whatever its type.
  template <detail::Number Threshold>
  [[nodiscard]] BasicCounts<Count> counts_at(Threshold threshold) const {
    constexpr const char* function = "Sweep::counts_at";
    const detail::Cutoff<Score> cutoff(function, threshold, direction());
    const auto& thresholds = table_.thresholds;
    const auto points = static_cast<std::size_t>(
        std::partition_point(thresholds.begin(), thresholds.end(), [&](Score score) { return cutoff.flags(score); }) -
        thresholds.begin());
    if (binned() && points < size() && cutoff.flags(table_.bin_limits[points])) {
      detail::fail(function, "the threshold ", threshold, " is inside an occupied bin; the neighbouring edges are ",
                   thresholds[points], " and ", detail::next_stricter(direction(), table_.bin_limits[points]));
    }
    return table_.counts[points];
  }

  /// The point that flags nothing, at the strictest threshold there is. Empty if a sample has that very score.
  [[nodiscard]] std::optional<value_type> nothing_flagged() const {
    const auto strictest = detail::strictest_threshold<Score>(direction());
    if (!empty() && (binned() ? table_.bin_limits : table_.thresholds)[0] == strictest) return std::nullopt;
    return value_type{strictest, table_.counts[0]};
  }

  /// For the library's own algorithms.
  [[nodiscard]] const detail::SweepTable<Score, Count>& table() const { return table_; }

  friend bool operator==(const Sweep& a, const Sweep& b) {
    return a.direction() == b.direction() && std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  detail::SweepTable<Score, Count> table_;
};

}  // namespace precall
