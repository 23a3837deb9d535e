// Calibration in bins of equal numbers of rows. Their edges depend on every row, so it starts from a sweep.
#pragma once

#include "precall/detail/probabilities/probability_sweep.hpp"
#include "precall/probabilities/calibration.hpp"

namespace precall {
namespace detail {

/// The highest score of the bin that ends `part` of the way through `parts`. Without weights it is the score at or
/// just below the usual percentile, which interpolates.
template <ScoreType Score, CountType Count>
double quantile_edge(const Sweep<Score, Count>& sweep, std::uint64_t part, std::uint64_t parts) {
  const Count total = sweep.total();
  const auto is_above = [=](const Point<Score, Count>& point) {
    const Count below = point.counts.fn + point.counts.tn;
    if constexpr (std::same_as<Count, double>) {
      constexpr double rounding = 1e-15;  // so that 0.1 + 0.2 of the weight is as much as 0.3 of it
      return below / total >= static_cast<double>(part) / static_cast<double>(parts) * (1 - rounding);
    } else {
      return below > (total - 1) * part / parts;
    }
  };
  return static_cast<double>(std::partition_point(sweep.begin(), sweep.end(), is_above)->threshold);
}

}  // namespace detail

/// The occupied bins, lowest first, of a sweep or a collector of probabilities.
template <Sweepable Source>
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(const Source& source, Quantiles quantiles) {
  using namespace detail;
  const auto& sweep = detail::as_sweep(source);
  check_probabilities(calibration_name, sweep);

  Buffer<CalibrationBin> bins;
  double edge = -1;
  for (std::size_t entry = sweep.size(); entry > 0; --entry) {
    const auto p = static_cast<double>(sweep[entry - 1].threshold);
    while (p > edge) {
      bins.push_back({});
      edge = bins.size() == quantiles.count() ? 1 : quantile_edge(sweep, bins.size(), quantiles.count());
    }
    const auto [positives, negatives] = detail::state_of(sweep).mass_at(entry - 1);
    bins[bins.size() - 1].add(CalibrationBin::of(p, positives, positives + negatives));
  }
  return occupied_points(bins, WeightedSweepable<Source>);
}

/// The same for one batch, with `Quantiles` anywhere after the positive label.
template <ProbabilityRange Probabilities, class Truth, class... Rest>
  requires detail::TruthWith<Truth, Quantiles, Rest...> && (std::same_as<std::remove_cvref_t<Rest>, Quantiles> || ...)
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(Probabilities&& probabilities, Truth&& truth,
                                                              Rest&&... rest) {
  return calibration_curve(detail::sweep_of_probabilities(detail::calibration_name, probabilities, truth, rest...),
                           detail::setting_in(Quantiles(), rest...));
}

/// The same for the best class of each row of a table.
template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
  requires RowOptionsWith<Quantiles, Options...> && (std::same_as<std::remove_cvref_t<Options>, Quantiles> || ...)
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(const Scores& probabilities, Truth&& truth,
                                                              Options&&... options) {
  detail::RowStore<double, detail::CountFor<Options...>> store;
  detail::read_top_labels(
      detail::calibration_name, probabilities, [&store](const auto& rows) { store.append(rows); }, truth, options...);
  return calibration_curve(detail::sweep_of_rows(detail::calibration_name, store),
                           detail::setting_in(Quantiles(), options...));
}

}  // namespace precall
