// The sums behind a calibration curve.
#pragma once

#include "precall/detail/input/score_accumulator.hpp"

namespace precall::detail {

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

/// Bins of equal width.
struct CalibrationState {
  using count_type = double;
  using Rule = IsProbability;
  static constexpr FunctionNames names{"Calibration::add", "Calibration::accumulate", "Calibration::operator+="};

  std::size_t count = 0;
  Buffer<CalibrationBin> bins;  // empty until there are rows
  ResetOnMove<double> weight;
  bool weighted = false;  // some rows came with weights

  [[nodiscard]] double total() const { return *weight; }

  friend bool operator==(const CalibrationState& a, const CalibrationState& b) {
    return a.count == b.count && std::equal(a.bins.begin(), a.bins.end(), b.bins.begin(), b.bins.end());
  }

  template <ScoreType Score>
  void add_row(const char* function, Score score, std::uint8_t positive, double amount) {
    grow_to(checked_sum(function, total(), amount), amount != 1);
    const auto probability = static_cast<double>(score);
    bins[static_cast<std::size_t>(place_of(probability, count))].add(
        CalibrationBin::of(probability, positive * amount, amount));
  }

  template <ScoreType Score>
  void add_block(const char* function, const ScoredRows<Score>& rows) {
    if (rows.size() == 0) return;
    grow_to(total_with(function, total(), rows), rows.weights != nullptr);
    std::array<std::int32_t, block_rows> places;  // NOLINT(*-member-init)
    vectorised([scores = rows.scores, out = places.data(), size = count] {
      for (std::size_t row = 0; row < scores.size(); ++row) out[row] = place_of(static_cast<double>(scores[row]), size);
    });
    for (std::size_t row = 0; row < rows.size(); ++row) {
      CalibrationBin& bin = bins[static_cast<std::size_t>(places[row])];
      const auto probability = static_cast<double>(rows.scores[row]);
      if (rows.weights == nullptr) bin.add({probability, static_cast<double>(rows.is_positive[row]), 1});
      else bin.add(CalibrationBin::of(probability, rows.is_positive[row] * rows.weights[row], rows.weights[row]));
    }
  }

  void merge(const char* function, const CalibrationState& other) {
    if (count != other.count) fail(function, "one side has ", count, " bins and the other ", other.count);
    if (other.total() == 0) return;
    grow_to(checked_sum(function, total(), other.total()), other.weighted);
    for (std::size_t bin = 0; bin < count; ++bin) bins[bin].add(other.bins[bin]);
  }

 private:
  /// Finds the nearest edge, and then which side of it. An edge is the double nearest its fraction.
  static std::int32_t place_of(double probability, std::size_t size) {
    const auto parts = static_cast<double>(size);
    const auto edge = static_cast<std::int32_t>((probability * parts) + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    return (std::max)(edge - std::int32_t{probability <= edge / parts}, std::int32_t{0});
  }

  void grow_to(double new_total, bool by_weights) {
    if (bins.empty()) bins.assign(count, {});
    *weight = new_total;
    weighted |= by_weights;
  }
};

}  // namespace precall::detail
