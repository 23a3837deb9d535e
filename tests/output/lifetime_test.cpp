// Results outlive the temporaries that they came from, and what was moved from stays valid.
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <precall/plot.hpp>

#include "support/checks.hpp"

using namespace precall;
using std::vector;

namespace {

Sweep<double> sweep_with_truth(const vector<bool>& truth) { return threshold_sweep(vector{.9, .7, .4, .2}, truth); }

}  // namespace

TEST_CASE("the column of a temporary table outlives it") {
  const vector<vector<double>> rows{{.9, .1}, {.2, .8}};
  const auto column = row_major(rows, 2).column(1);
  const auto lower = row_major(lower_is_positive(vector{.9, .1, .2, .8}), 2).column(0);
  const vector others(4, row_major(vector(4, 0.5), 2));
  CHECK(vector(column.begin(), column.end()) == vector{.1, .8});
  CHECK(roc_auc(lower, vector{false, true}) == 1);
}

TEST_CASE("models keep a temporary sweep") {
  const vector truth{true, false, true, false};
  const auto named = sweep_with_truth(truth);
  const Models from_temporary = sweep_with_truth(truth);
  const Models from_constant = static_cast<const Sweep<double>&&>(sweep_with_truth(truth));
  const vector others(4, sweep_with_truth({false, false, true, true}));
  CHECK(roc_svg(from_temporary) == roc_svg(named));
  CHECK(roc_svg(from_constant) == roc_svg(named));
}

TEST_CASE("a constraint's test outlives the constraint") {
  vector bounds{at_least(recall, 0.5)};
  const auto test = bounds[0].test_for(Counts{});
  bounds[0] = at_least(recall, 1);
  CHECK(test(Counts{.tp = 1, .fn = 1}));
}

static_assert(LabelType<std::string_view> && LabelType<std::wstring> && !LabelType<std::wstring_view>);

namespace {

/// Calls `check` on a copy of `value` that has been moved from, by construction and then by assignment.
template <class T, class Check>
void after_move(const T& value, const Check& check) {
  T source = value;
  T target = std::move(source);
  check(source);  // NOLINT(bugprone-use-after-move)
  source = value;
  target = std::move(source);
  check(source);  // NOLINT(bugprone-use-after-move)
}

}  // namespace

TEMPLATE_TEST_CASE("an accumulator of scores that was moved from is empty and usable", "", ScoreCollector<float>,
                   ScoreHistogram<float>, ScoreHistogram<std::uint8_t>, ProbabilityLoss, Calibration) {
  TestType filled;
  filled.accumulate(vector{1, 0}, vector{true, false});
  after_move(filled, [&](TestType& moved) {
    CHECK((moved.total() == 0 && moved == TestType()));
    moved.accumulate(vector{1, 0}, vector{true, false});
    CHECK(moved == filled);
  });
}

TEST_CASE("anything else that was moved from is empty and usable") {
  after_move(confusion_matrix(vector{true}, vector{true}), [](auto& matrix) {
    CHECK(matrix == ConfusionMatrix<bool>());
    matrix.add(true, true);
    CHECK(matrix.labels() == vector{false, true});
  });
  after_move(ConfusionMatrix<int>({1, 2}), [](auto& matrix) {
    matrix.add(5, 5);
    CHECK(matrix.labels() == vector{5});
  });
  after_move(row_major(vector{.1, .9, .8, .2}, 2), [](const auto& table) {
    CHECK((table.rows() == 0 && arg_max(table).empty()));
    CHECK(is_undefined(log_loss(table, vector<int>{})));
  });
  MultilabelCounts<bool> tags(2);
  tags.add(vector{0}, vector{0, 1});
  CHECK(tags.labels() == vector{false, true});
  after_move(tags, [](const auto& counts) {
    CHECK((counts.total() == 0 && counts.counts_by_label().empty() && is_undefined(subset_accuracy(counts))));
  });
  ScoreHistogram<float> infinite;
  infinite.add(std::numeric_limits<float>::infinity(), true);
  after_move(infinite, [](const auto& histogram) { CHECK(histogram == ScoreHistogram<float>()); });
  const auto sweep = sweep_with_truth({true, false, true, false});
  after_move(sweep, [](const auto& moved) { CHECK((moved.empty() && moved.positives() == 0)); });
  after_move(Model("", sweep), [&](const Model& model) { CHECK(roc_svg({model}) == roc_svg(sweep)); });
}
