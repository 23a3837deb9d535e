// How often the intervals for clustered and sampled rows hold the true figure. Prints the tables of docs/groups.md.
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <precall/precall.hpp>

#include "../support/clusters.hpp"

using namespace precall;
using test::covers;
using test::normal_cdf;
using test::Survey;

namespace {

/// A column of a table.
struct Setting {
  std::string name;
  test::Population population;
  std::function<Survey(test::Random&)> draw;
};

/// `design_of(survey, scores)` says how the rows were drawn.
template <class DesignOf>
void print_table(const std::vector<Setting>& settings, const DesignOf& design_of, int rounds) {
  fmt::print(
      "| Setting | Recall | Precision | F1 | AUC | AP | AUC gap | Bootstrap: AUC | AP | recall | Rows taken as "
      "independent: AUC |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  for (const auto& [name, population, draw] : settings) {
    const double threshold = population.mean / 2;
    const auto areas = population.areas();
    const double found = normal_cdf(threshold);
    const WeightedCounts expected{found * static_cast<double>(population.positives),
                                  (1 - found) * static_cast<double>(population.negatives),
                                  (1 - found) * static_cast<double>(population.positives)};
    const auto recall_there = [threshold](const auto& sweep) { return recall(sweep.counts_at(threshold)); };
    std::vector<int> held(10);
    test::Random random(13);
    for (int round = 0; round < rounds; ++round) {
      const Survey survey = draw(random);
      const auto design = design_of(survey, survey.scores);
      const BootstrapOptions options{.resamples = 500, .seed = random.bits()};
      const std::vector results{covers(wilson_interval(recall, design, threshold), found),
                                covers(wilson_interval(precision, design, threshold), precision(expected)),
                                covers(f1_interval(design, threshold), f1(expected)),
                                covers(roc_auc_interval(design), areas.roc_auc),
                                covers(average_precision_interval(design), areas.average_precision),
                                covers(delong_test(design, design_of(survey, survey.rival)).difference, 0),
                                covers(bootstrap(design, roc_auc, options), areas.roc_auc),
                                covers(bootstrap(design, average_precision, options), areas.average_precision),
                                covers(bootstrap(design, recall_there, options), found),
                                covers(roc_auc_interval(threshold_sweep(survey.scores, survey.truth)), areas.roc_auc)};
      for (std::size_t i = 0; i < held.size(); ++i) held[i] += int{results[i]};
    }
    fmt::print("| {}, AUC {:.2f} |", name, areas.roc_auc);
    for (const int times : held) fmt::print(" {:.1f} |", 100.0 * times / rounds);
    fmt::print("\n");
    std::fflush(stdout);
  }
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) {
  const std::string which = argc > 1 ? argv[1] : "";
  constexpr int rounds = 2000;
  std::vector<Setting> clusters;
  std::vector<Setting> thinned;
  for (const double mean : {1.19, 2.33}) {
    for (const auto& [count, size, correlation] :
         {std::tuple(50U, 5.0, 0.0), {50U, 5.0, 0.6}, {50U, 20.0, 0.3}, {200U, 3.0, 0.6}}) {
      clusters.push_back({fmt::format("{} clusters of {}, correlation {}", count, size, correlation),
                          {2, 3, mean},
                          [=, n = count, m = size, rho = correlation](test::Random& random) {
                            return test::clustered_survey(random, n, m, rho, mean);
                          }});
    }
    for (const auto& [positives, kept] : {std::pair(30U, 300U), {200U, 200U}, {500U, 1000U}}) {
      thinned.push_back(
          {fmt::format("{} positives, {} negatives kept", positives, kept),
           {positives, std::size_t{100} * kept, mean},
           [=, p = positives, n = kept](test::Random& random) { return test::thinned_survey(random, p, n, mean); }});
    }
  }
  if (which != "sampled") {
    print_table(
        clusters,
        [](const Survey& s, const auto& scores) {
          return clustered(by_group(s.keys, ScoreCollector<float>(), scores, s.truth));
        },
        rounds);
  }
  if (which != "clustered") {
    print_table(
        thinned,
        [](const Survey& s, const auto& scores) {
          ScoreCollector<float, double> rows;
          rows.accumulate(scores, s.truth, s.weights);
          return sampled(std::move(rows));
        },
        rounds);
  }
}
