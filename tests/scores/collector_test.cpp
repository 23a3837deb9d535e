#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/single_pass.hpp"

using namespace precall;
using std::vector;

TEST_CASE("a collector gives the sweep of all its rows, however they came") {
  test::Random random(13);
  const test::Binormal data(random, 5000, 0.3, 1, 0.125);
  ScoreCollector<float> backwards;
  for (std::size_t row = 5000; row-- > 0;) backwards.add(data.scores[row], data.truth[row]);
  ScoreCollector<float> first;
  ScoreCollector<float> second;
  first.accumulate(std::span(data.scores).first(3000), std::span(data.truth).first(3000), 1);
  second.accumulate(data.scores.begin() + 3000, data.scores.end(), data.truth.begin() + 3000, data.truth.end(), 1);
  CHECK(first + second == backwards);
  CHECK(first != backwards);
  CHECK(roc_auc(threshold_sweep(backwards)) == roc_auc(data.scores, data.truth, 1));
  first += first;
  CHECK(first.total() == 6000);
}

TEST_CASE("a weighted collector counts rows without weights as 1") {
  ScoreCollector<double, double> collector;
  collector.add(3, true);
  collector.add(2, false, 0.5);
  collector.add(9, false, 0);
  collector.accumulate(vector{1.0}, vector{7}, 7, vector{4});
  CHECK(threshold_sweep(collector) ==
        threshold_sweep(vector{3.0, 2.0, 1.0}, vector{1, 0, 1}, 1, vector{1.0, 0.5, 4.0}));
}

TEMPLATE_TEST_CASE("directions never mix", "", ScoreCollector<float>, ScoreHistogram<float>) {
  const vector scores{1.0F, 2.0F};
  const vector truth{true, false};
  TestType lower;
  lower.accumulate(lower_is_positive(scores), truth);
  lower.add(0.5F, true);
  lower += TestType();
  CHECK(roc_auc(threshold_sweep(TestType() + lower)) == 1);
  TestType higher;
  higher.accumulate(scores, truth);
  CHECK_ERROR(lower.accumulate(scores, truth), "the directions differ");
  CHECK_ERROR(higher += lower, "the directions differ");
  CHECK_ERROR(TestType(Direction::lower_is_positive) + higher, "the directions differ");
}

TEMPLATE_TEST_CASE("a batch that fails at any row changes nothing", "", (ScoreCollector<float, double>),
                   (ScoreHistogram<float, double>), ProbabilityLoss, Calibration) {
  TestType accumulator;
  accumulator.accumulate(vector{0.25F}, vector{0}, 1);  // no positives, which is fine
  const TestType before = accumulator;
  for (const std::size_t rows : {1U, 2047U, 2048U, 2049U, 5000U}) {
    vector scores(rows, 0.5F);
    const vector truth(rows, 1);
    CHECK_ERROR(accumulator.accumulate(scores, test::SinglePass(vector(rows + 1, 1)), 1), "unequal lengths");
    CHECK_ERROR(accumulator.accumulate(scores, truth, 1, vector(rows, -1)), "row 0: the weight is -1");
    scores.back() = std::numeric_limits<float>::quiet_NaN();
    CHECK_ERROR(accumulator.accumulate(scores, truth, 1), fmt::format("accumulate: row {}: the ", rows - 1));
  }
  CHECK_ERROR(accumulator.accumulate(vector(5000, 0.5F), vector(5000, 1), 1, vector(5000, 5e304)), "overflow");
  CHECK_ERROR(accumulator.add(std::nanf(""), true), "::add: the ");
  CHECK_ERROR(accumulator.add(0.5F, -1), "is_positive is -1");
  CHECK(accumulator == before);
  CHECK(accumulator.total() == 1);
}

TEST_CASE("a score is never rounded on its way in") {
  ScoreCollector<float> collector;
  CHECK_ERROR(collector.add(0.1, true), "the score is 0.1, which its floating-point type cannot hold exactly");
  CHECK_ERROR(ScoreHistogram<std::uint8_t>().accumulate(vector{1, 257}, vector{true, true}), "row 1: the score is 257");
}

TEST_CASE("the three detection rules differ") {
  const vector scores{0.9, 0.8, 0.7};
  const vector matched{false, true, true};
  CHECK(detection_ap(scores, matched, 4, ApRule::voc10) == test::Near{1.0 / 3});
  CHECK(detection_ap(scores, matched, 4, ApRule::coco) == test::Near{34.0 / 101});
  CHECK(detection_ap(scores, matched, 4, ApRule::voc07) == test::Near{4.0 / 11});
  CHECK(detection_ap(vector{1, 1}, vector{1, 0}, 1, ApRule::coco) == 0.5);
  CHECK(detection_ap(vector<float>{}, vector<bool>{}, 3, ApRule::coco) == 0);
  CHECK(is_undefined(detection_ap(vector{0.5}, vector{0}, 0, ApRule::voc10)));
  CHECK_ERROR(detection_ap(scores, matched, 1, ApRule::coco), "total_objects is 1, but 2 detections are matched");
  CHECK_ERROR(detection_ap(scores, matched, -1, ApRule::coco), "total_objects is -1");
  CHECK_ERROR(detection_ap(scores, vector{0, 1, 2}, 4, ApRule::coco), "row 2: matched is 2");
}
