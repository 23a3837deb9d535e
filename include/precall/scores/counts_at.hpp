// The counts at one threshold, in one pass and with no copy of the rows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "precall/detail/input/reading.hpp"
#include "precall/detail/ranking/cutoff.hpp"

namespace precall {
namespace detail {

template <ScoreType Score>
void count_block(const char* /*function*/, Counts& counts, const ScoredRows<Score>& rows, Cutoff<Score> cutoff) {
  counts += vectorised([rows, cutoff] {
    std::uint32_t flagged_rows = 0;
    std::uint32_t positives = 0;
    std::uint32_t tp = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::uint32_t is_flagged = cutoff.flags(rows.scores[row]);
      flagged_rows += is_flagged;
      positives += rows.is_positive[row];
      tp += is_flagged & rows.is_positive[row];
    }
    return Counts{tp, flagged_rows - tp, positives - tp, rows.size() - flagged_rows - (positives - tp)};
  });
}

template <ScoreType Score>
void count_block(const char* function, WeightedCounts& counts, const ScoredRows<Score>& rows, Cutoff<Score> cutoff) {
  std::array<double, 4> cells{};
  for (std::size_t row = 0; row < rows.size(); ++row)
    cells[(2U * cutoff.flags(rows.scores[row])) + rows.is_positive[row]] += rows.weights[row];
  counts = {counts.tp + cells[3], counts.fp + cells[2], counts.fn + cells[1], counts.tn + cells[0]};
  checked_sum(function, counts.tp + counts.fp, counts.fn + counts.tn);
}

}  // namespace detail

/// The same as `threshold_sweep(scores, truth, positive, options...).counts_at(threshold)`.
template <ScoreRange Scores, class Truth, class Label, detail::Number Threshold, class... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] BasicCounts<detail::CountFor<Options...>> counts_at(Scores&& scores, Truth&& truth, const Label& positive,
                                                                  Threshold threshold, Options&&... options) {
  constexpr const char* function = "counts_at";
  const detail::Cutoff<detail::ScoreOf<Scores>> cutoff(function, threshold, detail::direction_of<Scores>);
  BasicCounts<detail::CountFor<Options...>> counts;
  const auto count = [&](const auto& rows) { detail::count_block(function, counts, rows, cutoff); };
  detail::read_scores<detail::Positive::checked>(function, count, scores, truth, positive, options...);
  return counts;
}

}  // namespace precall
