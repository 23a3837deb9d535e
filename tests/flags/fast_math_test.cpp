// Compiled with -ffast-math, under which the compiler may assume that no value is NaN or infinite.
#include <cstdint>
#include <cstring>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;

namespace {

/// As if read from a file, where the optimiser cannot see it.
template <class Float, class Bits>
void overwrite(Float& place, Bits bits) {
  const volatile Bits hidden = bits;
  const Bits copy = hidden;
  std::memcpy(&place, &copy, sizeof place);
}

}  // namespace

TEST_CASE("NaN is still refused") {
  vector floats(3000, 0.5F);
  vector doubles(3000, 1.0);
  const vector truth(3000, 1);
  overwrite(floats[2500], std::uint32_t{0x7FC0'0000});
  overwrite(doubles[2500], std::uint64_t{0xFFF8} << 48U);
  CHECK_ERROR(roc_auc(floats, truth, 1), "row 2500: the score is NaN");
  CHECK_ERROR(threshold_sweep(doubles, truth, 1), "row 2500: the score is NaN");
  CHECK_ERROR(threshold_sweep(truth, truth, 1, doubles), "row 2500: the weight is");
  CHECK_ERROR(confusion_matrix(doubles, truth), "row 2500: the prediction is");
  CHECK_ERROR(log_loss(floats, truth, 1), "row 2500: the probability is");
  CHECK_ERROR(ScoreHistogram<float>().add(floats[2500], true), "the score is NaN");
  CHECK_ERROR(counts_at(truth, truth, 1, doubles[2500]), "the threshold is NaN");
  CHECK_ERROR(Confidence{doubles[2500]}, "the level is");
  CHECK_ERROR(at_least(recall, doubles[2500]), "the bound is");
}

TEST_CASE("undefined is still undefined") {
  const auto sweep = threshold_sweep(vector{0.9, 0.1}, vector{false, false});
  CHECK(is_undefined(roc_auc(sweep)));
  CHECK(is_undefined(mcc(sweep[0])));
  CHECK(value_or(recall(sweep[0]), 7) == 7);
  CHECK_FALSE(best(sweep, recall));
  CHECK(best(sweep, Cost{.fp = 1})->counts == Counts{.tn = 2});
  CHECK(precision(confusion_matrix(vector{0, 0}, vector{0, 1}), Average::macro) == 0.25);
}

TEST_CASE("results are still right") {
  test::Random random(23);
  const test::Binormal data(random, 3000, 0.5, 1, 0.125);
  std::uint64_t twice_won = 0;
  std::uint64_t pairs = 0;
  for (std::size_t i = 0; i < 3000; ++i) {
    for (std::size_t j = 0; j < 3000; ++j) {
      if (data.truth[i] <= data.truth[j]) continue;
      twice_won += std::uint64_t{data.scores[i] > data.scores[j]} + std::uint64_t{data.scores[i] >= data.scores[j]};
      ++pairs;
    }
  }
  const double expected = static_cast<double>(twice_won) / static_cast<double>(2 * pairs);
  CHECK(std::abs(roc_auc(data.scores, data.truth, 1) - expected) < 1e-12);
  ScoreHistogram<double> histogram;
  histogram.accumulate(data.scores, data.truth, 1);
  CHECK(std::abs(roc_auc_bounds(histogram).estimate - expected) < 1e-12);
}
