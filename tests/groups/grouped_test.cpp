#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/parallel.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/single_pass.hpp"
#include "support/tokens.hpp"

using namespace precall;
using std::string;
using std::vector;
using test::generate;
using test::Near;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

static_assert(Accumulator<Grouped<int, Counts>>);

TEST_CASE("a batch gives each group the rows that adding them one by one would, in any order") {
  test::Random random(13);
  const test::Binormal data(random, 7000);
  const auto check = [&](const auto& key_of) {
    const auto keys = generate<std::int64_t>(data.truth.size(), key_of);
    std::map<std::int64_t, ScoreCollector<double>> expected;
    Grouped<std::int64_t, ScoreCollector<double>> one_by_one;
    for (std::size_t row = 0; row < keys.size(); ++row) {
      expected[keys[row]].add(data.scores[row], data.truth[row]);
      one_by_one.add(keys[row], data.scores[row], data.truth[row]);
    }
    const auto groups = by_group(keys, ScoreCollector<double>(), data.scores, data.truth, 1);
    REQUIRE(groups.size() == expected.size());
    bool same = true;
    for (const auto& [key, group] : expected) same = same && to_bytes(groups.at(key)) == to_bytes(group);
    CHECK(same);
    CHECK((groups == one_by_one && groups.total() == keys.size()));
    CHECK((parallel::by_group(Threads{3}, keys, ScoreCollector<double>(), data.scores, data.truth, 1) == groups));
    CHECK((by_group(test::SinglePass(keys), ScoreCollector<double>(), test::SinglePass(data.scores), data.truth, 1) ==
           groups));
    CHECK((from_bytes<Grouped<std::int64_t, ScoreCollector<double>>>(to_bytes(groups)) == groups));
    CHECK(roc_auc(groups.pooled()) == roc_auc(data.scores, data.truth, 1));
    CHECK(parallel::per_group(Threads{2}, groups, roc_auc).mean() == Near{per_group(groups, roc_auc).mean()});
  };
  check([](std::size_t row) { return row / 50; });
  check([](std::size_t /*row*/) { return 7; });
  check([&](std::size_t /*row*/) { return random.below(300) * 1'000'003; });
  check([](std::size_t row) { return row / 90 % 40; });              // runs that come back
  check([](std::size_t row) { return row == 6999 ? 0 : row / 9; });  // adjacent but for the last
}

TEST_CASE("a batch that fails in one group changes none, and names the row") {
  Grouped<string, ScoreHistogram<float>> groups;
  groups.add("old", 0.5F, true);
  const auto before = groups;
  const vector<const char*> keys{"old", "new", "old", "bad", "new", "bad"};
  const vector truth{1, 0, 1, 0, 1, 0};
  CHECK_ERROR(groups.accumulate(keys, vector{.5, .5, .5, .5, .5, not_a_number}, truth, 1), "row 5: the score is NaN");
  CHECK_ERROR(groups.accumulate(keys, vector(5, 0.5), truth, 1), "unequal lengths: 6 in keys but 5 in another column");
  CHECK_ERROR(groups.accumulate(keys, lower_is_positive(truth), truth, 1), "the directions differ");
  CHECK_ERROR(groups.add("new", not_a_number, true), "NaN");
  Grouped<string, ScoreHistogram<float>> other(ScoreHistogram<float>({0.5}));
  other.add("other", 1, true);
  CHECK_ERROR(groups += other, "different edges");
  CHECK((groups == before && groups.keys() == vector<string>{"old"}));
  groups.accumulate(keys, truth, truth, 1);
  CHECK(groups.at("old").total() == 3);

  CHECK_ERROR(groups.at("olf"), R"(Grouped::at: the key "olf" is unknown)");
  CHECK_ERROR(by_group(vector{1.0, 0.5}, Counts(), truth, truth), "row 1: the key is 0.5");
  CHECK_ERROR((Grouped<int, Counts>(Counts{.tp = 1})), "must be empty");
  CHECK_ERROR(
      by_group(vector{1, 2, 1, 2}, Grouped<int, Counts>(), vector{1, 1, 2, 1}, vector{0, 0, 3, 0}, vector(4, 0)),
      "row 2: the prediction is 3");
}

