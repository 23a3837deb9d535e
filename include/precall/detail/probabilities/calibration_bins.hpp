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

  PRECALL_INLINE void add(CalibrationBin more) {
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
  PRECALL_INLINE void add_row(const char* function, Score score, std::uint8_t positive, double amount) {
    grow_to(checked_sum(function, total(), amount), amount != 1);
    add_to(place_of(score, count), static_cast<double>(score), positive, amount);
  }

  template <ScoreType Score>
  void add_block(const char* function, const ScoredRows<Score>& rows) {
    if (rows.size() == 0) return;
    grow_to(total_with(function, total(), rows), rows.weights != nullptr);
    // The rows are summed first by bin and class, in two copies, where they far outnumber those.
    const bool in_cells = rows.weights == nullptr && count <= most_cells / 4 && rows.size() >= 16 * count;
    std::array<std::array<double, 2>, most_cells> cells;  // NOLINT(*-member-init): probabilities, and rows
    if (in_cells) std::fill_n(cells.begin(), 4 * count, std::array<double, 2>{});
    for (std::size_t first = 0; first < rows.size(); first += chunk_rows) {
      const auto scores = rows.scores.subspan(first, (std::min)(chunk_rows, rows.size() - first));
      std::array<std::uint32_t, chunk_rows> places;  // NOLINT(*-member-init)
      vectorised([scores, is_positive = rows.is_positive + first, out = places.data(), size = count, in_cells,
                  sums = cells.data()] {
        for (std::uint32_t row = 0, end = static_cast<std::uint32_t>(scores.size()); row < end; ++row)
          out[row] = (4 * place_of(scores[row], size)) + (2 * (row % 2));
        if (!in_cells) return;
        prefetch_later(scores.data(), scores.size());
        in_fours(scores.size(), [&](std::size_t row) {
          auto& cell = sums[out[row] + is_positive[row]];
          cell = {cell[0] + static_cast<double>(scores[row]), cell[1] + 1};
        });
      });
      for (std::size_t row = 0; !in_cells && row < scores.size(); ++row)
        add_to(places[row] / 4, static_cast<double>(scores[row]), rows.is_positive[first + row],
               rows.weight(first + row));
    }
    for (std::size_t at = 0; in_cells && at < 4 * count; ++at)
      bins[at / 4].add({cells[at][0], at % 2 == 1 ? cells[at][1] : 0, cells[at][1]});
  }

  void merge(const char* function, const CalibrationState& other) {
    if (count != other.count) fail(function, "one side has ", count, " bins and the other ", other.count);
    if (other.total() == 0) return;
    grow_to(checked_sum(function, total(), other.total()), other.weighted);
    for (std::size_t bin = 0; bin < count; ++bin) bins[bin].add(other.bins[bin]);
  }

 private:
  static constexpr std::size_t most_cells = 128;

  PRECALL_INLINE void add_to(std::size_t bin, double probability, std::uint8_t positive, double amount) {
    bins[bin].add(
        CalibrationBin::of(probability, std::bit_cast<double>(masked(positive != 0, bits_of(amount))), amount));
  }

  /// An edge is the double nearest its fraction, and belongs to the bin below.
  template <ScoreType Score>
  static std::uint32_t place_of(Score score, std::size_t size) {
    const auto probability = static_cast<double>(score);
    const auto parts = static_cast<double>(static_cast<std::int32_t>(size));
    if constexpr (sizeof(Score) <= sizeof(float)) {
      // A float has so few digits that one above an edge is still above it once it is made a little smaller.
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(probability * (parts * (1 - 0x1p-50))));
    } else {
      const auto nearest =
          static_cast<std::int32_t>((probability * parts) + 0.5);  // NOLINT(bugprone-incorrect-roundings)
      return static_cast<std::uint32_t>(
          (std::max)(nearest - std::int32_t{probability <= nearest / parts}, std::int32_t{0}));
    }
  }

  PRECALL_INLINE void grow_to(double new_total, bool by_weights) {
    if (bins.empty()) bins.assign(count, {});
    *weight = new_total;
    weighted |= by_weights;
  }
};

}  // namespace precall::detail
