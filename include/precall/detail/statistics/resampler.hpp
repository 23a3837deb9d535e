// Draws rows from a sample with replacement, and counts them by cell.
#pragma once

#include "precall/detail/statistics/random.hpp"
#include "precall/detail/statistics/sample.hpp"

namespace precall::detail {

class Resampler {
 public:
  Resampler(const Sample& sample, bool stratified) : sample_(sample), strata_(sample.sections(stratified)) {
    totals_.assign(sample.cells() + 1, 0);
    // One binomial draw for a cell costs about as much as this many draws of single rows.
    constexpr std::uint64_t rows_per_binomial = 32;
    if (!sample.no_empty_cells || sample.rows() / rows_per_binomial >= sample.cells()) return;
    ends_cell_.assign(static_cast<std::size_t>(sample.rows()), 0);
    for (std::size_t cell = 1; cell <= sample.cells(); ++cell)
      ends_cell_[static_cast<std::size_t>(sample.rows_before[cell] - 1)] = 1;
  }

  /// Valid until the next draw. Each stratum keeps its number of rows.
  RunningTotals draw(Random random) {
    for (std::size_t i = 0; i + 1 < strata_.size(); ++i) {
      if (ends_cell_.empty()) draw_cells(random, strata_[i], strata_[i + 1]);
      else draw_rows(random, strata_[i], strata_[i + 1]);
    }
    return {totals_.data(), totals_.size()};
  }

  /// The sample itself, less one row.
  RunningTotals without_one_of(std::size_t cell) {
    for (std::size_t i = 0; i < totals_.size(); ++i) totals_[i] = sample_.rows_before[i] - std::uint64_t{i > cell};
    return {totals_.data(), totals_.size()};
  }

 private:
  /// The draws are first shared out among stretches of rows, each small enough to be counted in the cache.
  PRECALL_NOINLINE void draw_rows(Random& random, std::size_t first, std::size_t last) {
    std::array<std::uint8_t, Random::rows_at_once> times;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const auto end = static_cast<std::size_t>(sample_.rows_before[last]);
    std::uint64_t total = sample_.rows_before[first];
    std::uint64_t* end_of_cell = totals_.data() + first + 1;
    for (auto row = static_cast<std::size_t>(total); row < end; row += times.size()) {
      const std::size_t rows = (std::min)(times.size(), end - row);
      random.draw_rows(rows, random.binomial(end - total, rows, end - row), times);
      const std::uint8_t* const ends_cell = &ends_cell_[row];
      in_fours(rows, [&](std::size_t i) {
        *end_of_cell = total += times[i];
        end_of_cell += ends_cell[i];
      });
    }
  }

  void draw_cells(Random& random, std::size_t first, std::size_t last) {
    const std::uint64_t end = sample_.rows_before[last];
    for (std::size_t cell = first; cell < last; ++cell) {
      totals_[cell + 1] =
          totals_[cell] + random.binomial(end - totals_[cell], sample_.rows_in(cell), end - sample_.rows_before[cell]);
    }
  }

  const Sample& sample_;
  Buffer<std::size_t> strata_;
  Buffer<std::uint64_t> totals_;
  Buffer<std::uint8_t> ends_cell_;  // by row; empty if whole cells are drawn
};

}  // namespace precall::detail
