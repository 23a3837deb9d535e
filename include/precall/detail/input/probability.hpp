// The check that a score is a probability.
#pragma once

#include "precall/core/direction.hpp"
#include "precall/detail/support/exact.hpp"

namespace precall::detail {

struct IsProbability {
  template <ScoreType Score>
  static bool accepts(const Score& score) {
    return (unsigned{!is_nan(score)} & unsigned{compare(score, Score{0}) >= 0} &
            unsigned{compare(score, Score{1}) <= 0}) != 0;
  }

  template <ScoreType Score>
  static void validate(Site site, const Score& score) {
    if (!accepts(score)) fail(site, "the probability is ", score, ", but must be from 0 to 1");
  }

  /// A sample's probabilities of all classes. The allowance is for values that were rounded or quantised.
  template <class Row>
  static void validate_sum(Site site, const Row& probabilities) {
    constexpr double allowance = 0.1 + 1e-6;
    double sum = 0;
    for (const auto probability : probabilities) sum += static_cast<double>(probability);
    if (sum < 1 - allowance || sum > 1 + allowance)
      fail(site, "the probabilities sum to ", sum, ", but must sum to 1, give or take 0.1");
  }

  static void validate(const char* function, Direction direction) {
    if (direction != Direction::higher_is_positive)
      fail(function, "a probability is that of the positive class, so lower_is_positive does not apply");
  }
};

}  // namespace precall::detail
