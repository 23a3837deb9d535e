#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

TEST_CASE("losses are finite, and clipped at their type's precision") {
  CHECK(log_loss(vector{0.5, 0.75}, vector{true, false}) == Near{1.5 * std::log(2)});
  CHECK(brier_score(vector{0.5, 0.75}, vector{true, false}) == (0.25 + 0.5625) / 2);
  CHECK(log_loss(vector(100, 0.0), vector(100, true)) == Near{52 * std::log(2)});
  CHECK(log_loss(vector(100, 1.0F), vector(100, false)) == Near{23 * std::log(2)});
  CHECK(brier_score(row_major(vector{0.25, 0.75}, 2), vector{1}) == 0.0625);
  CHECK(is_undefined(log_loss(ProbabilityLoss())));
}

TEST_CASE("merged accumulators equal one call") {
  test::Random random(18);
  const test::Binormal data(random, 5000);
  const auto p = test::generate<double>(5000, [&](std::size_t i) { return test::sigmoid(data.scores[i]); });
  std::array<ProbabilityLoss, 2> losses;
  std::array<Calibration, 2> bins;
  for (std::size_t row = 0; row < 2000; ++row) {
    losses[0].add(p[row], data.truth[row]);
    bins[0].add(p[row], data.truth[row]);
  }
  losses[1].accumulate(std::span(p).last(3000), std::span(data.truth).last(3000), 1);
  bins[1].accumulate(std::span(p).last(3000), std::span(data.truth).last(3000), 1);
  CHECK(log_loss(losses[0] + losses[1]) == Near{log_loss(p, data.truth, 1)});
  CHECK(brier_score(losses[0] + losses[1]) == Near{brier_score(p, data.truth, 1)});
  CHECK(expected_calibration_error(calibration_curve(bins[0] + bins[1])) ==
        Near{expected_calibration_error(calibration_curve(p, data.truth, 1))});
  CHECK_ERROR(bins[0] += Calibration(EqualWidth{5}), "one side has 10 bins and the other 5");
}

TEST_CASE("calibration weighs its bins") {
  const vector p{0.0, 0.5, 0.6, 1.0};
  const vector truth{0, 1, 0, 1};
  const vector weights{3, 1, 1, 1};
  const auto curve = calibration_curve(p, truth, 1, EqualWidth{2}, weights);
  REQUIRE(curve.size() == 2);
  CHECK((curve[0].mean_probability == 0.125 && curve[0].positive_share == 0.25 && curve[0].weight == 4));
  CHECK(expected_calibration_error(curve) == Near{((4 * 0.125) + (2 * 0.3)) / 6});
  CHECK(calibration_curve(p, truth, 1, Quantiles{2}, weights)[0].weight == 3);
  CHECK(calibration_curve(p, truth, 1, Quantiles{2})[0].weight == 2);
}

TEST_CASE("a value outside [0, 1] is no probability") {
  const vector truth{true, false};
  CHECK_ERROR(log_loss(vector{0.5, 1.5}, truth),
              "precall::log_loss: row 1: the probability is 1.5, but must be from 0 to 1");
  CHECK_ERROR(brier_score(row_major(vector{0.5, 0.5, -0.1, 1.0}, 2), vector{0, 1}), "row 1: the probability is -0.1");
  CHECK_ERROR(calibration_curve(vector{0.5, 2.0}, truth, true, Quantiles{3}), "row 1: the probability is 2");
  CHECK_ERROR(calibration_curve(threshold_sweep(vector{0.5, -2.0}, truth), Quantiles{3}), "the probability is -2");
  CHECK_ERROR(ProbabilityLoss().accumulate(lower_is_positive(vector{0.5, 0.5}), truth),
              "lower_is_positive does not apply");
  CHECK_ERROR(EqualWidth{0}, "the number of bins is 0");
  CHECK_ERROR(Quantiles{max_calibration_bins + 1}, "from 1 to 1000000");
}

