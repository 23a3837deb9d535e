// The metrics of ranked lists, against their definitions.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

namespace {

using Figures = std::array<double, 8>;

/// Of grades in one order.
Figures by_definition(const vector<int>& grades, vector<int> all, std::size_t k) {
  all.insert(all.end(), grades.begin(), grades.end());
  std::sort(all.begin(), all.end(), std::greater());
  const auto found_in = [](const vector<int>& list, std::size_t first) {
    double found = 0;
    for (std::size_t i = 0; i < std::min(first, list.size()); ++i) found += list[i] > 0 ? 1 : 0;
    return found;
  };
  const auto gain = [k](const vector<int>& list, bool exponential) {
    double sum = 0;
    for (std::size_t i = 0; i < std::min(k, list.size()); ++i)
      sum += (exponential ? std::exp2(list[i]) - 1 : list[i]) / std::log2(i + 2);
    return sum;
  };
  const double relevant = found_in(all, all.size());
  double precisions = 0;
  double reciprocal = 0;
  for (std::size_t rank = grades.size(); rank > 0; --rank) {
    if (grades[rank - 1] == 0) continue;
    reciprocal = 1 / static_cast<double>(rank);
    if (rank <= k) precisions += found_in(grades, rank) * reciprocal;
  }
  const double found = found_in(grades, k);
  return {found / static_cast<double>(k),
          found / relevant,
          std::min(found, 1.0),
          precisions / relevant,
          gain(grades, false) / gain(all, false),
          gain(grades, true) / gain(all, true),
          reciprocal,
          found_in(grades, static_cast<std::size_t>(relevant)) / relevant};
}

Figures figures_of(const RankedList<float>& list, std::size_t k) {
  return {PrecisionAt{k}(list),        RecallAt{k}(list), HitAt{k}(list),
          AveragePrecisionAt{k}(list), NdcgAt{k}(list),   NdcgAt{k, Gain::exponential}(list),
          reciprocal_rank(list),       r_precision(list)};
}

}  // namespace

TEST_CASE("under ties each metric is the mean over all orders") {
  test::Random random(21);
  for (int trial = 0; trial < 300; ++trial) {
    // Some lists are too long for the kernel of short ones. Only the first six rows tie.
    const std::size_t tied = 1 + random.below(6);
    const std::size_t size = tied + (trial % 5 == 0 ? 120 + random.below(40) : 0);
    const auto scores = test::generate<float>(size, [&](std::size_t i) { return i < tied ? random.below(3) : i + 3; });
    const auto grades =
        test::generate<int>(size, [&](std::size_t) { return random.below(2) * random.below(trial % 3 == 0 ? 30 : 4); });
    const vector missed(random.below(3), 2);
    const std::size_t k = 1 + random.below(trial % 2 == 0 ? size + 2 : 32);
    RankedList<float> list;
    if (trial % 4 == 0) list.accumulate(lower_is_positive(scores), grades);
    else list.accumulate(test::generate<float>(size, [&](std::size_t i) { return -scores[i]; }), grades);
    list.add_missed(2, missed.size());

    auto order = test::generate<std::size_t>(tied, std::identity());
    Figures sums{};
    double orders = 0;
    for (bool more = true; more; more = std::next_permutation(order.begin(), order.end())) {
      if (!std::is_sorted(order.begin(), order.end(),
                          [&](std::size_t a, std::size_t b) { return scores[a] < scores[b]; }))
        continue;
      const Figures one = by_definition(
          test::generate<int>(size, [&](std::size_t i) { return grades[i < tied ? order[i] : i]; }), missed, k);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += one[i];
      ++orders;
    }
    const Figures ours = figures_of(list, k);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      CAPTURE(trial, i);
      CHECK(ours[i] == Near{sums[i] / orders});
    }
  }
}

TEST_CASE("a constant model scores chance, however long its list") {
  vector grades(1000, 0);
  std::fill_n(grades.begin(), 100, 1);
  CHECK(PrecisionAt{10}(vector(1000, 0.5), grades) == Near{0.1});
  CHECK(NdcgAt{10}(vector(1000, 0.5), grades) == Near{0.1});
  CHECK(PrecisionAt{}(vector(1000, 0.5), grades) == Near{0.1});
}

TEST_CASE("lists of ids") {
  const auto list = ranked_list(vector<std::string>{"c", "a", "x"}, vector{"a", "b", "c", "d"});
  CHECK(RecallAt{2}(list) == 0.5);
  CHECK(PrecisionAt{6}(list) == Near{1.0 / 3});
  CHECK(fmt::format("{}", ranked_list(vector{4, 7, -1, -1}, vector{7}, Ignore{-1})) ==
        "results 2, relevant 1, NDCG 0.631");
  CHECK_ERROR(ranked_list(vector{4, 7, 4}, vector{7}), "row 2: the id 4 is in found_ids twice");
  CHECK_ERROR(ranked_list(vector{4}, vector{4, 4}), "row 1: the id 4 is in relevant_ids twice");
  CHECK_ERROR(ranked_list(vector{4}, vector{5, 5}), "row 1: the id 5 is in relevant_ids twice");
}

