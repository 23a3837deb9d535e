// An interval for any statistic, from how it varies over resamples of the rows.
#pragma once

#include <cmath>
#include <optional>

#include "precall/detail/statistics/jackknife.hpp"
#include "precall/detail/statistics/resampler.hpp"
#include "precall/scores/areas.hpp"

namespace precall {

/// How the resamples' values become limits.
enum class BootstrapMethod : std::uint8_t {
  percentile,
  bca,  ///< bias-corrected and accelerated (Efron 1987)
};

/// How a bootstrap is run. Name those that you change: `{.resamples = 500}`.
struct BootstrapOptions {
  std::size_t resamples = 2000;
  std::uint64_t seed = 0;
  Confidence confidence{};
  BootstrapMethod method = BootstrapMethod::percentile;
  bool stratified = false;  ///< keep the number of rows of each true class
};

/// The limits are undefined if they would coincide, or if the statistic was undefined on most resamples.
struct BootstrapInterval : Interval {
  std::size_t undefined = 0;  ///< resamples that were left out because the statistic was undefined on them
  bool cancelled = false;     ///< if so, the limits are undefined

  friend constexpr bool operator==(const BootstrapInterval&, const BootstrapInterval&) = default;
};

/// `Counts`, a `ConfusionMatrix` or a `Sweepable`, without weights.
template <class T>
concept Resamplable = requires { sizeof(detail::Resampled<detail::ResampleOf<T>>); };

/// Returns a number, or an optional one, where empty means undefined.
template <class T, class Data>
concept StatisticOf = std::invocable<T&, const Data&> &&
                      std::convertible_to<std::invoke_result_t<T&, const Data&>, std::optional<double>>;

/// Is told the steps done and the steps in all, and returns whether to go on.
template <class T>
concept ProgressCallback = std::predicate<T&, const std::size_t&, const std::size_t&>;

namespace detail {

struct NeverCancel {
  constexpr bool operator()(std::size_t /*done*/, std::size_t /*total*/) const { return true; }
};

template <class Statistic, class... Arguments>
double figure_of(Statistic& statistic, const Arguments&... arguments) {
  return std::optional<double>(statistic(arguments...)).value_or(undefined());
}

inline void check_options(const char* function, const BootstrapOptions& options) {
  checked_within(function, "resamples", options.resamples, 1, max_resamples);
  if (options.method != BootstrapMethod::percentile && options.method != BootstrapMethod::bca)
    fail(function, "the method must be percentile or bca");
}

/// Interpolates between order statistics, as R and NumPy do by default.
inline double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const double beyond = place - static_cast<double>(below);
  if (beyond == 0 || !is_finite(sorted[below])) return sorted[below];
  return sorted[below] + (beyond * (sorted[below + 1] - sorted[below]));
}

/// The percentile interval, or with an acceleration the BCa one.
inline Interval limits_of(double estimate, std::span<const double> sorted, Confidence confidence,
                          std::optional<double> acceleration) {
  if (sorted.empty() || is_undefined(estimate)) return without_limits(estimate);
  if (!acceleration) return {estimate, quantile(sorted, confidence.tail()), quantile(sorted, 1 - confidence.tail())};

  std::size_t twice_below = 0;
  for (const double value : sorted) twice_below += std::size_t{value < estimate} + std::size_t{value <= estimate};
  const double share_below = static_cast<double>(twice_below) / static_cast<double>(2 * sorted.size());
  if (share_below == 0 || share_below == 1) return without_limits(estimate);
  const double bias = normal_quantile(share_below);
  const auto limit = [&](double z) {
    const double shrink = (std::max)(1 - (*acceleration * (bias + z)), 1e-9);
    return quantile(sorted, normal_cdf(bias + ((bias + z) / shrink)));
  };
  return {estimate, limit(-critical_z(confidence)), limit(critical_z(confidence))};
}

/// Whether the limits are further apart than rounding could put them.
inline bool has_width(const Interval& limits) {
  if (is_undefined(limits.low) || is_undefined(limits.high) || limits.low == limits.high) return false;
  return limits.high - limits.low > 1e-14 * (std::min)(std::abs(limits.low), std::abs(limits.high));
}

/// Of sorted values that are not all equal. It is 0 if one is infinite.
inline double skewness(std::span<const double> sorted) {
  const double width = sorted.back() - sorted.front();
  if (!is_finite(width)) return 0;
  const auto count = static_cast<double>(sorted.size());
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (const double value : sorted) sum += std::pow(((value - sorted.front()) / width) - centre, power);
    return sum / count;
  };
  const double mean = moment(0, 1);
  return moment(mean, 3) / std::pow(moment(mean, 2), 1.5);
}

