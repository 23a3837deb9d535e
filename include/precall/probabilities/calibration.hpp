// Whether events predicted with probability p happen a share p of the time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "precall/core/concepts.hpp"
#include "precall/core/limits.hpp"
#include "precall/detail/input/probability.hpp"
#include "precall/detail/input/score_accumulator.hpp"
#include "precall/detail/support/mean.hpp"
#include "precall/detail/support/reset_on_move.hpp"

namespace precall {

/// One occupied bin of a calibration curve.
struct CalibrationPoint {
  double mean_probability = 0;
  double positive_share = 0;
  double weight = 0;  ///< its rows, or their weight
};

namespace detail {

template <bool ByQuantile>
class CalibrationBins {
 public:
  constexpr CalibrationBins() = default;

  template <std::integral Size>
  constexpr explicit CalibrationBins(Size bins) : count_(static_cast<std::size_t>(bins)) {
    if (compare(bins, 1) < 0 || compare(bins, max_calibration_bins) > 0) {
      fail(ByQuantile ? "Quantiles" : "EqualWidth", "there are ", bins, " bins, but there must be from 1 to ",
           max_calibration_bins);
    }
  }

  [[nodiscard]] constexpr std::size_t count() const { return count_; }

 private:
  std::size_t count_ = 10;
};

struct CalibrationBin {
  double scaled_probability = 0;  // the sum of probabilities times weights, times `scale_for(weight)`
  double positives = 0;
  double weight = 0;

  /// The product of a probability and a weight below this would lose its digits.
  static constexpr double tiny = 0x1p-500;
  static double scale_for(double weight) { return weight < tiny && weight > 0 ? 0x1p600 : 1; }

  static CalibrationBin of(double probability, double positives, double weight) {
    return {probability * (weight * scale_for(weight)), positives, weight};
  }

  [[nodiscard]] double mean_probability() const { return scaled_probability / (weight * scale_for(weight)); }

  void add(CalibrationBin more) {
    if ((std::min)(weight, more.weight) < tiny) [[unlikely]] {
      const double scale = scale_for(weight + more.weight);
      scaled_probability *= scale / scale_for(weight);
      more.scaled_probability *= scale / scale_for(more.weight);
    }
    scaled_probability += more.scaled_probability;
    positives += more.positives;
    weight += more.weight;
  }

  friend bool operator==(const CalibrationBin&, const CalibrationBin&) = default;
};

inline std::vector<CalibrationPoint> occupied_points(const Buffer<CalibrationBin>& bins) {
  std::vector<CalibrationPoint> curve;
  for (const CalibrationBin& bin : bins) {
    if (bin.weight > 0) curve.push_back({bin.mean_probability(), bin.positives / bin.weight, bin.weight});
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
class Calibration : public detail::ScoreAccumulator<Calibration, double, detail::IsProbability> {
 public:
  Calibration() = default;
  explicit Calibration(EqualWidth bins) : layout_(bins) {}

  /// The number of rows seen, or their weight.
  [[nodiscard]] double total() const { return *total_; }

  Calibration& operator+=(const Calibration& other) {
    constexpr const char* function = "Calibration::operator+=";
    if (layout_.count() != other.layout_.count())
      detail::fail(function, "one side has ", layout_.count(), " bins and the other ", other.layout_.count());
    if (other.total() == 0) return *this;
    grow_to(detail::checked_sum(function, total(), other.total()));
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) bins_[bin].add(other.bins_[bin]);
    return *this;
  }

  friend bool operator==(const Calibration& a, const Calibration& b) {
    return a.layout_.count() == b.layout_.count() &&
           std::equal(a.bins_.begin(), a.bins_.end(), b.bins_.begin(), b.bins_.end());
  }

  friend std::vector<CalibrationPoint> calibration_curve(const Calibration& calibration);

  /// For the library's own algorithms.
  template <class Score>
  void take(const char* function, const detail::ScoredRows<Score>& rows) {
    if (rows.size() == 0) return;
    grow_to(detail::total_with(function, total(), rows));
    std::array<std::int32_t, detail::block_rows> places;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    detail::vectorised([scores = rows.scores, out = places.data(), count = layout_.count()] {
      for (std::size_t row = 0; row < scores.size(); ++row)
        out[row] = place_of(static_cast<double>(scores[row]), count);
    });
    for (std::size_t row = 0; row < rows.size(); ++row)
      add_at(places[row], static_cast<double>(rows.scores[row]), rows.is_positive[row],
             rows.weights == nullptr ? nullptr : &rows.weights[row]);
  }

 private:
  friend class detail::base::ScoreAccumulator<Calibration, double, detail::IsProbability>;
  friend struct detail::Codec<Calibration>;

  static constexpr const char* add_name = "Calibration::add";
  static constexpr const char* accumulate_name = "Calibration::accumulate";

  /// Finds the nearest edge, and then which side of it. An edge is the double nearest its fraction.
  static std::int32_t place_of(double probability, std::size_t bins) {
    const auto count = static_cast<double>(bins);
    const auto edge = static_cast<std::int32_t>((probability * count) + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    return (std::max)(edge - std::int32_t{probability <= edge / count}, 0);
  }

  void add_at(std::int32_t place, double probability, std::uint8_t positive, const double* weight) {
    detail::CalibrationBin& bin = bins_[static_cast<std::size_t>(place)];
    if (weight == nullptr) bin.add({probability, static_cast<double>(positive), 1});
    else bin.add(detail::CalibrationBin::of(probability, positive * *weight, *weight));
  }

  template <class Score>
  void take_row(Score score, std::uint8_t positive, const double* weight) {
    grow_to(detail::checked_sum(add_name, total(), weight == nullptr ? 1 : *weight));
    add_at(place_of(static_cast<double>(score), layout_.count()), static_cast<double>(score), positive, weight);
  }

  void grow_to(double new_total) {
    if (bins_.empty()) bins_.assign(layout_.count(), {});
    *total_ = new_total;
  }

  template <class Read>
  void take_all(Direction direction, bool one_block, const Read& read) {
    detail::IsProbability::validate(accumulate_name, direction);
    Calibration batch(layout_);
    read([target = one_block ? this : &batch](const auto& rows) { target->take(accumulate_name, rows); });
    *this += batch;
  }

  EqualWidth layout_;
  detail::Buffer<detail::CalibrationBin> bins_;  // empty until there are rows
  detail::ResetOnMove<double> total_;
};

/// The occupied bins, lowest first.
inline std::vector<CalibrationPoint> calibration_curve(const Calibration& calibration) {
  return detail::occupied_points(calibration.bins_);
}

/// Of one batch. Weights, then an `Ignore`, may follow.
template <NumberRange Probabilities, class Truth, class Label, class... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] std::vector<CalibrationPoint> calibration_curve(Probabilities&& probabilities, Truth&& truth,
                                                              const Label& positive, EqualWidth bins = {},
                                                              Options&&... options) {
  Calibration calibration(bins);
  const auto take = [&calibration](const auto& rows) { calibration.take(detail::calibration_name, rows); };
  detail::read_scores<detail::Positive::checked, detail::IsProbability>(detail::calibration_name, take, probabilities,
                                                                        truth, positive, options...);
  return calibration_curve(calibration);
}

/// The weighted mean gap between a bin's probability and its share of positives.
[[nodiscard]] inline double expected_calibration_error(const std::vector<CalibrationPoint>& curve) {
  detail::Mean gap;
  for (const CalibrationPoint& point : curve)
    gap.add(std::abs(point.mean_probability - point.positive_share), point.weight);
  return gap.value();
}

}  // namespace precall