TEST_CASE("queries are groups") {
  const vector query{1, 2, 1, 2, 3};
  const vector grades{1, 0, 0, 2, 0};
  const auto run = by_group(query, RankedList<float>(), vector{0.9F, 0.8F, 0.1F, 0.2F, 0.5F}, grades);
  CHECK(per_group(run, reciprocal_rank).mean() == 0.5);
  CHECK(per_group(run, AveragePrecisionAt{}).mean() == 0.75);
  CHECK(per_group(run, AveragePrecisionAt{}).undefined() == 1);
  CHECK(fmt::format("{}", run).find("ndcg@10") != std::string::npos);
  CHECK(run.at(1) + run.at(2) == run.at(2) + run.at(1));
}

TEST_CASE("reports and plots sum queries up by their mean") {
  // The relevant result is first in one query and second in the other. In one pooled list, they would be 2nd and 3rd.
  const auto run = by_group(vector{1, 1, 2, 2}, RankedList<int>(), vector{2, 1, 9, 8}, vector{1, 0, 0, 1});
  const std::string text = fmt::format("{}", run);
  CHECK(text.substr(text.find("\n\n") + 2) ==
        "mean  total  recall@10  ndcg@10  reciprocal_rank\n"
        "all       4      1.000    0.815            0.750\n");  // NDCG is (1 + 1 / log₂ 3) / 2
  // The standard error is 0.25, and the median of |t| with one degree of freedom is 1.
  CHECK(groups_svg(run, NdcgAt{3}).find(">NdcgAt{3}<") != std::string::npos);
  CHECK(groups_svg(run, reciprocal_rank, Confidence{0.5}).find("0.750 [0.500, 1.000]") != std::string::npos);
}

TEST_CASE("bad results are errors, and change nothing") {
  RankedList<float> list;
  list.add(0.5, 1);
  const auto before = list;
  vector grades(5000, 1);
  grades.back() = -1;
  CHECK_ERROR(list.accumulate(vector(5000, 0.5F), grades), "row 4999: the grade is -1");
  CHECK_ERROR(list.add(std::numeric_limits<float>::quiet_NaN(), 1), "the score is NaN");
  CHECK_ERROR(list.add_missed(-2), "the grade is -2");
  CHECK_ERROR(list.accumulate(lower_is_positive(vector{1.0F}), vector{1}), "the directions differ");
  CHECK_ERROR(NdcgAt{0}, "NdcgAt: k is 0");
  CHECK(list == before);
  list.accumulate(vector(5000, 0.5F), grades, Ignore{-1});
  CHECK(list.size() == 5000);
}

TEST_CASE("a grade that is no byte may come at any time") {
  const vector scores{4.0F, 3.0F, 2.0F};
  RankedList<float> doubles;
  doubles.accumulate(scores, vector{1.0, 0.0, 255.0});
  RankedList<float> bytes;
  bytes.accumulate(scores, vector{1, 0, 255});
  CHECK(bytes == doubles);
  CHECK(bytes + bytes == doubles + bytes);
  for (const double grade : {0.5, 256.0}) {
    RankedList<float> last;
    last.add(1, grade);
    auto all = bytes;
    all.add(1, grade);
    CHECK(all == bytes + last);
    CHECK(all == last + bytes);
    CHECK(NdcgAt{}(all) == NdcgAt{}(vector{4, 3, 2, 1}, vector{1.0, 0.0, 255.0, grade}));
  }
  vector grades(5000, 256);
  grades.back() = -1;
  CHECK_ERROR(bytes.accumulate(vector(5000, 0.5F), grades), "row 4999");
  CHECK(bytes == doubles);
}

TEST_CASE("a long list gives the figures of its best results") {
  test::Random random(22);
  for (int trial = 0; trial < 100; ++trial) {
    const std::size_t size = 129 + random.below(3000);
    const std::size_t k = 1 + random.below(32);
    const auto scores =
        test::generate<float>(size, [&](std::size_t) { return random.below(trial % 2 == 0 ? 200 : 9999); });
    const auto grades = test::generate<int>(size, [&](std::size_t) { return random.below(2); });
    auto sorted = scores;
    std::sort(sorted.begin(), sorted.end(), std::greater());
    const auto among_best = test::generate<char>(size, [&](std::size_t i) { return scores[i] >= sorted[k - 1]; });
    CHECK(PrecisionAt{k}(scores, grades) ==
          PrecisionAt{k}(scores, grades, Where{vector<bool>(among_best.begin(), among_best.end())}));
  }
}
