// The memory goals: a one-shot area, a million labels, and a billion rows through a histogram.
#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include <precall/format.hpp>

#include "../support/heap.hpp"
#include "data.hpp"

using namespace precall;

namespace {

template <class Work>
void measure(const char* name, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  const std::size_t bytes = test::heap::peak_of(work);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  fmt::print("| {} | {:.2f} | {:.2f} |\n", name, static_cast<double>(bytes) / 1e6, time.count());
}

}  // namespace

int main() {
  constexpr std::size_t rows = 10'000'000;
  const benchmark::Scored<float> floats(rows);
  const benchmark::Scored<double> doubles(rows);
  fmt::print("| Work | Peak heap, MB | Seconds |\n|---|--:|--:|\n");
  measure("`roc_auc` of 40 MB of `float`", [&] { return roc_auc(floats.scores, floats.truth, 1); });
  measure("`roc_auc` of 80 MB of `double`", [&] { return roc_auc(doubles.scores, doubles.truth, 1); });

  const std::vector<int> labels(floats.truth.begin(), floats.truth.end());
  measure("`roc_auc` of 40 MB of `float`, with `int` truth", [&] { return roc_auc(floats.scores, labels, 1); });
  const std::vector weights(rows, 0.5);
  measure("the same with weights", [&] { return roc_auc(floats.scores, labels, 1, weights); });

  const auto truth =
      test::generate<std::string>(2'000'000, [](std::size_t row) { return fmt::format("label {}", row / 2); });
  const auto predicted =
      test::generate<std::string>(truth.size(), [&](std::size_t row) { return truth[row * 7919 % truth.size()]; });
  measure("a million text labels over two million rows", [&] { return confusion_matrix(predicted, truth); });

  const auto stream = [&](int batches) {
    ScoreHistogram<float> histogram;
    for (int batch = 0; batch < batches; ++batch) histogram.accumulate(floats.scores, floats.truth, 1);
    return histogram.total();
  };
  measure("10⁸ rows through a histogram", [&] { return stream(10); });
  measure("10⁹ rows through a histogram", [&] { return stream(100); });
}
