#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <precall/format.hpp>
#include <precall/parallel.hpp>

#include "support/checks.hpp"
#include "support/clusters.hpp"

using namespace precall;
using test::covers;
using test::generate;
using test::Near;

namespace {

template <class Sum = ScoreCollector<float>>
auto clusters_of(const test::Survey& s, const std::vector<float>& scores) {
  return clustered(by_group(s.keys, Sum(), scores, s.truth));
}

auto weighed(const test::Survey& s, const std::vector<float>& scores, double scale = 1) {
  ScoreCollector<float, double> rows;
  rows.accumulate(scores, s.truth,
                  generate<double>(scores.size(), [&](std::size_t row) { return s.weights[row] * scale; }));
  return sampled(std::move(rows));
}

bool alike(const Interval& a, const Interval& b, double tolerance = 1e-9) {
  return a.estimate == Near{b.estimate} && a.low == Near{b.low, tolerance} && a.high == Near{b.high, tolerance};
}

}  // namespace

TEST_CASE("units of one row each give the intervals of independent rows") {
  test::Random random(1);
  const test::Survey s = test::clustered_survey(random, 2000, 1, 0, 1.5);
  const auto sweep = threshold_sweep(s.scores, s.truth);
  CHECK(alike(roc_auc_interval(clusters_of(s, s.scores)), roc_auc_interval(sweep)));
  CHECK(alike(roc_auc_interval(weighed(s, s.scores)), roc_auc_interval(sweep)));
  CHECK(delong_test(weighed(s, s.scores), weighed(s, s.rival)).z ==
        Near{delong_test(s.scores, s.rival, s.truth).z, 1e-9});
  // These differ by Student's t, and by the jackknife against the derivative.
  CHECK(alike(wilson_interval(precision, weighed(s, s.scores), 0.7), wilson_interval(precision, sweep.counts_at(0.7)),
              1e-4));
  CHECK(alike(f1_interval(clusters_of(s, s.scores), 0.7), f1_interval(sweep.counts_at(0.7)), 1e-4));
  CHECK(alike(average_precision_interval(clusters_of(s, s.scores)), average_precision_interval(sweep), 1e-4));
  CHECK(alike(roc_auc_interval(clusters_of<ScoreHistogram<float>>(s, s.scores)),
              roc_auc_interval(clusters_of<ScoreHistogram<float>>(s, s.scores).groups.pooled()), 1e-5));
}

TEST_CASE("copying each row within its cluster, or scaling the weights, changes nothing") {
  test::Random random(2);
  const test::Survey s = test::clustered_survey(random, 60, 4, 0.5, 1.5);
  const auto once = clusters_of(s, s.scores);
  const auto twice = clustered(once.groups + once.groups);
  CHECK(alike(roc_auc_interval(twice), roc_auc_interval(once)));
  CHECK(alike(wilson_interval(recall, twice, 0.7), wilson_interval(recall, once, 0.7)));
  CHECK(alike(bootstrap(twice, roc_auc), bootstrap(once, roc_auc)));

  const test::Survey t = test::thinned_survey(random, 60, 200, 1.5);
  for (const double scale : {1e-200, 0.3, 1e200}) {
    const auto scaled = weighed(t, t.scores, scale);
    CHECK(alike(roc_auc_interval(scaled), roc_auc_interval(weighed(t, t.scores))));
    CHECK(alike(average_precision_interval(scaled), average_precision_interval(weighed(t, t.scores))));
    CHECK(alike(wilson_interval(precision, scaled, 2), wilson_interval(precision, weighed(t, t.scores), 2)));
    CHECK(alike(bootstrap(scaled, average_precision, {.resamples = 50}),
                bootstrap(weighed(t, t.scores), average_precision, {.resamples = 50})));
  }
}

TEST_CASE("a cluster's positives and negatives vary together") {
  // Both rows of a cluster have the placement 1/3, 2/3 or 1, so the clusters' influences are -2/9, 0 and 2/9.
  const auto pairs = by_group(std::vector{1, 1, 2, 2, 3, 3}, ScoreCollector<int>(), std::vector{2, 5, 4, 3, 6, 1},
                              std::vector{1, 0, 1, 0, 1, 0}, 1);
  constexpr double upper_quartile = 0.6744897501960817;
  CHECK(delong_interval(clustered(pairs), Confidence{0.5}).low ==
        Near{(2.0 / 3) - (upper_quartile * std::sqrt(1.5 * 8 / 81))});
}

TEST_CASE("a sampled row stands for as many as its weight") {
  ScoreCollector<int, double> kept;
  kept.accumulate(std::vector{3, 2, 2, 1}, std::vector{1, 1, 0, 0}, 1, std::vector{1, 2, 10, 10});
  CHECK(wilson_interval(precision, sampled(kept), 2).estimate == Near{3.0 / 13});
}

TEST_CASE("intervals keep their level where those of independent rows do not") {
  test::Random random(3);
  constexpr int rounds = 400;
  const auto areas = test::Population{2, 3, 1.19}.areas();
  const double rare_precision = test::Population{1, 100, 1.19}.areas().average_precision;
  std::array<int, 5> held{};
  for (int round = 0; round < rounds; ++round) {
    const test::Survey s = test::clustered_survey(random, 50, 5, 0.6, 1.19);
    const auto design = clusters_of(s, s.scores);
    held[0] += int{covers(roc_auc_interval(design.groups.pooled()), areas.roc_auc)};
    held[1] += int{covers(roc_auc_interval(design), areas.roc_auc)};
    held[2] += int{covers(wilson_interval(recall, design, 0), test::normal_cdf(1.19))};
    held[3] += int{covers(bootstrap(design, roc_auc, {.resamples = 200}), areas.roc_auc)};
    const test::Survey t = test::thinned_survey(random, 100, 100, 1.19);
    held[4] += int{covers(bootstrap(weighed(t, t.scores), average_precision, {.resamples = 200}), rare_precision)};
  }
  CHECK(held[0] < 0.85 * rounds);
  for (std::size_t i = 1; i < held.size(); ++i) CHECK(held[i] >= 0.935 * rounds);
}

