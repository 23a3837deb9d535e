// How often each method's promise holds, by simulation. Prints the tables of docs/uncertainty.md and choosing.md.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include <precall/precall.hpp>

#include "../support/population.hpp"
#include "../support/random.hpp"

using namespace precall;
using test::covers;

namespace {

constexpr int rounds = 4000;

double phi(double z) { return test::normal_cdf(z); }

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

void print_areas(const char* scores, const test::Population& population) {
  const auto areas = population.areas();
  const std::array truths{areas.roc_auc, areas.roc_auc, areas.average_precision};
  std::array<int, 3> held{};
  std::array<double, 3> widths{};
  test::Random random(population.positives);
  for (int round = 0; round < rounds; ++round) {
    const auto sweep = population.draw(random);
    const std::array intervals{roc_auc_interval(sweep), delong_logit_interval(sweep),
                               average_precision_interval(sweep)};
    for (std::size_t i = 0; i < intervals.size(); ++i) {
      held[i] += int{covers(intervals[i], truths[i])};
      widths[i] += (intervals[i].high - intervals[i].low) / rounds;
    }
  }
  const auto share = [&held](std::size_t i) { return 100.0 * held[i] / rounds; };
  fmt::print("| {} | {} : {} | {:.2f} | {:.1f} | {:.3f} | {:.1f} | {:.2f} | {:.1f} | {:.3f} |\n", scores,
             population.positives, population.negatives, areas.roc_auc, share(0), widths[0], share(1),
             areas.average_precision, share(2), widths[2]);
}

void print_area_table() {
  fmt::print(
      "| Scores | Positives : negatives | AUC | Held, % | Width | Logit DeLong held, % | AP | Held, % | Width |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  struct Shape {
    const char* name;
    double mean;
    double spread;
    double step;
  };
  for (const auto& [name, mean, spread, step] : {Shape{"equal variance", 1.19, 1, 0},
                                                 {"equal variance", 2.66, 1, 0},
                                                 {"tied", 2.66, 1, 1},
                                                 {"positives' SD 0.5", 1.43, 0.5, 0},
                                                 {"positives' SD 2", 2.87, 2, 0},
                                                 {"positives' SD 3", 2.66, 3, 0}}) {
    for (const std::size_t positives : {10U, 30U, 100U})
      print_areas(name, {positives, 99 * positives, mean, spread, step});
  }
  for (const double mean : {1.19, 2.66}) {
    for (const std::size_t each : {25U, 250U}) print_areas("equal variance", {each, each, mean});
  }
  print_areas("positives' SD 0.33", {990, 10, 0.71, 0.33});
  fmt::print("\n");
}

/// Positives score N(2, 1) and negatives N(0, 1), and one row in ten is positive.
void print_sure_precision() {
  fmt::print(
      "\n| Rows | Plain: missed | Recall | `OneSided{{0.95}}`: missed | Found | Recall |\n|--:|--:|--:|--:|--:|--:|\n");
  for (const std::size_t rows : {2000U, 10'000U, 50'000U}) {
    test::Random random(rows);
    std::array<double, 2> missed{};
    std::array<double, 2> found{};
    std::array<double, 2> recalls{};
    for (int round = 0; round < rounds; ++round) {
      const test::Binormal data(random, rows, 0.1, 2);
      const auto sweep = threshold_sweep(data.scores, data.truth, 1);
      const std::array points{best(sweep, recall, at_least(precision, 0.8)),
                              best(sweep, recall, at_least(precision, 0.8, OneSided{0.95}))};
      for (std::size_t i = 0; i < 2; ++i) {
        if (!points[i]) continue;
        const double hits = phi(1 - points[i]->threshold);
        missed[i] +=
            100.0 / rounds *
            static_cast<double>(precision(WeightedCounts{0.1 * hits, 0.9 * phi(-1 - points[i]->threshold)}) < 0.8);
        found[i] += 100.0 / rounds;
        recalls[i] += hits / rounds;
      }
    }
    fmt::print("| {} | {:.1f}% | {:.2f} | {:.1f}% | {:.0f}% | {:.2f} |\n", rows, missed[0], recalls[0], missed[1],
               found[1], recalls[1]);
  }
}

/// Five folds of the trial's rows.
GroupValues<std::size_t> auc_by_fold(const Trial& t, const std::vector<double>& scores) {
  const auto folds = test::generate<std::size_t>(scores.size(), [](std::size_t row) { return row % 5; });
  return per_group(by_group(folds, ScoreCollector<double>(), scores, t.truth), roc_auc);
}

/// With equal classes, the true log odds of a score are the separation times it.
CalibrationFit fit_of(const Trial& t, std::uint64_t seed) {
  test::Random random(seed);
  const auto p =
      test::generate<double>(t.scores.size(), [&](std::size_t i) { return test::sigmoid(t.separation * t.scores[i]); });
  return calibration_fit(p, test::generate<bool>(p.size(), [&](std::size_t i) { return random.chance(p[i]); }));
}

}  // namespace

int main() {
  print_area_table();
  fmt::print("| Coverage, % | AUC 0.80, 25 a class | 250 | AUC 0.97, 25 a class | 250 |\n|---|--:|--:|--:|--:|\n");
  row("`wilson_interval` of recall",
      [](const Trial& t, auto) { return covers(wilson_interval(recall, t.counts), t.rate()); });
  row("`clopper_pearson_interval` of recall",
      [](const Trial& t, auto) { return covers(clopper_pearson_interval(recall, t.counts), t.rate()); });
  row("`likelihood_ratio_interval`, and so `ppv_interval`", [](const Trial& t, auto) {
    return covers(likelihood_ratio_interval(positive_likelihood_ratio, t.counts), t.rate() / (1 - t.rate()));
  });
  row("`f1_interval`", [](const Trial& t, auto) { return covers(f1_interval(t.counts), t.rate()); });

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
  row("its `difference`", [](const Trial& t, auto) {
    return covers(mcnemar_test(decisions(t.scores), decisions(t.rival), t.truth).difference, 0);
  });

  const auto another = [](const Trial& t, std::uint64_t seed) {
    test::Random random(seed);
    return Trial(random, t.truth.size() / 2, t.separation, 0);
  };
  row("`difference_interval` of recall", [&](const Trial& t, auto seed) {
    return covers(difference_interval(recall, t.counts, another(t, seed).counts), 0);
  });
  row("`unpaired_delong_test`, its `difference`", [&](const Trial& t, auto seed) {
    return covers(unpaired_delong_test(t.sweep, another(t, seed).sweep).difference, 0);
  });
  row("`mean_interval` of five folds' AUC",
      [](const Trial& t, auto) { return covers(mean_interval(auc_by_fold(t, t.scores)), t.auc()); });
  row("`paired_test` of those finds no difference", [](const Trial& t, auto) {
    return !(paired_test(auc_by_fold(t, t.scores), auc_by_fold(t, t.rival)).p_value < 0.05);
  });
  row("`weak_groups` names none of ten", [](const Trial& t, auto) {
    const auto keys = test::generate<std::size_t>(t.truth.size(), [](std::size_t i) { return i % 10; });
    return weak_groups(by_group(keys, Counts(), decisions(t.scores), t.truth), recall).empty();
  });
  row("`calibration_fit`: slope", [](const Trial& t, auto seed) { return covers(fit_of(t, seed).slope, 1); });
  row("intercept", [](const Trial& t, auto seed) { return covers(fit_of(t, seed).intercept, 0); });
  row("observed over expected",
      [](const Trial& t, auto seed) { return covers(fit_of(t, seed).observed_over_expected, 1); });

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
  print_sure_precision();
}
