#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::generate;
using test::Near;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

bool holds(const Interval& bounds, double exact) { return bounds.low <= exact && exact <= bounds.high; }

/// Returns how far apart the bounds on AUC are.
template <class Histogram, class Scores, class... Weights>
double check_against_exact(Histogram histogram, const Scores& scores, const vector<std::uint8_t>& truth,
                           const Weights&... weights) {
  histogram.accumulate(scores, truth, 1, weights...);
  const auto exact = threshold_sweep(scores, truth, 1, weights...);
  const auto binned = threshold_sweep(histogram);
  CHECK(std::all_of(binned.begin(), binned.end(), [&](const auto& p) {
    return exact.counts_at(p.threshold) == p.counts && binned.counts_at(p.threshold) == p.counts;
  }));
  CHECK(binned.back().counts == exact.back().counts);
  CHECK(holds(roc_auc_bounds(histogram), roc_auc(exact)));
  CHECK(holds(average_precision_bounds(histogram), average_precision(exact)));
  return roc_auc_bounds(histogram).high - roc_auc_bounds(histogram).low;
}

}  // namespace

TEMPLATE_TEST_CASE("the default bins are fine for logits and for crowded probabilities", "", float, double) {
  test::Random random(14);
  const test::Binormal data(random, 60'000, 0.3, 1.5);
  for (const auto& [scale, shift] : {std::pair(0.0, 0.0), {1, 0}, {1, -12}, {1, 9}, {12, 0}}) {
    CAPTURE(scale, shift);
    const auto scores = generate<TestType>(data.truth.size(), [&, a = scale, b = shift](std::size_t i) {
      return a == 0 ? data.scores[i] : test::sigmoid((a * data.scores[i]) + b);
    });
    CHECK(check_against_exact(ScoreHistogram<TestType>(), scores, data.truth) < 0.002);
    CHECK(check_against_exact(ScoreHistogram<TestType>(), lower_is_positive(scores), data.truth) < 0.002);
  }
}

TEMPLATE_TEST_CASE("counts are exact at every threshold, for any bits", "", float, double, std::int8_t, std::int64_t) {
  test::Random random(15);
  using Limits = std::numeric_limits<TestType>;
  auto scores = generate<TestType>(3000, [&](std::size_t) {
    return std::bit_cast<TestType>(static_cast<detail::UnsignedOfSize<sizeof(TestType)>>(random.bits()));
  });
  std::erase_if(scores, [](TestType score) { return std::isnan(score); });
  scores.insert(scores.end(), {0, 1, Limits::lowest(), Limits::max(), Limits::denorm_min(), Limits::infinity(),
                               static_cast<TestType>(-Limits::infinity())});
  const auto truth = generate<std::uint8_t>(scores.size(), [&](std::size_t) { return random.chance(0.5); });
  const auto weights =
      generate<double>(scores.size(), [&](std::size_t) { return static_cast<double>(random.below(9)) / 8; });
  using Histogram = ScoreHistogram<TestType>;
  for (const Histogram& empty :
       {Histogram(), Histogram(Resolution{0}), Histogram(Resolution{11}), Histogram({300, 0.1, -2.5, 1, 1})}) {
    check_against_exact(empty, scores, truth);
    check_against_exact(empty, lower_is_positive(scores), truth);
  }
  check_against_exact(ScoreHistogram<TestType, double>(), scores, truth, weights);
}

TEST_CASE("given thresholds are exact as given, in either direction") {
  test::Random random(16);
  const auto scores = generate<float>(4000, [&](std::size_t) { return static_cast<float>(random.below(45)) / 40; });
  const auto truth = generate<bool>(4000, [&](std::size_t) { return random.chance(0.5); });
  for (std::size_t count = 1; count <= 20; ++count) {
    const auto thresholds = generate<double>(count, [](std::size_t i) { return static_cast<double>(i + 1) / 20; });
    ScoreHistogram<float> higher(thresholds);
    ScoreHistogram<float> lower(thresholds);
    higher.accumulate(scores, truth);
    lower.accumulate(lower_is_positive(scores), truth);
    for (const double threshold : thresholds) {
      CHECK(threshold_sweep(higher).counts_at(threshold) == counts_at(scores, truth, true, threshold));
      CHECK(threshold_sweep(lower).counts_at(threshold) ==
            counts_at(lower_is_positive(scores), truth, true, threshold));
    }
    CHECK(threshold_sweep(higher).size() == count + 1);
    CHECK(threshold_sweep(higher).back().threshold == -infinity);
    CHECK(threshold_sweep(lower).back().threshold == infinity);
  }
}

TEMPLATE_TEST_CASE("given thresholds may be spaced in any way", "", float, double, int) {
  test::Random random(31);
  using Limits = std::numeric_limits<TestType>;
  const auto spaced = [&](std::size_t way, double x) {
    const std::array choices{x,        (x - 0.5) * 1e3, std::exp(20 - (120 * x)), 1 - std::exp(-16 * x), 1e6 + (x * 40),
                             x * 1e-42};
    return static_cast<TestType>(choices[way]);
  };
  for (std::size_t way = 0; way < 6; ++way) {
    for (const std::size_t count : {1U, 2U, 3U, 200U}) {
      CAPTURE(way, count);
      auto thresholds = generate<TestType>(count, [&](std::size_t) { return spaced(way, random.uniform()); });
      if (way % 2 == 0)
        thresholds.insert(thresholds.end(), {Limits::lowest(), Limits::max(), Limits::infinity(),
                                             static_cast<TestType>(-Limits::infinity())});
      auto scores =
          generate<TestType>(2500, [&](std::size_t row) { return spaced(row % 9 == 0 ? 1 : way, random.uniform()); });
      scores.insert(scores.end(), thresholds.begin(), thresholds.end());
      const auto truth = generate<std::uint8_t>(scores.size(), [&](std::size_t) { return random.chance(0.5); });
      ScoreHistogram<TestType> batched(thresholds);
      ScoreHistogram<TestType> by_row(thresholds);
      batched.accumulate(scores, truth, 1);
      for (std::size_t row = 0; row < scores.size(); ++row) by_row.add(scores[row], truth[row]);
      CHECK(batched == by_row);
      const auto sweep = threshold_sweep(batched);
      CHECK(std::all_of(thresholds.begin(), thresholds.end(), [&](TestType threshold) {
        return sweep.counts_at(threshold) == counts_at(scores, truth, 1, threshold);
      }));
    }
  }
}

TEST_CASE("bounds are the worst and the best order within each bin") {
  // Below 2 positives and 1 negative lies a bin of 700 and 90.
  ScoreHistogram<int> histogram({10});
  histogram.accumulate(vector{10, 11, 12}, vector{true, true, false});
  histogram.accumulate(vector(790, 0), generate<bool>(790, [](std::size_t i) { return i < 700; }));
  const Interval auc = roc_auc_bounds(histogram);
  const double reach = (2.0 + (700 * 90)) / (2 * 702 * 91);
  CHECK((auc.low == Near{auc.estimate - reach} && auc.high == Near{auc.estimate + reach}));
  double least = (1.0 / 2) + (2.0 / 3);
  for (int i = 1; i <= 700; ++i) least += (2.0 + i) / (2 + 1 + 90 + i);
  CHECK(average_precision_bounds(histogram).low == Near{least / 702});
  CHECK(average_precision_bounds(histogram).high == Near{(2 + (700.0 * 702 / 703)) / 702});
  CHECK(is_undefined(roc_auc_bounds(ScoreHistogram<float>()).low));
}

TEST_CASE("row order, batching and merging never change a histogram") {
  test::Random random(17);
  const test::Binormal data(random, 5000);
  ScoreHistogram<double> whole;
  whole.accumulate(data.scores, data.truth, 1);
  vector<ScoreHistogram<double>> parts(3);
  for (std::size_t row = 5000; row-- > 0;) parts[row % 3].add(data.scores[row], data.truth[row]);
  CHECK(parts[2] + parts[0] + parts[1] == whole);
  CHECK(parts[0] != whole);
  CHECK_ERROR(whole += ScoreHistogram<double>(Resolution{8}), "different edges");
  CHECK_ERROR(ScoreHistogram<double>({0.5}) + ScoreHistogram<double>({0.6}), "different edges");

  for (int doubling = 0; doubling < 51; ++doubling) whole += whole;
  CHECK(threshold_sweep(whole).positives() == threshold_sweep(data.scores, data.truth, 1).positives() << 51U);
  CHECK(roc_auc(threshold_sweep(whole)) == Near{roc_auc_bounds(parts[0] + parts[1] + parts[2]).estimate});
  CHECK_ERROR(whole += whole, "overflow");
}

TEST_CASE("a single row shows at once, however many came before it") {
  ScoreHistogram<float> histogram({0.5}, Direction::lower_is_positive);
  for (std::uint64_t rows = 1; rows <= 200; ++rows) {
    histogram.add(rows % 2 == 0 ? 0.75F : 0.25F, rows % 2 == 1);
    const std::uint64_t odd = (rows + 1) / 2;
    REQUIRE(counts_at(histogram, 0.5) == Counts{.tp = odd, .tn = rows - odd});
    REQUIRE(counts_at(histogram + histogram, 0.5) == Counts{.tp = 2 * odd, .tn = 2 * (rows - odd)});
  }
}

TEST_CASE("what a bin hides is an error to ask for") {
  ScoreHistogram<float> histogram({0.25, 0.5, 0.75});
  histogram.accumulate(vector{0.3F, 0.3F, 0.8F, 0.9F}, vector{false, true, false, true});
  const auto sweep = threshold_sweep(histogram);
  CHECK_ERROR(sweep.counts_at(0.4),
              "the threshold 0.4 is inside an occupied bin; the neighbouring edges are 0.25 and 0.5");
  CHECK(sweep.counts_at(0.6) == Counts{1, 1, 1, 1});
  CHECK_ERROR(delong_interval(sweep), "precall::delong_interval: the sweep is of a histogram");
  int binned = 0;
  static_cast<void>(
      bootstrap(sweep, [&](const auto& s) { return binned += int{s.binned() && s.counts_at(0.5).total() == 4}; }));
  CHECK(binned == 1 + 2000);

  CHECK(best(sweep, Cost{.fp = 1})->threshold == infinity);
  histogram.add(infinity, false);
  CHECK(best(threshold_sweep(histogram), Cost{.fp = 1})->threshold == 0.75);
}

TEST_CASE("a histogram's options are checked") {
  CHECK_ERROR(Resolution{12}, "bits is 12, but must be from 0 to 11");
  CHECK_ERROR(ScoreHistogram<float>(vector{0.5, std::nan("")}), "row 1: the threshold is NaN");
  CHECK_ERROR(ScoreHistogram<float>(vector<float>{}), "no thresholds");
  CHECK_ERROR(ScoreHistogram<float>(vector<float>(max_thresholds + 1)), "at most 1000000 thresholds");
}

TEST_CASE("a sweep's counts are right on both sides of 2^31 and 2^32") {
  ScoreHistogram<int> histogram;
  histogram.add(1, true);
  for (unsigned doublings = 0; doublings <= 33; ++doublings, histogram += histogram) {
    CHECK(threshold_sweep(histogram)[0].counts == Counts{.tp = std::uint64_t{1} << doublings});
  }
}

TEST_CASE("a merge remembers that no threshold flags nothing") {
  ScoreHistogram<float> infinite({0.5});
  infinite.accumulate(vector{infinity, 0.0F}, vector{true, false});
  CHECK_FALSE(threshold_sweep(ScoreHistogram<float>({0.5}) + infinite).nothing_flagged());
}

TEST_CASE("a histogram takes decisions as scores") {
  vector decisions{false, true, true, false};
  for (auto histogram : {ScoreHistogram<bool>(), ScoreHistogram<bool>({0.5})}) {
    histogram.accumulate(decisions, vector{0, 1, 0, 1}, 1);
    histogram.add(decisions[1], true);
    CHECK(threshold_sweep(histogram).counts_at(true) == Counts{2, 1, 1, 1});
    CHECK(roc_auc_bounds(histogram).low == Near{7.0 / 12});
  }
}
