#include <precall/precall.hpp>

int main() {
  precall::ConfusionMatrix<bool> matrix;
  matrix.add(true, true);
  matrix.add(true, false, 3);
  return precall::precision(matrix) == 0.25 ? 0 : 1;
}
