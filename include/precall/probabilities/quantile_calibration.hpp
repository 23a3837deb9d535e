// Calibration in bins of equal numbers of rows. Their edges depend on every row, so it starts from a sweep.
#pragma once

#include "precall/detail/input/gather.hpp"
#include "precall/detail/ranking/sweep_of_rows.hpp"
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
  IsProbability::validate_direction(calibration_name, sweep.direction());
  if (sweep.binned())
    fail(calibration_name, "the sweep is of a histogram, which keeps no mean of its bins; use Calibration");
  if (sweep.empty()) return {};
  IsProbability::validate(calibration_name, sweep.front().threshold);
  IsProbability::validate(calibration_name, sweep.back().threshold);

  Buffer<CalibrationBin> bins;
  double edge = -1;
  for (std::size_t entry = sweep.size(); entry > 0; --entry) {
    const auto p = static_cast<double>(sweep[entry - 1].threshold);
    while (p > edge) {
      bins.push_back({});
      edge = bins.size() == quantiles.count() ? 1 : quantile_edge(sweep, bins.size(), quantiles.count());
    }
    const auto here = detail::state_of(sweep).counts[entry];
    const auto before = detail::state_of(sweep).counts[entry - 1];
    // Of the two ways to a score's own weight, the one through the smaller totals loses the fewest digits.
    const auto positives = static_cast<double>(here.tp < before.fn ? here.tp - before.tp : before.fn - here.fn);
    const auto negatives = static_cast<double>(here.fp < before.tn ? here.fp - before.fp : before.tn - here.tn);
    const double weight = positives + negatives;
    bins[bins.size() - 1].add(CalibrationBin::of(p, positives, weight));
  }
  return occupied_points(bins);
}

/// The same for one batch, with `Quantiles` anywhere after the positive label.
template <NumberRange Probabilities, class Truth, class... Rest>
  requires detail::TruthWith<Truth, Quantiles, Rest...> && (std::same_as<std::remove_cvref_t<Rest>, Quantiles> || ...)
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(Probabilities&& probabilities, Truth&& truth,
                                                              Rest&&... rest) {
  using namespace detail;
  const auto store =
      detail::gather_scores<Positive::checked, IsProbability>(calibration_name, probabilities, truth, rest...);
  return calibration_curve(sweep_of_rows(calibration_name, store), detail::setting_in(Quantiles(), rest...));
}

}  // namespace precall
