// What works for one function works for its neighbours: a grid of functions by ways of calling them.
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include <precall/parallel.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using test::Near;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr int skipped = 255;

struct Rows {
  std::vector<float> scores;
  std::vector<float> rival_scores;
  std::vector<int> predicted;
  std::vector<int> truth;
  std::vector<double> weights;

  void add(float score, int label, double weight) {
    scores.push_back(score);
    rival_scores.push_back(score < 0.3F ? 0.9F : score);
    predicted.push_back(label == skipped ? 9 : int{score > 0.5F});
    truth.push_back(label);
    weights.push_back(weight);
  }

  [[nodiscard]] std::vector<bool> kept() const {
    return test::generate<bool>(truth.size(), [this](std::size_t i) { return truth[i] != skipped; });
  }
  [[nodiscard]] std::vector<bool> flags() const { return {truth.begin(), truth.end()}; }
};

/// The same rows in several forms. They fill several blocks, and give two threads enough to start.
struct Forms {
  Rows plain;
  Rows repeated;  // each row as often as it weighs
  Rows littered;  // with rows to ignore, which hold anything

  Forms() {
    test::Random random(12);
    for (int i = 0; i < 66'000; ++i) {
      const int label = random.chance(0.3);
      const auto score = static_cast<float>(random.below(40) + (20 * static_cast<std::size_t>(label)) + 1) / 64;
      const std::size_t weight = random.below(3);
      plain.add(score, label, static_cast<double>(weight));
      littered.add(score, label, static_cast<double>(weight));
      for (std::size_t copy = 0; copy < weight; ++copy) repeated.add(score, label, 1);
      if (random.chance(0.1)) littered.add(static_cast<float>(not_a_number), skipped, not_a_number);
    }
  }
};

const Forms& forms() {
  static const Forms all;
  return all;
}

constexpr std::size_t bad_row = 65'000;

/// `figure(rows, truth, rest...)` takes what follows the truth in `threshold_sweep`.
template <bool TakesWeights, class Figure>
void check_scores(const char* name, const Figure& figure) {
  INFO(name);
  const auto& [plain, repeated, littered] = forms();
  const double expected = figure(plain, plain.truth, 1);
  REQUIRE_FALSE(is_undefined(expected));
  CHECK(figure(plain, plain.flags()) == Near{expected});
  CHECK(figure(littered, littered.truth, 1, Ignore{7, skipped}) == Near{expected});
  CHECK(figure(littered, littered.truth, 1, Where{littered.kept()}) == Near{expected});
  if constexpr (TakesWeights) {
    const double weighted = figure(repeated, repeated.truth, 1);
    CHECK(figure(plain, plain.flags(), plain.weights) == Near{weighted});
    CHECK(figure(littered, littered.truth, 1, littered.weights, Ignore{skipped}) == Near{weighted});
  }
  Rows bad = plain;
  bad.scores[bad_row] = bad.scores[bad_row + 9] = static_cast<float>(not_a_number);
  CHECK_ERROR(figure(bad, bad.truth, 1), "row 65000: ");
  bad.scores.pop_back();
  CHECK_ERROR(figure(bad, bad.truth, 1), "unequal lengths: 65999 in scores but 66000 in truth");
}

/// `figure(rows, truth, options...)` takes what follows the truth in `confusion_matrix`.
template <bool TakesWeights, class Figure>
void check_labels(const char* name, const Figure& figure) {
  INFO(name);
  const auto& [plain, repeated, littered] = forms();
  const double expected = figure(plain, plain.truth);
  REQUIRE_FALSE(is_undefined(expected));
  CHECK(figure(littered, std::deque(littered.truth.begin(), littered.truth.end()), Ignore{7, skipped}) ==
        Near{expected});
  CHECK(figure(littered, littered.truth, Where{littered.kept()}) == Near{expected});
  if constexpr (TakesWeights)
    CHECK(figure(littered, littered.truth, littered.weights, Ignore{skipped}) ==
          Near{figure(repeated, repeated.truth)});
  std::vector<double> bad(plain.truth.begin(), plain.truth.end());
  bad[bad_row] = bad[bad_row + 9] = 0.5;
  CHECK_ERROR(figure(plain, bad), "row 65000: the truth is 0.5");
}

