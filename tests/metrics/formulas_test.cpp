#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using test::Near;

namespace {

constexpr Counts covid{.tp = 40, .fp = 5, .fn = 20, .tn = 35};
constexpr double infinity = std::numeric_limits<double>::infinity();

template <class Visit>
void for_each_ratio_metric(const Visit& visit) {
  std::apply([&](const auto&... metric) { (visit(metric), ...); },
             std::tuple(precision, recall, accuracy, specificity, npv, false_positive_rate, false_negative_rate,
                        false_discovery_rate, false_omission_rate, prevalence, balanced_accuracy, f1, FBeta{2}, mcc,
                        cohen_kappa, jaccard, youden_j, markedness, g_mean, fowlkes_mallows, lift,
                        positive_likelihood_ratio, negative_likelihood_ratio, diagnostic_odds_ratio));
}

}  // namespace

TEST_CASE("each formula gives the fraction worked out by hand") {
  static_assert(precision(covid) == 8.0 / 9 && ppv(covid) == 8.0 / 9);
  static_assert(recall(covid) == 2.0 / 3 && sensitivity(covid) == 2.0 / 3);
  static_assert(accuracy(covid) == 0.75);
  static_assert(specificity(covid) == 7.0 / 8);
  static_assert(npv(covid) == 7.0 / 11);
  static_assert(false_positive_rate(covid) == 1.0 / 8);
  static_assert(false_negative_rate(covid) == 1.0 / 3);
  static_assert(false_discovery_rate(covid) == 1.0 / 9);
  static_assert(false_omission_rate(covid) == 4.0 / 11);
  static_assert(prevalence(covid) == 0.6);
  static_assert(flagged(covid) == 45);
  static_assert(balanced_accuracy(covid) == 37.0 / 48);
  static_assert(f1(covid) == 16.0 / 21);
  static_assert(FBeta{2.0}(covid) == 40.0 / 57);
  static_assert(FBeta{0.0}(covid) == 8.0 / 9);
  static_assert(cohen_kappa(covid) == 26.0 / 51);
  static_assert(jaccard(covid) == 8.0 / 13 && iou(covid) == 8.0 / 13);
  static_assert(youden_j(covid) == 13.0 / 24);
  static_assert(markedness(covid) == 52.0 / 99);
  static_assert(lift(covid) == 40.0 / 27);
  static_assert(positive_likelihood_ratio(covid) == 16.0 / 3);
  static_assert(negative_likelihood_ratio(covid) == 8.0 / 21);
  static_assert(diagnostic_odds_ratio(covid) == 14);
  static_assert(Cost{.tp = 1, .fp = 10, .fn = 100, .tn = -1}(covid) == 2055);
  CHECK(mcc(covid) == Near{1300 / std::sqrt(45.0 * 55 * 60 * 40)});
  CHECK(g_mean(covid) == Near{std::sqrt(7.0 / 12)});
  CHECK(fowlkes_mallows(covid) == Near{std::sqrt(16.0 / 27)});
}

TEST_CASE("only 0/0 is undefined") {
  for_each_ratio_metric([](const auto& metric) { CHECK(is_undefined(metric(Counts{}))); });
  constexpr Counts nothing_flagged{.fn = 2, .tn = 4};
  static_assert(f1(nothing_flagged) == 0 && is_undefined(precision(nothing_flagged)));
  CHECK(is_undefined(mcc(Counts{.tn = 7})));
  CHECK(is_undefined(mcc(nothing_flagged)));
  CHECK(positive_likelihood_ratio(Counts{3, 0, 1, 4}) == infinity);
  CHECK(diagnostic_odds_ratio(Counts{3, 1, 0, 4}) == infinity);
}

TEST_CASE("no size of counts or weights changes a ratio") {
  CHECK(mcc(Counts{90'000, 30'000, 30'000, 90'000}) == 0.5);
  for_each_ratio_metric([](const auto& metric) {
    INFO(metric.name);
    constexpr std::uint64_t many = std::numeric_limits<std::uint64_t>::max() / 100;
    CHECK(metric(Counts{40 * many, 5 * many, 20 * many, 35 * many}) == Near{metric(covid)});
    for (const double w : {1e-310, 1e-200, 1e200, 1e306})
      CHECK(metric(WeightedCounts{40 * w, 5 * w, 20 * w, 35 * w}) == Near{metric(covid)});
  });
}