TEST_CASE("every layout of a table says the same") {
  const vector<std::string> classes{"c", "a", "b"};
  const vector by_row{5, 1, 1, 2, 7, 7};
  const vector<std::string> winners{"c", "a"};
  CHECK(arg_max(row_major(by_row, classes)) == winners);
  CHECK(arg_max(column_major(vector{5, 2, 1, 7, 1, 7}, classes)) == winners);
  CHECK(arg_max(row_major(vector<std::array<int, 3>>{{5, 1, 1}, {2, 7, 7}}, classes)) == winners);
  CHECK(arg_max(row_major(lower_is_positive(by_row), 3)) == vector<std::size_t>{1, 0});
  CHECK(roc_auc(row_major(by_row, classes).column("b"), vector{false, true}) == 1);
  CHECK(confusion_matrix(row_major(by_row, classes), winners).labels() == classes);
  CHECK(one_vs_one_auc(row_major(lower_is_positive(by_row), classes), winners) == 0);
}

TEST_CASE("ignored rows and absent classes take no part") {
  constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
  const vector values{0.6, 0.3, 0.1, not_a_number, 9.0, 9.0, 0.2, 0.7, 0.1};
  const vector truth{0, 255, 1};
  const auto table = row_major(values, 3);
  CHECK(one_vs_rest_auc(table, truth, Average::macro, Ignore{255}) == 1);
  CHECK(one_vs_one_auc(table, truth, Average::weighted, Ignore{255}) == 1);
  CHECK(mean_average_precision(table, truth, Average::macro, Ignore{255}) == 1);
  CHECK(log_loss(table, truth, Ignore{255}) == Near{-std::log(0.42) / 2});
  CHECK_ERROR(one_vs_rest_auc(table, vector{0, 1, 1}), "precall::one_vs_rest_auc: row 1: the score is NaN");
  CHECK_ERROR(arg_max(table), "row 1: the score is NaN");
}

TEST_CASE("a table's shape and options are checked") {
  const vector values{1, 2, 3, 4};
  CHECK_ERROR(row_major(values, 3), "precall::row_major: 4 values do not make whole rows of 3 classes");
  CHECK_ERROR(column_major(values, 0), "there are no classes");
  CHECK_ERROR(row_major(vector<vector<int>>{{1, 2}, {3}}, 2), "row 1: there are 1 values for 2 classes");
  CHECK_ERROR(row_major(values, 2).column(2), "the class is 2, which is unknown");
  CHECK_ERROR(top_k_accuracy(row_major(values, 2), vector{0, 2}, 1), "row 1: the truth is 2");
  CHECK_ERROR(top_k_accuracy(row_major(values, 2), vector{0}, 1), "unequal lengths: 2 in scores but 1 in truth");
  CHECK_ERROR(top_k_accuracy(row_major(values, 2), vector{0, 1}, 3), "k is 3");
  CHECK_ERROR(one_vs_one_auc(row_major(values, 2), vector{0, 1}, Average::micro), "macro or weighted");
}

TEST_CASE("one against one is the mean share of pairs won, among few classes and many") {
  test::Random random(5);
  constexpr std::size_t rows = 90;
  for (const std::size_t classes : {3U, 9U}) {
    const auto values = test::generate<float>(rows * classes, [&](std::size_t) { return random.below(12); });
    const auto truth = test::generate<std::size_t>(rows, [&](std::size_t row) { return row % classes; });
    const auto mean_share = [&](const vector<double>& weights) {
      vector<double> totals(classes);
      for (std::size_t row = 0; row < rows; ++row) totals[truth[row]] += weights[row];
      double sum = 0;
      for (std::size_t own = 0; own < rows; ++own) {
        for (std::size_t other = 0; other < rows; ++other) {
          const float lead = values[(own * classes) + truth[own]] - values[(other * classes) + truth[own]];
          if (truth[own] != truth[other] && lead >= 0)
            sum += (lead == 0 ? 0.5 : 1) * weights[own] / totals[truth[own]] * weights[other] / totals[truth[other]];
        }
      }
      return sum / static_cast<double>(classes * (classes - 1));
    };
    const auto weights = test::generate<double>(rows, [&](std::size_t row) { return row % 7; });
    CHECK(one_vs_one_auc(row_major(values, classes), truth) == Near{mean_share(vector(rows, 1.0))});
    CHECK(one_vs_one_auc(row_major(values, classes), truth, weights) == Near{mean_share(weights)});
  }
}