TEST_CASE("the bootstrap draws whole groups, reports progress, and is the same on threads") {
  Grouped<int, ConfusionMatrix<int>> groups;
  for (int key = 0; key < 30; ++key) groups.add(key, key % 3 == 0 ? 7 : 1, key == 0 ? 7 : 1, 10);
  std::vector<std::size_t> steps;
  const auto whole_groups = [](const ConfusionMatrix<int>& sum) {
    REQUIRE((sum.total() == 300 && sum.counts(7).tp % 10 == 0));
    return accuracy(sum);
  };
  const auto note = [&steps](std::size_t done, std::size_t total) { return steps.emplace_back(done) <= total; };
  const BootstrapInterval result = bootstrap(clustered(groups), whole_groups, {.resamples = 40}, note);
  CHECK((result.estimate == 0.7 && result.low < 0.6 && steps.size() == 40));
  CHECK(parallel::bootstrap(Threads{2}, clustered(groups), accuracy, {.resamples = 40}) == result);
  CHECK(bootstrap(clustered(groups), accuracy, {}, [](std::size_t, std::size_t) { return false; }).cancelled);
  CHECK_ERROR(bootstrap(clustered(groups), accuracy, {.stratified = true}), "cannot be stratified");
}

TEST_CASE("too few clusters give no limits, and unlike ones cannot be paired") {
  test::Random random(4);
  const test::Survey one = test::clustered_survey(random, 1, 500, 0, 1);
  const auto design = clusters_of(one, one.scores);
  CHECK(roc_auc_interval(design).estimate == roc_auc(one.scores, one.truth));
  for (const Interval& x :
       {roc_auc_interval(design), average_precision_interval(design), wilson_interval(recall, design, 0),
        Interval(bootstrap(design, roc_auc)), delong_test(design, clusters_of(one, one.rival)).difference,
        roc_auc_interval(clusters_of({}, {}))})
    CHECK((is_undefined(x.low) && is_undefined(x.high)));

  test::Survey s = test::clustered_survey(random, 20, 4, 0, 1);
  const auto before = clusters_of(s, s.scores);
  CHECK(is_undefined(delong_test(before, before).p_value));
  s.truth[0] = !s.truth[0];
  CHECK_ERROR(delong_test(before, clusters_of(s, s.scores)), "not judged on the same rows");
  s.keys[0] = 99;
  CHECK_ERROR(delong_test(before, clusters_of(s, s.scores)), "the keys differ");
  CHECK_ERROR(paired_test(per_group(clusters_of(s, s.scores).groups, roc_auc), per_group(before.groups, roc_auc)),
              "the keys differ: only the");
}

TEST_CASE("weak_groups seldom names groups that are alike, however small") {
  test::Random random(5);
  int alarms = 0;
  for (int round = 0; round < 300; ++round) {
    Grouped<std::size_t, ConfusionMatrix<bool>> groups;
    for (int row = 0; row < 2000; ++row) groups.add(random.below(1 + random.below(200)), random.chance(0.9), true);
    alarms += int{!weak_groups(groups, recall).empty()};
    groups.add(500, false, true, 12);
    REQUIRE(weak_groups(groups, recall).back() == 500);
  }
  CHECK(alarms <= 15);
}

TEST_CASE("reports of groups stay short, and those of a design have its intervals") {
  Grouped<std::pair<std::string, int>, ConfusionMatrix<bool>> groups;
  for (int key = 0; key < 10'000; ++key) groups.add({"a|b", key}, key % 3 != 0, key % 2 == 0, 1 + (key % 7));
  const auto lines = [](const std::string& text) { return std::count(text.begin(), text.end(), '\n'); };
  CHECK(lines(fmt::format("{}", groups)) < 50);
  CHECK(lines(to_markdown(report(per_group(groups, accuracy)))) < 60);
  CHECK(lines(to_json(report(groups))) > 10'000);
  CHECK(to_markdown(report(groups)).find("a\\|b, 6 ") != std::string::npos);
  const auto has = [](const Report& report, const Interval& x) {
    return fmt::format("{}", report).find(fmt::format("{}", x)) != std::string::npos;
  };
  CHECK(has(report(
                groups, false, [](const auto& key) { return key.first; }, Confidence{0.9}),
            wilson_interval(recall, groups.at({"a|b", 27}), false, Confidence{0.9})));
  CHECK(has(report(clustered(groups)), wilson_interval(recall, clustered(groups))));
  CHECK(has(report(clustered(groups)), wilson_interval(accuracy, clustered(groups))));

  test::Random random(6);
  const test::Survey t = test::thinned_survey(random, 60, 200, 1.5);
  CHECK(has(report(weighed(t, t.scores)), average_precision_interval(weighed(t, t.scores))));
  const auto cells = clustered(by_group(t.keys, WeightedCounts(), t.truth, t.truth, t.weights));
  CHECK(has(report(cells), f1_interval(cells)));
}
