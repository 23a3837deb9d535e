// precall beside the baselines that its speed goals are stated against.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <string>
#include <vector>

#include <precall/parallel.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;

namespace {

constexpr std::size_t many = 10'000'000;

template <class Label>
void time_matrix(Table& table, const char* type, std::size_t classes, double goal) {
  const std::string name = fmt::format("matrix, {} labels, {}", classes, type);
  if (!table.wants(name)) return;
  const Labelled<Label> d(many, classes);
  table.compare(name, many, [&] { return confusion_matrix(d.predicted, d.truth).cell(0, 1); },
                {"table_loop", [&] { return baseline::table_loop(d.predicted, d.truth, classes)[classes]; }, goal});
}

void time_text(Table& table) {
  if (!table.wants("matrix, 10 labels, text")) return;
  const Labelled<std::string> d(many, 10, animal);
  table.compare("matrix, 10 labels, text", many,
                [&] { return confusion_matrix(d.predicted, d.truth).cell(d.truth[0], d.truth[0]); },
                {"string_loop", [&] { return baseline::string_loop(d.predicted, d.truth, 10)[0]; }, 3});
}

struct Goals {
  double auc;
  double average_precision;
  double sweep;
  double auc_of_100k;
};

template <class Score>
void time_scores(Table& table, const std::string& type, Goals goals) {
  const auto ours = [](const Scored<Score>& d) { return roc_auc(d.scores, d.truth, 1); };
  const auto expert = [](const Scored<Score>& d) { return baseline::vqsort_auc(d.scores, d.truth); };
  const auto usual = [](const Scored<Score>& d) { return baseline::sort_auc(d.scores, d.truth); };
  const auto against_expert = [&](const std::string& name, double goal, auto... shape) {
    if (!table.wants(name)) return;
    const Scored<Score> d(many, shape...);
    table.compare(name, many, [&] { return ours(d); }, {"vqsort_auc", [&] { return expert(d); }, goal});
  };
  against_expert("roc_auc, " + type, goals.auc);
  against_expert("roc_auc, logits, " + type, goals.auc, 0.5, [](double logit) { return logit; });
  against_expert("roc_auc, 1% positives, " + type, 1.5, 0.01);
  against_expert("roc_auc, 300 distinct scores, " + type, 1.5, 0.5,
                 [](double logit) { return std::round(300 * test::sigmoid(logit)) / 300; });

  const Scored<Score> d(many);
  table.compare("average_precision, " + type, many, [&] { return average_precision(d.scores, d.truth, 1); },
                {"vqsort_auc", [&] { return expert(d); }, goals.average_precision, false});
  table.compare("a sweep, then its AUC, " + type, many, [&] { return roc_auc(threshold_sweep(d.scores, d.truth, 1)); },
                {"sort_auc", [&] { return usual(d); }, goals.sweep});
  const Rotation<Scored<Score>> medium(
      10, [](std::size_t seed) { return Scored<Score>(100'000, 0.5, test::sigmoid, seed); });
  table.compare("roc_auc, 100,000 rows, " + type, 1'000'000, medium.each(ours),
                {"vqsort_auc", medium.each(expert), goals.auc_of_100k});
  const Rotation<Scored<Score>> few(200,
                                    [](std::size_t seed) { return Scored<Score>(1000, 0.5, test::sigmoid, seed); });
  table.compare("roc_auc, 1,000 rows, " + type, 200'000, few.each(ours), {"sort_auc", few.each(usual), 4});

  // What the machine itself gives at this moment, which on a shared one is often less than 2x.
  table.compare("two threads: a whole roc_auc each, " + type, 2 * many,
                [&] {
                  auto other = std::async(std::launch::async, ours, std::cref(d));
                  const double own = ours(d);
                  return own + other.get();
                },
                {"one thread", [&] { return ours(d) + ours(d); }});
  table.compare("two threads: roc_auc, " + type, many,
                [&] { return parallel::roc_auc(Threads{2}, d.scores, d.truth, 1); },
                {"one thread", [&] { return ours(d); }, 1.6});
  table.compare("two threads: sweep, " + type, many,
                [&] { return parallel::threshold_sweep(Threads{2}, d.scores, d.truth, 1).size(); },
                {"one thread", [&] { return threshold_sweep(d.scores, d.truth, 1).size(); }, 1.6});
}

void time_histograms(Table& table) {
  const Scored<float> d(many);
  const auto thresholds = test::generate<float>(200, [](std::size_t i) { return static_cast<double>(i) / 200; });
  const auto fill = [&d](ScoreHistogram<float> histogram) {
    histogram.accumulate(d.scores, d.truth, 1);
    return threshold_sweep(histogram)[0].counts.tp;
  };
  const auto search = [&] { return baseline::search_bins(d.scores, d.truth, thresholds).back(); };
  table.compare("histogram, default", many, [&] { return fill({}); }, {"search_bins", search, 15, false});
  table.compare("histogram, 200 given thresholds", many, [&] { return fill(ScoreHistogram<float>(thresholds)); },
                {"search_bins", search, 10});
}

void time_bootstrap(Table& table) {
  constexpr std::size_t rows = 100'000;
  constexpr std::size_t resamples = 100;
  const Scored<float> d(rows);
  const auto sweep = threshold_sweep(d.scores, d.truth, 1);
  const auto alone = [&] { return bootstrap(sweep, roc_auc, {.resamples = resamples}).estimate; };
  const auto sort_each_time = [&] {
    double auc = 0;
    for (std::size_t i = 0; i < resamples; ++i) auc = baseline::sort_auc(d.scores, d.truth);
    return auc;
  };
  table.compare("bootstrap of AUC, 100,000 rows, per resample", rows * resamples, alone,
                {"sort_auc", sort_each_time, 30});
  table.compare("two threads: bootstrap, 2,000 resamples", rows * 2000,
                [&] { return parallel::bootstrap(Threads{2}, sweep, roc_auc).low; },
                {"one thread", [&] { return bootstrap(sweep, roc_auc).low; }, 1.6});
}

void time_groups(Table& table) {
  constexpr std::size_t rows = 2'000'000;
  const Scored<float> d(rows);
  auto keys = test::generate<std::int64_t>(rows, [](std::size_t row) { return (row / 50 * 7919) + 13; });
  const auto ours = [&] {
    return per_group(by_group(keys, ScoreCollector<float>(), d.scores, d.truth, 1), roc_auc).mean();
  };
  const auto theirs = [&] { return baseline::map_group_auc(keys, d.scores, d.truth); };
  table.compare("mean AUC, groups of 50, adjacent", rows, ours, {"map_group_auc", theirs, 3});
  test::Random random(2);
  for (std::size_t row = 1; row < rows; ++row) std::swap(keys[row], keys[random.below(row + 1)]);
  table.compare("mean AUC, groups of 50, shuffled", rows, ours, {"map_group_auc", theirs, 5});
}

void time_parallel_matrix(Table& table) {
  const Labelled<std::uint8_t> d(many, 10);
  table.compare("two threads: matrix, 10 labels, one byte", many,
                [&] { return parallel::confusion_matrix(Threads{2}, d.predicted, d.truth).cell(0, 1); },
                {"one thread", [&] { return confusion_matrix(d.predicted, d.truth).cell(0, 1); }, 1.6});
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  time_matrix<std::uint8_t>(table, "one byte", 2, 10);
  time_matrix<int>(table, "int", 2, 2.5);
  for (const std::size_t classes : {3U, 10U, 32U}) time_matrix<int>(table, "int", classes, 1.5);
  time_matrix<std::uint8_t>(table, "one byte", 10, 1.5);
  time_matrix<int>(table, "int", 1000, 1);
  time_text(table);
  time_parallel_matrix(table);
  time_scores<float>(table, "float", {3, 3, 6, 1.25});
  time_scores<double>(table, "double", {2, 2, 4, 1});
  time_histograms(table);
  time_bootstrap(table);
  time_groups(table);
  return table.exit_code();
}
