#include <algorithm>
#include <array>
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

namespace {

/// Each row scores less than the one before, and only the given ones are negative.
Sweep<int> with_negatives_at(int rows, const std::vector<int>& negatives) {
  std::vector<int> scores;
  std::vector<bool> truth;
  for (int rank = 1; rank <= rows; ++rank) {
    scores.push_back(-rank);
    truth.push_back(std::find(negatives.begin(), negatives.end(), rank) == negatives.end());
  }
  return threshold_sweep(scores, truth);
}

}  // namespace

TEST_CASE("a sure precision is tested in runs from ranks that double") {
  const auto sure = at_least(precision, 0.8, OneSided{0.95});
  const auto laxest = [&](int rows, const std::vector<int>& negatives) {
    const auto point = best(with_negatives_at(rows, negatives), Cost{.tp = -1, .fp = -1}, sure);
    return point ? -point->threshold : 0;
  };
  // With one start, 0.8¹⁴ is below 0.05, and the row at the threshold does not count.
  CHECK(laxest(14, {}) == 0);
  CHECK(laxest(15, {}) == 15);
  // With 60 rows the starts are 18 and 36, each with a risk of 0.025. R's pbinom gives 0.023 for 17 of 17, 0.099 for
  // 17 of 18, 0.0040 for 34 of 35, 0.016 for 34 of 36, and 0.045 for 34 of 37.
  std::vector<int> late{5};
  for (int rank = 36; rank <= 60; ++rank) late.push_back(rank);
  CHECK(laxest(60, late) == 36);  // only the second run, with its own share
  late.erase(late.begin());
  CHECK(laxest(60, late) == 38);  // 35 of 38 gives 0.039, which needs the first run's share too
  const auto sweep = with_negatives_at(60, late);
  CHECK(best(sweep, recall, at_most(false_discovery_rate, 0.2, OneSided{0.95})) == best(sweep, recall, sure));
  CHECK_FALSE(best(Sweep<int>(), recall, sure));
  CHECK_FALSE(best(sweep, recall, at_least(precision, 1, OneSided{0.95})));
  CHECK(recall(*best(sweep, recall, at_least(precision, 0, OneSided{0.95}))) == 1);
}

TEST_CASE("the row that sets the threshold is no success") {
  // The starts are 15 and 30, each with a risk of 0.05. The binomial tail is 0.044 for 28 of 30, and 0.052 for 27
  // of 29.
  const auto sure = at_least(precision, 0.8, OneSided{0.9});
  CHECK(best(with_negatives_at(30, {5, 30}), recall, sure));
  CHECK_FALSE(best(with_negatives_at(30, {5, 6}), recall, sure));
}

TEST_CASE("a sure NPV is tested from the lowest score up") {
  // The one start is 15. The binomial tail is 0.035 for 15 of 15, and 0.14 for 15 of 16.
  const auto sweep = with_negatives_at(16, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
  CHECK(best(sweep, Cost{.fn = -1, .tn = -1}, at_least(npv, 0.8, OneSided{0.95})) == sweep[0]);
}

TEST_CASE("a sure precision or NPV holds in the population") {
  test::Random random(13);
  std::array<int, 3> missed{};
  int found = 0;
  constexpr int rounds = 600;
  for (int round = 0; round < rounds; ++round) {
    const test::Binormal data(random, 1000, 0.5, 1.5);
    const auto sweep = threshold_sweep(data.scores, data.truth, 1);
    const auto misses = [](const auto& point, const auto& metric) {
      const auto above = [&](double mean) { return std::erfc((point->threshold - mean) / std::numbers::sqrt2) / 2; };
      return int{point && metric(WeightedCounts{above(0.75), above(-0.75), 1 - above(0.75), 1 - above(-0.75)}) < 0.8};
    };
    const auto point = best(sweep, recall, at_least(precision, 0.8, OneSided{0.9}));
    found += int{point.has_value()};
    missed[0] += misses(point, precision);
    missed[1] += misses(best(sweep, specificity, at_least(npv, 0.8, OneSided{0.9})), npv);
    missed[2] += misses(best(sweep, recall, at_least(precision, 0.8)), precision);
  }
  CHECK(found > 0.95 * rounds);
  CHECK((missed[0] <= 0.1 * rounds && missed[1] <= 0.1 * rounds));
  CHECK(missed[2] > 0.4 * rounds);
}
