#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {

/// The ratings of Hanley and McNeil 1982.
Sweep<int> ratings() {
  const auto expand = [](const std::array<std::size_t, 5>& patients) {
    vector<int> all;
    for (const std::size_t count : patients) all.insert(all.end(), count, all.empty() ? 1 : all.back() + 1);
    return all;
  };
  return threshold_sweep(Positives{expand({3, 2, 2, 11, 33})}, Negatives{expand({33, 6, 6, 11, 2})});
}

}  // namespace

TEST_CASE("the generator is SplitMix64, so its draws are the same everywhere") {
  // The first outputs from state 0, by the published reference code. This seed and stream scramble to state 0.
  detail::Random random(0 - std::uint64_t{0x9E37'79B9'7F4A'7C15}, 0);
  CHECK(random.bits() == 0xE220'A839'7B1D'CDAF);
  CHECK(random.bits() == 0x6E78'9E6A'A1B9'65F4);
}

TEST_CASE("binomial draws follow the binomial distribution, by either method") {
  constexpr int draws = 40'000;
  for (const auto& [trials, part] :
       {std::pair<std::uint64_t, std::uint64_t>(10, 30), {299, 10}, {300, 10}, {1000, 93}, {1'000'000'000'000, 40}}) {
    detail::Random random(1, trials);
    auto drawn = test::generate<std::uint64_t>(
        draws, [&, n = trials, p = part](std::size_t) { return random.binomial(n, p, 100); });
    std::sort(drawn.begin(), drawn.end());
    for (std::size_t i = 20; i < draws; i += 400) {
      const double share =
          static_cast<double>(drawn.end() - std::lower_bound(drawn.begin(), drawn.end(), drawn[i])) / draws;
      // Kolmogorov's bound at a chance of 0.001.
      CHECK(share == Near{detail::binomial_tail(drawn[i], trials - drawn[i],
                                                detail::Chance::of(static_cast<double>(part) / 100)),
                          1.95 / std::sqrt(draws)});
    }
  }
}

TEST_CASE("limits agree with scipy.stats.bootstrap") {
  BootstrapOptions options{.resamples = 100'000, .seed = 1};
  const auto check = [&](const auto& data, const auto& statistic, double low, double high) {
    const BootstrapInterval interval = bootstrap(data, statistic, options);
    CHECK(interval.estimate == statistic(data));
    CHECK(interval.low == Near{low, 0.003});
    CHECK(interval.high == Near{high, 0.003});
  };
  check(Counts{43, 9, 5, 28}, FBeta{2}, 0.7991, 0.9470);
  options.method = BootstrapMethod::bca;
  check(Counts{43, 9, 5, 28}, FBeta{2}, 0.7843, 0.94);
  options.stratified = true;
  check(ratings(), roc_auc, 0.8173, 0.9415);
  options.method = BootstrapMethod::percentile;
  check(ratings(), roc_auc, 0.8286, 0.9478);
}

TEST_CASE("with many rows the bootstrap meets the formulas") {
  const Counts counts{4'000'000'000, 1'000'000'000, 2'000'000'000, 9'000'000'000};
  const Interval formula = wilson_interval(precision, counts);
  CHECK(bootstrap(counts, precision).low == Near{formula.low, (formula.high - formula.low) / 20});

  test::Random random(12);
  const test::Binormal a(random, 3000);
  const auto sweep = threshold_sweep(a.scores, a.truth, 1);
  CHECK(bootstrap(sweep, roc_auc, {.method = BootstrapMethod::bca}).high == Near{delong_interval(sweep).high, 0.002});

  const auto b =
      test::generate<float>(3000, [&](std::size_t i) { return -std::round(4 * a.scores[i] + random.normal()); });
  const Interval paired = delong_test(a.scores, lower_is_positive(b), a.truth, 1).difference;
  const auto resampled = bootstrap_difference(a.scores, lower_is_positive(b), a.truth, 1, roc_auc);
  CHECK(resampled.estimate == Near{paired.estimate});
  CHECK(resampled.low == Near{paired.low, (paired.high - paired.low) / 15});
  CHECK(resampled.high == Near{paired.high, (paired.high - paired.low) / 15});
}

TEST_CASE("every row is drawn equally often, across stretches of rows") {
  // The rows flagged at a threshold are binomial over resamples.
  const auto sweep =
      threshold_sweep(test::generate<int>(9000, [](std::size_t row) { return row * 2 / 3; }), vector(9000, true));
  for (const int threshold : {60, 3000, 5940}) {
    const auto share = [threshold](const auto& s) { return recall(s.counts_at(threshold)); };
    const double p = share(sweep);
    const double reach = 1.96 * std::sqrt(p * (1 - p) / 9000);
    const auto interval = bootstrap(sweep, share);
    CHECK(interval.low == Near{p - reach, reach / 8});
    CHECK(interval.high == Near{p + reach, reach / 8});
  }
}

TEST_CASE("paired matrices differ only where the models do") {
  // The second model gets 100 of 1,000 rows wrong that the first gets right, so the difference is a proportion.
  const auto truth = test::generate<int>(1000, [](std::size_t i) { return i % 3; });
  const auto a = test::generate<int>(1000, [&](std::size_t i) { return i < 700 ? truth[i] : 7; });
  const auto b = test::generate<int>(1000, [&](std::size_t i) { return i < 600 ? truth[i] : -1; });
  const auto difference = bootstrap_difference(a, b, truth, accuracy);
  CHECK(difference.estimate == Near{0.1});
  CHECK(difference.high == Near{0.1 + (1.96 * std::sqrt(0.09 / 1000)), 0.003});
  CHECK(bootstrap_difference(a, a, truth, mcc).estimate == 0);
}

TEST_CASE("a resample is data like the original") {
  const auto sweep = ratings();
  const auto is_sound = [](const Sweep<int>& s) {
    const auto no_step = [](const auto& a, const auto& b) {
      return a.threshold <= b.threshold || flagged(a) >= flagged(b);
    };
    return s.positives() == 51 && s.negatives() == 58 && flagged(s[0]) > 0 && flagged(s.back()) == 109 &&
           std::adjacent_find(s.begin(), s.end(), no_step) == s.end();
  };
  int sound = 0;
  static_cast<void>(bootstrap(sweep, [&](const auto& s) { return sound += int{is_sound(s)}; }, {.stratified = true}));
  CHECK(sound == 1 + 2000);
  const auto positives = bootstrap(sweep, [](const auto& s) { return s.positives(); });
  CHECK(positives.low < positives.high);

  const auto matrix = confusion_matrix(vector{0, 0, 0, 1, 2}, vector{0, 0, 1, 1, 2});
  const auto rare_recall = [](const auto& m) { return recall(m, 2); };
  // A given row is missing from (4/5)⁵ of the resamples.
  CHECK(static_cast<double>(bootstrap(matrix, rare_recall).undefined) == Near{2000 * 0.32768, 0.1});
  CHECK(bootstrap(matrix, rare_recall, {.stratified = true}).undefined == 0);
}

TEST_CASE("an area is resampled just as a function that calls it is") {
  test::Random random(32);
  for (const double step : {0.0, 0.002, 0.5}) {
    const test::Binormal data(random, 4000, 0.3, 1, step);
    const auto sweep = threshold_sweep(data.scores, data.truth, 1);
    const BootstrapOptions options{.resamples = 20, .seed = 3};
    CHECK(bootstrap(sweep, roc_auc, options) == bootstrap(sweep, [](const auto& s) { return roc_auc(s); }, options));
    CHECK(bootstrap(sweep, average_precision, options) ==
          bootstrap(sweep, [](const auto& s) { return average_precision(s); }, options));
    CHECK(bootstrap(sweep, continuous_pr_auc, options).low ==
          Near{bootstrap(sweep, [](const auto& s) { return continuous_pr_auc(s); }, options).low});
  }
  CHECK(is_undefined(bootstrap(Sweep<float>(), roc_auc).low));
}

TEST_CASE("choosing a threshold can be part of the statistic") {
  const auto chosen_recall = [](const auto& sweep) -> std::optional<double> {
    const auto point = best(sweep, recall, at_least(precision, 0.95));
    return point ? std::optional(recall(*point)) : std::nullopt;
  };
  const auto interval = bootstrap(ratings(), chosen_recall);
  CHECK(is_undefined(interval.estimate));  // the best precision there is 33/35
  CHECK((interval.undefined > 0 && interval.undefined < 2000));
}

TEST_CASE("the seed decides the result, and progress can cancel") {
  const auto sweep = ratings();
  CHECK(bootstrap(sweep, roc_auc, {.seed = 1}) == bootstrap(sweep, roc_auc, {.seed = 1}));
  CHECK(bootstrap(sweep, average_precision, {.seed = 1}) != bootstrap(sweep, average_precision, {.seed = 2}));
  std::size_t last = 0;
  const auto stopped =
      bootstrap(sweep, roc_auc, {}, [&](std::size_t done, std::size_t total) { return (last = done) < total / 4; });
  CHECK((stopped.cancelled && last == 500 && is_undefined(stopped.low)));
  CHECK(bootstrap(Counts{}, f1, {.method = BootstrapMethod::bca}).undefined == 2000);
  CHECK(is_undefined(bootstrap(Sweep<float>(), roc_auc).low));
  CHECK_ERROR(bootstrap(sweep, roc_auc, {.resamples = 0}), "precall::bootstrap: resamples is 0");
  CHECK_ERROR(bootstrap(sweep, roc_auc, {.resamples = max_resamples + 1}), "must be from 1 to 100000000");
}

TEST_CASE("limits interpolate between the resamples' values") {
  int calls = 0;
  const auto interval = bootstrap(Counts{1, 1, 1, 1}, [&calls](const Counts&) { return calls++; },
                                  {.resamples = 3, .confidence = Confidence{0.5}});
  CHECK((interval.low == 1.5 && interval.high == 2.5));  // the quartiles of 1, 2 and 3
}

TEST_CASE("limits with no width are undefined, not certain") {
  const auto has_no_limits = [](const Interval& x, double estimate) {
    return x.estimate == Near{estimate} && is_undefined(x.low) && is_undefined(x.high);
  };
  const auto scores = test::generate<int>(40, [](std::size_t row) { return row; });
  const auto truth = test::generate<int>(40, [](std::size_t row) { return row >= 20; });
  const auto sweep = threshold_sweep(scores, truth, 1);
  for (const BootstrapMethod method : {BootstrapMethod::percentile, BootstrapMethod::bca}) {
    const BootstrapOptions options{.resamples = 200, .method = method};
    CHECK(has_no_limits(bootstrap(Counts{.tp = 20, .tn = 5}, recall, options), 1));
    CHECK(has_no_limits(bootstrap(Counts{.tp = 20, .fn = 9, .tn = 25}, positive_likelihood_ratio, options),
                        detail::unbounded));
    CHECK(has_no_limits(bootstrap(sweep, roc_auc, options), 1));
    CHECK(has_no_limits(bootstrap(sweep, continuous_pr_auc, options), 1));
    CHECK(has_no_limits(bootstrap_difference(truth, truth, truth, accuracy, options), 0));
    CHECK(has_no_limits(bootstrap_difference(scores, truth, truth, 1, average_precision, options), 0));
    const auto one_but_for_rounding = [](const Counts& c) { return (recall(c) / 3) + (false_negative_rate(c) / 3); };
    CHECK(has_no_limits(bootstrap(Counts{.tp = 20, .fn = 29}, one_but_for_rounding, options), 1.0 / 3));
  }
  CHECK(bootstrap(Counts{.tp = 20, .fp = 1, .fn = 9, .tn = 25}, positive_likelihood_ratio).high == detail::unbounded);

  // Defined only while a resample has each of three rows, which is in about (1 − 1/e)³ of them.
  const auto fragile = [](const Counts& c) { return c.tp * c.fp * c.fn == 0 ? std::nullopt : std::optional(f1(c)); };
  CHECK(has_no_limits(bootstrap(Counts{1, 1, 1, 50}, fragile), 0.5));
}

TEST_CASE("a callable may take its arguments as auto&") {
  const auto metric = make_metric<Better::higher>("hits", [](auto& c) { return c.tp; });
  const auto always = [](auto& done, auto& total) { return done <= total; };
  CHECK(bootstrap(Counts{4, 3, 2, 1}, [&](auto& counts) { return metric(counts); }, {}, always).estimate == 4);
  CHECK(bootstrap(ratings(), [](auto& sweep) { return roc_auc(sweep); }).estimate == 2642.0 / 2958);
  const vector labels{0, 1};
  CHECK(bootstrap_difference(labels, vector{0, 0}, labels, [](auto& matrix) { return accuracy(matrix); }).estimate ==
        0.5);
}
