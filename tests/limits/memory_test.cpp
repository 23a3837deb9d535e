// What precall allocates, and what happens when it cannot.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <list>
#include <new>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/checks.hpp"
#include "support/heap.hpp"
#include "support/random.hpp"

using namespace precall;
using test::generate;
using test::heap::peak_of;

namespace {

/// Fails each allocation of `change` in turn. Each time the accumulator must be as it was, and still take the change.
template <class Accumulator, class Change>
void check_every_failure(const Accumulator& before, const Change& change) {
  Accumulator expected = before;
  change(expected);
  for (long allocations = 0;; ++allocations) {
    Accumulator subject = before;
    test::heap::fail_after(allocations);
    try {
      change(subject);
      test::heap::fail_after(-1);
      CHECK(allocations > 0);
      return;
    } catch (const std::bad_alloc&) {
      CAPTURE(allocations);
      REQUIRE((subject == before));
      change(subject);
      REQUIRE((subject == expected));
    }
  }
}

template <class Accumulator, class Fill>
void check_every_change(Accumulator start, const Fill& fill) {
  Accumulator other = start;
  fill(other, 5000);
  for (int round = 0; round < 2; ++round) {
    check_every_failure(start, [&](Accumulator& x) { fill(x, 5000); });
    check_every_failure(start, [&](Accumulator& x) { x += other; });
    fill(start, 3);
  }
}

}  // namespace

TEST_CASE("a failed allocation leaves a matrix as it was") {
  const auto check = [](auto name) {
    using Label = decltype(name(0));
    const auto labels =
        generate<Label>(5001, [&](std::size_t row) { return name(static_cast<int>(row * row / 5000 % 90)); });
    const auto fill = [&](auto& matrix, std::size_t rows) {
      matrix.accumulate(std::span(labels).first(rows), std::span(labels).subspan(1, rows));
    };
    check_every_change(ConfusionMatrix<Label>(), fill);
    const auto ignoring = [&](auto& matrix) { matrix.accumulate(labels, labels, Ignore{labels[0]}); };
    ConfusionMatrix<Label> predicts_ignored;
    predicts_ignored.add(labels.front(), labels.back());
    check_every_failure(predicts_ignored, ignoring);
    ConfusionMatrix<Label> four;
    for (int label = 0; label < 4; ++label) four.add(name(label), name(0));
    check_every_failure(four, [a = name(8), b = name(9)](auto& matrix) { matrix.add(a, b); });
  };
  check([](int label) { return label; });
  check([](int label) { return std::string(20, 'x') + std::to_string(label); });
  check([](int label) { return std::pair(label, 0); });
}

TEST_CASE("a failed allocation leaves any other accumulator as it was") {
  test::Random random(24);
  const auto scores = generate<float>(5000, [&](std::size_t) { return random.uniform(); });
  const auto truth = generate<int>(5000, [&](std::size_t) { return random.below(2); });
  const auto fill = [&](auto& x, std::size_t rows) {
    x.accumulate(std::span(scores).first(rows), std::span(truth).first(rows), 1);
  };
  check_every_change(ScoreCollector<float, double>(), fill);
  check_every_change(ScoreHistogram<float>(), fill);
  check_every_failure(ScoreHistogram<float>(), [&](auto& x) { fill(x, 100); });
  check_every_failure(Calibration(), [&](auto& x) { fill(x, 5000); });
  check_every_change(MultilabelCounts<int>(5), [&](auto& x, std::size_t rows) {
    x.accumulate(row_major(std::span(truth).first(rows / 5 * 5), 5), row_major(std::span(truth).last(rows / 5 * 5), 5));
  });
}

TEST_CASE("counts_at uses no heap") {
  const std::list scores(5000, 0.5F);
  const std::vector<std::string> truth(5000, "a label too long for a string's own buffer");
  const std::vector weights(5000, 2);
  CHECK(peak_of([&] { return counts_at(scores, truth, truth[0], 0.5, weights, Ignore{"?"}); }) == 0);
  CHECK(peak_of([&] { return counts_at(scores, weights, 1, 0.5); }) == 0);
}

TEST_CASE("the area of a few rows uses no heap") {
  const std::vector scores{0.1F, 0.9F, 0.5F, 0.5F};
  const std::vector<std::uint8_t> truth{0, 1, 1, 0};
  CHECK(peak_of([&] { return roc_auc(scores, truth, 1) + average_precision(scores, truth, 1); }) == 0);
}

