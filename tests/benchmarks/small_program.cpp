// What the benchmark compiles, to time the compiler.
#include <vector>

#include <precall/precall.hpp>

int main() {
  const std::vector truth{1, 0, 1};
  const auto matrix = precall::confusion_matrix(std::vector{1, 1, 0}, truth);
  const auto sweep = precall::threshold_sweep(std::vector{0.9F, 0.6F, 0.4F}, truth, 1);
  return precall::precision(matrix, 1) == precall::roc_auc(sweep) ? 0 : 1;
}
