// How often each method's promise holds, by simulation. Prints the tables of docs/uncertainty.md and choosing.md.
#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include <precall/precall.hpp>

#include "../support/random.hpp"

using namespace precall;

namespace {

constexpr int rounds = 4000;

double phi(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
bool covers(const Interval& interval, double truth) { return interval.low <= truth && truth <= interval.high; }

/// Unit normal scores with means ± separation / 2, judged at threshold 0.
struct Trial {
  double separation;
  std::vector<bool> truth;
  std::vector<double> scores;
  std::vector<double> rival;  // an equally good model, correlated with the first
  Sweep<double> sweep;
  Counts counts;

  Trial(test::Random& random, std::size_t each, double apart, double step) : separation(apart) {
    for (std::size_t row = 0; row < 2 * each; ++row) {
      truth.push_back(row < each);
      const double mean = row < each ? apart / 2 : -apart / 2;
      const double noise = random.normal();
      scores.push_back(step == 0 ? mean + noise : std::floor((mean + noise) / step) * step);
      rival.push_back(mean + (0.6 * noise) + (0.8 * random.normal()));
    }
    sweep = threshold_sweep(scores, truth);
    counts = sweep.counts_at(0);
  }

  double rate() const { return phi(separation / 2); }
  double pr_auc() const {
    constexpr double step = 0.01;
    double area = 0;
    for (int i = -600; i < 600; ++i) {
      const double z = i * step;
      area += (phi(z + (step / 2)) - phi(z - (step / 2))) * phi(z) / (phi(z) + phi(z - separation));
    }
    return area;
  }
  double auc() const { return phi(separation / std::numbers::sqrt2); }
};

template <class Holds>
double percent(std::size_t each, double separation, double step, const Holds& holds) {
  test::Random random(each);
  int held = 0;
  for (int round = 0; round < rounds; ++round) held += int{holds(Trial(random, each, separation, step), random.bits())};
  return 100.0 * held / rounds;
}

template <class Holds>
void row(const char* name, const Holds& holds) {
  fmt::print("| {} |", name);
  for (const double separation : {1.19, 2.66}) {
    for (const std::size_t each : {std::size_t{25}, std::size_t{250}})
      fmt::print(" {:.1f} |", percent(each, separation, 0, holds));
  }
  fmt::print("\n");
}

std::vector<bool> decisions(const std::vector<double>& scores) {
  return test::generate<bool>(scores.size(), [&](std::size_t i) { return scores[i] >= 0; });
}

}  // namespace

int main() {
  fmt::print("| Coverage, % | AUC 0.80, 25 a class | 250 | AUC 0.97, 25 a class | 250 |\n|---|--:|--:|--:|--:|\n");
  row("`wilson_interval` of recall",
      [](const Trial& t, auto) { return covers(wilson_interval(recall, t.counts), t.rate()); });
  row("`clopper_pearson_interval` of recall",
      [](const Trial& t, auto) { return covers(clopper_pearson_interval(recall, t.counts), t.rate()); });
  row("`likelihood_ratio_interval`, and so `ppv_interval`", [](const Trial& t, auto) {
    return covers(likelihood_ratio_interval(positive_likelihood_ratio, t.counts), t.rate() / (1 - t.rate()));
  });
  row("`f1_interval`", [](const Trial& t, auto) { return covers(f1_interval(t.counts), t.rate()); });
  row("`average_precision_interval`",
      [](const Trial& t, auto) { return covers(average_precision_interval(t.sweep), t.pr_auc()); });
  row("`delong_interval`", [](const Trial& t, auto) { return covers(delong_interval(t.sweep), t.auc()); });
  row("`delong_logit_interval`", [](const Trial& t, auto) { return covers(delong_logit_interval(t.sweep), t.auc()); });
  row("`bootstrap` of AUC, percentile",
      [](const Trial& t, std::uint64_t seed) { return covers(bootstrap(t.sweep, roc_auc, {.seed = seed}), t.auc()); });
  row("`bootstrap` of AUC, BCa, stratified", [](const Trial& t, std::uint64_t seed) {
    return covers(bootstrap(t.sweep, roc_auc, {.seed = seed, .method = BootstrapMethod::bca, .stratified = true}),
                  t.auc());
  });
  row("`bootstrap_difference` of AUC", [](const Trial& t, std::uint64_t seed) {
    return covers(bootstrap_difference(t.scores, t.rival, t.truth, true, roc_auc, {.seed = seed}), 0);
  });
  row("`delong_test` finds no difference",
      [](const Trial& t, auto) { return !(delong_test(t.scores, t.rival, t.truth).p_value < 0.05); });
  row("`mcnemar_test` finds no difference", [](const Trial& t, auto) {
    return mcnemar_test(decisions(t.scores), decisions(t.rival), t.truth).p_value >= 0.05;
  });

  fmt::print("\n| Positives | Scores | Plain | `OneSided{{0.95}}` |\n|--:|---|--:|--:|\n");
  for (const std::size_t each : {std::size_t{100}, std::size_t{1000}}) {
    for (const double step : {0.0, 0.125}) {
      const auto misses = [=](const auto& constraint) {
        return percent(each, 2, step, [&](const Trial& t, auto) {
          return phi(1 - best(t.sweep, Cost{.tp = 1}, constraint).value().threshold) < 0.95;
        });
      };
      fmt::print("| {} | {} | {:.1f}% | {:.1f}% |\n", each, step == 0 ? "distinct" : "tied",
                 misses(at_least(recall, 0.95)), misses(at_least(recall, 0.95, OneSided{0.95})));
    }
  }
}
