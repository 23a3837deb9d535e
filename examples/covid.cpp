// A diagnostic test, from its confusion matrix to the trade-off behind it.
#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <precall/precall.hpp>

namespace {

struct Patients {
  std::vector<double> scores;
  std::vector<std::string> predicted;
  std::vector<std::string> truth;
};

/// 100 patients. The scores are illustrative, made up to give the story's matrix at threshold 0.5.
Patients hundred_patients() {
  struct Group {
    double score;
    std::size_t ill;
    std::size_t healthy;
  };
  constexpr std::array<Group, 9> groups{{{0.9, 14, 0},
                                         {0.8, 10, 1},
                                         {0.7, 7, 1},
                                         {0.6, 5, 1},
                                         {0.5, 4, 2},
                                         {0.4, 9, 4},
                                         {0.3, 6, 7},
                                         {0.2, 4, 10},
                                         {0.1, 1, 14}}};
  Patients patients;
  for (const Group& group : groups) {
    for (std::size_t i = 0; i < group.ill + group.healthy; ++i) {
      patients.scores.push_back(group.score);
      patients.predicted.emplace_back(group.score >= 0.5 ? "covid" : "healthy");
      patients.truth.emplace_back(i < group.ill ? "covid" : "healthy");
    }
  }
  return patients;
}

}  // namespace

int main() {
  const Patients patients = hundred_patients();

  precall::ConfusionMatrix<std::string> matrix;
  matrix.accumulate(patients.predicted, patients.truth);
  const precall::Counts counts = matrix.counts("covid");
  fmt::print("truth \\ predicted  covid  healthy\ncovid   {:16} {:8}\nhealthy {:16} {:8}\n", counts.tp, counts.fn,
             counts.fp, counts.tn);
  fmt::print("precision {:.1f}%, recall {:.1f}%, accuracy {:.1f}%\n", 100 * precall::precision(counts),
             100 * precall::recall(counts), 100 * precall::accuracy(counts));

  fmt::print("\nWith illustrative scores, recall rises as precision falls:\nthreshold  precision  recall\n");
  for (const auto point : precall::threshold_sweep(patients.scores, patients.truth, "covid")) {
    fmt::print("{:9.1f} {:9.1f}% {:6.1f}%\n", point.threshold, 100 * precall::precision(point),
               100 * precall::recall(point));
  }
}
