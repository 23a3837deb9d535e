// The counts that a classifier gives at every threshold.
#pragma once

#include <optional>

#include "precall/detail/ranking/cutoff.hpp"
#include "precall/detail/ranking/sweep_table.hpp"
#include "precall/detail/support/index_iterator.hpp"

namespace precall {

/// The counts when every score at or beyond `threshold` is flagged.
template <ScoreType Score, CountType Count = std::uint64_t>
struct Point {
  Score threshold{};
  BasicCounts<Count> counts;

  friend constexpr bool operator==(const Point&, const Point&) = default;
};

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

  [[nodiscard]] std::size_t size() const { return state_.thresholds.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] value_type operator[](std::size_t i) const { return {state_.thresholds[i], state_.counts[i + 1]}; }
  [[nodiscard]] value_type front() const { return (*this)[0]; }
  [[nodiscard]] value_type back() const { return (*this)[size() - 1]; }
  [[nodiscard]] iterator begin() const { return {*this, 0}; }
  [[nodiscard]] iterator end() const { return {*this, size()}; }

  [[nodiscard]] Direction direction() const { return state_.direction; }
  [[nodiscard]] Count positives() const { return state_.counts[0].fn; }
  [[nodiscard]] Count negatives() const { return state_.counts[0].tn; }

  /// The number of rows, or their weight.
  [[nodiscard]] Count total() const { return positives() + negatives(); }
  /// Whether the points are the bins of a histogram, and not single scores.
  [[nodiscard]] bool binned() const { return state_.binned; }

  /// The counts at any threshold. It is compared with the scores exactly, whatever its type.
  template <detail::Number Threshold>
  [[nodiscard]] BasicCounts<Count> counts_at(Threshold threshold) const {
    constexpr const char* function = "Sweep::counts_at";
    const detail::Cutoff<Score> cutoff(function, threshold, direction());
    const auto& thresholds = state_.thresholds;
    const auto points = static_cast<std::size_t>(
        std::partition_point(thresholds.begin(), thresholds.end(), [&](Score score) { return cutoff.flags(score); }) -
        thresholds.begin());
    if (binned() && points < size() && cutoff.flags(state_.bin_limits[points])) {
      detail::fail(function, "the threshold ", threshold, " is inside an occupied bin; the neighbouring edges are ",
                   thresholds[points], " and ", detail::next_stricter(direction(), state_.bin_limits[points]),
                   "; make it an edge with ScoreHistogram(Resolution{}, {", threshold, "})");
    }
    return state_.counts[points];
  }

  /// The point that flags nothing, at the strictest threshold there is. Empty if a sample has that very score.
  [[nodiscard]] std::optional<value_type> nothing_flagged() const {
    const auto strictest = detail::strictest_threshold<Score>(direction());
    if (!empty() && (binned() ? state_.bin_limits : state_.thresholds)[0] == strictest) return std::nullopt;
    return value_type{strictest, state_.counts[0]};
  }

  friend bool operator==(const Sweep& a, const Sweep& b) {
    return a.direction() == b.direction() && std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  friend struct detail::Access;

  explicit Sweep(detail::SweepTable<Score, Count> table) : state_(std::move(table)) {}

  detail::SweepTable<Score, Count> state_;
};

/// The sweep that a `Sweepable` gives.
template <class T>
using SweepOf = Sweep<typename T::score_type, typename T::count_type>;

/// A sweep, or an accumulator that `threshold_sweep` turns into one: a collector or a histogram.
template <class T>
concept Sweepable = std::derived_from<T, SweepOf<T>> || requires(const T& x) { detail::state_of(x).table(); };

namespace detail {

template <ScoreType Score, CountType Count>
Sweep<Score, Count> sweep_from(SweepTable<Score, Count> table) {
  return Access::make<Sweep<Score, Count>>(std::move(table));
}

/// The sweep of a collector or a histogram. Anything else stays what it is.
template <class Source>
decltype(auto) as_sweep(const Source& source) {
  if constexpr (!Sweepable<Source>) return source;
  else if constexpr (std::derived_from<Source, SweepOf<Source>>) return static_cast<const SweepOf<Source>&>(source);
  else return sweep_from(detail::state_of(source).table());
}

template <class T>
concept UnweightedSweepable = Sweepable<T> && std::same_as<typename T::count_type, std::uint64_t>;

template <class T>
concept WeightedSweepable = Sweepable<T> && !UnweightedSweepable<T>;

}  // namespace detail
}  // namespace precall
