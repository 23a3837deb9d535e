// The ranking kernel against a comparison sort, on either side of each size and spread at which it changes method.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

using namespace precall;
using test::generate;
using test::Near;

namespace {

enum class Shape : std::uint8_t {
  any_bits,
  bell,
  few_values,
  constant,
  rising,
  cluster_and_outlier,
  mostly_one,
  nested_clusters
};
constexpr std::array shapes{Shape::any_bits,   Shape::bell,           Shape::few_values,
                            Shape::constant,   Shape::rising,         Shape::cluster_and_outlier,
                            Shape::mostly_one, Shape::nested_clusters};

/// The score with these low bits, or 1 in place of NaN.
template <class Score>
Score from_bits(std::uint64_t bits) {
  const auto score = std::bit_cast<Score>(static_cast<detail::UnsignedOfSize<sizeof(Score)>>(bits));
  return std::isnan(score) ? Score{1} : score;
}

template <class Score>
Score draw(test::Random& random, Shape shape, std::size_t row) {
  const std::uint64_t one = detail::bits_of(Score{1});
  switch (shape) {
    case Shape::any_bits:
      return from_bits<Score>(random.bits());
    case Shape::bell:
      return static_cast<Score>(static_cast<std::int64_t>(random.normal() * 1e6));
    case Shape::few_values:
      return static_cast<Score>(random.below(7) * 17);
    case Shape::constant:
      return 3;
    case Shape::rising:
      return from_bits<Score>(one + row);
    case Shape::cluster_and_outlier:
      return row == 0 ? std::numeric_limits<Score>::lowest() : from_bits<Score>(one + random.below(30'000));
    case Shape::mostly_one:
      // The outlier puts all the others in one bucket.
      if (row == 0) return std::numeric_limits<Score>::lowest();
      return from_bits<Score>(one + (random.chance(0.9) ? 0 : random.below(50)) - (random.chance(0.001) ? 9 : 0));
    default: {
      const std::uint64_t bits = random.bits();
      return from_bits<Score>(one + (bits >> (2 + random.below(62))));
    }
  }
}

template <class Sweep, class Points>
void check_sweep(const Sweep& sweep, const Points& expected) {
  CHECK(std::equal(sweep.begin(), sweep.end(), expected.begin(), expected.end()));
  CHECK(roc_auc(sweep) == Near{test::oracle_areas(expected).roc_auc});
  CHECK(average_precision(sweep) == Near{test::oracle_areas(expected).average_precision});
}

template <class Score>
void check_ranking(test::Random& random, const std::vector<Score>& scores) {
  const auto truth = generate<std::uint8_t>(
      scores.size(), [&](std::size_t row) { return row == 0 || (row > 1 && random.chance(0.3)); });
  const auto sweep = threshold_sweep(scores, truth, 1);
  check_sweep(sweep, test::oracle_sweep(scores, truth));
  CHECK(roc_auc(scores, truth, 1) == roc_auc(sweep));
  CHECK(average_precision(scores, truth, 1) == average_precision(sweep));
  const auto point = sweep[random.below(sweep.size())];
  CHECK(sweep.counts_at(point.threshold) == point.counts);
  CHECK(counts_at(scores, truth, 1, point.threshold) == point.counts);
  if (scores.size() > 100'000) return;

  check_sweep(threshold_sweep(lower_is_positive(scores), truth, 1), test::oracle_sweep(scores, truth, true));
  const auto weights =
      generate<double>(scores.size(), [](std::size_t row) { return static_cast<double>((row + 1) % 5) / 4; });
  const auto weighted = threshold_sweep(scores, truth, 1, weights);
  check_sweep(weighted, test::oracle_sweep(scores, truth, false, weights));
  CHECK(roc_auc(scores, truth, 1, weights) == roc_auc(weighted));
  CHECK(average_precision(scores, truth, 1, weights) == average_precision(weighted));
  CHECK(counts_at(scores, truth, 1, point.threshold, weights) == weighted.counts_at(point.threshold));
}

template <class Score>
void check_shapes(std::initializer_list<std::size_t> sizes) {
  test::Random random(6);
  for (const std::size_t rows : sizes) {
    for (const Shape shape : shapes) {
      CAPTURE(rows, shape);
      check_ranking(random, generate<Score>(rows, [&](std::size_t row) { return draw<Score>(random, shape, row); }));
    }
  }
}

}  // namespace

TEMPLATE_TEST_CASE("scores are ranked like the oracle", "", float, double, std::int8_t, std::uint32_t, std::int64_t) {
  check_shapes<TestType>({2, 3, 20, 21, 63, 64, 65, 1023, 1024, 1025, 2048, 2049, 4096, 4097, 33'000, 70'000});
}

TEST_CASE("buckets that outgrow the cache, and half-width items, are ranked like the oracle") {
  check_shapes<float>({140'000, 270'000, 2'100'000});
  check_shapes<double>({140'000});
}

TEST_CASE("scores that take several rounds are ranked like the oracle") {
  test::Random random(27);
  for (const Shape shape : {Shape::any_bits, Shape::few_values}) {
    check_ranking(random,
                  generate<double>(4'000'000, [&](std::size_t row) { return draw<double>(random, shape, row); }));
  }
  // Every key occurs, so some lie on the very ends of a round.
  check_ranking(random, generate<std::int64_t>(4'000'000, [](std::size_t row) { return row % 300'000; }));
}

TEST_CASE("weights are carried through several rounds") {
  test::Random random(28);
  const test::Binormal data(random, 2'500'000);
  const std::vector<float> scores(data.scores.begin(), data.scores.end());
  const std::vector twos(scores.size(), 2.0);
  CHECK(roc_auc(scores, data.truth, 1, twos) ==
        Near{test::oracle_areas(test::oracle_sweep(scores, data.truth)).roc_auc});
}

TEST_CASE("items are sorted even when no pivot comes from a sample") {
  test::Random random(29);
  auto words =
      generate<std::uint32_t>(300'000, [&](std::size_t) { return 2 * (random.bits() >> (33 + random.below(31))); });
  auto expected = words;
  std::sort(expected.begin(), expected.end());
  detail::RadixSorter<std::uint32_t>(32, 0).sort(words);
  CHECK(words == expected);
}

TEST_CASE("rows are gathered rightly whichever block first needs a copy") {
  test::Random random(30);
  const test::Binormal data(random, 7000);
  for (const std::size_t odd_row : {0U, 2047U, 2048U, 4100U, 6999U}) {
    CAPTURE(odd_row);
    std::vector weights(data.truth.size(), 1.0);
    weights[odd_row] = 0;
    const auto without = test::oracle_sweep(data.scores, data.truth, false, weights);
    check_sweep(threshold_sweep(data.scores, data.truth, 1, weights), without);
    auto truth = data.truth;
    truth[odd_row] = 2;
    CHECK(roc_auc(data.scores, truth, 1, Ignore{2}) == Near{test::oracle_areas(without).roc_auc});
    const auto with_third_label = threshold_sweep(data.scores, truth, 1);
    truth[odd_row] = 0;
    check_sweep(with_third_label, test::oracle_sweep(data.scores, truth));
    CHECK(roc_auc(data.scores, truth, 0) == Near{1 - roc_auc(with_third_label)});
  }
}

TEST_CASE("text truth is compared in full, however long") {
  const std::vector scores{3, 2, 1};
  for (const std::size_t length : {1U, 3U, 4U, 16U, 17U, 40U}) {
    const std::string positive(length, 'a');
    const std::vector truth{positive.substr(1) + "b", positive, positive + "a"};
    CHECK(threshold_sweep(scores, truth, positive)[1].counts == Counts{.tp = 1, .fp = 1, .tn = 1});
  }
}

TEST_CASE("long double and bool are scores too") {
  test::Random random(7);
  constexpr long double step = std::numeric_limits<long double>::epsilon();
  check_ranking(random, generate<long double>(
                            500, [&](std::size_t) { return 1 + (static_cast<long double>(random.below(99)) * step); }));
  check_ranking(random, generate<bool>(500, [&](std::size_t) { return random.chance(0.5); }));
}

TEMPLATE_TEST_CASE("areas with a rare class are those of the oracle", "", float, double, std::uint32_t, std::int64_t) {
  test::Random random(30);
  for (const Shape shape : shapes) {
    for (const double share : {0.0002, 0.01, 0.1, 0.99}) {
      CAPTURE(shape, share);
      auto scores = generate<TestType>(20'001, [&](std::size_t row) { return draw<TestType>(random, shape, row); });
      auto truth = generate<std::uint8_t>(scores.size(), [&](std::size_t) { return random.chance(share); });
      using Limits = std::numeric_limits<TestType>;
      const std::array ends{Limits::lowest(), Limits::max(), TestType{0}, Limits::infinity()};
      for (std::size_t row = 0; row < 2 * ends.size(); ++row) {
        if (random.chance(0.5)) scores[row] = ends[row / 2];
        truth[row] = row % 2;
      }
      const auto higher = test::oracle_areas(test::oracle_sweep(scores, truth));
      const auto lower = test::oracle_areas(test::oracle_sweep(scores, truth, true));
      CHECK(roc_auc(scores, truth, 1) == Near{higher.roc_auc});
      CHECK(average_precision(scores, truth, 1) == Near{higher.average_precision});
      CHECK(average_precision(lower_is_positive(scores), truth, 1) == Near{lower.average_precision});
    }
  }
}

TEMPLATE_TEST_CASE("short scores are counted like the oracle", "", std::uint8_t, std::int16_t) {
  check_shapes<TestType>({96, 97, 255, 256, 40'000});
}