TEST_CASE("short scores of unknown length are counted, not kept") {
  auto scores = std::views::iota(0) | std::views::take_while([](int row) { return row < 1'000'000; }) |
                std::views::transform([](int row) { return static_cast<std::uint8_t>(row % 2); });
  double auc = 0;
  CHECK(peak_of([&] { auc = roc_auc(scores, scores, 1); }) < 100'000);
  CHECK(auc == 1);
}

TEST_CASE("more workers take little more memory") {
  test::Random random(33);
  const test::Binormal data(random, 2'200'000);
  const std::vector<float> scores(data.scores.begin(), data.scores.end());
  const auto in_turn = [](std::size_t /*workers*/, std::size_t tasks, detail::Workers::Job job) {
    for (std::size_t task = 0; task < tasks; ++task) job(task);
  };
  const auto area = [&] {
    return detail::counted_area<detail::formulas::RocAuc>(detail::ScoredRows<float>{scores, data.truth.data()},
                                                          {64, in_turn});
  };
  CHECK(area() == roc_auc(scores, data.truth, 1));
  CHECK(peak_of(area) <= 8 * scores.size());
}

TEST_CASE("a one-shot area takes at most 1.25 times the scores' memory") {
  test::Random random(25);
  const auto truth = generate<int>(3'200'000, [&](std::size_t) { return random.below(2); });
  const auto floats = generate<float>(truth.size(), [&](std::size_t) { return random.uniform() - 0.5; });
  const auto clustered =
      generate<double>(truth.size(), [&](std::size_t row) { return row == 0 ? 0 : 1 + (random.uniform() * 1e-6); });
  CHECK(peak_of([&] { return roc_auc(floats, truth, 1); }) <= 5 * truth.size());
  CHECK(peak_of([&] { return average_precision(clustered, truth, 1); }) <= 10 * truth.size());
}

TEMPLATE_TEST_CASE("a histogram is small at first and never above 2 MiB", "", float, double) {
  test::Random random(26);
  const std::size_t before = test::heap::used();
  ScoreHistogram<TestType> histogram;
  const std::size_t when_empty = test::heap::used() - before;
  for (int row = 0; row < 10; ++row) histogram.add(static_cast<TestType>(random.normal()), true);
  const std::size_t after_ten = test::heap::used() - before;
  for (int row = 0; row < 200'000; ++row) {
    const auto score = std::bit_cast<TestType>(static_cast<detail::UnsignedOfSize<sizeof(TestType)>>(random.bits()));
    if (!std::isnan(score)) histogram.add(score, true);
    histogram.add(static_cast<TestType>(1 - std::exp(-40 * random.uniform())), false);
  }
  const std::size_t when_full = test::heap::used() - before;
  CHECK(when_empty == 0);
  CHECK(after_ten < 16'000);
  CHECK(when_full <= 2U << 20U);
}

TEST_CASE("a matrix's memory follows its labels and cells") {
  const auto peak_for = [](std::size_t labels) {
    const auto rows = generate<std::string>(2 * labels, [](std::size_t row) { return std::to_string(row / 2); });
    return peak_of(
        [&] { return confusion_matrix(std::span(rows).first(rows.size() - 1), std::span(rows).subspan(1)); });
  };
  CHECK(peak_for(1000) < 1000 * std::size_t{500});
  CHECK(peak_for(1'000'000) < 1'000'000 * std::size_t{500});
}

TEST_CASE("a small batch into a matrix of many labels costs what the batch does") {
  const auto labels = generate<int>(100'000, [](std::size_t row) { return row; });
  auto matrix = confusion_matrix(labels, labels);
  const auto some = std::span(labels).first(600);
  const auto small_matrix = confusion_matrix(some, some);
  CHECK(peak_of([&] { matrix.accumulate(some, some); }) < 100'000);
  CHECK(peak_of([&] { matrix += small_matrix; }) < 100'000);
  CHECK(matrix.counts(5) == Counts{.tp = 3, .tn = 101'197});
}

TEST_CASE("a mistaken size is refused before any work") {
  const auto check = [](const auto& call, const char* cause) {
    CHECK_ERROR(call(), cause);
    CHECK(peak_of([&] { return test::error_of(call); }) < 10'000);
  };
  static constexpr int huge = 1'000'000'000;
  const std::vector values(6, 0.5);
  const char* const no_rows = "6 values do not make whole rows of 1000000000 classes";
  check([&] { return row_major(values, huge); }, no_rows);
  check([&] { return column_major(values, std::views::iota(0, huge)); }, no_rows);
  check([&] { return row_major(std::vector(2, values), huge); }, "row 0: there are 6 values for 1000000000 classes");
  check([] { return ConfusionMatrix<int>(std::views::iota(0, 2 * huge)); }, "but the limit is 1073741824");
  check([] { return MultilabelCounts<int>(std::views::iota(0, 2 * huge)); }, "but the limit is 1073741824");
  check([] { return f1(ConfusionMatrix<int>({7, 8}), Average::macro, std::views::iota(0, huge)); }, "the label is 0");
  check([] { return detection_ap(std::views::iota(0, huge), std::views::iota(0, huge), -1, ApRule::coco); },
        "total_objects is -1");
}

TEST_CASE("a million groups of five rows fit in 400 MB") {
  constexpr std::size_t rows = 5'000'000;
  const auto keys = generate<std::int64_t>(rows, [](std::size_t row) { return row % 1'000'000 * 7919; });
  const auto flags = generate<std::uint8_t>(rows, [](std::size_t row) { return row % 3 == 0; });
  // The allocator adds up to 31 bytes to each of a group's two blocks.
  constexpr std::size_t limit = 400'000'000 - (62 * 1'000'000);
  CHECK(peak_of([&] { return by_group(keys, ScoreCollector<float>(), flags, flags, 1); }) < limit);
  CHECK(peak_of([&] { return by_group(keys, ConfusionMatrix<bool>(), flags, flags); }) < limit);
}

TEST_CASE("groups are left as they were when memory runs out") {
  const std::vector keys{1, 2, 1, 3};
  const std::vector flags{1, 0, 1, 1};
  const auto before = by_group(std::vector{1}, ScoreCollector<int>(), std::vector{5}, std::vector{true});
  check_every_failure(before, [&](auto& groups) { groups.accumulate(keys, keys, flags, 1); });
  check_every_failure(before,
                      [more = by_group(keys, ScoreCollector<int>(), keys, flags, 1)](auto& groups) { groups += more; });
}
