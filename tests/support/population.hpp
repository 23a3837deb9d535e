// Normal scores whose areas are known, to see how often an interval holds them.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

#include <precall/precall.hpp>

#include "random.hpp"

namespace test {

inline double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

inline bool covers(const precall::Interval& interval, double truth) {
  return interval.low <= truth && truth <= interval.high;
}

/// Negatives score N(0, 1) and positives N(mean, spread²). A `step` other than 0 rounds the scores down, into ties.
struct Population {
  std::size_t positives = 0;
  std::size_t negatives = 0;
  double mean = 0;
  double spread = 1;
  double step = 0;

  [[nodiscard]] precall::Sweep<float> draw(Random& random) const {
    const auto scores = [&](std::size_t rows, double centre, double scale) {
      return generate<float>(rows, [&](std::size_t) {
        const double score = centre + (scale * random.normal());
        return step == 0 ? score : std::floor(score / step);
      });
    };
    const auto of_positives = scores(positives, mean, spread);
    return precall::threshold_sweep(precall::Positives{of_positives}, precall::Negatives{scores(negatives, 0, 1)});
  }

  struct Areas {
    double roc_auc = 0;
    double average_precision = 0;
  };

  /// Summed over the distinct scores or, without ties, over thin slices.
  [[nodiscard]] Areas areas() const {
    const double width = step == 0 ? 0.001 : step;
    const double odds_against = static_cast<double>(negatives) / static_cast<double>(positives);
    const auto recall_at = [this](double threshold) { return normal_cdf((mean - threshold) / spread); };
    Areas sums;
    for (auto i = static_cast<int>(-30 / width); i * width < 30; ++i) {
      const double low = i * width;
      const double high = low + width;
      sums.roc_auc += (normal_cdf(-low) - normal_cdf(-high)) * (recall_at(low) + recall_at(high)) / 2;
      const double threshold = step == 0 ? (low + high) / 2 : low;
      const double found = recall_at(threshold);
      if (found > 0)
        sums.average_precision +=
            (recall_at(low) - recall_at(high)) * found / (found + (odds_against * normal_cdf(-threshold)));
    }
    return sums;
  }
};

}  // namespace test
