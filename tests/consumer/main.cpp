#include <cmath>
#include <vector>

#include <precall/precall.hpp>

int main() {
  const std::vector truth{1, 0, 0, 0};
  const auto matrix = precall::confusion_matrix(std::vector{1, 1, 1, 1}, truth);
  const double auc = precall::roc_auc(std::vector{0.9F, 0.1F, 0.2F, 0.3F}, truth, 1);
  return std::abs(precall::precision(matrix, 1) - 0.25) < 1e-12 && auc >= 1 ? 0 : 1;
}
