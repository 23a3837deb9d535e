// precall beside dlib and mlpack. It also writes its rows to a file, for peers.py to give to scikit-learn.

// First, since mlpack leaves a `#pragma GCC optimize` in force, under which GCC does not inline into the kernels.
// clang-format off
#include <precall/precall.hpp>
// clang-format on

#include <dlib/statistics/lda.h>
#include <mlpack/core.hpp>

#include <array>
#include <cstddef>
#include <fstream>
#include <vector>

#include "data.hpp"
#include "timing.hpp"

int main() {
  constexpr std::size_t rows = 10'000'000;
  benchmark::Table table(0, nullptr);
  const benchmark::Scored<double> d(rows);
  const auto ours = [&] { return precall::roc_auc(d.scores, d.truth, 1); };

  table.compare("roc_auc, double", rows, ours,
                {"dlib",
                 [&] {
                   std::array<std::vector<double>, 2> classes;
                   for (std::size_t row = 0; row < rows; ++row) classes[d.truth[row]].push_back(d.scores[row]);
                   double area = 0;
                   dlib::roc_point last{};
                   for (const dlib::roc_point& point : dlib::compute_roc_curve(classes[1], classes[0])) {
                     area += (point.false_positive_rate - last.false_positive_rate) *
                             (point.true_positive_rate + last.true_positive_rate) / 2;
                     last = point;
                   }
                   return area;
                 },
                 2});

  const arma::rowvec scores(d.scores);
  const auto truth = arma::conv_to<arma::Row<std::size_t>>::from(d.truth);
  const auto predicted = arma::conv_to<arma::Row<std::size_t>>::from(scores >= 0.5);
  table.compare("roc_auc, double", rows, ours,
                {"mlpack", [&] { return mlpack::ROCAUCScore<1>::Evaluate(truth, scores); }, 2});
  const auto our_matrix = [&] { return precall::confusion_matrix(predicted, truth).cell(1, 0); };
  table.compare("matrix, 2 labels, 8 bytes", rows, our_matrix,
                {"mlpack",
                 [&] {
                   arma::mat cells;
                   mlpack::ConfusionMatrix(predicted, truth, cells, 2);
                   return cells(1, 0);
                 },
                 2});

  // Scores, truth, and then precall's figure and seconds for each of the two jobs.
  std::ofstream file("peer_rows.bin", std::ios::binary);
  const auto write = [&file](const auto* values, std::size_t count) {
    file.write(reinterpret_cast<const char*>(values), static_cast<std::streamsize>(count * sizeof *values));
  };
  write(d.scores.data(), rows);
  write(truth.memptr(), rows);
  for (const benchmark::Work& work : {benchmark::Work(ours), benchmark::Work(our_matrix)}) {
    std::array<double, 2> result{};
    result[1] =
        benchmark::median(test::generate<double>(5, [&](std::size_t) { return benchmark::seconds(work, result[0]); }));
    write(result.data(), result.size());
  }
  return table.exit_code();
}
