// No result refers to a temporary. Each is used after the memory that it came from has been given to other values.
#include <string>
#include <string_view>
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