TEST_CASE("weights and Ignore follow their rows, and rows that do not count make no group") {
  const vector keys{3, 1, 2, 1, 4};
  const auto groups =
      by_group(keys, ConfusionMatrix<string, double>(), vector<string>{"a", "a", "b", "b", "a"},
               std::deque<string>{"void", "a", "b", "a", "a"}, vector{1.0, 2.0, 0.0, 0.5, 3.0}, Ignore{"void"});
  CHECK(groups.keys() == vector{1, 4});
  CHECK(groups.at(1).counts("a") == WeightedCounts{.tp = 2, .fn = 0.5});
  CHECK(groups.total() == 5.5);
  // The second group has never seen this label.
  CHECK(per_group(groups, specificity, "b").at(4) == 1);
  CHECK_ERROR(per_group(groups, recall, "c"), "unknown");
}

TEST_CASE("keys may be pairs or tuples, and keep their own text") {
  using Key = std::pair<string, int>;
  const vector<std::pair<std::string_view, int>> keys{{"fr", 2}, {"de", 1}, {"fr", 2}};
  Grouped<Key, Counts> groups = by_group(keys, Counts(), vector{1, 1, 0}, vector{1, 0, 1});
  groups.add({"de", 1}, true, true);
  CHECK(groups.keys() == vector<Key>{{"de", 1}, {"fr", 2}});
  CHECK(groups.at(std::tuple("de", 1.0)) == Counts{.tp = 1, .fp = 1});
  CHECK((from_bytes<Grouped<Key, Counts>>(to_bytes(groups)) == groups));
  CHECK_ERROR(groups.at({"de", 2}), R"(the key ("de", 2) is unknown)");
  CHECK_ERROR(groups.at(std::pair("de", 1.5)), "a part of the key is 1.5");
  CHECK_ERROR((from_bytes<Grouped<int, Counts>>(to_bytes(groups))), "another type");
  CHECK(by_group(vector{true, false, true}, Counts(), vector{1, 1, 1}, vector{1, 1, 1}).at(true).tp == 2);
}

TEST_CASE("tables, lists and a user's own accumulator can be grouped") {
  const vector keys{1, 0, 1};
  const auto losses =
      by_group(keys, ProbabilityLoss(), column_major(vector{0.5, 0.9, 0.0, 0.5, 0.1, 1.0}, 2), vector{0, 0, 1});
  CHECK(brier_score(losses.at(1)) == Near{0.25 / 2});
  const auto flags = row_major(vector{1, 0, 0, 1, 1, 2}, 2);
  CHECK_ERROR(by_group(keys, MultilabelCounts(2), flags, flags), "row 2: ");
  const vector<vector<int>> lists{{0}, {1}, {0, 1}};
  CHECK(by_group(keys, MultilabelCounts(2), lists, lists).at(1).counts(0).tp == 2);

  auto tokens = by_group(keys, test::Tokens(), vector<string>{"x", "y", "z"}, vector{1, 1, 0}, vector{1, 0, 1});
  CHECK(tokens.at(1).errors == std::map<string, std::uint64_t>{{"z", 1}});
  const auto before = tokens;
  CHECK_ERROR(tokens.accumulate(keys, vector<string>(3), vector{1, 2, 1}, keys), "neither 0 nor 1");
  CHECK((tokens == before && from_bytes<decltype(tokens)>(to_bytes(tokens)) == before));
  tokens += tokens;
  tokens.merge(5, tokens.at(1));
  CHECK(tokens.at(5).total() == 4);
}

TEST_CASE("per_group sums up the defined values") {
  Grouped<string, Counts> groups;
  groups.merge("a", {.tp = 1, .fn = 3});
  groups.merge("b", {.tn = 5});
  groups.merge("c", {.tp = 6, .fn = 2});
  groups.merge("d", {.tp = 2, .fn = 2, .tn = 4});
  const auto v = per_group(groups, recall);
  CHECK((v.size() == 4 && v.undefined() == 1 && is_undefined(v.at("b"))));
  CHECK((v.mean() == 0.5 && v.standard_deviation() == 0.25));
  CHECK(v.weighted_mean() == Near{(1 + 6 + 4) / 20.0});
  CHECK((v.lowest().key == "a" && v.highest().key == "c" && v.gap() == 0.5));
  CHECK(v.ratio() == Near{1.0 / 3});
  CHECK_ERROR(v.at("e"), "unknown");
  groups.merge("e", {.tp = 1, .fn = 1, .tn = 1});
  CHECK(per_group(groups, positive_likelihood_ratio).mean() == std::numeric_limits<double>::infinity());
  const auto none = per_group(Grouped<int, Counts>(), recall);
  CHECK((is_undefined(none.mean()) && is_undefined(none.lowest().value) && is_undefined(none.standard_deviation())));
}