TEST_CASE("a faint correlation among huge counts keeps its digits") {
  // With tp = tn = n + 1 and fp = fn = n, MCC is (2n + 1) / (2n + 1)².
  for (const std::uint64_t n : {std::uint64_t{3'000'000'007}, std::uint64_t{4'000'000'000'000'000'003}}) {
    const double expected = 1 / static_cast<double>((2 * n) + 1);
    CHECK(mcc(Counts{n + 1, n, n, n + 1}) == test::relatively_near(expected, 1e-14));
    CHECK(youden_j(Counts{n, n + 1, n + 1, n}) == test::relatively_near(-expected, 1e-14));
  }
}

TEST_CASE("values stay in the stated range, and improve in the stated direction") {
  test::Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Counts c{1 + random.below(9), 2 + random.below(9), 1 + random.below(9), 1 + random.below(9)};
    const Counts improved{c.tp, c.fp - 1, c.fn, c.tn + 1};
    for_each_ratio_metric([&](const auto& metric) {
      INFO(metric.name);
      CHECK((metric(c) >= metric.range.lowest && metric(c) <= metric.range.highest));
      if (metric.better == Better::higher) CHECK(metric(improved) >= metric(c));
      if (metric.better == Better::lower) CHECK(metric(improved) <= metric(c));
    });
  }
}

TEST_CASE("a user's formula is a metric") {
  constexpr auto threat =
      make_metric<Better::higher>("threat", [](auto c) { return c.tp / (c.tp + c.fp + c.fn); }, {0, 1});
  static_assert(threat(covid) == 8.0 / 13);
  CHECK(std::string_view(threat.name) == "threat");
  const auto matrix = confusion_matrix(std::vector{0, 1, 1}, std::vector{0, 0, 1});
  CHECK(threat(matrix, Average::macro) == 0.5);
  const auto hits = make_metric<Better::higher>("hits", [](auto c) { return c.tp; });
  CHECK_ERROR(hits(matrix, Average::macro), "precall::hits: only a metric with a bounded range");
  CHECK_ERROR(make_metric<Better::lower>("x", [](auto c) { return c.tp; }, {1, 0}), "holds no value");
}

TEST_CASE("a test keeps its recall and specificity in another population") {
  const WeightedCounts rare = at_prevalence(covid, 0.01);
  CHECK(rare.total() == Near{100});
  CHECK(recall(rare) == Near{2.0 / 3});
  CHECK(precision(rare) == Near{16.0 / 313});  // (2/3) / (2/3 + 99/8)
  CHECK(at_prevalence(Counts{.fp = 1, .tn = 3}, 0) == WeightedCounts{.fp = 1, .tn = 3});
  CHECK_ERROR(at_prevalence(Counts{.tn = 3}, 0.5), "no positives");
  CHECK_ERROR(at_prevalence(Counts{.tp = 3}, 0.5), "no negatives");
  CHECK_ERROR(at_prevalence(covid, 5), "the prevalence is 5");
}

TEST_CASE("options and counts out of range are errors") {
  CHECK_ERROR(FBeta{-1.0}, "precall::FBeta: beta is -1");
  CHECK_ERROR(FBeta{std::nan("")}, "beta is nan");
  CHECK_ERROR(Cost{.fn = infinity}(covid), "precall::Cost: a cost is inf");
  CHECK_ERROR(recall(WeightedCounts{.tp = -1}), "precall::recall: the weight is -1");
  CHECK_ERROR(precision(Counts{~std::uint64_t{0}, 1, 0, 0}), "overflow");
}

TEST_CASE("cells of any sizes may meet in one formula") {
  // With tp = 2e, fp = fn = e and tn beyond measure, precision and recall are 2/3, and specificity and NPV are 1.
  for (const auto& [e, tn] : {std::pair(1e-162, 1.0), {1e-300, 1e300}, {5e-324, 1.7e308}, {1.0, 1e200}}) {
    CAPTURE(e, tn);
    const WeightedCounts c{2 * e, e, e, tn};
    for (const double value :
         {f1(c), FBeta{2}(c), fowlkes_mallows(c), mcc(c), cohen_kappa(c), youden_j(c), markedness(c)})
      CHECK(value == Near{2.0 / 3});
    CHECK(jaccard(c) == 0.5);
    CHECK(balanced_accuracy(c) == Near{5.0 / 6});
    CHECK(g_mean(c) == Near{std::sqrt(2.0 / 3)});
    CHECK(negative_likelihood_ratio(c) == Near{1.0 / 3});
    CHECK(positive_likelihood_ratio(c) == Near{2.0 / 3 * tn / e});
    CHECK(lift(c) == Near{2.0 / 9 * tn / e});
    CHECK(diagnostic_odds_ratio(c) == Near{2 * tn / e});

    const auto matrix =
        confusion_matrix(std::vector{1, 1, 0, 0}, std::vector{1, 0, 1, 0}, std::vector{2 * e, e, e, tn});
    for (const double value : {mcc(matrix), cohen_kappa(matrix), weighted_kappa(matrix, KappaWeights::quadratic)})
      CHECK(value == Near{2.0 / 3});
  }
  static_assert(f1(WeightedCounts{2e-300, 1e-300, 1e-300, 1e300}) == 2.0 / 3);
  CHECK(FBeta{1e-200}(Counts{.fn = 1}) == 0);
  CHECK(Cost{.tp = -0x1p100, .fp = 0x1p100, .fn = 1}(WeightedCounts{1e300, 1e300, 7, 0}) == 7);
}

TEST_CASE("the selection rate is the share flagged") { CHECK(selection_rate(Counts{40, 5, 20, 35}) == 0.45); }
