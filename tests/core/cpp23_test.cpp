// Types of C++23 as input, where the compiler has them.
#include <version>

#if __cplusplus > 202002L

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>
#if defined(__cpp_lib_mdspan)
#include <mdspan>
#endif
#if __has_include(<stdfloat>)
#include <stdfloat>
#endif

#include "support/checks.hpp"

using namespace precall;

#if defined(__STDCPP_FLOAT16_T__) && defined(__STDCPP_BFLOAT16_T__) && defined(__STDCPP_FLOAT64_T__)
TEMPLATE_TEST_CASE("the floating-point types are scores, weights and tables", "", std::float16_t, std::bfloat16_t,
                   std::float32_t, std::float64_t) {
  const std::vector plain{0.75F, 0.25F, 0.375F, 0.625F, 0.5F, 0.5F};
  std::vector<TestType> values;
  for (const float value : plain) values.push_back(static_cast<TestType>(value));
  const std::vector truth{1, 0, 1, 0, 1, 0};
  CHECK(roc_auc(values, truth, 1) == roc_auc(plain, truth, 1));
  CHECK(average_precision(values, truth, 1, values) == average_precision(plain, truth, 1, plain));
  CHECK(log_loss(values, truth, 1) == test::Near{log_loss(plain, truth, 1), 1e-7});
  CHECK(threshold_sweep(values, truth, 1)[0].threshold == 0.75F);
  CHECK(counts_at(values, truth, 1, values[4]) == Counts{2, 2, 1, 1});

  ScoreCollector<float> collector;
  collector.add(values[0], true);
  collector.accumulate(values, truth, 1);
  CHECK(collector.total() == 7);

  const std::vector classes{0, 1, 1};
  CHECK(confusion_matrix(row_major(values, 2), classes) == confusion_matrix(row_major(plain, 2), classes));
  CHECK(log_loss(logits(row_major(values, 2)), classes) ==
        test::Near{log_loss(logits(row_major(plain, 2)), classes), 1e-6});

  values[3] = static_cast<TestType>(1.5F);
  CHECK_ERROR(log_loss(values, truth, 1), "row 3: the probability is 1.5");
  values[2] = std::numeric_limits<TestType>::quiet_NaN();
  CHECK_ERROR(roc_auc(values, truth, 1), "row 2: the score is NaN");
}
#endif

#if defined(__cpp_lib_mdspan)
TEST_CASE("an mdspan is read in place, in every layout") {
  const std::vector<float> values{8, 1, 2, 1, 9, 3};
  using Extents = std::dextents<int, 2>;
  const std::mdspan by_row(values.data(), 2, 3);
  const std::mdspan<const float, Extents, std::layout_left> by_column(values.data(), 2, 3);
  const std::mdspan strided(values.data(), std::layout_stride::mapping(Extents(2, 2), std::array{3, 2}));
  const std::mdspan<const float, std::extents<std::uint8_t, 3, 2>> fixed(values.data());
  CHECK(arg_max(from_matrix(by_row)) == std::vector<std::size_t>{0, 1});
  CHECK(arg_max(from_matrix(by_column)) == std::vector<std::size_t>{2, 2});
  CHECK(arg_max(from_matrix(strided)) == std::vector<std::size_t>{0, 1});
  CHECK(arg_max(from_matrix(fixed)) == std::vector<std::size_t>{0, 0, 0});
  CHECK(from_matrix(std::mdspan(values.data(), 2, 3)).data() == values.data());
  CHECK(one_vs_rest_auc(from_matrix(by_row), std::vector{0, 1}) == 1);
  CHECK_ERROR(from_matrix(by_row, 2), "the matrix has 3 columns for 2 classes");
}
#endif

#endif
