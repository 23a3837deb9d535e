// The counting kernel against a map of pairs, on either side of each size and spread at which it changes method.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using test::generate;

namespace {

constexpr std::array<std::size_t, 14> sizes{0, 1, 31, 32, 33, 255, 256, 257, 1023, 1030, 2047, 2048, 2049, 9000};

/// Rows for which `weight` is zero are left out.
template <class Matrix, class Label, class Weight>
bool matches_oracle(const Matrix& matrix, const std::vector<Label>& predicted, const std::vector<Label>& truth,
                    const Weight& weight) {
  using Count = typename Matrix::count_type;
  std::map<std::pair<Label, Label>, Count> cells;
  std::map<Label, BasicCounts<Count>> labels;
  Count total = 0;
  for (std::size_t row = 0; row < truth.size(); ++row) {
    const auto amount = static_cast<Count>(weight(row));
    if (amount == 0) continue;
    cells[{predicted[row], truth[row]}] += amount;
    total += amount;
    (predicted[row] == truth[row] ? labels[truth[row]].tp : labels[truth[row]].fn) += amount;
    if (predicted[row] != truth[row]) labels[predicted[row]].fp += amount;
  }
  bool same = matrix.total() == total && matrix.labels().size() == labels.size();
  for (const auto& [pair, count] : cells) same = same && matrix.cell(pair.first, pair.second) == count;
  for (const auto& [label, c] : labels)
    same = same && matrix.counts(label) == BasicCounts<Count>{c.tp, c.fp, c.fn, total - c.tp - c.fp - c.fn};
  return same;
}

template <class Label>
void check_all_forms(const std::vector<Label>& predicted, const std::vector<Label>& truth) {
  CHECK(matches_oracle(confusion_matrix(predicted, truth), predicted, truth, [](std::size_t) { return 1; }));
  if (truth.empty()) return;
  const Label& ignored = truth[truth.size() / 2];
  CHECK(matches_oracle(confusion_matrix(predicted, truth, Ignore{ignored}), predicted, truth,
                       [&](std::size_t row) { return truth[row] != ignored; }));
  const auto quarters = [](std::size_t row) { return static_cast<double>(row % 5) / 4; };
  CHECK(matches_oracle(confusion_matrix(predicted, truth, generate<double>(truth.size(), quarters)), predicted, truth,
                       quarters));
}

}  // namespace

TEMPLATE_TEST_CASE("numbers are counted like the oracle", "", std::int8_t, std::uint16_t, int, std::int64_t, float) {
  test::Random random(2);
  for (const std::size_t rows : sizes) {
    for (const std::size_t labels : std::array<std::size_t, 9>{1, 2, 3, 4, 5, 32, 33, 65, 200}) {
      for (const std::int64_t stride : {1, 77}) {
        CAPTURE(rows, labels, stride);
        const auto draw = [&](std::size_t) { return (static_cast<std::int64_t>(random.below(labels)) - 1) * stride; };
        const auto truth = generate<TestType>(rows, draw);
        check_all_forms(generate<TestType>(rows, draw), truth);
      }
    }
  }
}

