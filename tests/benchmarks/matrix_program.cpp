// What the benchmark compiles, to time the compiler on one topic header.
#include <vector>

#include <precall/matrix.hpp>

int main() {
  const auto matrix = precall::confusion_matrix(std::vector{1, 1, 0}, std::vector{1, 0, 1});
  return precall::precision(matrix, 1) == 0.5 ? 0 : 1;
}
