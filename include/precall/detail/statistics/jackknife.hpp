// The acceleration of the BCa interval: how skewed the influence of single rows on a statistic is.
#pragma once

#include <cmath>

#include "precall/detail/statistics/sample.hpp"

namespace precall::detail {

/// A cell to leave one row out of, and the number of rows it stands for.
struct LeftOut {
  std::size_t cell = 0;
  double rows = 0;
  double value = 0;
};

/// Every cell, while there are few. Leaving out each of a million would take quadratic time, so beyond that the
/// middle one of each run of neighbours stands for the run.
inline Buffer<LeftOut> cells_to_leave_out(const Sample& sample) {
  constexpr std::size_t most_runs = 1000;
  const auto sections = sample.sections(sample.class_starts.size() <= 3);
  Buffer<LeftOut> chosen;
  for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
    const std::size_t run = (sections[i + 1] - sections[i] + most_runs - 1) / most_runs;
    for (std::size_t first = sections[i]; first < sections[i + 1]; first += run) {
      const std::size_t last = (std::min)(first + run, sections[i + 1]);
      const std::uint64_t rows = sample.rows_before[last] - sample.rows_before[first];
      if (rows != 0) chosen.push_back({(first + last) / 2, static_cast<double>(rows)});
    }
  }
  return chosen;
}

/// Efron's estimate, from the statistic's `value` with each of those rows left out.
inline double acceleration(const Sample& sample, const Buffer<LeftOut>& tried, bool stratified) {
  Buffer<LeftOut> left_out;
  double largest = 0;
  for (const LeftOut& row : tried) {
    if (!is_finite(row.value)) continue;
    left_out.push_back(row);
    largest = (std::max)(largest, std::abs(row.value));
  }
  // The statistic's unit cancels, but its cube may not fit a double.
  const double scale = safe_scale(largest);
  for (LeftOut& row : left_out) row.value *= scale;
  double squares = 0;
  double cubes = 0;
  const LeftOut* last = left_out.begin();
  for (const std::size_t end : sample.sections(stratified)) {
    const LeftOut* const first = last;
    double rows = 0;
    double shift = 0;
    for (; last != left_out.end() && last->cell < end; ++last) {
      rows += last->rows;
      shift += last->rows * (last->value - first->value);
    }
    for (const LeftOut* row = first; row != last; ++row) {
      const double influence = ((shift / rows) - (row->value - first->value)) * (rows - 1) / rows;
      squares += row->rows * influence * influence;
      cubes += row->rows * influence * influence * influence;
    }
  }
  return squares > 0 ? cubes / (6 * squares * std::sqrt(squares)) : 0;
}

}  // namespace precall::detail
