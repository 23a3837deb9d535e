// Draws rows from a sample with replacement, and counts them by cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "precall/uncertainty/random.hpp"
#include "precall/uncertainty/sample.hpp"

namespace precall::detail {

class Resampler {
 public:
  Resampler(const Sample& sample, bool stratified)
      : sample_(sample),
        strata_(stratified ? sample.class_starts : std::vector<std::size_t>{0, sample.cells()}),
        totals_(sample.cells() + 1) {}

  /// Valid until the next draw. Each stratum keeps its number of rows.
  RunningTotals draw(Random random) {
    for (std::size_t i = 0; i + 1 < strata_.size(); ++i) {
      const std::size_t first = strata_[i];
      const std::size_t last = strata_[i + 1];
      const std::uint64_t rows = sample_.rows_before[last] - sample_.rows_before[first];
      // One binomial draw costs about as much as this many draws of single rows.
      constexpr std::uint64_t rows_per_binomial = 32;
      if (rows / rows_per_binomial < last - first && (rows >> 32U) == 0)
        draw_rows(random, first, last, static_cast<std::uint32_t>(rows));
      else draw_cells(random, first, last);
    }
    return totals_;
  }

  /// The sample itself, less one row.
  RunningTotals without_one_of(std::size_t cell) {
    for (std::size_t i = 0; i < totals_.size(); ++i) totals_[i] = sample_.rows_before[i] - std::uint64_t{i > cell};
    return totals_;
  }

 private:
  void draw_rows(Random& random, std::size_t first, std::size_t last, std::uint32_t rows) {
    // A byte is enough: the chance of drawing one row 256 times is below 1/256!.
    times_drawn_.assign(rows, 0);
    std::uint8_t* const times = times_drawn_.data();
    random.for_each_below(rows, rows, [times](std::uint32_t row) { ++times[row]; });

    const std::uint64_t* const rows_before = sample_.rows_before.data();
    std::uint64_t* const totals = totals_.data();
    const std::uint64_t start = rows_before[first];
    if (rows == last - first && sample_.no_empty_cells) {
      for (std::uint64_t row = 0, total = start; row < rows; ++row) totals[first + row + 1] = total += times[row];
      return;
    }
    drawn_before_.resize(std::size_t{rows} + 1);
    std::uint32_t* const drawn_before = drawn_before_.data();
    for (std::uint32_t row = 0, total = 0; row < rows; ++row) drawn_before[row + 1] = total += times[row];
    for (std::size_t cell = first + 1; cell <= last; ++cell)
      totals[cell] = start + drawn_before[rows_before[cell] - start];
  }

  void draw_cells(Random& random, std::size_t first, std::size_t last) {
    const std::uint64_t end = sample_.rows_before[last];
    for (std::size_t cell = first; cell < last; ++cell) {
      totals_[cell + 1] =
          totals_[cell] + random.binomial(end - totals_[cell], sample_.rows_in(cell), end - sample_.rows_before[cell]);
    }
  }

  const Sample& sample_;
  std::vector<std::size_t> strata_;
  std::vector<std::uint64_t> totals_;
  std::vector<std::uint8_t> times_drawn_;
  std::vector<std::uint32_t> drawn_before_;
};

}  // namespace precall::detail
