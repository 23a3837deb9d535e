// The counts at one threshold, in one pass and with no copy of the rows.
#pragma once

#include "precall/detail/input/truth.hpp"
#include "precall/scores/sweep.hpp"

namespace precall {

/// The same as `threshold_sweep(scores, truth, positive, options...).counts_at(threshold)`.
template <ScoreRange Scores, class Truth, LabelFor<detail::ValueOf<Truth>> Label, detail::Number Threshold,
          class... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] BasicCounts<detail::CountFor<Options...>> counts_at(Scores&& scores, Truth&& truth, const Label& positive,
                                                                  Threshold threshold, Options&&... options) {
  constexpr const char* function = "counts_at";
  using Score = detail::ScoreOf<Scores>;
  const detail::Cutoff<Score> cutoff(function, threshold, detail::direction_of<Scores>);
  BasicCounts<detail::CountFor<Options...>> counts;
  const auto count = [&](const auto& rows, const std::uint8_t* is_positive, std::span<const Score> block) {
    const auto is_flagged = [cutoff, block](std::size_t row) { return cutoff.flags(block[row]); };
    detail::add_block(counts, rows, is_flagged, [is_positive](std::size_t row) { return is_positive[row]; });
  };
  detail::binary_reader(function, truth, positive, options...)
      .template read<detail::Positive::checked>(
          count, detail::column("scores", detail::plain_scores(scores), detail::AnyScore()));
  return counts;
}

/// With truth of `bool`, `true` is positive.
template <ScoreRange Scores, BoolRange Truth, detail::Number Threshold, class... Options>
  requires RowOptions<Options...> && (!std::same_as<Threshold, bool>)
[[nodiscard]] BasicCounts<detail::CountFor<Options...>> counts_at(Scores&& scores, Truth&& truth, Threshold threshold,
                                                                  Options&&... options) {
  return precall::counts_at(scores, truth, true, threshold, options...);
}

/// The same as `threshold_sweep(source).counts_at(threshold)`.
template <Sweepable Source, detail::Number Threshold>
[[nodiscard]] BasicCounts<typename Source::count_type> counts_at(const Source& source, Threshold threshold) {
  return detail::as_sweep(source).counts_at(threshold);
}

}  // namespace precall