TEST_CASE("labels that arrive late are counted") {
  for (const std::size_t run : std::array<std::size_t, 4>{100, 2047, 2048, 5000}) {
    for (const int step : {1, -1, 1000}) {
      CAPTURE(run, step);
      const auto truth = generate<int>(40'000, [&](std::size_t row) { return static_cast<int>(row / run) * step; });
      check_all_forms(generate<int>(truth.size(), [&](std::size_t row) { return truth[row * 9 / 10]; }), truth);
    }
  }
}

TEST_CASE("the widest flat table and the ends of a type are counted") {
  test::Random random(3);
  for (const std::size_t width : std::array<std::size_t, 2>{2047, 2048}) {
    const auto truth = generate<int>(1'100'000, [&](std::size_t) { return random.below(3) * width / 2; });
    const auto predicted = generate<int>(truth.size(), [&](std::size_t) { return width - random.below(3); });
    CHECK(matches_oracle(confusion_matrix(predicted, truth), predicted, truth, [](std::size_t) { return 1; }));
  }
  // These differ only above the 32 bits that the flat table places them by.
  const auto wrapping =
      generate<std::int64_t>(5000, [](std::size_t row) { return (row % 3) + (row == 4000 ? 1ULL << 32U : 0); });
  check_all_forms(wrapping, wrapping);
  const auto any_byte = [&](std::size_t) { return random.bits(); };
  const auto bytes = generate<std::uint8_t>(40'000, any_byte);
  check_all_forms(generate<std::uint8_t>(bytes.size(), any_byte), bytes);
  const auto ends = [&](std::size_t) {
    return static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max()) - 1 + random.below(4);
  };
  const auto truth = generate<std::int64_t>(5000, ends);
  check_all_forms(generate<std::int64_t>(5000, ends), truth);
}

TEST_CASE("text that differs in any one byte, or only in length, is told apart") {
  std::vector<std::string> labels;
  for (std::size_t length = 0; length < 42; ++length) {
    labels.emplace_back(length, '\0');
    for (std::size_t at = 0; at < length; ++at) labels.emplace_back(length, '\0')[at] = '\xff';
  }
  test::Random random(4);
  const auto draw = [&](std::size_t) { return labels[random.below(labels.size())]; };
  const auto truth = generate<std::string>(9000, draw);
  check_all_forms(generate<std::string>(9000, draw), truth);
}

TEST_CASE("batching, merging and single rows agree") {
  test::Random random(5);
  for (const std::size_t labels : std::array<std::size_t, 3>{2, 70, 3000}) {
    ConfusionMatrix<int> by_row;
    ConfusionMatrix<int> by_batch;
    ConfusionMatrix<int> merged;
    for (const std::size_t rows : sizes) {
      const auto predicted = generate<int>(rows, [&](std::size_t) { return random.below(labels); });
      const auto truth = generate<int>(rows, [&](std::size_t) { return random.below(labels); });
      for (std::size_t row = 0; row < rows; ++row) by_row.add(predicted[row], truth[row]);
      by_batch.accumulate(predicted, truth);
      merged = confusion_matrix(predicted, truth) + merged;
    }
    CHECK(by_batch == by_row);
    CHECK(merged == by_row);
    CHECK(merged.counts_by_label() == by_row.counts_by_label());
    merged += merged;
    CHECK(merged == by_row + by_batch);
    CHECK(merged.counts(1) == by_row.counts(1) + by_row.counts(1));
  }
}

TEST_CASE("a bad label is found at any row, whichever counter was running") {
  for (const auto& labels : {std::vector{0, 1}, std::vector{0, 1, 2, 3}, std::vector{0, 1, 2, 5}}) {
    for (const std::size_t bad_row : sizes) {
      ConfusionMatrix<int> matrix(labels);
      const auto good = generate<int>(9001, [&](std::size_t row) { return labels[row % labels.size()]; });
      auto bad = good;
      bad[bad_row] = 4;
      CHECK_ERROR(matrix.accumulate(bad, good), fmt::format("row {}: the prediction is 4", bad_row));
      CHECK_ERROR(matrix.accumulate(good, bad), fmt::format("row {}: the truth is 4", bad_row));
      CHECK(matrix.total() == 0);
    }
  }
}

TEMPLATE_TEST_CASE("floats are counted as the whole numbers they are, or refused", "", float, double) {
  using Limits = std::numeric_limits<TestType>;
  const auto good = generate<TestType>(5000, [](std::size_t row) { return static_cast<int>(row % 5) - 2; });
  for (const TestType odd : {TestType{-0.0}, TestType{16'777'215}, TestType{16'777'216}, TestType{-0x1p40}}) {
    auto labels = good;
    labels[2500] = odd;
    check_all_forms(good, labels);
  }
  for (const TestType bad : {TestType{0.5}, Limits::min(), Limits::infinity(), Limits::quiet_NaN()}) {
    auto labels = good;
    labels[3000] = bad;
    CHECK_ERROR(confusion_matrix(labels, good), "row 3000: the prediction is");
    CHECK(confusion_matrix(labels, good, Ignore{-2}).total() == 4000);
  }
  CHECK(confusion_matrix(good, std::vector<int>(good.begin(), good.end())).counts(-2) ==
        Counts{.tp = 1000, .tn = 4000});
  CHECK_ERROR(ConfusionMatrix<unsigned>().accumulate(good, good), "row 0: the prediction is -2");
}

TEST_CASE("labels that a failed batch brought are forgotten, in either table of ids") {
  for (const int stride : {1, 832'040}) {
    ConfusionMatrix<int> matrix;
    matrix.add(0, 0);
    auto labels = generate<double>(300, [stride](std::size_t row) { return static_cast<int>(row) * stride; });
    labels.back() = 0.5;
    CHECK_ERROR(matrix.accumulate(labels, labels), "row 299");
    matrix.add(2 * stride, stride);
    CHECK(matrix.labels() == std::vector{0, stride, 2 * stride});
    CHECK(matrix.cell(2 * stride, stride) == 1);
    // Three labels leave room in the cells for a fourth, where a stale id would be counted.
    CHECK_ERROR(matrix.accumulate(labels, labels), "row 299");
    matrix.add(3 * stride, 0);
    CHECK(matrix.labels().size() == 4);
  }
}

TEST_CASE("a million labels work") {
  const auto truth = generate<int>(2'000'000, [](std::size_t row) { return row / 2 * 7; });
  const auto predicted = generate<int>(truth.size(), [&](std::size_t row) { return truth[(row + 1) % truth.size()]; });
  const auto matrix = confusion_matrix(predicted, truth);
  CHECK(matrix.labels().size() == 1'000'000);
  CHECK(matrix.counts(700) == Counts{1, 1, 1, 1'999'997});
  CHECK(f1(matrix, Average::macro) == 0.5);
}

TEST_CASE("labels a Fibonacci number apart, which the first hash piles up, are told apart") {
  for (const std::int64_t stride : {832'040LL, 1'134'903'170LL, 1'548'008'755'920LL}) {
    const auto labels =
        generate<std::int64_t>(200'000, [=](std::size_t i) { return static_cast<std::int64_t>(i) * stride; });
    const auto matrix = confusion_matrix(labels, labels);
    CHECK(matrix.labels() == labels);
    CHECK(accuracy(matrix) == 1);
  }
}
