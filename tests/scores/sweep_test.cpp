#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <list>
#include <ranges>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/single_pass.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
}  // namespace

static_assert(std::ranges::random_access_range<Sweep<float>> && std::ranges::sized_range<Sweep<float>>);

TEST_CASE("a sweep has one point for each distinct score, highest first") {
  const auto sweep =
      threshold_sweep(vector{0.2F, 0.9F, 0.2F, 0.6F}, vector<std::string>{"ill", "ill", "well", "?"}, "ill");
  CHECK(vector(sweep.begin(), sweep.end()) ==
        vector<Point<float>>{{0.9F, {1, 0, 1, 2}}, {0.6F, {1, 1, 1, 1}}, {0.2F, {2, 2, 0, 0}}});
  CHECK(sweep.begin()->threshold == 0.9F);
  CHECK(precision(sweep[1]) == 0.5);
  CHECK((sweep.positives() == 2 && sweep.negatives() == 2));
}

TEST_CASE("areas are right where other libraries went wrong") {
  CHECK(average_precision(vector(8, 0.3), vector{0, 0, 1, 0, 0, 0, 1, 0}, 1) == 0.25);
  CHECK(roc_auc(vector{1e-15, 2e-15, 3e-15, 4e-15}, vector{0, 1, 0, 1}, 1) == 0.75);
  CHECK(roc_auc(vector{41.F, 43.F, 45.F, 47.F, 49.F}, vector{0, 0, 1, 0, 1}, 1) == 5.0 / 6);
  CHECK(is_undefined(roc_auc(vector{.2, .5, .9}, vector{1, 1, 1}, 1)));
  CHECK(roc_auc(vector{1, 2, 3, 4, 5}, vector{1, 1, 0, 1, 0}, 1) == 1.0 / 6);

  vector<std::pair<double, bool>> rows{{.2, false}, {.2, false}, {.2, true}, {.6, false}, {.9, true}};
  do {
    CHECK(average_precision(rows | std::views::keys, rows | std::views::values) == Near{0.7, 1e-15});
  } while (std::next_permutation(rows.begin(), rows.end()));
}

TEST_CASE("counts do not stall at the precision of a float") {
  const vector<float> scores(16'777'217, 0.5F);
  const vector<std::uint8_t> truth(scores.size(), 1);
  CHECK(threshold_sweep(scores, truth, 1)[0].counts.tp == 16'777'217);
  CHECK(counts_at(scores, truth, 1, 0.5).tp == 16'777'217);
}

TEST_CASE("the zeros are one score, and infinities are ordinary") {
  const auto sweep = threshold_sweep(vector{-infinity, -0.0, 0.0, infinity}, vector{false, true, false, true});
  REQUIRE(sweep.size() == 3);
  CHECK(sweep[0].threshold == infinity);
  CHECK(sweep[1].counts == Counts{2, 1, 0, 1});
  CHECK(sweep.counts_at(infinity).tp == 1);
  CHECK(sweep.counts_at(-infinity).fp == 2);
}

TEST_CASE("empty input has no points and undefined areas") {
  const auto sweep = threshold_sweep(vector<float>{}, vector<int>{}, 1);
  CHECK(sweep.empty());
  CHECK(sweep.counts_at(0) == Counts{});
  CHECK(is_undefined(roc_auc(sweep)));
  CHECK(is_undefined(average_precision(vector<float>{}, vector<int>{}, 1, vector<double>{})));
  CHECK(threshold_sweep(vector{0.5}, vector{9}, 1, Ignore{9}).empty());
  CHECK(is_undefined(average_precision(vector{0.5}, vector{false})));
}

