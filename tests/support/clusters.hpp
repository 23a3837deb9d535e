// Test sets whose rows are not independent, or were thinned, and whose true figures are known.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "population.hpp"

namespace test {

/// Scores are those of `Population`, for two equally good models.
struct Survey {
  std::vector<std::size_t> keys;
  std::vector<float> scores;
  std::vector<float> rival;
  std::vector<bool> truth;
  std::vector<double> weights;

  void add(std::size_t key, bool positive, double separation, double noise, double rival_noise, double weight) {
    keys.push_back(key);
    truth.push_back(positive);
    scores.push_back(static_cast<float>((separation * positive) + noise));
    rival.push_back(static_cast<float>((separation * positive) + (0.6 * noise) + (0.8 * rival_noise)));
    weights.push_back(weight);
  }
};

/// Sizes are geometric. The scores of a cluster's rows of one class have the given correlation, and a cluster's share
/// of positives is 0.1 or 0.7.
inline Survey clustered_survey(Random& random, std::size_t clusters, double mean_size, double correlation,
                               double separation) {
  Survey survey;
  for (std::size_t key = 0; key < clusters; ++key) {
    const auto shared = generate<double>(4, [&](std::size_t) { return std::sqrt(correlation) * random.normal(); });
    const double prevalence = random.chance(0.5) ? 0.1 : 0.7;
    do {
      const bool positive = random.chance(prevalence);
      const double noise = shared[positive] + (std::sqrt(1 - correlation) * random.normal());
      survey.add(key, positive, separation, noise,
                 shared[2U + positive] + (std::sqrt(1 - correlation) * random.normal()), 1);
    } while (!random.chance(1 / mean_size));
  }
  return survey;
}

/// One negative in a hundred is kept, with a weight of 100.
inline Survey thinned_survey(Random& random, double positives, double kept_negatives, double separation) {
  Survey survey;
  for (std::size_t row = 0; static_cast<double>(row) < positives + kept_negatives; ++row) {
    const bool positive = random.chance(positives / (positives + kept_negatives));
    const double noise = random.normal();
    survey.add(row, positive, separation, noise, random.normal(), positive ? 1 : 100);
  }
  return survey;
}

}  // namespace test