TEST_CASE("a column keeps its table's direction") {
  const vector distances{.1, .9, .8, .2};
  const vector truth{0, 1};
  const auto table = row_major(lower_is_positive(distances), 2);
  CHECK(roc_auc(table.column(0), truth, 0) == 1);
  CHECK(roc_auc(lower_is_positive(table.column(0)), truth, 0) == 1);
  CHECK(roc_auc(column_major(lower_is_positive(vector{.1, .8, .9, .2}), 2).column(1), truth, 1) == 1);
  CHECK(counts_at(table.column(0), truth, 0, 0.5) == Counts{.tp = 1, .tn = 1});
  CHECK(row_major(table.column(0), 2).direction() == Direction::lower_is_positive);
  ScoreCollector<double> collector;
  collector.accumulate(table.column(0), truth, 0);
  CHECK(collector.direction() == Direction::lower_is_positive);
  // A standard view of it, or a pair of its iterators, would lose the direction.
  static_assert(!InputRange<decltype(table.column(0))>);
  CHECK_ERROR(log_loss(table, truth), "lower_is_positive does not apply");
}

TEST_CASE("a probability on an edge is in the bin below, for any number of bins") {
  CHECK(calibration_curve(vector{.75, 5.0 / 6}, vector{0, 1}, 1, EqualWidth{6}).size() == 1);
  const auto all_weigh = [](const vector<CalibrationPoint>& curve, std::size_t bins, double weight) {
    return curve.size() == bins &&
           std::all_of(curve.begin(), curve.end(), [=](const auto& bin) { return bin.weight == Near{weight}; });
  };
  for (std::size_t bins = 1; bins <= 100; ++bins) {
    CAPTURE(bins);
    // Each bin's upper edge, and the next double above its lower one.
    vector<double> p;
    const auto edge = [bins](std::size_t i) { return static_cast<double>(i) / static_cast<double>(bins); };
    for (std::size_t i = 0; i < bins; ++i) p.insert(p.end(), {std::nextafter(edge(i), 1.0), edge(i + 1)});
    CHECK(all_weigh(calibration_curve(p, vector(p.size(), 1), 1, EqualWidth{bins}), bins, 2));
    CHECK(all_weigh(calibration_curve(p, vector(p.size(), 1), 1, Quantiles{bins}, vector(p.size(), 0.1)), bins, 0.2));

    // With one more row, every percentile falls on a row.
    p.push_back(0);
    auto curve = calibration_curve(p, vector(p.size(), 1), 1, Quantiles{bins});
    curve[0].weight -= 1;
    CHECK(all_weigh(curve, bins, 2));
  }
}

TEST_CASE("top-k breaks ties as arg_max does") {
  const auto table = row_major(vector{.25, .25, .25, .25}, 4);
  for (int truth = 0; truth < 4; ++truth) {
    CHECK(top_k_accuracy(table, vector{truth}, 1) == accuracy(confusion_matrix(table, vector{truth})));
    CHECK(top_k_accuracy(table, vector{truth}, 2) == (truth < 2 ? 1 : 0));
  }
}

TEST_CASE("rows that do not sum to 1 are no probabilities") {
  const vector truth{0, 1};
  CHECK_ERROR(log_loss(row_major(vector(6, 1.0), 3), truth), "precall::log_loss: row 0: the probabilities sum to 3");
  CHECK_ERROR(brier_score(column_major(vector{.5, .25, .5, .5}, 2), truth), "row 1: the probabilities sum to 0.75");
  ProbabilityLoss loss;
  CHECK_ERROR(loss.accumulate(row_major(vector{.5, .5, .5, .61}, 2), truth, vector{1, 0}), "row 1: the probabilities");
  CHECK(loss.total() == 0);
  CHECK(log_loss(row_major(vector{.55F, .55F, .45F, .45F}, 2), truth) == Near{-std::log(.55 * .45) / 2, 1e-7});
}