TEST_CASE("a threshold is compared without narrowing") {
  const auto flags = [](auto score, auto threshold) {
    const vector scores{score};
    const vector truth{true};
    const bool higher = counts_at(scores, truth, true, threshold).tp == 1;
    const bool lower = counts_at(lower_is_positive(scores), truth, true, threshold).tp == 1;
    CHECK(threshold_sweep(scores, truth).counts_at(threshold).tp == std::uint64_t{higher});
    CHECK(threshold_sweep(lower_is_positive(scores), truth).counts_at(threshold).tp == std::uint64_t{lower});
    return std::pair(higher, lower);
  };
  const std::pair above(true, false);
  const std::pair below(false, true);
  CHECK(flags(0.7F, 0.7) == below);  // 0.699999988
  CHECK(flags(0.1F, 0.1) == above);  // 0.100000001
  CHECK(flags(0.5F, 0.5) == std::pair(true, true));
  CHECK(flags(std::numeric_limits<float>::max(), 1e300) == below);
  CHECK(flags(std::numeric_limits<float>::infinity(), 1e300) == above);
  CHECK(flags(std::uint8_t{255}, 256) == below);
  CHECK(flags(std::uint8_t{0}, -1) == above);
  CHECK(flags(std::uint8_t{2}, 2.5) == below);
  CHECK(flags((std::int64_t{1} << 53U) + 1, 0x1p53) == above);
}

TEST_CASE("every form of input reaches the same sweep") {
  const vector scores{0.1, 0.4, 0.35, 0.8};
  const auto expected = threshold_sweep(scores, vector{false, false, true, true});
  CHECK(threshold_sweep(test::SinglePass(scores), test::SinglePass(vector<std::string>{"a", "b", "c", "c"}), "c") ==
        expected);
  CHECK(threshold_sweep(std::deque{0.1, 0.4, not_a_number, 0.35, 0.8}, std::list{0.0F, 2.0F, -1.0F, 1.0F, 1.0F}, 1,
                        Ignore{-1}) == expected);
  CHECK(threshold_sweep(Positives{vector{0.35, 0.8}}, Negatives{scores | std::views::take(2)}) == expected);
  const vector genuine{1, 3};
  const vector impostor{2, 4};
  CHECK(roc_auc(threshold_sweep(Positives{lower_is_positive(genuine)}, Negatives{lower_is_positive(impostor)})) ==
        0.75);
}

TEST_CASE("weights of any size keep their digits") {
  const vector scores{3.0, 2.0, 1.0, 0.0};
  const vector truth{1, 0, 1, 0};
  const auto sweep = threshold_sweep(scores, truth, 1, vector{1e20, 1.0, 1e-20, 0.0});
  REQUIRE(sweep.size() == 3);
  CHECK(sweep[1].counts == WeightedCounts{1e20, 1, 1e-20, 0});
  CHECK(sweep[2].counts.fn == 0);
  for (const double weight : {1e-300, 1e300}) {
    CHECK(roc_auc(scores, truth, 1, vector(4, weight)) == Near{0.75});
    CHECK(average_precision(scores, truth, 1, vector(4, weight)) == Near{5.0 / 6});
  }
}

TEST_CASE("bad scores, truth and weights are errors that name the row") {
  vector scores(5000, 0.5);
  const vector truth(5000, 1);
  CHECK_ERROR(threshold_sweep(scores, vector{1}, 1),
              "precall::threshold_sweep: unequal lengths: 5000 in scores but 1 in truth");
  CHECK_ERROR(threshold_sweep(truth, scores, 1), "row 0: the truth is 0.5, which is not a whole number");
  CHECK_ERROR(threshold_sweep(scores, truth, 1).counts_at(not_a_number), "the threshold is NaN");
  CHECK_ERROR(threshold_sweep(scores, truth, 1, vector(5000, 1e308)), "overflow");
  CHECK_ERROR(counts_at(scores, truth, 1, 0, vector(5000, 1e308)), "overflow");
  CHECK_ERROR(threshold_sweep(scores, truth, 1, Ignore{1}), "is also the one to ignore");
  scores[4100] = -1;
  CHECK_ERROR(threshold_sweep(truth, truth, 1, scores), "row 4100: the weight is -1");
  scores[4100] = not_a_number;
  CHECK_ERROR(roc_auc(scores, truth, 1), "precall::roc_auc: row 4100: the score is NaN");
  CHECK_ERROR(counts_at(scores, truth, 1, 0.5), "precall::counts_at: row 4100: the score is NaN");
  CHECK_ERROR(threshold_sweep(scores, truth, 1, vector(5000, 0.0)), "row 4100: the score is NaN");
  CHECK_ERROR(threshold_sweep(Positives{vector{1.0}}, Negatives{scores}), "row 4100: the score in Negatives is NaN");
}

