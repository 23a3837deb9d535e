#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/single_pass.hpp"

using namespace precall;
using std::vector;
using test::Near;

TEST_CASE("the paired DeLong test equals its definition over all pairs") {
  test::Random random(11);
  const test::Binormal a(random, 200, 0.3, 1, 0.5);
  const auto b = test::generate<float>(200, [&](std::size_t i) { return std::round(random.normal() - a.scores[i]); });
  const auto wins = [](double x, double y) { return (1 + int{x > y} - int{x < y}) / 2.0; };
  std::array<vector<double>, 2> placements;
  for (std::size_t i = 0; i < b.size(); ++i) {
    double sum = 0;
    double rivals = 0;
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (a.truth[i] == a.truth[j]) continue;
      const auto [positive, negative] = a.truth[i] == 1 ? std::pair(i, j) : std::pair(j, i);
      sum += wins(a.scores[positive], a.scores[negative]) - wins(-b[positive], -b[negative]);
      ++rivals;
    }
    placements[a.truth[i]].push_back(sum / rivals);
  }
  const double difference = roc_auc(a.scores, a.truth, 1) - roc_auc(lower_is_positive(b), a.truth, 1);
  double variance = 0;
  for (const auto& side : placements) {
    for (const double p : side)
      variance += (p - difference) * (p - difference) / static_cast<double>(side.size() * (side.size() - 1));
  }

  const DelongTest result = delong_test(a.scores, lower_is_positive(b), test::SinglePass(a.truth), 1, Confidence{0.9});
  CHECK(result.difference.estimate == Near{difference});
  CHECK(result.z == Near{difference / std::sqrt(variance)});
  CHECK(result.difference.low == Near{difference - (1.6448536269514722 * std::sqrt(variance))});
  CHECK(result.p_value == Near{std::erfc(std::abs(result.z) / std::sqrt(2))});
}

TEST_CASE("DeLong has no limits without variance or without two rows a class") {
  const vector truth{false, false, true, true};
  for (const auto& scores : {vector{1, 2, 3, 4}, vector{4, 3, 2, 1}, vector{5, 5, 5, 5}}) {
    CHECK(is_undefined(delong_interval(threshold_sweep(scores, truth)).low));
    CHECK(is_undefined(delong_logit_interval(threshold_sweep(scores, truth)).high));
  }
  CHECK(is_undefined(delong_interval(threshold_sweep(vector{1, 2, 3}, vector{false, true, false})).low));
  CHECK(delong_interval(threshold_sweep(vector{1, 3, 2, 4}, truth)).high == 1);
  const DelongTest same = delong_test(vector{1, 3, 2, 4}, vector{1, 3, 2, 4}, truth);
  CHECK((same.difference.estimate == 0 && is_undefined(same.p_value)));
  CHECK_ERROR(delong_test(vector{1, 3, 2, 4}, vector{1}, truth), "precall::delong_test: unequal lengths");
}

TEST_CASE("McNemar's test is a two-sided binomial test of the disagreements") {
  vector<std::string> a;
  vector<std::string> b;
  vector<std::string> truth;
  const auto add = [&](std::size_t rows, const char* first, const char* second, const char* actual) {
    a.insert(a.end(), rows, first);
    b.insert(b.end(), rows, second);
    truth.insert(truth.end(), rows, actual);
  };
  add(9, "ill", "well", "ill");
  add(3, "well", "ill", "well");
  add(1, "well", "ill", "ill");
  add(2, "other", "well", "well");
  add(50, "ill", "ill", "well");
  const McnemarTest all = mcnemar_test(a, b, truth);
  CHECK((all.only_a_right == 12 && all.only_b_right == 3));
  CHECK(all.p_value == Near{2.0 * (1 + 15 + 105 + 455) / 32768});
  CHECK(mcnemar_test(recall, a, b, truth, "ill").p_value == Near{2.0 * 11 / 1024});
  CHECK(mcnemar_test(specificity, a, b, truth, "ill").p_value == Near{2.0 / 8});
  CHECK(mcnemar_test(a, a, truth).p_value == 1);
  CHECK_ERROR(mcnemar_test(recall, a, b, truth, "Ill"), R"(never occurs in the truth; labels seen: "ill", "well")");
  CHECK_ERROR(mcnemar_test(vector{0.5}, vector{1.0}, vector{1}), "row 0: the first prediction is 0.5");
}

TEST_CASE("McNemar's difference has the limits of R's PropCIs::scoreci.mp") {
  const auto check = [](std::size_t only_a, std::size_t only_b, std::size_t rows, double low, double high,
                        Confidence confidence = {}) {
    CAPTURE(only_a, only_b, rows);
    const auto a = test::generate<int>(rows, [=](std::size_t row) { return row < only_a; });
    const auto b = test::generate<int>(rows, [=](std::size_t row) { return row >= rows - only_b; });
    const Interval difference = mcnemar_test(a, b, vector(rows, 1), confidence).difference;
    CHECK(difference.estimate ==
          Near{(static_cast<double>(only_a) - static_cast<double>(only_b)) / static_cast<double>(rows)});
    // It stops its search at about six digits.
    CHECK(difference.low == Near{low, 1e-6});
    CHECK(difference.high == Near{high, 1e-6});
  };
  check(40, 20, 160, 0.030864522, 0.218064286);
  check(12, 3, 65, 0.024343927, 0.259911633);
  check(12, 3, 65, 0.044190442, 0.239011801, Confidence{0.9});
  check(0, 0, 30, -0.113513470, 0.113513410);
  check(7, 0, 7, 0.291338921, 1);
  check(1, 7, 21, -0.517232350, -0.026002961);
  check(0, 5, 1000, -0.011650941, -0.001154069);

  // Where one model alone is right on all n rows, the lower limit is (n − z²) / (n + z²).
  constexpr double z_squared = 3.841458820694124;
  CHECK(mcnemar_test(vector(7, 1), vector(7, 0), vector(7, 1)).difference.low ==
        Near{(7 - z_squared) / (7 + z_squared)});

  const vector truth{1, 1, 1, 1, 0};
  CHECK(mcnemar_test(recall, truth, vector{0, 1, 1, 1, 1}, truth, 1).difference.estimate == 0.25);
  CHECK(mcnemar_test(specificity, truth, vector{0, 1, 1, 1, 1}, truth, 1).difference.estimate == 1);
  CHECK(is_undefined(mcnemar_test(vector<int>{}, vector<int>{}, vector<int>{}).difference.low));
}

TEMPLATE_TEST_CASE("against a constant model, the paired test has the variance of one sweep", "", float, double) {
  // The sizes reach half-width items and, for doubles, several rounds.
  test::Random random(12);
  const test::Binormal data(random, sizeof(TestType) == 8 ? 3'500'000 : 300'000, 0.3);
  const auto scores = test::generate<TestType>(data.scores.size(),
                                               [&](std::size_t row) { return 1 + test::sigmoid(data.scores[row]); });
  const Interval alone = delong_interval(threshold_sweep(scores, data.truth, 1));
  const Interval paired = delong_test(scores, vector<TestType>(scores.size()), data.truth, 1).difference;
  CHECK(paired.estimate == Near{alone.estimate - 0.5});
  CHECK(paired.low == Near{alone.low - 0.5});
}
