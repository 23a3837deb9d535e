#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {

/// (tp, fp) runs through (1, 0), (2, 1), (2, 2), (3, 2) and (3, 4).
Sweep<double> small_sweep() {
  return threshold_sweep(vector{.9, .8, .8, .6, .4, .1, .1}, vector{1, 1, 0, 0, 1, 0, 0}, 1);
}

}  // namespace

TEST_CASE("curves have named fields and only real points") {
  const auto pr = pr_curve(small_sweep());
  REQUIRE(pr.size() == 5);
  CHECK((pr[0].threshold == .9 && pr[3].precision == 0.6 && pr[1].recall == 2.0 / 3));
  const auto roc = roc_curve(small_sweep());
  REQUIRE(roc.size() == 6);
  CHECK((roc[0].threshold == std::numeric_limits<double>::infinity() && roc[0].true_positive_rate == 0));
  CHECK((roc[2].false_positive_rate == 0.25 && roc[2].true_positive_rate == 2.0 / 3));
  const auto det = det_curve(small_sweep());
  CHECK((det[2].false_positive_rate == 0.25 && det[2].false_negative_rate == 1.0 / 3));
  const auto gain = gain_curve(small_sweep());
  CHECK((gain[1].flagged_share == 3.0 / 7 && gain[1].gain == 2.0 / 3 && gain[1].lift == 14.0 / 9));
  CHECK(roc_curve(Sweep<int>()).empty());
}

TEST_CASE("the Pareto frontier holds exactly the points that none beats") {
  test::Random random(9);
  for (int round = 0; round < 200; ++round) {
    test::Binormal data(random, 1 + random.below(40), 0.4, 0.5, 0.25);
    data.truth[0] = 1;
    const auto sweep = threshold_sweep(data.scores, data.truth, 1);
    const auto curve = pr_curve(sweep);
    vector<double> expected;
    for (const auto& p : curve) {
      const auto beats = [&p](const auto& q) {
        return q.precision >= p.precision && q.recall >= p.recall && q.precision + q.recall > p.precision + p.recall;
      };
      if (std::none_of(curve.begin(), curve.end(), beats)) expected.push_back(p.threshold);
    }
    const auto frontier = pareto_frontier(sweep);
    CHECK(test::generate<double>(frontier.size(), [&](std::size_t i) { return frontier[i].threshold; }) == expected);
  }
}

TEST_CASE("summaries equal the figures worked out by hand") {
  const auto sweep = small_sweep();
  CHECK(raw_partial_roc_auc(sweep, 0.125) == Near{0.125 * (1.0 / 3 + 0.5) / 2});
  CHECK(partial_roc_auc(sweep, 0.25) == Near{(1 + (0.125 - 1.0 / 32) / (0.25 - 1.0 / 32)) / 2});
  CHECK(partial_roc_auc(sweep, 1) == Near{19.0 / 24});
  // ∫(1 + u)/(1 + 2u) and ∫(2 + u)/(4 + u), from 0 to 1.
  CHECK(continuous_pr_auc(sweep) == Near{(1 + (0.5 + std::log(3) / 4) + (1 - 2 * std::log(1.25))) / 3});
  CHECK(equal_error_rate(sweep) == Near{1.0 / 3});
  CHECK(kolmogorov_smirnov(sweep) == 0.5);

  const auto inverted = threshold_sweep(vector{1, 2}, vector{true, false});
  CHECK((equal_error_rate(inverted) == 1 && kolmogorov_smirnov(inverted) == 1));
  CHECK(equal_error_rate(threshold_sweep(vector{2, 1}, vector{true, false})) == 0);
  CHECK(equal_error_rate(threshold_sweep(vector{1, 1, 1}, vector{true, false, false})) == Near{0.5});
}

TEST_CASE("summaries of one class are undefined, and a bad range is an error") {
  const auto sweep = threshold_sweep(vector{1, 2}, vector{true, true});
  CHECK(is_undefined(partial_roc_auc(sweep, 0.5)));
  CHECK(is_undefined(equal_error_rate(sweep)));
  CHECK(is_undefined(kolmogorov_smirnov(sweep)));
  for (const double bad : {0.0, 1.5, std::nan("")})
    CHECK_ERROR(partial_roc_auc(sweep, bad), "precall::partial_roc_auc: max_fpr is");
}
