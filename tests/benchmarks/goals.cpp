// precall beside the baselines that its speed goals are stated against.
#include <cstddef>
#include <cstdint>

#include <precall/precall.hpp>

#include "../support/random.hpp"
#include "baselines.hpp"
#include "timing.hpp"

int main(int argc, char** argv) {
  constexpr std::size_t rows = 10'000'000;
  benchmark::Table table(argc, argv);
  test::Random random(1);
  const test::Binormal data(random, rows);
  const auto scores = test::generate<float>(rows, [&](std::size_t i) { return test::sigmoid(data.scores[i]); });
  const auto predicted = test::generate<std::uint8_t>(rows, [&](std::size_t i) { return data.scores[i] >= 0; });
  table.compare("matrix, two one-byte labels", rows,
                [&] { return precall::confusion_matrix(predicted, data.truth).cell(0, 0); },
                {"table_loop", [&] { return baseline::table_loop(predicted, data.truth, 2)[0]; }, 10});
  table.compare("roc_auc, float", rows, [&] { return precall::roc_auc(scores, data.truth, 1); },
                {"sort_auc", [&] { return baseline::sort_auc(scores, data.truth); }, 6});
  return table.exit_code();
}