TEST_CASE("a positive label that never occurs is an error that lists the labels") {
  vector<std::string> truth(3000, "covid");
  truth.back() = "healthy";
  const vector scores(3000, 0.5);
  const char* const expected =
      R"(the positive label "Covid" never occurs in the truth; labels seen: "covid", "healthy")";
  CHECK_ERROR(threshold_sweep(scores, truth, "Covid"), expected);
  CHECK_ERROR(roc_auc(scores, test::SinglePass(truth), "Covid"), expected);
  CHECK_ERROR(counts_at(scores, truth, "Covid", 0.5), expected);
  CHECK_ERROR(roc_auc(vector{0.5}, vector<std::uint8_t>{1}, 257), "the positive label is 257");
}

TEST_CASE("a day without positives is no error") {
  const vector p{.2, .4};
  const vector quiet{0, 0};
  CHECK(brier_score(p, quiet, 1) == Near{0.1});
  CHECK(log_loss(p, test::SinglePass(quiet), 1) == Near{-std::log(0.48) / 2});
  CHECK(counts_at(p, vector{-1.0, 9.0}, 1, 0.3, Ignore{9}) == Counts{.tn = 1});
  CHECK(is_undefined(roc_auc(p, quiet, 1)));
  CHECK(threshold_sweep(p, vector(2, Average::macro), Average::micro).negatives() == 2);
  CHECK(calibration_curve(p, quiet, 1).size() == 2);
  CHECK(calibration_curve(p, quiet, 1, Quantiles{1})[0].positive_share == 0);
  CHECK(is_undefined(delong_test(p, p, quiet, 1).p_value));
  CHECK(is_undefined(bootstrap_difference(p, p, quiet, 1, roc_auc).estimate));
  CHECK(mcnemar_test(specificity, quiet, vector{0, 1}, quiet, 1).only_a_right == 1);
  CHECK(confusion_matrix(quiet, quiet).counts(1) == Counts{.tn = 2});
  CHECK(confusion_matrix(quiet, quiet).cell(1, 0) == 0);

  CHECK_ERROR(roc_auc(p, vector{0, 2}, 1), "the positive label 1 never occurs in the truth; labels seen: 0, 2");
  CHECK_ERROR(roc_auc(p, vector{"ill", "ill"}, "Ill"), R"(labels seen: "ill")");
  CHECK_ERROR(mcnemar_test(recall, quiet, quiet, vector{0, 2}, 1), "never occurs");
  CHECK_ERROR(confusion_matrix(quiet, quiet).counts(7), "the label is 7, which is unknown");
  CHECK_ERROR(ConfusionMatrix<int>({0}).counts(1), "the label is 1, which is unknown");
}

TEST_CASE("the AUC of a few rows is that of their sweep") {
  test::Random random(16);
  for (std::size_t rows = 0; rows < 200; ++rows) {
    const test::Binormal data(random, rows, random.uniform(), 1, 0.25);
    const auto narrow = test::generate<std::int8_t>(rows, [&](std::size_t row) { return 4 * data.scores[row]; });
    const double expected = roc_auc(threshold_sweep(data.scores, data.truth, 1));
    REQUIRE(roc_auc(data.scores, data.truth, 1) == test::Near{expected, 0});
    REQUIRE(roc_auc(lower_is_positive(narrow), data.truth, 1) == test::Near{1 - expected});
  }
}
