// A network's output as it comes: half precision, logits, planes, and streams of tables.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

#include <precall/format.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// The upper half of a `float`.
struct BrainFloat {
  BrainFloat() = default;
  explicit BrainFloat(float x) : bits(static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(x) >> 16U)) {}
  explicit operator float() const { return std::bit_cast<float>(std::uint32_t{bits} << 16U); }
  std::uint16_t bits = 0;
};

struct Sixteenths {
  explicit operator float() const { return static_cast<float>(count) / 16; }
  std::int8_t count = 0;
};

}  // namespace

template <>
inline constexpr bool precall::reads_as_float<Sixteenths> = true;

TEST_CASE("types of less precision are read as float") {
  vector<BrainFloat> scores{BrainFloat(0.75F), BrainFloat(0.25F), BrainFloat(0.5F), BrainFloat(0.5F)};
  const vector truth{1, 0, 1, 0};
  CHECK(roc_auc(scores, truth, 1) == 0.875);
  CHECK(roc_auc(vector<Sixteenths>{{12}, {4}, {8}, {8}}, truth, 1) == 0.875);
  CHECK(brier_score(scores, truth, 1) == 0.625 / 4);
  CHECK(counts_at(scores, truth, 1, 0.5, scores) == WeightedCounts{1.25, 0.5, 0, 0.25});
  CHECK(log_loss(row_major(scores, 2), vector{1, 0}) == Near{1.5 * std::numbers::ln2});
  ScoreHistogram<float> histogram;
  histogram.add(scores[0], true);
  histogram.accumulate(scores, truth, 1);
  CHECK(histogram.total() == 5);
  scores[2] = BrainFloat(not_a_number);
  CHECK_ERROR(roc_auc(scores, truth, 1), "row 2: the score is NaN");
  CHECK_ERROR(arg_max(row_major(scores, 2)), "row 1: the score is NaN");
}

TEST_CASE("logits are never clipped, and lose no small loss") {
  CHECK(log_loss(logits(vector{800.0F, -800.0F}), vector{false, true}) == 800);
  CHECK(log_loss(logits(vector{800.0F, -800.0F}), vector{true, false}) == 0);
  CHECK(log_loss(logits(vector{50.0}), vector{true}) == test::relatively_near(std::exp(-50.0), 1e-14));
  CHECK(log_loss(logits(row_major(vector{800.0F, -800.0F, 0.0F}, 3)), vector{1}) == 1600);
  CHECK(log_loss(logits(row_major(vector{50.0, 0.0}, 2)), vector{0}) == test::relatively_near(std::exp(-50.0), 1e-14));
  CHECK(log_loss(logits(row_major(vector{3.0F, -infinity, 3.0F}, 3)), vector{0}) == Near{std::numbers::ln2});
  CHECK(one_vs_rest_auc(logits(row_major(vector{60.0F, 0.0F, 50.0F, 0.0F}, 2)), vector{0, 1}) == 1);
  CHECK(calibration_curve(logits(vector{0.0, 800.0}), vector{true, true})[0].mean_probability == 0.5);
  CHECK_ERROR(log_loss(logits(vector{1.0F, not_a_number}), vector{true, true}), "row 1: ");
  CHECK_ERROR(log_loss(logits(row_major(vector{0.0F, 0.0F, infinity, 0.0F}, 2)), vector{0, 0}), "row 1: ");
}

TEST_CASE("every layout of a table gives what a plain loop does") {
  test::Random random(14);
  for (const std::size_t classes : vector<std::size_t>{2, 19, 24, 70}) {
    for (const std::size_t positions : vector<std::size_t>{1, 37, 2257}) {
      CAPTURE(classes, positions);
      constexpr std::size_t rows = std::size_t{2257} * 2;
      const auto z =
          test::generate<float>(rows * classes, [&](std::size_t) { return std::round(4 * random.normal()); });
      const auto truth = test::generate<std::uint8_t>(rows, [&](std::size_t) { return random.below(classes); });
      ConfusionMatrix<std::uint8_t> expected;
      double loss = 0;
      double second_or_better = 0;
      for (std::size_t row = 0; row < rows; ++row) {
        const auto values = test::generate<double>(classes, [&](std::size_t c) {
          return z[(((row / positions * classes) + c) * positions) + (row % positions)];
        });
        expected.add(std::max_element(values.begin(), values.end()) - values.begin(), truth[row]);
        const double own = values[truth[row]];
        double sum = 0;
        int ahead = 0;
        for (std::size_t c = 0; c < classes; ++c) {
          sum += std::exp(values[c] - own);
          ahead += int{values[c] > own || (values[c] == own && c < truth[row])};
        }
        loss += std::log(sum);
        second_or_better += ahead < 2 ? 1 : 0;
      }
      const auto table = logits(channels_first(z, classes, positions));
      ConfusionMatrix<std::uint8_t> matrix;
      matrix.accumulate(table, truth);
      CHECK(matrix == expected);
      CHECK(log_loss(table, truth) == Near{loss / rows, 1e-7});
      CHECK(top_k_accuracy(table, truth, 2) == second_or_better / rows);
    }
  }
  CHECK_ERROR(channels_first(vector(12, 0.0F), 2, 4),
              "12 values do not make whole images of 2 classes and 4 positions");
}