TEST_CASE("the calibration fit shows a rare event that is overpredicted threefold") {
  // Of 1,000 rows at 0.003 and 0.012 each, 1 and 4 are positive.
  const auto p = test::generate<double>(2000, [](std::size_t row) { return row < 1000 ? 0.003 : 0.012; });
  const auto truth = test::generate<bool>(2000, [](std::size_t row) { return row == 0 || row >= 1996; });
  const CalibrationFit fit = calibration_fit(p, truth);
  CHECK(fit.observed_over_expected.estimate == Near{1.0 / 3});
  CHECK((fit.observed_over_expected.high < 1 && fit.intercept.high < 0));
  const auto logit = [](double x) { return std::log(x / (1 - x)); };
  CHECK(fit.slope.estimate == Near{(logit(0.004) - logit(0.001)) / (logit(0.012) - logit(0.003)), 1e-9});

  const std::vector some{0.0, 0.2, 0.2, 1.0};
  CHECK(is_undefined(calibration_fit(some, std::vector{false, false, true, true}).slope.estimate));
  CHECK(is_undefined(calibration_fit(some, std::vector{true, false, true, false}).slope.estimate));
  CHECK_FALSE(is_undefined(calibration_fit(some, std::vector{true, false, false, true}).slope.estimate));
  CHECK(is_undefined(calibration_fit(some, std::vector(4, false)).intercept.estimate));
  CHECK(is_undefined(calibration_fit(Sweep<float>()).observed_over_expected.estimate));
  CHECK_ERROR(calibration_fit(std::vector{0.5, 1.5}, std::vector{true, false}), "row 1: the probability is 1.5");

  CHECK(positive_share_interval(calibration_curve(p, truth)[0]).high ==
        Near{wilson_interval(recall, {.tp = 5, .fn = 1995}).high});
  CHECK(is_undefined(positive_share_interval(calibration_curve(p, truth, p)[0]).high));
}

TEST_CASE("the calibration fit expects the probabilities that logits stand for") {
  const auto fit = calibration_fit(logits(std::vector{0.0, std::log(3.0)}), std::vector{true, false});
  CHECK(fit.observed_over_expected.estimate == Near{1 / (0.5 + 0.75)});
}

TEST_CASE("classes that meet at one probability have no slope, whichever is the higher") {
  for (int step = 1; step < 50; ++step) {
    const std::vector p{0.005, step / 50.0, step / 50.0, 0.995};
    CHECK(is_undefined(calibration_fit(p, std::vector{false, false, true, true}).slope.estimate));
    CHECK(is_undefined(calibration_fit(p, std::vector{true, true, false, false}).slope.estimate));
  }
}

TEST_CASE("net benefit weighs a false positive by the odds of the threshold") {
  const auto sweep =
      threshold_sweep(std::vector{0.9, 0.5, 0.3, 0.2, 0.1}, std::vector{true, false, true, false, false});
  const DecisionPoint point = decision_curve(sweep, {0.25})[0];
  CHECK(point.net_benefit == Near{(2 - (1.0 / 3)) / 5});
  CHECK(point.treat_all == Near{(2 - (3.0 / 3)) / 5});
  const auto curve = decision_curve(std::vector{0.9}, std::vector{true});
  REQUIRE(curve.size() == 9 + 9 + 99);
  CHECK((curve.front().threshold == 0.0001 && curve.back().threshold == 0.99));
  CHECK_ERROR(decision_curve(sweep, {0.5, 1.0}), "row 1: the threshold is 1");
}

TEST_CASE("a float beside an edge is in the same bin as its double") {
  for (const std::size_t bins : vector<std::size_t>{3, 8, 10, 999'983}) {
    vector<float> p{0};
    for (std::size_t i = 1; i <= 400; ++i) {
      const auto edge = static_cast<float>(static_cast<double>((i * 7919 % bins) + 1) / static_cast<double>(bins));
      p.insert(p.end(), {std::nextafter(edge, 0.0F), edge, std::nextafter(edge, 1.0F)});
    }
    const vector truth(p.size(), true);
    const auto curve = calibration_curve(p, truth, EqualWidth{bins});
    const auto expected =
        calibration_curve(vector<double>(p.begin(), p.end()), truth, EqualWidth{bins}, vector(p.size(), 1));
    CHECK(std::equal(curve.begin(), curve.end(), expected.begin(), expected.end(), [](const auto& a, const auto& b) {
      return a.weight == b.weight && a.positive_share == 1 && a.mean_probability == Near{b.mean_probability};
    }));
  }
}
