#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "support/checks.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The rule as the manual states it, by comparing every candidate with every other.
template <class Count, class Objective, class Qualifies>
std::optional<Point<double, Count>> exhaustive(vector<Point<double, Count>> points, bool lower,
                                               const Objective& objective, const Qualifies& qualifies) {
  const BasicCounts<Count> all = points.back().counts;
  points.insert(points.begin(), {lower ? -infinity : infinity, {.fn = all.tp, .tn = all.fp}});
  std::erase_if(points, [&](const auto& p) { return !qualifies(p.counts) || is_undefined(objective(p)); });
  for (const auto& p : points) {
    const auto beats = [&](const auto& other) {
      if (objective(other) != objective(p))
        return (objective(other) > objective(p)) == (objective.better == Better::higher);
      return other.counts != p.counts && other.counts.tp >= p.counts.tp && other.counts.fp <= p.counts.fp;
    };
    if (std::none_of(points.begin(), points.end(), beats)) return p;
  }
  return std::nullopt;
}

template <class Sweep, class Points>
void check_against_exhaustive(const Sweep& sweep, const Points& points, double bound) {
  const bool lower = sweep.direction() == Direction::lower_is_positive;
  const auto check = [&](const auto& objective) {
    INFO(objective.name);
    CHECK(best(sweep, objective) == exhaustive(points, lower, objective, [](const auto&) { return true; }));
    CHECK(best(sweep, objective, at_least(precision, bound), at_most(flagged, 12)) ==
          exhaustive(points, lower, objective,
                     [bound](const auto& c) { return precision(c) >= bound && flagged(c) <= 12; }));
  };
  check(f1);
  check(mcc);
  check(recall);
  check(false_positive_rate);
  check(positive_likelihood_ratio);
  check(Cost{.fp = 1, .fn = 2});
}

}  // namespace

TEST_CASE("best equals exhaustive search") {
  test::Random random(8);
  for (int round = 0; round < 300; ++round) {
    // A few sweeps have several chunks of points.
    const bool many = round % 50 == 0;
    test::Binormal data(random, many ? 700 : 1 + random.below(30), 0.4, 1, many ? 0 : 0.5);
    data.truth[0] = 1;
    const double bound = static_cast<double>(random.below(5)) / 4;
    const auto weights = test::generate<double>(
        data.truth.size(), [&](std::size_t) { return static_cast<double>(1 + random.below(4)) / 2; });
    check_against_exhaustive(threshold_sweep(data.scores, data.truth, 1), test::oracle_sweep(data.scores, data.truth),
                             bound);
    check_against_exhaustive(threshold_sweep(lower_is_positive(data.scores), data.truth, 1),
                             test::oracle_sweep(data.scores, data.truth, true), bound);
    check_against_exhaustive(threshold_sweep(data.scores, data.truth, 1, weights),
                             test::oracle_sweep(data.scores, data.truth, false, weights), bound);
  }
}

TEST_CASE("flagging nothing is a candidate unless no threshold can do it") {
  const vector truth{false, true};
  constexpr Cost false_alarms{.fp = 1};
  CHECK(best(threshold_sweep(vector{9, 1}, truth), false_alarms) ==
        Point<int>{std::numeric_limits<int>::max(), {0, 0, 1, 1}});
  CHECK(best(threshold_sweep(vector{infinity, 1.0}, truth), false_alarms) == Point<double>{1, {1, 1, 0, 0}});
  CHECK(best(threshold_sweep(lower_is_positive(vector{0U, 1U}), truth), false_alarms)->threshold == 1);
  CHECK_FALSE(best(Sweep<float>(), f1));
}

TEST_CASE("a bound outside the metric's range is an error") {
  CHECK_ERROR(at_least(recall, 95), "precall::at_least: the bound is 95, but recall runs from 0 to 1");
  CHECK_ERROR(at_most(flagged, -1), "precall::at_most: the bound is -1");
  CHECK_ERROR(at_most(Cost{}, std::nan("")), "the bound is nan");
  CHECK_ERROR(best(Sweep<float>(), Cost{.fp = infinity}, at_least(recall, 1)), "a cost is inf");
}

TEST_CASE("a list that cuts through a tie gets the expected counts") {
  const auto sweep = threshold_sweep(vector{3, 2, 2, 2, 2, 1}, vector{1, 1, 0, 0, 0, 1}, 1);
  CHECK(counts_at_top(sweep, 0) == WeightedCounts{0, 0, 3, 3});
  CHECK(counts_at_top(sweep, 1) == WeightedCounts{1, 0, 2, 3});
  CHECK(counts_at_top(sweep, 3) == WeightedCounts{1.5, 1.5, 1.5, 1.5});
  CHECK(counts_at_top(sweep, 6) == WeightedCounts{3, 3, 0, 0});
  CHECK_ERROR(counts_at_top(sweep, 7), "the length is 7, but must be from 0 to the total, 6");
  CHECK_ERROR(counts_at_top(sweep, -1), "the length is -1");
  CHECK_ERROR(counts_at_top(sweep, std::nan("")), "the length is nan");
  CHECK(counts_at_top(threshold_sweep(vector{2, 1}, vector{1, 0}, 1, vector{0.5, 2.0}), 1) ==
        WeightedCounts{0.5, 0.5, 0, 1.5});
}