TEST_CASE("streams of tables give what one table does, and take a failed batch back") {
  test::Random random(15);
  auto z = test::generate<float>(15'000, [&](std::size_t) { return random.normal(); });
  const auto truth = test::generate<int>(5000, [&](std::size_t) { return random.below(3); });
  const auto whole = logits(row_major(z, 3));
  const auto check = [&](auto sum) {
    auto rest = sum;
    sum.accumulate(logits(row_major(std::span(z).first(30), 3)), std::span(truth).first(10));
    rest.accumulate(logits(row_major(std::span(z).subspan(30), 3)), std::span(truth).subspan(10));
    sum += rest;
    auto bad = z;
    bad.back() = not_a_number;
    const auto before = sum;
    CHECK_ERROR(sum.accumulate(logits(row_major(bad, 3)), truth), "row 4999: ");
    CHECK((sum == before));
    return sum;
  };
  CHECK(check(ConfusionMatrix<std::size_t>({0, 1, 2})) == confusion_matrix(whole, truth));
  CHECK(top_k_accuracy(check(TopK(2)), 1) == accuracy(confusion_matrix(whole, truth)));
  CHECK(log_loss(check(ProbabilityLoss())) == Near{log_loss(whole, truth)});
  CHECK(expected_calibration_error(calibration_curve(check(Calibration()))) ==
        Near{expected_calibration_error(calibration_curve(whole, truth))});
  const auto each = check(PerClass<ScoreHistogram<float>>(3));
  const CertainBounds bounds = average_precision_bounds(each);
  CHECK(bounds.low <= mean_average_precision(whole, truth));
  CHECK(mean_average_precision(whole, truth) <= bounds.high);
  CHECK(bounds.high - bounds.low < 0.01);
  CHECK(roc_auc(each.at(1)) == Near{roc_auc(whole.column(1), truth, 1), 1e-3});
}

TEST_CASE("accumulators of tables take single rows, print, and name misuse") {
  TopK top(2);
  top.add({0.1, 0.5, 0.4}, 2, 3);
  top.add({0.1, 0.5, 0.4}, 1);
  CHECK(fmt::format("{}", top) == "total 4, top-1 0.250, top-2 1.000");
  CHECK_ERROR(top_k_accuracy(top, 3), "k is 3");
  CHECK_ERROR(top + TopK(3), "one side has a k of 2 and the other 3");
  PerClass<ScoreCollector<float>> each(2);
  each.add({0.75F, 0.25F}, 0);
  each.add({0.5F, 0.5F}, 1);
  CHECK(fmt::format("{}", each) == "2 classes, total 2, mean ROC AUC 1.000, mean average precision 1.000");
  CHECK_ERROR(each.accumulate(row_major(vector{1.0F, 0.0F, 0.0F}, 3), vector{0}), "3 columns");
  CHECK_ERROR(at_thresholds(row_major(vector{1, 0}, 2), vector{0.5}), "1 thresholds for 2 columns");
}

TEST_CASE("a histogram answers at the thresholds that it was given on top of its bins") {
  const vector scores{0.7001F, 0.6999F, 0.2F, 0.9F};
  const vector truth{true, false, true, false};
  ScoreHistogram<float> plain;
  plain.accumulate(scores, truth);
  CHECK_ERROR(threshold_sweep(plain).counts_at(0.7), "ScoreHistogram(Resolution{}, {0.7})");
  ScoreHistogram<float> split(Resolution{}, {0.7});
  split.accumulate(scores, truth);
  CHECK(threshold_sweep(split).counts_at(0.7) == Counts{1, 1, 1, 1});
  CHECK(roc_auc(split) == 0.25);
  CHECK_ERROR(split + plain, "edges");
}

TEST_CASE("many halves are counted as the floats that they are") {
  test::Random random(31);
  auto halves = test::generate<BrainFloat>(70'000, [&](std::size_t) { return static_cast<float>(random.normal()); });
  for (std::size_t row = 0; row < 4; ++row) halves[row] = BrainFloat(vector{0.0F, -0.0F, infinity, -infinity}[row]);
  const auto floats = test::generate<float>(halves.size(), [&](std::size_t row) { return halves[row]; });
  const auto truth = test::generate<int>(halves.size(), [&](std::size_t row) { return row % 3; });
  CHECK(threshold_sweep(halves, truth, 1) == threshold_sweep(floats, truth, 1));
  halves[5000] = BrainFloat(-not_a_number);
  CHECK_ERROR(roc_auc(halves, truth, 1), "row 5000: the score is NaN");
  CHECK(threshold_sweep(lower_is_positive(halves), truth, 1, Ignore{2}) ==
        threshold_sweep(lower_is_positive(floats), truth, 1, Ignore{2}));
}

TEST_CASE("the exponential and the logarithm are right to their last digits") {
  test::Random random(32);
  double worst = 0;
  double worst_single = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double x = -700 * std::pow(random.uniform(), 6);
    const double power = std::exp(x);
    const auto single = static_cast<float>(x / 9);
    worst = std::max({worst, std::abs((detail::exp_of_negative(x) / power) - 1),
                      std::abs((detail::log_of_one_plus(power) / std::log1p(power)) - 1),
                      std::abs((detail::log_of_one_plus(-x) / std::log1p(-x)) - 1)});
    worst_single = std::max(
        worst_single,
        std::abs((static_cast<double>(detail::exp_of_negative(single)) / std::exp(static_cast<double>(single))) - 1));
  }
  CHECK(worst < 4 * std::numeric_limits<double>::epsilon());
  CHECK(worst_single < 2 * static_cast<double>(std::numeric_limits<float>::epsilon()));
}

TEST_CASE("a row that is dropped may hold anything, in either form of tile") {
  for (const std::size_t classes : vector<std::size_t>{3, 40}) {
    vector z(classes * 300, 0.0F);
    vector truth(300, 1);
    z[(280 * classes) + 2] = not_a_number;
    const auto table = logits(row_major(z, classes));
    CHECK_ERROR(confusion_matrix(table, truth), "row 280: the score is NaN");
    CHECK_ERROR(top_k_accuracy(table, truth, 1), "row 280: the score is NaN");
    CHECK_ERROR(brier_score(table, truth), "row 280: the score is NaN");
    truth[280] = -1;
    CHECK_ERROR(log_loss(table, truth), "row 280: the truth is -1");
    CHECK(log_loss(table, truth, Ignore{-1}) == Near{std::log(classes)});
    CHECK(brier_score(table, truth, Ignore{-1}) == Near{1 - (1 / static_cast<double>(classes))});
    CHECK(top_k_accuracy(table, truth, 2, Ignore{-1}) == 1);
  }
}

TEST_CASE("the report of each class's scores has their areas") {
  PerClass<ScoreCollector<double>> each(2);
  each.accumulate(row_major(vector{0.9, 0.1, 0.2, 0.8, 0.4, 0.6}, 2), vector{0, 0, 1});
  // The one row of class 1 is second of three in its column.
  const std::string json = to_json(report(each, [](std::size_t label) { return label == 0 ? "cat" : "dog"; }));
  CHECK(json.find(R"({"label": "dog", "roc_auc": 0.5, "average_precision": 0.5, "support": 1})") != std::string::npos);
  CHECK(json.find(R"("macro": {"roc_auc": 0.5,)") != std::string::npos);
}

TEMPLATE_TEST_CASE("the first best of a long row is found wherever it lies", "", float, double, std::int8_t) {
  test::Random random(8);
  for (const std::size_t classes : {24U, 33U, 47U, 300U}) {
    const auto values = test::generate<TestType>(100 * classes, [&](std::size_t) { return random.below(classes / 3); });
    const auto highest = arg_max(row_major(values, classes));
    const auto lowest = arg_max(row_major(lower_is_positive(values), classes));
    for (std::size_t row = 0; row < 100; ++row) {
      const TestType* const first = &values[row * classes];
      REQUIRE(first + highest[row] == std::max_element(first, first + classes));
      REQUIRE(first + lowest[row] == std::min_element(first, first + classes));
    }
    if constexpr (std::floating_point<TestType>) {
      auto spoiled = values;
      spoiled[(8 * classes) - 1] = std::numeric_limits<TestType>::quiet_NaN();
      CHECK_ERROR(arg_max(row_major(spoiled, classes)), "row 7: the score is NaN");
    }
  }
}

TEST_CASE("the columns of a wide table are those that it hands out one by one") {
  test::Random random(9);
  for (const std::size_t classes : {128U, 300U}) {
    const auto values = test::generate<float>(330 * classes, [&](std::size_t) { return random.normal(); });
    const auto truth = test::generate<std::size_t>(330, [&](std::size_t row) { return row % classes; });
    const auto table = row_major(values, classes);
    double sum = 0;
    for (std::size_t label = 0; label < classes; ++label) sum += roc_auc(table.column(label), truth, label);
    CHECK(one_vs_rest_auc(table, truth) == test::Near{sum / static_cast<double>(classes)});
  }
}

TEST_CASE("a table's classes are matched to a matrix's labels by value") {
  for (const std::size_t rows : {10U, 5000U}) {
    // The best class is the row's number modulo 3, and the true one is always the second.
    const auto values = test::generate<float>(3 * rows, [](std::size_t at) { return at / 3 % 3 == at % 3; });
    const auto table = row_major(values, vector{7, 8, 9});
    const vector truth(rows, 8);
    ConfusionMatrix<int> matrix({9, 5, 7, 8});
    matrix.accumulate(table, truth);
    CHECK(matrix.cell(7, 8) == (rows + 2) / 3);
    CHECK(matrix.cell(9, 8) == rows / 3);
    ConfusionMatrix<int> lacking({8, 7});
    CHECK_ERROR(lacking.accumulate(table, truth), "row 2: the prediction is 9, which is unknown");
    CHECK(lacking.total() == 0);
  }
}