/// `evaluate` gives the statistic for running totals of the sample's cells. Each resample has its own random stream,
/// so the result does not depend on the workers. Progress is reported on the caller's thread. With `allow_for_skew`,
/// percentile limits widen to those of BCa, with an acceleration taken from the resamples' own skewness.
template <class Evaluate, class Progress>
BootstrapInterval run_bootstrap(const Sample& sample, const Evaluate& evaluate, const BootstrapOptions& options,
                                Progress& progress, Workers workers = {}, bool allow_for_skew = false) {
  const double estimate = evaluate(RunningTotals(sample.rows_before));
  const bool bca = options.method == BootstrapMethod::bca;
  Buffer<LeftOut> left_out = bca ? cells_to_leave_out(sample) : Buffer<LeftOut>();
  std::vector<double> values(options.resamples);
  const std::size_t steps = values.size() + left_out.size();
  std::vector<Resampler> resamplers(workers.size(), Resampler(sample, options.stratified));

  const auto run_step = [&](std::size_t step, Resampler& resampler) {
    if (step < values.size()) {
      values[step] = evaluate(resampler.draw(Random(options.seed, step)));
    } else {
      LeftOut& row = left_out[step - values.size()];
      row.value = evaluate(resampler.without_one_of(row.cell));
    }
  };
  // Threads take longer to start than a step may, so they report in a hundred rounds at most.
  std::size_t round = workers.size() == 1 ? 1 : ((steps / 100 / workers.size()) + 1) * workers.size();
  if (std::same_as<const Progress, const NeverCancel>) round = steps;
  for (std::size_t done = 0; done < steps;) {
    const std::size_t end = (std::min)(done + round, steps);
    workers.run(end - done, [&](std::size_t i) { run_step(done + i, resamplers[i % workers.size()]); });
    done = end;
    if (!progress(end, steps) && done < steps) return {without_limits(estimate), 0, true};
  }

  const std::size_t undefined_values = std::erase_if(values, is_undefined);
  std::sort(values.begin(), values.end());
  const auto skew = bca ? std::optional(acceleration(sample, left_out, options.stratified)) : std::nullopt;
  Interval limits = limits_of(estimate, values, options.confidence, skew);
  if (allow_for_skew && !bca && has_width(limits)) {
    const Interval skewed = limits_of(estimate, values, options.confidence, skewness(values) / 6);
    limits = {estimate, (std::min)(limits.low, value_or(skewed.low, limits.low)),
              (std::max)(limits.high, value_or(skewed.high, limits.high))};
  }
  // Resamples that agree show only that the rows lack variety, and a minority of them does not stand for the rest.
  const bool informative = undefined_values <= values.size() && has_width(limits);
  return {informative ? limits : without_limits(estimate), undefined_values, false};
}

/// The statistic as a function of the running totals of a resample.
template <class Data, class Statistic>
auto evaluator(const Resampled<Data>& data, Statistic& statistic) {
  return [&](RunningTotals totals) { return detail::figure_of(statistic, data.rebuild(totals)); };
}

/// An area needs no thresholds, and only the corners of the curve, so no sweep is built for it.
template <class Score, IsArea Formula>
auto evaluator(const Resampled<Sweep<Score>>& data, Summary<Formula>& /*area*/) {
  return [&data, corners = data.corners(Formula::positives_join)](RunningTotals totals) {
    const auto flagged_at = data.flagged_in(totals);
    SteppedArea<Formula> area;
    for (const auto corner : corners) {
      const auto [tp, fp] = flagged_at(corner);
      area.step_to({static_cast<double>(tp), static_cast<double>(fp)});
    }
    return area.finish();
  };
}

template <class Data, class Statistic, class Progress>
BootstrapInterval bootstrap_with(Workers workers, const Data& data, Statistic& statistic,
                                 const BootstrapOptions& options, Progress& progress) {
  check_options("bootstrap", options);
  const auto& original = detail::as_sweep(data);
  const Resampled<ResampleOf<Data>> resampled(original);
  return detail::run_bootstrap(resampled.sample, detail::evaluator(resampled, statistic), options, progress, workers);
}

}  // namespace detail

/// Resamples the counts behind `data`; nothing is sorted again. The same seed gives the same draws everywhere.
template <Resamplable Data, StatisticOf<detail::ResampleOf<Data>> Statistic,
          ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(const Data& data, Statistic statistic, const BootstrapOptions& options = {},
                                          Progress progress = {}) {
  return detail::bootstrap_with({}, data, statistic, options, progress);
}

// clang-format off
template <class Data, class Statistic> requires(!Resamplable<Data> && !SamplingDesign<Data>)
void bootstrap(const Data&, Statistic, const BootstrapOptions& = {}) = delete;  // needs Counts, a matrix or a sweep, unweighted
// clang-format on

}  // namespace precall
