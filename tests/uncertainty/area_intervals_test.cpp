#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "support/checks.hpp"
#include "support/population.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::generate;
using test::Near;

namespace {

constexpr double z = 1.959963984540054;

/// Each row scores its own number, and the last are the positives.
std::pair<vector<int>, vector<bool>> perfect(std::size_t positives, std::size_t negatives) {
  const std::size_t rows = positives + negatives;
  return {generate<int>(rows, [](std::size_t row) { return row; }),
          generate<bool>(rows, [=](std::size_t row) { return row >= negatives; })};
}

}  // namespace

TEST_CASE("a perfect, a reversed and a constant ranking have limits") {
  const auto [scores, truth] = perfect(10, 990);
  // With no measured variance, the score test is Wilson's for 10 / 0.55 successes, and for 10.
  const Interval auc = roc_auc_interval(threshold_sweep(scores, truth));
  CHECK((auc.low == Near{1 / (1 + (z * z * 0.055))} && auc.high == 1));
  const Interval reversed = roc_auc_interval(threshold_sweep(lower_is_positive(scores), truth));
  CHECK((reversed.low == 0 && reversed.high == Near{1 - auc.low}));
  const Interval ap = average_precision_interval(threshold_sweep(scores, truth));
  CHECK((ap.low == Near{10 / (10 + (z * z))} && ap.high == 1));
  // The root of Newcombe's equation, by scipy.optimize.brentq.
  CHECK(roc_auc_interval(threshold_sweep(vector(1000, 0), truth)).low == Near{0.3326150207660705});

  CHECK(roc_auc_interval(threshold_sweep(vector{2, 1}, vector{true, false})).low < 0.5);
  CHECK(is_undefined(roc_auc_interval(threshold_sweep(vector{1}, vector{true})).low));
  CHECK(is_undefined(average_precision_interval(threshold_sweep(vector{1}, vector{false})).high));
}

TEST_CASE("one swapped pair does not blow up an interval") {
  auto [scores, truth] = perfect(100, 100);
  std::swap(scores[99], scores[100]);
  const auto sweep = threshold_sweep(scores, truth);
  CHECK(average_precision_interval(sweep).low > 0.96);
  CHECK(roc_auc_interval(sweep).low > 0.97);
  CHECK(roc_auc_interval(sweep, Confidence{0.99}).low < roc_auc_interval(sweep).low);
}

TEST_CASE("the jackknife of average precision equals leaving out each row") {
  test::Random random(34);
  for (int round = 0; round < 40; ++round) {
    test::Binormal data(random, 4 + random.below(60), 0.3, 1, round % 2 == 0 ? 0 : 0.5);
    data.truth[0] = data.truth[1] = 1;
    const auto without = generate<double>(data.truth.size(), [&](std::size_t row) {
      auto truth = data.truth;
      truth[row] = 2;
      return average_precision(data.scores, truth, 1, Ignore{2});
    });
    const auto rows = static_cast<double>(without.size());
    double mean = 0;
    for (const double value : without) mean += value / rows;
    double variance = 0;
    for (const double value : without) variance += (value - mean) * (value - mean) * (rows - 1) / rows;
    const auto sweep = threshold_sweep(data.scores, data.truth, 1);
    CHECK(detail::average_precision_error(sweep, average_precision(sweep)) == Near{std::sqrt(variance)});
  }
}

TEST_CASE("Student's t is R's") {
  CHECK(detail::student_factor(9, {}) == Near{1.1541830261381394});
  CHECK(detail::student_factor(29, {}) == Near{1.0435036859172993});
  CHECK(detail::critical_t(1, Confidence{0.999}) == Near{636.61924876879, 1e-9});
  CHECK(detail::critical_t(2.5, Confidence{0.5}) == Near{0.785013682992297, 1e-9});
  CHECK(detail::critical_t(500000, Confidence{0.95}) == Near{1.9599687290938, 1e-9});
  CHECK(detail::student_p_value(0, 4) == test::relatively_near(1, 1e-9));
  CHECK(detail::student_p_value(0.3, 1) == test::relatively_near(0.814452841844515, 1e-9));
  CHECK(detail::student_p_value(1.8, 70.5) == test::relatively_near(0.0761388957528762, 1e-9));
  CHECK(detail::student_p_value(40, 12) == test::relatively_near(3.85122958077204e-14, 1e-9));
  CHECK(detail::student_p_value(9, 1e+06) == test::relatively_near(2.26097303349284e-19, 1e-9));
}

TEST_CASE("the default intervals keep their level with few positives") {
  constexpr int rounds = 1500;
  test::Random random(35);
  for (const test::Population population :
       {test::Population{10, 990, 2.66}, {10, 990, 1.88, 2}, {10, 990, 1.19, 1, 1}, {30, 2970, 2.87, 2}}) {
    CAPTURE(population.positives, population.mean, population.spread, population.step);
    const auto areas = population.areas();
    int auc_held = 0;
    int ap_held = 0;
    for (int round = 0; round < rounds; ++round) {
      const auto sweep = population.draw(random);
      auc_held += int{test::covers(roc_auc_interval(sweep), areas.roc_auc)};
      ap_held += int{test::covers(average_precision_interval(sweep), areas.average_precision)};
    }
    CHECK(auc_held >= 0.94 * rounds);
    CHECK(ap_held >= 0.93 * rounds);
  }
}

TEST_CASE("the intervals of a histogram allow for its bins") {
  test::Random random(36);
  const test::Binormal data(random, 50'000);
  ScoreHistogram<double> coarse({-0.5, 0.5});
  coarse.accumulate(data.scores, data.truth, 1);
  const auto exact = threshold_sweep(data.scores, data.truth, 1);
  const auto encloses = [](const Interval& outer, const Interval& inner) {
    return outer.low < inner.low && inner.high < outer.high;
  };
  CHECK(encloses(roc_auc_interval(threshold_sweep(coarse)), roc_auc_interval(exact)));
  CHECK(encloses(roc_auc_interval(threshold_sweep(coarse)), roc_auc_bounds(coarse)));
  CHECK(encloses(average_precision_interval(threshold_sweep(coarse)), average_precision_interval(exact)));
}
