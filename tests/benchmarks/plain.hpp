// The loops that one would write by hand for the features that baselines.hpp has no rival for. None checks its input.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "data.hpp"

namespace benchmark::plain {

inline double pairs_auc(const Scored<float>& d) {
  unsigned twice_won = 0;
  unsigned pairs = 0;
  for (std::size_t i = 0; i < d.truth.size(); ++i) {
    for (std::size_t j = 0; d.truth[i] == 1 && j < d.truth.size(); ++j) {
      const unsigned negative = 1U - d.truth[j];
      pairs += negative;
      twice_won += negative * (unsigned{d.scores[i] > d.scores[j]} + unsigned{d.scores[i] >= d.scores[j]});
    }
  }
  return twice_won / (2.0 * pairs);
}

inline double brier(const Scored<float>& d) {
  double sum = 0;
  for (std::size_t i = 0; i < d.truth.size(); ++i) {
    const double error = static_cast<double>(d.scores[i]) - d.truth[i];
    sum += error * error;
  }
  return sum / static_cast<double>(d.truth.size());
}

inline double log_loss(const Scored<float>& d) {
  double sum = 0;
  for (std::size_t i = 0; i < d.truth.size(); ++i)
    sum -= std::log(std::abs(static_cast<double>(d.scores[i]) - (1 - d.truth[i])));
  return sum / static_cast<double>(d.truth.size());
}

inline double logit_loss(const Scored<float>& d) {
  double sum = 0;
  for (std::size_t i = 0; i < d.truth.size(); ++i)
    sum += std::log1p(std::exp(static_cast<double>(d.scores[i]) * (1 - (2 * d.truth[i]))));
  return sum / static_cast<double>(d.truth.size());
}

/// The expected calibration error in ten bins.
inline double calibration(const Scored<float>& d) {
  std::array<double, 10> probabilities{};
  std::array<std::uint64_t, 10> positives{};
  std::array<std::uint64_t, 10> rows{};
  for (std::size_t i = 0; i < d.truth.size(); ++i) {
    const auto bin = static_cast<std::size_t>(std::min(static_cast<int>(d.scores[i] * 10), 9));
    probabilities[bin] += static_cast<double>(d.scores[i]);
    positives[bin] += d.truth[i];
    ++rows[bin];
  }
  double gaps = 0;
  double total = 0;
  for (std::size_t bin = 0; bin < rows.size(); ++bin) {
    gaps += std::abs(probabilities[bin] - static_cast<double>(positives[bin]));
    total += static_cast<double>(rows[bin]);
  }
  return gaps / total;
}

/// tn, fn, fp and tp, from sums that a compiler can vectorise.
inline std::array<std::size_t, 4> counts_at(const Scored<float>& d, float threshold) {
  unsigned flagged = 0;
  unsigned positives = 0;
  unsigned both = 0;
  for (std::size_t i = 0; i < d.truth.size(); ++i) {
    const auto flag = unsigned{d.scores[i] >= threshold};
    flagged += flag;
    positives += d.truth[i];
    both += flag & d.truth[i];
  }
  return {d.truth.size() - flagged - positives + both, positives - both, flagged - both, both};
}

inline std::vector<double> weighted_table(const Labelled<int>& d, const std::vector<double>& weights,
                                          std::size_t classes) {
  std::vector<double> cells(classes * classes);
  for (std::size_t i = 0; i < d.truth.size(); ++i)
    cells[(static_cast<std::size_t>(d.truth[i]) * classes) + static_cast<std::size_t>(d.predicted[i])] += weights[i];
  return cells;
}

/// Bins of equal width, which must know the range of the scores.
inline std::vector<std::uint64_t> even_bins(const Scored<float>& d) {
  std::vector<std::uint64_t> bins(2 * std::size_t{4097});
  for (std::size_t i = 0; i < d.truth.size(); ++i)
    ++bins[(2 * static_cast<std::size_t>(static_cast<int>(d.scores[i] * 4096))) + d.truth[i]];
  return bins;
}

/// The four cells of each label, from two row-major tables of 0 and 1.
inline std::vector<std::uint64_t> label_cells(const std::vector<std::uint8_t>& predicted,
                                              const std::vector<std::uint8_t>& truth, std::size_t labels) {
  std::vector<std::uint64_t> cells(4 * labels);
  for (std::size_t first = 0; first < truth.size(); first += labels) {
    for (std::size_t label = 0; label < labels; ++label)
      ++cells[(4 * label) + (2 * std::size_t{predicted[first + label]}) + truth[first + label]];
  }
  return cells;
}

}  // namespace benchmark::plain
