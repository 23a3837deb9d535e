#include <cmath>
#include <cstdint>
#include <vector>

#include "support/checks.hpp"

using namespace precall;
using test::Near;

TEST_CASE("labels that never occur do not lower an average") {
  ConfusionMatrix<int> matrix({0, 1, 2, 3, 4});
  matrix.accumulate({0, 3, 3, 3, 1}, {0, 0, 3, 3, 1});
  CHECK(f1(matrix, Average::macro) == Near{37.0 / 45});
  CHECK(f1(matrix, Average::micro) == 0.8);
  CHECK(f1(matrix, Average::weighted) == Near{59.0 / 75});  // (2·2/3 + 1 + 2·4/5) / 5
  CHECK(specificity(matrix, Average::micro) == 0.9);
  CHECK(f1(matrix, Average::macro, {0, 2}) == Near{1.0 / 3});
  CHECK(f1(matrix, Average::macro, std::vector{0, 2}, IfUndefined::skip) == Near{2.0 / 3});
  CHECK_ERROR(f1(matrix, Average::macro, {0, 7}), "the label is 7, which is unknown");
  CHECK_ERROR(f1(matrix, static_cast<Average>(9)), "Average must be");
}

TEST_CASE("an undefined label counts as the worst value") {
  const auto matrix = confusion_matrix(std::vector{0, 0, 0, 0}, std::vector{0, 0, 0, 1});
  CHECK(precision(matrix, Average::macro) == 0.375);
  CHECK(false_discovery_rate(matrix, Average::macro) == 0.625);
  CHECK(markedness(matrix, Average::macro) == -1);
  CHECK(precision(matrix, Average::macro, IfUndefined::skip) == 0.75);
  for (const Average average : {Average::macro, Average::micro, Average::weighted})
    CHECK(is_undefined(precision(ConfusionMatrix<int>(), average)));
}

TEST_CASE("four metrics judge the whole matrix") {
  // 3 of 6 right; predicted 3, 2, 0, 1 times; true 2, 2, 2, 0 times.
  const auto matrix = confusion_matrix(std::vector{0, 0, 1, 3, 0, 1}, std::vector{0, 0, 1, 1, 2, 2});
  CHECK(accuracy(matrix) == 0.5);
  CHECK(balanced_accuracy(matrix) == 0.5);
  CHECK(cohen_kappa(matrix) == Near{(18.0 - 10) / (36 - 10)});
  CHECK(mcc(matrix) == Near{(18.0 - 10) / std::sqrt((36.0 - 14) * (36 - 12))});
  CHECK(accuracy(matrix, 3) == 5.0 / 6);
  CHECK(is_undefined(accuracy(ConfusionMatrix<int>())));
  CHECK(is_undefined(mcc(confusion_matrix(std::vector(7, 0), std::vector(7, 0)))));
}

TEST_CASE("a matrix of bool needs no label") {
  const auto matrix = confusion_matrix(std::vector{true, true, true, false}, std::vector{true, false, false, false});
  CHECK(precision(matrix) == 1.0 / 3);
  CHECK(Cost{.fp = 5}(matrix) == 10);
  CHECK(Cost{.fn = 7}(matrix, false) == 14);
}

TEST_CASE("pooling many labels does not overflow") {
  ConfusionMatrix<int> matrix;
  for (int label = 0; label < 8; ++label) matrix.add(label, label / 2, std::uint64_t{1} << 60U);
  CHECK(specificity(matrix, Average::micro) == Near{49.0 / 56});
}

TEST_CASE("a label that is only ever predicted takes part in an average") {
  CHECK(precision(confusion_matrix(std::vector{0, 1}, std::vector{0, 0}), Average::macro) == 0.5);
}
