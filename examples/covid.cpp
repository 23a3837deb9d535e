// A diagnostic test, from its confusion matrix to the trade-off behind it.
#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "save_plot.hpp"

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
                                         {0.3, 8, 6},
                                         {0.2, 3, 10},
                                         {0.1, 0, 15}}};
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
  using namespace precall;
  const Patients patients = hundred_patients();

  ConfusionMatrix<std::string> matrix;
  matrix.accumulate(patients.predicted, patients.truth);
  fmt::print("{}\n{:.1%}\n", matrix, report(matrix));

  fmt::print("With illustrative scores, recall rises as precision falls:\n");
  const auto sweep = threshold_sweep(patients.scores, patients.truth, "covid");
  for (const auto& point : pr_curve(sweep)) fmt::print("  {:.1%}\n", point);

  fmt::print("\nA missed patient is dangerous, and a false alarm costs only a second test, so ask for 95% recall.\n");
  const auto on_sample = best(sweep, precision, at_least(recall, 0.95)).value();
  fmt::print("  Among these patients: {:.1%}\n", on_sample);
  const auto chosen = best(sweep, precision, at_least(recall, 0.95, OneSided{0.95})).value();
  fmt::print("  In the population, 95% sure, which takes {} ill patients or more: threshold {}\n",
             positives_needed(0.95, OneSided{0.95}), chosen.threshold);
  fmt::print("    recall    {:.1%}\n", wilson_interval(recall, chosen.counts));
  fmt::print("    precision {:.1%}\n", wilson_interval(precision, chosen.counts));
  fmt::print("    precision where 1% are ill {:.1%}\n\n", ppv_interval(chosen.counts, 0.01));

  save_plot("covid_pr.svg", pr_svg(sweep, {.title = "Covid test, illustrative scores", .marks = {{chosen, "chosen"}}}));
  save_plot("covid_matrix.svg", matrix_svg(matrix));
}
