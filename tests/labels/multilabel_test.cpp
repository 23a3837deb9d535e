#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;
using test::Near;

TEST_CASE("lists and tables of labels count alike") {
  MultilabelCounts<std::string> lists({"sea", "sky", "sand"});
  lists.add({"sky", "sea"}, {"sea"});
  lists.accumulate(vector<std::set<std::string>>{{}, {"sand"}}, vector<vector<const char*>>{{}, {"sand", "sky"}});
  CHECK(lists.counts("sky") == Counts{.fp = 1, .fn = 1, .tn = 1});
  CHECK(lists.counts("sea") == Counts{.tp = 1, .tn = 2});
  MultilabelCounts<int> unflagged(1);
  unflagged.add({}, {0});
  CHECK(unflagged.counts(0) == Counts{.fn = 1});
  CHECK(subset_accuracy(lists) == Near{1.0 / 3});
  CHECK(hamming_loss(lists) == Near{2.0 / 9});
  CHECK(f1(lists, Average::micro) == Near{2.0 / 3});
  CHECK(per_sample_average(jaccard, lists) == Near{1.0 / 3});
  CHECK(per_sample_average(jaccard, lists, IfUndefined::skip) == 0.5);

  MultilabelCounts<std::string> tables({"sea", "sky", "sand"});
  tables.accumulate(row_major(vector{1, 1, 0, 0, 0, 0, 0, 0, 1}, 3),
                    column_major(vector{true, false, false, false, false, true, false, false, true}, 3));
  CHECK(tables == lists);
  CHECK((tables + lists).counts("sea").tp == 2);
  CHECK(hamming_loss(tables + lists) == Near{2.0 / 9});
}

TEST_CASE("each label counts as its own two-label problem, however samples arrive") {
  test::Random random(33);
  constexpr std::size_t labels = 40;
  std::array parts{MultilabelCounts<int, double>(labels), MultilabelCounts<int, double>(labels)};
  vector<WeightedCounts> expected(labels);
  double jaccards = 0;
  for (std::size_t sample = 0; sample < 300; ++sample) {
    const double density = sample % 2 == 0 ? 0.05 : 0.5;
    const double weight = static_cast<double>(sample % 4) / 4;
    std::array<vector<int>, 2> lists;
    std::array<vector<int>, 2> flags;
    Counts own;
    for (std::size_t label = 0; label < labels; ++label) {
      for (std::size_t side = 0; side < 2; ++side) {
        flags[side].push_back(static_cast<int>(random.chance(density)));
        if (flags[side].back() == 1) lists[side].push_back(static_cast<int>(label));
      }
      expected[label].add(flags[0].back(), flags[1].back(), weight);
      own.add(flags[0].back(), flags[1].back());
    }
    jaccards += weight * value_or(jaccard(own), 0);
    auto& part = parts[random.below(2)];
    if (sample % 3 != 0) part.add(lists[0], lists[1], weight);
    else part.accumulate(row_major(flags[0], labels), row_major(flags[1], labels), vector{weight});
  }
  const auto whole = parts[0] + parts[1];
  CHECK(whole.counts_by_label() == expected);
  CHECK(per_sample_average(jaccard, whole) == Near{jaccards / expected[0].total()});
}

TEST_CASE("light true negatives keep their weight beside heavy samples") {
  MultilabelCounts<int, double> counts(2);
  counts.add({0, 1}, {0}, 1e30);
  counts.add({0}, {0}, 0.1);
  counts.add({0, 1}, {0}, 0.7);
  CHECK(counts.counts(0).tn == 0);
  CHECK(counts.counts(1).tn == Near{0.1});

  // Three sizes are more than two doubles can hold apart.
  for (const vector<double>& heavy : {vector{1e300, 1.0}, {1.0, 1e300}, {1e30, 1e16, 0.7}}) {
    MultilabelCounts<int, double> mixed(2);
    for (const double weight : heavy) mixed.add({1}, {1}, weight);
    mixed.add({0}, {0}, 1e-20);
    mixed.add({1}, {1}, heavy[0]);
    CHECK(mixed.counts(1).tn == 1e-20);
  }
  MultilabelCounts<int, double> close(2);
  close.add({1}, {1}, 1e12);
  close.add({0}, {0}, 0.1);
  CHECK(close.counts(1).tn == Near{0.1});
}

TEST_CASE("bad multilabel input changes nothing") {
  MultilabelCounts<int> counts(2);
  counts.add({0}, {1});
  const auto before = counts;
  const vector good{1, 0, 0, 1};
  CHECK_ERROR(counts.add({0}, {2}), "the truth is 2, which is unknown");
  CHECK_ERROR(counts.add({1, 1}, {0}), "the prediction lists 1 twice");
  CHECK_ERROR(counts.accumulate(row_major(vector<double>{1, 0, 0, 0.5}, 2), row_major(good, 2)),
              "row 1: the prediction is 0.5");
  CHECK_ERROR(counts.accumulate(row_major(good, 4), row_major(good, 2)), "predicted has 4 columns for 2 labels");
  CHECK_ERROR(counts.accumulate(row_major(good, vector{1, 0}), row_major(good, 2)), "not in the order of the labels");
  CHECK_ERROR(counts.accumulate(row_major(good, 2), row_major(vector{1, 0}, 2)), "unequal lengths");
  CHECK_ERROR(counts += MultilabelCounts<int>(3), "the labels differ");
  CHECK(counts == before);
  CHECK_ERROR(MultilabelCounts<int>(-1), "the number of labels is -1");
}

