#include <cmath>
#include <cstdint>
#include <limits>

#include "support/checks.hpp"

using namespace precall;
using test::Near;
using test::relatively_near;

TEST_CASE("exact limits at the ends have closed forms, up to the largest counts") {
  for (const std::uint64_t n :
       {std::uint64_t{1}, std::uint64_t{1'000'000'000}, std::numeric_limits<std::uint64_t>::max()}) {
    const auto trials = static_cast<double>(n);
    const Interval none = clopper_pearson_interval(recall, Counts{.fn = n});
    CHECK(none.low == 0);
    CHECK(none.high == relatively_near(-std::expm1(std::log(0.025) / trials), 1e-13));
    const Interval one = clopper_pearson_interval(recall, Counts{.tp = 1, .fn = n - 1});
    CHECK(one.low == relatively_near(-std::expm1(std::log1p(-0.025) / trials), 1e-13));
  }
  const Counts huge{.tp = std::uint64_t{1} << 62U, .fn = std::uint64_t{1} << 62U};
  CHECK(clopper_pearson_interval(recall, huge).high - 0.5 ==
        relatively_near(1.959963984540054 / 2 / std::sqrt(0x1p63), 1e-5));
}

TEST_CASE("an interval is of the metric's own successes and trials") {
  constexpr Counts counts{40, 5, 20, 35};
  CHECK(wilson_interval(accuracy, counts) == wilson_interval(recall, Counts{.tp = 75, .fn = 25}));
  CHECK(wilson_interval(false_discovery_rate, counts).low == Near{1 - wilson_interval(precision, counts).high});
  CHECK(is_undefined(wilson_interval(precision, Counts{.fn = 3}).low));
  CHECK(is_undefined(clopper_pearson_interval(precision, Counts{.fn = 3}).high));
}

TEST_CASE("likelihood ratios keep one limit when a cell is zero") {
  const Counts no_false_alarms{.tp = 18, .fn = 2, .tn = 30};
  const Interval positive = likelihood_ratio_interval(positive_likelihood_ratio, no_false_alarms);
  CHECK((positive.low > 1 && positive.low < 30 && std::isinf(positive.high)));
  CHECK(likelihood_ratio_interval(positive_likelihood_ratio, Counts{0, 3, 5, 9}).low == 0);
  CHECK(is_undefined(likelihood_ratio_interval(positive_likelihood_ratio, Counts{0, 0, 5, 9}).low));
  CHECK(likelihood_ratio_interval(negative_likelihood_ratio, Counts{4, 64, 36, 16}) ==
        likelihood_ratio_interval(positive_likelihood_ratio, Counts{36, 16, 4, 64}));
  CHECK(ppv_interval(no_false_alarms, 0.01).high == 1);
}

TEST_CASE("predictive values follow from the likelihood ratios by Bayes' rule") {
  constexpr Counts counts{36, 16, 4, 64};
  const Interval positive = likelihood_ratio_interval(positive_likelihood_ratio, counts);
  const Interval negative = likelihood_ratio_interval(negative_likelihood_ratio, counts);
  CHECK(ppv_interval(counts, 0.01).estimate == Near{precision(at_prevalence(counts, 0.01))});
  CHECK(ppv_interval(counts, 0.01).low == Near{positive.low / (positive.low + 99)});
  CHECK(npv_interval(counts, 0.01).estimate == Near{npv(at_prevalence(counts, 0.01))});
  CHECK(npv_interval(counts, 0.01).low == Near{99 / (99 + negative.high)});
  CHECK_ERROR(ppv_interval(counts, 1), "precall::ppv_interval: the prevalence is 1");
}

TEST_CASE("a level is between 0 and 1") {
  for (const double bad : {0.0, 1.0, 95.0, std::nan("")}) {
    CHECK_ERROR(Confidence{bad}, "precall::Confidence: the level is");
    CHECK_ERROR(OneSided{bad}, "precall::OneSided: the level is");
  }
}
