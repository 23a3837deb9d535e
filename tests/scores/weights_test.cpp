// Weights from the least double to nearly the greatest, alone and side by side.
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "support/checks.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {

/// Every figure that the size of the weights must not change.
vector<double> figures(double unit) {
  const vector p{.9, .7, .7, .4, .3, .1};
  const vector truth{1, 0, 1, 1, 0, 0};
  const vector weights{unit, 2 * unit, unit, 3 * unit, unit, unit};
  const auto sweep = threshold_sweep(p, truth, 1, weights);
  ScoreHistogram<double, double> histogram({0.5});
  histogram.accumulate(p, truth, 1, weights);
  ProbabilityLoss loss;
  loss.accumulate(p, truth, 1, weights);
  loss.add(0.25, true, unit);

  const auto table = row_major(vector{.5, .3, .2, .3, .4, .3, .4, .2, .4, .1, .6, .3, .3, .3, .4, .6, .3, .1}, 3);
  const vector classes{0, 0, 1, 1, 2, 2};
  const auto matrix = confusion_matrix(table, classes, weights);
  MultilabelCounts<int, double> tags(3);
  tags.add({0, 1, 2}, {0}, unit);
  tags.add({1}, {1, 2}, 2 * unit);
  return {roc_auc(p, truth, 1, weights),
          average_precision(p, truth, 1, weights),
          continuous_pr_auc(sweep),
          equal_error_rate(sweep),
          kolmogorov_smirnov(sweep),
          partial_roc_auc(sweep, 0.3),
          roc_auc_bounds(histogram).low,
          average_precision_bounds(histogram).low,
          average_precision_bounds(histogram).high,
          log_loss(loss),
          brier_score(loss + loss),
          expected_calibration_error(calibration_curve(p, truth, 1, EqualWidth{3}, weights)),
          expected_calibration_error(calibration_curve(sweep, Quantiles{4})),
          log_loss(table, classes, weights),
          top_k_accuracy(table, classes, 2, weights),
          one_vs_rest_auc(table, classes, Average::weighted, weights),
          one_vs_one_auc(table, classes, Average::weighted, weights),
          mean_average_precision(table, classes, Average::weighted, weights),
          f1(matrix, Average::weighted),
          specificity(matrix, Average::micro),
          weighted_kappa(matrix, KappaWeights::linear),
          per_sample_average(f1, tags),
          hamming_loss(tags)};
}

}  // namespace

TEST_CASE("the unit of the weights changes no figure") {
  const vector expected = figures(1);
  for (const double unit : {0x1p-1074, 1e-310, 1e-162, 1e162, 8e306}) {
    const vector actual = figures(unit);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      CAPTURE(unit, i);
      CHECK(actual[i] == Near{expected[i]});
    }
  }
}

TEST_CASE("losses merge whatever the sizes of their weights") {
  for (int exponent = -1074; exponent <= 1020; ++exponent) {
    ProbabilityLoss light;
    ProbabilityLoss heavy;
    light.add(0.5, true, std::ldexp(1, exponent));
    heavy.add(0.75, true, std::ldexp(3, exponent));
    CAPTURE(exponent);
    const Near expected{((0.5 * 0.5) + (3 * 0.25 * 0.25)) / 4};
    REQUIRE(brier_score(light + heavy) == expected);
    REQUIRE(brier_score(heavy + light) == expected);
  }
}

TEST_CASE("one class may outweigh the other by any factor") {
  const vector scores{.9, .8, .2, .1};
  for (const auto& [light, heavy] : {std::pair(1e-162, 1.0), {1e-300, 1e300}, {0x1p-1074, 1e307}}) {
    CAPTURE(light, heavy);
    const vector weights{light, light, heavy, heavy};
    const vector truth{1, 1, 0, 0};
    CHECK(average_precision(scores, truth, 1, weights) == 1);
    CHECK(continuous_pr_auc(threshold_sweep(scores, truth, 1, weights)) == 1);
    ScoreHistogram<double, double> histogram;
    histogram.accumulate(scores, truth, 1, weights);
    CHECK(average_precision_bounds(histogram).low == Near{1, 1e-8});
    CHECK(average_precision_bounds(histogram).high == 1);

    CHECK(roc_auc(scores, vector{1, 0, 1, 0}, 1, vector{light, heavy, light, heavy}) == Near{0.75});
    // A light negative ranks among light positives, so their precisions are 1 and 2/3.
    CHECK(average_precision(scores, vector{1, 0, 1, 0}, 1, vector{light, light, light, heavy}) == Near{5.0 / 6});

    const auto matrix = confusion_matrix(vector{1, 0, 0}, vector{1, 1, 0}, vector{light, light, heavy});
    CHECK(recall(matrix, Average::weighted, {1}) == 0.5);
    CHECK(recall(matrix, Average::micro, {1}) == 0.5);
    CHECK(calibration_curve(vector{.3, .9}, vector{0, 1}, 1, EqualWidth{2}, vector{light, heavy})[0].mean_probability ==
          Near{.3});
  }
}

TEST_CASE("the unit of a statistic does not change its BCa interval") {
  const Counts counts{43, 9, 5, 28};
  const BootstrapOptions options{.resamples = 200, .method = BootstrapMethod::bca};
  for (const double unit : {0x1p-600, 0x1p600}) {
    const auto scaled = bootstrap(counts, [unit](const Counts& c) { return unit * f1(c); }, options);
    CHECK(scaled.low / unit == Near{bootstrap(counts, f1, options).low});
  }
}

TEST_CASE("small weights keep their bin beside a large one") {
  const vector p{.1, .5, .9, .95};
  const auto curve = calibration_curve(p, vector{0, 0, 0, 1}, 1, Quantiles{2}, vector{1e17, 1.0, 1.0, 1.0});
  REQUIRE(curve.size() == 2);
  CHECK(curve[1].weight == 3);
  CHECK(curve[1].positive_share == Near{1.0 / 3});
  CHECK(curve[1].mean_probability == Near{(.5 + .9 + .95) / 3});
  CHECK(calibration_curve(p, vector{1, 1, 0, 1}, 1, Quantiles{2}, vector{1e300, 1.0, 1.0, 1.0})[1].weight == 3);
}
