// All that a sweep holds.
#pragma once

#include "precall/detail/ranking/running_counts.hpp"
#include "precall/detail/support/callback.hpp"

namespace precall::detail {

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

  /// Fills an empty table of at most `points` and `rows`. `list(add)` calls `add(threshold, mass)` for each point.
  template <class List>
  void fill(const char* function, std::size_t points, Count rows, const List& list) {
    thresholds.reserve(points);
    counts.reserve(points, rows);
    list([this](Score threshold, Mass<Count> mass) {
      counts.set(thresholds.size(), mass);
      thresholds.push_back(threshold);
    });
    thresholds.trim(thresholds.size());
    counts.finish(thresholds.size());
    checked_sum(function, counts[0].fn, counts[0].tn);
  }

  /// The rows that have a point's own score.
  [[nodiscard]] Mass<double> mass_at(std::size_t point) const {
    const BasicCounts<Count> before = counts[point];
    const BasicCounts<Count> here = counts[point + 1];
    // Of the two ways to them, the one through the smaller totals loses the fewest digits.
    return {static_cast<double>(here.tp < before.fn ? here.tp - before.tp : before.fn - here.fn),
            static_cast<double>(here.fp < before.tn ? here.fp - before.fp : before.tn - here.tn)};
  }

  /// Calls `visit(steps)` for each block of points.
  void for_each_steps(Callback<const Steps&> visit) const {
    Steps steps;
    for (std::size_t done = 0; done < thresholds.size(); done += steps.size) {
      counts.get_steps(done, (std::min)(block_steps, thresholds.size() - done), steps);
      visit(steps);
    }
  }
};

}  // namespace precall::detail
