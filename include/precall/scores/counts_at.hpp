// The counts at one threshold, or of a list of fixed length.
#pragma once

#include "precall/detail/input/misfits.hpp"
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
    const auto add = [&](auto is_flagged) {
      detail::add_block(counts, rows, is_flagged, [is_positive](std::size_t row) { return is_positive[row]; });
    };
    // One comparison a row, where `cutoff.flags` takes three.
    constexpr Direction way = detail::direction_of<Scores>;
    if (cutoff.flags_edge)
      add([edge = cutoff.edge, block](std::size_t row) { return !detail::beats<way>(edge, block[row]); });
    else add([edge = cutoff.edge, block](std::size_t row) { return detail::beats<way>(block[row], edge); });
  };
  auto source = detail::binary_reader(function, truth, positive, options...);
  source.reader.spares_heap = true;
  source.template read<detail::Positive::checked>(count, detail::score_column(scores, detail::AnyScore()));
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

namespace detail {

/// The counts, as `in_units` gives them, where `measure` of them first reaches `target`, on the straight line between
/// two points. `measure` is linear in the counts and never falls along the sweep.
template <ScoreType Score, CountType Count, class Units, class Measure>
WeightedCounts counts_where(const Sweep<Score, Count>& sweep, const Units& in_units, const Measure& measure,
                            double target) {
  const auto falls_short = [&](const Point<Score, Count>& point) { return measure(in_units(point.counts)) < target; };
  const auto entry =
      static_cast<std::size_t>(std::partition_point(sweep.begin(), sweep.end(), falls_short) - sweep.begin());
  const WeightedCounts from = in_units(detail::state_of(sweep).counts[entry]);
  if (entry == sweep.size() || measure(from) >= target) return from;
  const WeightedCounts to = in_units(sweep[entry].counts);
  if (measure(to) == target) return to;
  const double share = (target - measure(from)) / (measure(to) - measure(from));
  const auto between = [share](double a, double b) { return a + ((b - a) * share); };
  return {between(from.tp, to.tp), between(from.fp, to.fp), between(from.fn, to.fn), between(from.tn, to.tn)};
}

}  // namespace detail

/// The counts when the `length` most positive rows, or that much weight, are flagged. Where that cuts through equal
/// scores, they are the counts expected of picking among those at random.
template <Sweepable Source, detail::Number Length>
[[nodiscard]] WeightedCounts counts_at_top(const Source& source, Length length) {
  using Count = typename Source::count_type;
  const auto& sweep = detail::as_sweep(source);
  const Count total = sweep.total();
  // The caller's own sum of the weights may be rounded the other way.
  const bool too_long = std::same_as<Count, double>
                            ? static_cast<double>(length) > static_cast<double>(total) * (1 + 1e-9)
                            : !detail::is_nan(length) && detail::compare(length, total) > 0;
  if (!detail::is_weight(length) || too_long)
    detail::fail("counts_at_top", "the length is ", length, ", but must be from 0 to the total, ", total);
  return detail::counts_where(
      sweep, detail::as_weighted<Count>, [](const WeightedCounts& c) { return c.tp + c.fp; },
      static_cast<double>(length));
}

PRECALL_REFUSE_TABLES(counts_at, );

}  // namespace precall
