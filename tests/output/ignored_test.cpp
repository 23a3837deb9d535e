// A label that was ignored stays out of averages and reports, wherever its matrix goes.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/parallel.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;

namespace {

/// Label 1 has a recall of 1/2, since one of its rows is predicted as the ignored 0, and label 2 a recall of 1.
const vector predicted{0, 1, 1, 0, 2, 2};
const vector truth{0, 0, 1, 1, 2, 2};

template <class AnyMatrix>
void check_leaves_out_zero(const AnyMatrix& matrix) {
  CHECK(recall(matrix, Average::macro) == 0.75);
  CHECK(precision(matrix, Average::macro) == 1);
  CHECK(precision(matrix, Average::micro) == 1);
  CHECK(accuracy(matrix) == 0.75);
  const std::string json = to_json(report(matrix));
  CHECK(json.find(R"("label": "0")") == std::string::npos);
  CHECK(json.find(R"("macro": {"precision": 1, "recall": 0.75,)") != std::string::npos);
}

}  // namespace

TEST_CASE("an ignored label stays out of averages and reports") {
  const auto matrix = confusion_matrix(predicted, truth, Ignore{0});
  check_leaves_out_zero(matrix);
  check_leaves_out_zero(confusion_matrix(predicted, truth, vector(6, 0.5), Ignore{0}));
  check_leaves_out_zero(ConfusionMatrix<int>() + matrix);
  check_leaves_out_zero(ConfusionMatrix<int>({2, 1, 0}) + matrix + matrix);
  check_leaves_out_zero(from_bytes<ConfusionMatrix<int>>(to_bytes(matrix)));
  CHECK(recall(matrix, Average::macro, {0, 1, 2}) == 0.5);

  const auto repeated = [](const vector<int>& labels) {
    return test::generate<int>(120'000, [&](std::size_t row) { return labels[row % 6]; });
  };
  check_leaves_out_zero(parallel::confusion_matrix(Threads{2}, repeated(predicted), repeated(truth), Ignore{0}));
  const auto one_hot = test::generate<int>(18, [](std::size_t i) { return std::cmp_equal(i % 3, predicted[i / 3]); });
  check_leaves_out_zero(confusion_matrix(row_major(one_hot, 3), truth, Ignore{0}));

  const auto macro_precision = [](const auto& resample) { return precision(resample, Average::macro); };
  CHECK(bootstrap(matrix, macro_precision).estimate == 1);
}

TEST_CASE("a label is remembered before it is ever predicted, and counts once it has true rows") {
  ConfusionMatrix<int> early;
  early.accumulate({1}, {1}, Ignore{0});
  CHECK(early == confusion_matrix(vector{1}, vector{1}));
  const auto later = confusion_matrix(vector{0, 2, 2}, vector{1, 2, 2});
  auto sum = later + from_bytes<ConfusionMatrix<int>>(to_bytes(early));
  check_leaves_out_zero(sum);
  CHECK(sum.ignored_labels() == vector{0});

  auto by_hand = later + confusion_matrix(vector{1}, vector{1});
  CHECK(by_hand != sum);
  by_hand.mark_ignored(0);
  CHECK(by_hand == sum);

  sum.add(1, 0);
  CHECK(recall(sum, Average::macro) == 0.5);
  CHECK(to_json(report(sum)).find(R"("label": "0")") != std::string::npos);
}

TEST_CASE("a call that fails ignores nothing, and nor does a value that is no label") {
  ConfusionMatrix<bool> matrix;
  CHECK_ERROR(matrix.accumulate(vector{7}, vector{1}, Ignore{0}), "the prediction is 7");
  matrix.accumulate(vector{1, 1}, vector{1, 255}, Ignore{255});
  CHECK(matrix.ignored_labels().empty());
  ConfusionMatrix<bool> full;
  full.mark_ignored(false);
  full.add(true, true, ~std::uint64_t{0});
  CHECK_ERROR(matrix += full, "overflow");
  CHECK(matrix.ignored_labels().empty());
}

TEST_CASE("an ignored class's column stays out of a micro average of areas") {
  // Among classes 1 and 2 every positive outranks every negative; column 0 outranks them all.
  const auto table = row_major(vector{9, 5, 1, 9, 1, 5, 9, 0, 0}, 3);
  CHECK(one_vs_rest_auc(table, vector{1, 2, 0}, Average::micro, Ignore{0}) == 1);
  CHECK(mean_average_precision(table, vector{1, 2, 0}, Average::micro, Ignore{0}) == 1);
}
