// Host code that judges scores of CUDA's own half types.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

#include <precall/precall.hpp>

template <class Score>
bool is_read() {
  const std::vector scores{Score(0.75F), Score(0.5F), Score(0.25F), Score(-2.0F)};
  const std::vector truth{1, 0, 1, 0};
  return precall::roc_auc(scores, truth, 1) == 0.75 &&
         precall::accuracy(precall::confusion_matrix(precall::row_major(scores, 2), std::vector{0, 1})) == 0.5;
}

int main() { return is_read<float>() && is_read<__half>() && is_read<__nv_bfloat16>() ? 0 : 1; }
