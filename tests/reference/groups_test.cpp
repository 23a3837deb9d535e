// What groups.R computes with R's pROC, survey and glm, and published figures.
#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "reference/csv.hpp"
#include "support/checks.hpp"

using namespace precall;
using test::Near;

namespace {

std::vector<double> figures(const std::string& name) {
  const test::Csv all(REFERENCE_DIR "/groups_figures.csv");
  std::vector<double> values;
  for (std::size_t i = 0; i < all.text("name").size(); ++i) {
    if (all.text("name")[i] == name) values.push_back(all.numbers("value")[i]);
  }
  return values;
}

void expect(const std::string& name, const std::vector<double>& actual, double tolerance = 1e-10) {
  INFO(name);
  const std::vector<double> expected = figures(name);
  REQUIRE(expected.size() == actual.size());
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK(actual[i] == Near{expected[i], tolerance});
}

std::vector<double> all_of(const Interval& x) { return {x.estimate, x.low, x.high}; }

struct Rows : test::Csv {
  Rows() : Csv(REFERENCE_DIR "/groups_rows.csv") {}
  std::vector<double> a = numbers("a");
  std::vector<double> truth = numbers("truth");
  std::vector<double> weights = numbers("weight");
  std::vector<double> sites = numbers("site");
};

}  // namespace

TEST_CASE("comparisons of groups are R's") {
  const Rows r;
  const auto sites = by_group(r.sites, ScoreCollector<double>(), r.a, r.truth, 1);
  const auto aucs = per_group(sites, roc_auc);
  expect("mean", {mean_interval(aucs).low, mean_interval(aucs).high});
  const auto rival = per_group(by_group(r.sites, ScoreCollector<double>(), r.numbers("b"), r.truth, 1), roc_auc);
  const PairedTest paired = paired_test(aucs, rival, Confidence{0.9});
  expect("paired", {paired.difference.low, paired.difference.high, paired.t, paired.p_value});
  const DelongTest unpaired = unpaired_delong_test(sites.at(0), sites.at(1) + sites.at(2) + sites.at(3) + sites.at(4));
  expect("unpaired", {unpaired.z, unpaired.p_value});

  const double risk = figures("holm")[0];
  expect("weakest", weak_groups(sites, recall, 0.5, Confidence{1 - (1.001 * risk)}));
  expect("weakest", weak_groups(sites, false_negative_rate, 0.5, Confidence{1 - (1.001 * risk)}));
  CHECK(weak_groups(sites, recall, 0.5, Confidence{1 - (0.999 * risk)}).empty());
}

TEST_CASE("variances of clustered and sampled rows are survey's") {
  const Rows r;
  const auto patients = by_group(r.numbers("patient"), ScoreCollector<double, double>(), r.a, r.truth, 1, r.weights);
  expect("recall", all_of(wilson_interval(recall, clustered(patients), 0.5)));
  const Interval auc = delong_interval(sampled(patients.pooled()));
  expect("sampled_auc", {auc.estimate, (auc.high - auc.estimate) / 1.959963984540054});
}

TEST_CASE("the calibration fit is glm's") {
  const Rows r;
  const CalibrationFit fit = calibration_fit(r.a, r.truth, 1);
  expect("slope", all_of(fit.slope), 1e-7);
  expect("intercept", all_of(fit.intercept), 1e-7);
  expect("observed", all_of(fit.observed_over_expected));
  const CalibrationFit weighted = calibration_fit(r.a, r.truth, 1, r.weights);
  expect("weighted_slope", {weighted.slope.estimate}, 1e-7);
  CHECK(is_undefined(weighted.slope.low));
}

TEST_CASE("Newcombe's 56/70 less 48/80") {
  const Interval gap = difference_interval(recall, {.tp = 56, .fn = 14}, {.tp = 48, .fn = 32});
  CHECK((gap.estimate == Near{0.2} && gap.low == Near{0.0524, 5e-5} && gap.high == Near{0.3339, 5e-5}));
}
