#include <set>
#include <string>
#include <vector>

#include "support/checks.hpp"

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
