// More rows than 32 bits can count, through the real batch path.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include <precall/bytes.hpp>

#include "support/checks.hpp"

using namespace precall;

namespace {

constexpr std::uint64_t past_32_bits = (std::uint64_t{1} << 32U) + 5;

/// `past_32_bits` zeros, after the given first rows.
template <class T>
auto zeros_after(std::uint64_t first_rows) {
  return std::views::iota(std::uint64_t{0}, past_32_bits + first_rows) |
         std::views::transform(
             [first_rows](std::uint64_t row) { return static_cast<T>(row < first_rows ? row + 1 : 0); });
}

}  // namespace

TEST_CASE("one cell passes 2^32, with two labels and with forty") {
  for (const std::uint64_t others : {1U, 40U}) {
    const auto labels = zeros_after<std::uint8_t>(others);
    CHECK(confusion_matrix(labels, labels).counts(0) == Counts{.tp = past_32_bits, .tn = others});
  }
}

TEST_CASE("scores pass 2^32") {
  const auto rows = zeros_after<std::uint8_t>(1);
  CHECK(counts_at(rows, rows, 1, 1) == Counts{.tp = 1, .tn = past_32_bits});
  CHECK(threshold_sweep(rows, rows, 1).back().counts == Counts{.tp = 1, .fp = past_32_bits});
}

TEST_CASE("a sweep passes 2^31 rows, in 12 GiB", "[.huge]") {
  const std::size_t rows = (std::size_t{1} << 31U) + 3;
  std::vector<std::uint8_t> values(rows);
  values[7] = 1;
  const auto sweep = threshold_sweep(values, values, 0);
  CHECK(sweep[1].counts == Counts{.tp = rows - 1, .fp = 1});
  CHECK(roc_auc(sweep) == 0);
}

TEST_CASE("bounds hold after a billion rounded additions") {
  // Each bin holds one score, so only rounding parts the bounds. Half the positives' weight outranks the one negative.
  ScoreHistogram<int, double> histogram;
  histogram.add(1, false, 0.1);
  histogram.add(0, true, 1e8);
  for (int row = 0; row < 1'000'000'000; ++row) histogram.add(2, true, 0.1);
  const Interval bounds = roc_auc_bounds(from_bytes<ScoreHistogram<int, double>>(to_bytes(histogram + histogram)));
  CHECK(std::abs(bounds.estimate - 0.5) > 1e-9);
  CHECK((bounds.low <= 0.5 && 0.5 <= bounds.high && bounds.high - bounds.low < 1e-6));
}