template <class Sum>
Sum filled(Sum sum, const auto&... arguments) {
  sum.accumulate(arguments...);
  return sum;
}

auto table_of(const Rows& rows) {
  std::vector<float> values;
  for (const float score : rows.scores) values.insert(values.end(), {1 - score, score});
  return row_major(std::move(values), 2);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIGURE(...) #__VA_ARGS__, [](const Rows& r, const auto& truth, const auto&... rest) { return __VA_ARGS__; }

TEST_CASE("every function of scores takes bool truth, weights and Ignore, and names a bad row") {
  check_scores<true>(FIGURE(roc_auc(threshold_sweep(r.scores, truth, rest...))));
  check_scores<true>(FIGURE(average_precision(r.scores, truth, rest...)));
  check_scores<true>(FIGURE(equal_error_rate(r.scores, truth, rest...)));
  check_scores<true>(FIGURE(kolmogorov_smirnov(r.scores, truth, rest...)));
  check_scores<true>(FIGURE(log_loss(r.scores, truth, rest...)));
  check_scores<true>(FIGURE(expected_calibration_error(calibration_curve(r.scores, truth, rest...))));
  check_scores<true>(FIGURE(expected_calibration_error(calibration_curve(r.scores, truth, rest..., Quantiles{1}))));
  check_scores<true>(FIGURE(parallel::roc_auc(Threads{2}, r.scores, truth, rest...)));
  check_scores<true>(FIGURE(roc_auc(parallel::threshold_sweep(Threads{2}, r.scores, truth, rest...))));
  check_scores<true>(FIGURE(roc_auc(filled(ScoreCollector<float, double>(), r.scores, truth, rest...))));
  check_scores<true>(FIGURE(roc_auc(filled(ScoreHistogram<float, double>(), r.scores, truth, rest...))));
  check_scores<true>(FIGURE(brier_score(filled(ProbabilityLoss(), r.scores, truth, rest...))));
  check_scores<false>(FIGURE(delong_test(r.scores, r.rival_scores, truth, rest..., Confidence{0.9}).difference.low));
}

TEST_CASE("every function of labels or tables takes weights and Ignore, and names a bad row") {
  check_labels<true>(FIGURE(mcc(confusion_matrix(r.predicted, truth, rest...))));
  check_labels<true>(FIGURE(mcc(parallel::confusion_matrix(Threads{2}, r.predicted, truth, rest...))));
  check_labels<true>(FIGURE(mcc(filled(WeightedCounts(), r.predicted, truth, rest...))));
  check_labels<true>(FIGURE(mcc(confusion_matrix(table_of(r), truth, rest...))));
  check_labels<true>(FIGURE(top_k_accuracy(table_of(r), truth, 1, rest...)));
  check_labels<true>(FIGURE(one_vs_rest_auc(table_of(r), truth, rest...)));
  check_labels<true>(FIGURE(one_vs_one_auc(table_of(r), truth, rest...)));
  check_labels<true>(FIGURE(mean_average_precision(table_of(r), truth, rest..., Average::micro)));
  check_labels<true>(FIGURE(log_loss(table_of(r), truth, rest...)));
  check_labels<false>(FIGURE(mcnemar_test(r.predicted, r.truth, truth, rest...).difference.low));
  check_labels<false>(FIGURE(mcnemar_test(recall, r.predicted, r.truth, truth, 1, rest...).difference.low));
  check_labels<false>(FIGURE(bootstrap_difference(r.predicted, r.truth, truth, mcc, {.resamples = 9}, rest...).low));
}

TEST_CASE("functions with an argument after the positive label take the same options") {
  const auto& [plain, repeated, littered] = forms();
  const Counts at_half = threshold_sweep(plain.scores, plain.truth, 1).counts_at(0.5);
  CHECK(counts_at(plain.scores, plain.flags(), 0.5) == at_half);
  CHECK(counts_at(littered.scores, littered.truth, 1, 0.5, Ignore{skipped}) == at_half);
  CHECK(f1(counts_at(plain.scores, plain.flags(), 0.5, plain.weights)) ==
        f1(counts_at(repeated.scores, repeated.flags(), 0.5)));
  CHECK(filled(Counts(), plain.predicted, plain.flags()) == confusion_matrix(plain.predicted, plain.truth).counts(1));

  constexpr BootstrapOptions few{.resamples = 9};
  const auto of_sweep = [](const auto& sweep) { return roc_auc(sweep); };
  const auto gap = bootstrap_difference(plain.scores, plain.rival_scores, plain.truth, 1, roc_auc, few);
  CHECK(bootstrap_difference(plain.scores, plain.rival_scores, plain.flags(), of_sweep, {.resamples = 9}) == gap);
  CHECK(bootstrap_difference(littered.scores, littered.rival_scores, littered.truth, 1, roc_auc, Ignore{skipped},
                             few) == gap);
  // Whole numbers may be labels or scores, and the statistic tells which.
  CHECK(bootstrap_difference(plain.predicted, plain.truth, plain.flags(), accuracy, few).estimate ==
        Near{accuracy(confusion_matrix(plain.predicted, plain.truth)) - 1});
  CHECK(bootstrap_difference(plain.predicted, plain.truth, plain.flags(), roc_auc, few).estimate ==
        Near{roc_auc(plain.predicted, plain.truth, 1) - 1});

  // An empty pair of braces is the default setting.
  CHECK(one_vs_rest_auc(table_of(plain), plain.truth, {}, plain.weights) ==
        one_vs_rest_auc(table_of(plain), plain.truth, plain.weights));
  CHECK(calibration_curve(plain.scores, plain.truth, 1, {}, plain.weights).size() == 10);
}

TEST_CASE("a collector or a histogram stands wherever a sweep does") {
  const Rows& rows = forms().plain;
  const auto sweep = threshold_sweep(rows.scores, rows.truth, 1);
  const auto check = [&](const auto& source) {
    CHECK(roc_auc(source) == roc_auc(sweep));
    CHECK(equal_error_rate(source) == equal_error_rate(sweep));
    CHECK(partial_roc_auc(source, 0.1) == partial_roc_auc(sweep, 0.1));
    CHECK(best(source, f1) == best(sweep, f1));
    CHECK(counts_at(source, 0.5) == sweep.counts_at(0.5));
    CHECK(counts_at_top(source, 100) == counts_at_top(sweep, 100));
    CHECK(pr_curve(source).size() == sweep.size());
    CHECK(roc_auc_interval(source).estimate == roc_auc(sweep));
    CHECK(bootstrap(source, roc_auc, {.resamples = 9}) == bootstrap(sweep, roc_auc, {.resamples = 9}));
    CHECK(detection_ap(source, 40'000, ApRule::coco) == detection_ap(sweep, 40'000, ApRule::coco));
  };
  check(filled(ScoreCollector<float>(), rows.scores, rows.truth, 1));
  check(filled(ScoreHistogram<float>(), rows.scores, rows.truth, 1));
  CHECK(roc_auc(Positives{std::vector{3, 1}}, Negatives{std::vector{2}}) == 0.5);
}

TEST_CASE("an interval takes what its metric takes") {
  const auto matrix = confusion_matrix(std::vector{1, 1, 2, 3}, std::vector{1, 2, 2, 3});
  const auto flags = confusion_matrix(std::vector{true, true, false}, std::vector{true, false, false});
  const Point<float> point{0.5F, flags.counts(true)};
  CHECK(wilson_interval(accuracy, matrix) == wilson_interval(recall, {.tp = 3, .fn = 1}));
  CHECK(clopper_pearson_interval(recall, matrix, 2, Confidence{0.9}) ==
        clopper_pearson_interval(recall, {.tp = 1, .fn = 1}, Confidence{0.9}));
  CHECK(wilson_interval(recall, point) == wilson_interval(recall, {.tp = 1}));
  CHECK(f1_interval(flags) == f1_interval(point.counts));
  CHECK(likelihood_ratio_interval(positive_likelihood_ratio, point) ==
        likelihood_ratio_interval(positive_likelihood_ratio, point.counts));
  CHECK(ppv_interval(point, 0.1) == ppv_interval(point.counts, 0.1));
}