TEST_CASE("weighted kappa needs labels in their own order") {
  const vector<std::string> grades{"low", "mid", "high"};
  CHECK_ERROR(weighted_kappa(confusion_matrix(grades, grades), KappaWeights::linear),
              "declare them in their own order");
  ConfusionMatrix<std::string> matrix(grades);
  matrix.accumulate(vector{"low", "high", "high"}, grades);
  CHECK(weighted_kappa(matrix, KappaWeights::linear) == Near{1 - ((1.0 / 3) / 1)});
  CHECK(weighted_kappa(matrix, KappaWeights::quadratic) == Near{1 - ((1.0 / 3) / (5.0 / 3))});
}

TEMPLATE_TEST_CASE("named columns are never credited by place", "", int, std::size_t, std::uint8_t, double) {
  const vector flags{1, 0, 0};
  const auto shuffled = row_major(flags, vector<TestType>{2, 0, 1});
  const auto in_order = row_major(flags, vector<TestType>{0, 1, 2});
  const char* const cause = "are not in the order of the labels";
  CHECK_ERROR(MultilabelCounts(3).accumulate(shuffled, in_order), cause);
  CHECK_ERROR(MultilabelCounts(3).accumulate(in_order, shuffled), cause);
  MultilabelCounts<int> counts({2, 0, 1});
  CHECK_ERROR(counts.accumulate(in_order, in_order), cause);
  counts.accumulate(shuffled, row_major(flags, 3));
  CHECK(counts.counts(2) == Counts{.tp = 1});
}

TEST_CASE("Ignore drops single entries of a table, and whole samples of lists") {
  MultilabelCounts tags(3);
  // What is predicted for an ignored entry is not even checked. The last sample has nothing left.
  const auto predicted = row_major(std::vector{1, 7, 0, 0, 1, 1, 1, 1, 1}, 3);
  const auto truth = row_major(std::vector{1, -1, 1, 0, 1, 1, -1, -1, -1}, 3);
  tags.accumulate(predicted, truth, Ignore{-1});
  CHECK(tags.total() == 2);
  CHECK(tags.counts_by_label() == std::vector<Counts>{{.tp = 1, .tn = 1}, {.tp = 1}, {.tp = 1, .fn = 1}});
  CHECK(hamming_loss(tags) == test::Near{1.0 / 5});
  CHECK(per_sample_average(accuracy, tags) == test::Near{(0.5 + 1) / 2});
  CHECK_ERROR(tags.accumulate(predicted, truth, Ignore{0}), "neither 0 nor 1");

  using Lists = std::vector<std::vector<std::string>>;
  MultilabelCounts<std::string> named({"sea", "sky"});
  const Lists guesses{{"sea"}, {"typo"}};
  const Lists answers{{"sea", "sky"}, {"sky", "unsure"}};
  named.accumulate(guesses.begin(), guesses.end(), answers.begin(), answers.end(), Ignore{"unsure"});
  CHECK(named.counts_by_label() == std::vector<Counts>{{.tp = 1}, {.fn = 1}});
  CHECK_ERROR(named.accumulate(guesses, answers, Ignore{"sky"}), "is one of those counted");
}

TEST_CASE("a failed batch is taken back, whether it changed few labels or most") {
  for (const std::size_t samples : vector<std::size_t>{3, 400}) {
    MultilabelCounts<int> counts(100);
    counts.add({1, 2}, {2, 3});
    const auto before = counts;
    auto lists =
        test::generate<vector<int>>(samples, [](std::size_t row) { return vector{2, 3 + static_cast<int>(row % 90)}; });
    lists.push_back({100});
    CHECK_ERROR(counts.accumulate(lists, lists), "the prediction is 100");
    CHECK(counts == before);
  }
}

TEST_CASE("a lone flag is found among many zeros") {
  constexpr std::size_t labels = 50;
  const auto diagonal =
      test::generate<std::uint8_t>(labels * labels, [](std::size_t at) { return at / labels == at % labels; });
  const vector zeros(diagonal.size(), 0.0F);
  MultilabelCounts counts(labels);
  counts.accumulate(row_major(diagonal, labels), row_major(zeros, labels));
  counts.accumulate(row_major(zeros, labels), row_major(diagonal, labels));
  CHECK(counts.counts_by_label() == vector(labels, Counts{.fp = 1, .fn = 1, .tn = 98}));
}
