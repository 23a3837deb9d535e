// The bootstrap of clustered or sampled rows, which draws whole units.
#pragma once

#include <cmath>

#include "precall/detail/grouping/ranked_units.hpp"
#include "precall/detail/statistics/student.hpp"
#include "precall/uncertainty/bootstrap.hpp"

namespace precall {

namespace detail {

template <class Statistic, class Design>
concept StatisticOfRanked = DesignOfScores<Design> && StatisticOf<Statistic, SweepOf<RowsOf<Design>>>;

template <class Statistic, class Design>
concept StatisticOfDesign =
    StatisticOfRanked<Statistic, Design> ||
    (requires(const Design& design) { design.groups; } && StatisticOf<Statistic, RowsOf<Design>>);

/// Percentiles of a few units are too narrow, so they are taken as far out as Student's t would reach (Hesterberg
/// 2015).
template <class Evaluate, class Progress>
BootstrapInterval bootstrap_units(double estimate, const Sample& sample, const UnitCount& count,
                                  const Evaluate& evaluate, BootstrapOptions options, Progress& progress,
                                  Workers workers) {
  constexpr double fewest_units = 5;
  const double units = count.effective();
  if (units < fewest_units) return {without_limits(estimate), 0, false};
  const double reach = critical_t(count.degrees(), options.confidence) * std::sqrt(units / (units - 1));
  options.confidence = Confidence(1 - (std::max)(2 * normal_cdf(-reach), 1e-15));
  BootstrapInterval result = detail::run_bootstrap(sample, evaluate, options, progress, workers, true);
  result.estimate = estimate;
  return result;
}

/// Any statistic of the sum of the groups that were drawn.
template <class Groups, class Statistic, class Progress>
BootstrapInterval bootstrap_sums(Workers workers, const Groups& groups, Statistic& statistic,
                                 const BootstrapOptions& options, Progress& progress) {
  using Group = typename Groups::mapped_type;
  const Group pooled = groups.pooled();
  Group empty = detail::state_of(groups).empty;
  // A statistic may ask about a label that a resample lacks.
  if constexpr (Matrix<Group>) empty = Group(pooled.labels());
  std::vector<const Group*> units;
  Sample sample;
  UnitCount count;
  groups.for_each([&](const auto& /*key*/, const Group& group) {
    units.push_back(&group);
    sample.add_cell(1);
    count.add(static_cast<double>(group.total()) / static_cast<double>(pooled.total()));
  });
  sample.end_class();
  const auto evaluate = [&](RunningTotals totals) {
    Group sum = empty;
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
      for (std::uint64_t drawn = totals[unit]; drawn < totals[unit + 1]; ++drawn) sum += *units[unit];
    }
    return detail::figure_of(statistic, sum);
  };
  return detail::bootstrap_units(detail::figure_of(statistic, pooled), sample, count, evaluate, options, progress,
                                 workers);
}

/// Any statistic of their sweep. Sampled rows lie class by class and in rank order, as those of any sweep do.
template <class Design, class Statistic, class Progress>
BootstrapInterval bootstrap_ranked(Workers workers, const Design& design, Statistic& statistic,
                                   const BootstrapOptions& options, Progress& progress) {
  RankedUnits ranked(design);
  Sample sample;
  if constexpr (requires { design.groups; }) {
    while (sample.cells() < ranked.units) sample.add_cell(1);
  } else {
    for (const bool positive : {true, false}) {
      for (auto& row : ranked.rows) {
        if (row.positive != positive) continue;
        row.unit = sample.cells();
        sample.add_cell(1);
      }
      if (positive) sample.end_class();
    }
  }
  const double unseen = ranked.unseen_weight();
  if (unseen != 0) sample.add_cell(1);
  sample.end_class();
  const auto evaluate = [&](RunningTotals totals) {
    const auto times = [totals](std::size_t unit) {
      return static_cast<double>(static_cast<std::int64_t>(totals[unit + 1] - totals[unit]));
    };
    return detail::figure_of(statistic, ranked.resample(times, unseen == 0 ? 0 : unseen * times(ranked.units)));
  };
  return detail::bootstrap_units(detail::figure_of(statistic, ranked.sweep), sample, ranked.rarer(), evaluate, options,
                                 progress, workers);
}

template <SamplingDesign Design, class Statistic, class Progress>
BootstrapInterval bootstrap_design(Workers workers, const Design& design, Statistic& statistic,
                                   const BootstrapOptions& options, Progress& progress) {
  check_options("bootstrap", options);
  if constexpr (requires { design.groups; }) {
    if (options.stratified) fail("bootstrap", "a cluster may hold several classes, so clusters cannot be stratified");
  }
  if constexpr (StatisticOfRanked<Statistic, Design>)
    return detail::bootstrap_ranked(workers, design, statistic, options, progress);
  else return detail::bootstrap_sums(workers, design.groups, statistic, options, progress);
}

}  // namespace detail

/// Resamples whole groups, or sampled rows. The statistic is given their sum: for scores, as a sweep, with nothing
/// ranked again. The limits are undefined with what amounts to fewer than five units.
template <SamplingDesign Design, detail::StatisticOfDesign<Design> Statistic,
          ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(const Design& design, Statistic statistic,
                                          const BootstrapOptions& options = {}, Progress progress = {}) {
  return detail::bootstrap_design({}, design, statistic, options, progress);
}

}  // namespace precall
