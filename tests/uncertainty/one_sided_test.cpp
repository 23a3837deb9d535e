#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;

namespace {

/// Positives score 1 to `positives`; one negative scores above them all and one below.
Sweep<double> ladder(std::size_t positives) {
  return threshold_sweep(Positives{test::generate<double>(positives, [](std::size_t i) { return i + 1; })},
                         Negatives{std::vector{0.0, 1e9}});
}

}  // namespace

TEST_CASE("a target needs enough positives") {
  // 0.95⁵⁹ < 0.05 < 0.95⁵⁸; the others are Wilks' sample sizes for the second and third order statistics.
  constexpr OneSided sure{0.95};
  CHECK(positives_needed(0.95, sure) == 59);
  CHECK(positives_needed(0.95, sure, 1) == 93);
  CHECK(positives_needed(0.95, sure, 2) == 124);
  CHECK(positives_needed(0.99, sure) == 299);
  CHECK_FALSE(best(ladder(58), precision, at_least(recall, 0.95, sure)));
  CHECK(best(ladder(59), precision, at_least(recall, 0.95, sure))->counts.fn == 0);
  constexpr Cost work{.tp = 1};
  CHECK(best(ladder(92), work, at_least(recall, 0.95, sure))->counts.fn == 0);
  CHECK(best(ladder(93), work, at_least(recall, 0.95, sure))->counts.fn == 1);
  CHECK(best(ladder(124), work, at_most(false_negative_rate, 0.05, sure))->counts.fn == 2);
  CHECK_FALSE(best(Sweep<double>(), work, at_least(recall, 0, sure)));
  CHECK_ERROR(positives_needed(1, sure), "no number of positives");
  CHECK_ERROR(positives_needed(0.9, sure, -1), "the number of misses is -1");
  CHECK_ERROR(at_least(recall, 95, sure), "the bound is 95");
}

TEST_CASE("OneSided bounds the risk that the population misses the target, with and without ties") {
  constexpr int rounds = 4000;
  const double allowed = (0.05 * rounds) + (3 * std::sqrt(0.05 * 0.95 * rounds));
  for (const double step : {0.0, 0.1}) {
    test::Random random(10);
    int plain_misses = 0;
    int recall_misses = 0;
    int specificity_misses = 0;
    for (int round = 0; round < rounds; ++round) {
      const test::Binormal data(random, 600, 0.5, 2, step);
      const auto sweep = threshold_sweep(data.scores, data.truth, 1);
      // Scores are N(±1, 1), rounded to the step.
      const auto share_flagged = [step](const auto& point, double mean) {
        return std::erfc((point.value().threshold - (step / 2) - mean) / std::numbers::sqrt2) / 2;
      };
      plain_misses += share_flagged(best(sweep, specificity, at_least(recall, 0.95)), 1) < 0.95;
      recall_misses += share_flagged(best(sweep, specificity, at_least(recall, 0.95, OneSided{0.95})), 1) < 0.95;
      specificity_misses +=
          share_flagged(best(sweep, recall, at_most(false_positive_rate, 0.1, OneSided{0.95})), -1) > 0.1;
    }
    CAPTURE(step);
    // About half the time; ties overshoot the target, which lowers that.
    CHECK(plain_misses > (step == 0 ? 0.4 * rounds : 2 * allowed));
    CHECK(recall_misses <= allowed);
    CHECK(specificity_misses <= allowed);
    CHECK(recall_misses > 0);
  }
}
