// Whether events predicted with probability p happen a share p of the time.
#pragma once

#include <cmath>

#include "precall/core/limits.hpp"
#include "precall/detail/probabilities/calibration_bins.hpp"
#include "precall/detail/probabilities/table_probabilities.hpp"
#include "precall/detail/support/mean.hpp"

namespace precall {

/// One occupied bin of a calibration curve.
struct CalibrationPoint {
  double mean_probability = 0;
  double positive_share = 0;
  double weight = 0;     ///< its rows, or their weight
  bool weighted = true;  ///< if so, `weight` may not be a number of rows, and the share has no limits
};

namespace detail {

template <bool ByQuantile>
class CalibrationBins {
 public:
  constexpr CalibrationBins() = default;

  template <std::integral Size>
  constexpr explicit CalibrationBins(Size bins)
      : count_(static_cast<std::size_t>(checked_within(ByQuantile ? "Quantiles" : "EqualWidth", "the number of bins",
                                                       bins, 1, max_calibration_bins))) {}

  [[nodiscard]] constexpr std::size_t count() const { return count_; }

 private:
  std::size_t count_ = 10;
};

inline std::vector<CalibrationPoint> occupied_points(const Buffer<CalibrationBin>& bins, bool weighted) {
  std::vector<CalibrationPoint> curve;
  for (const CalibrationBin& bin : bins) {
    if (bin.weight > 0) curve.push_back({bin.mean_probability(), bin.positives / bin.weight, bin.weight, weighted});
  }
  return curve;
}

inline constexpr const char* calibration_name = "calibration_curve";

}  // namespace detail

/// So many bins of equal width. A probability on an edge belongs to the bin below.
using EqualWidth = detail::CalibrationBins<false>;
/// So many bins with about equal numbers of rows. Equal probabilities share a bin.
using Quantiles = detail::CalibrationBins<true>;

/// Accumulates a calibration curve in bins of equal width, with or without weights. A call that fails leaves it as it
/// was.
class Calibration : public detail::ScoreAccumulator<Calibration, detail::CalibrationState> {
 public:
  Calibration() : Calibration(EqualWidth()) {}
  explicit Calibration(EqualWidth bins) { state_.count = bins.count(); }

  using ScoreAccumulator::accumulate;

  /// Counts the probability of each row's best class in a table, against whether that is the true one.
  template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
    requires RowOptions<Options...>
  void accumulate(const Scores& probabilities, Truth&& truth, Options&&... options) {
    constexpr const char* function = detail::CalibrationState::names.accumulate;
    detail::Undo undo(detail::restorer(*this));
    detail::read_top_labels(
        function, probabilities, [this](const auto& rows) { state_.add_block(function, rows); }, truth, options...);
    undo.dismiss();
  }
};

/// The occupied bins of a stream, lowest first.
[[nodiscard]] inline std::vector<CalibrationPoint> calibration_curve(const Calibration& calibration) {
  return detail::occupied_points(detail::state_of(calibration).bins, detail::state_of(calibration).weighted);
}

/// The same for one batch. `EqualWidth`, weights and an `Ignore` may follow the positive label.
template <ProbabilityRange Probabilities, InputRange Truth, LabelFor<detail::ValueOf<Truth>> Label,
          class Option = EqualWidth, class... Options>
  requires RowOptionsWith<EqualWidth, Option, Options...>
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(Probabilities&& probabilities, Truth&& truth,
                                                              const Label& positive, Option&& option = {},
                                                              Options&&... options) {
  Calibration calibration(detail::setting_in(EqualWidth(), option, options...));
  detail::read_into<detail::Positive::checked>(detail::calibration_name, detail::state_of(calibration), probabilities,
                                               truth, positive, option, options...);
  return calibration_curve(calibration);
}

/// With truth of `bool`, `true` is positive.
template <ProbabilityRange Probabilities, BoolRange Truth, class... Options>
  requires RowOptionsWith<EqualWidth, Options...>
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(Probabilities&& probabilities, Truth&& truth,
                                                              Options&&... options) {
  return precall::calibration_curve(probabilities, truth, true, options...);
}

/// The same for the best class of each row of a table.
template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
  requires RowOptionsWith<EqualWidth, Options...>
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(const Scores& probabilities, Truth&& truth,
                                                              Options&&... options) {
  Calibration calibration(detail::setting_in(EqualWidth(), options...));
  const auto add = [&calibration](const auto& rows) {
    detail::state_of(calibration).add_block(detail::calibration_name, rows);
  };
  detail::read_top_labels(detail::calibration_name, probabilities, add, truth, options...);
  return calibration_curve(calibration);
}

/// The weighted mean gap between a bin's probability and its share of positives.
[[nodiscard]] inline double expected_calibration_error(const std::vector<CalibrationPoint>& curve) {
  detail::Mean gap;
  for (const CalibrationPoint& point : curve)
    gap.add(std::abs(point.mean_probability - point.positive_share), point.weight);
  return gap.value();
}

PRECALL_REFUSE_NULLS(calibration_curve, );

}  // namespace precall
