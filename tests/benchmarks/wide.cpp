// Every other feature, way of calling and shape of input, beside the loop that one would write by hand.
#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <ranges>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;
using test::generate;

namespace {

constexpr std::size_t rows = 2'000'000;

void time_matrices(Table& table, std::size_t classes) {
  const Labelled<int> d(rows, classes);
  const auto line = [&](const char* form, const Work& work) {
    table.compare(fmt::format("matrix, {} labels: {}", classes, form), rows, work,
                  {"table_loop", [&] { return baseline::table_loop(d.predicted, d.truth, classes)[0]; }, 0, false});
  };
  const auto in_batches = [&](std::size_t size) {
    ConfusionMatrix<int> matrix;
    for (std::size_t row = 0; row + size <= rows; row += size)
      matrix.accumulate(std::span(&d.predicted[row], size), std::span(&d.truth[row], size));
    return matrix.total();
  };
  line("add", [&] {
    ConfusionMatrix<int> matrix;
    for (std::size_t row = 0; row < rows; ++row) matrix.add(d.predicted[row], d.truth[row]);
    return matrix.total();
  });
  line("batches of 64", [&] { return in_batches(64); });
  line("batches of 10,000", [&] { return in_batches(10'000); });
  line("iterators", [&] {
    ConfusionMatrix<int> matrix;
    matrix.accumulate(d.predicted.begin(), d.predicted.end(), d.truth.begin(), d.truth.end());
    return matrix.total();
  });
  const std::vector<std::size_t> wide_predicted(d.predicted.begin(), d.predicted.end());
  const std::vector<std::size_t> wide_truth(d.truth.begin(), d.truth.end());
  line("8 bytes", [&] { return confusion_matrix(wide_predicted, wide_truth).total(); });
  const std::deque queue(d.predicted.begin(), d.predicted.end());
  line("deque", [&] { return confusion_matrix(queue, d.truth).total(); });
  line("view", [&] {
    return confusion_matrix(d.predicted | std::views::transform([](int x) { return x + 1; }), d.truth).total();
  });
  const Eigen::VectorXf floats = Eigen::Map<const Eigen::VectorXi>(d.predicted.data(), rows).cast<float>();
  line("Eigen floats", [&] { return confusion_matrix(floats, floats).total(); });
  const std::vector weights(rows, 0.5);
  line("weights", [&] { return confusion_matrix(d.predicted, d.truth, weights).total(); });
  line("Ignore", [&] { return confusion_matrix(d.predicted, d.truth, Ignore{1}).total(); });
  const auto runs = generate<int>(rows, [&](std::size_t row) { return row * classes / rows; });
  line("long runs", [&] { return confusion_matrix(runs, runs).total(); });
  const auto spread = generate<int>(rows, [&](std::size_t row) { return d.truth[row] * 100'003; });
  line("far apart", [&] { return confusion_matrix(spread, spread).total(); });
  const auto whole = confusion_matrix(d.predicted, d.truth);
  table.time(fmt::format("matrix, {} labels: merge, per cell", classes), classes * classes,
             [&] { return (whole + whole).total(); });
  if (classes != 2) return;
  const std::vector<bool> bits(d.truth.begin(), d.truth.end());
  line("vector<bool>", [&] { return confusion_matrix(bits, bits).total(); });
}

void time_matrix_sizes(Table& table) {
  for (const std::size_t size : {100U, 10'000U, 100'000'000U}) {
    const std::string name = fmt::format("matrix, 10 labels: {} rows", size);
    if (!table.wants(name)) continue;
    const std::size_t inputs = (200'000 / size) + 1;
    const Labelled<int> all(size * inputs, 10);
    const Rotation<std::array<std::vector<int>, 2>> parts(inputs, [&](std::size_t i) {
      const auto part = [&](const std::vector<int>& labels) {
        return std::vector(&labels[i * size], &labels[i * size] + size);
      };
      return std::array{part(all.predicted), part(all.truth)};
    });
    table.compare(name, size * inputs,
                  parts.each([](const auto& d) { return confusion_matrix(d[0], d[1]).cell(0, 0); }),
                  {"table_loop", parts.each([](const auto& d) { return baseline::table_loop(d[0], d[1], 10)[0]; })});
  }
}

/// Multiples of a Fibonacci number are the worst case of the first hash that is tried.
void time_strides(Table& table) {
  for (const std::int64_t stride : {7LL, 1LL << 32U, 1'134'903'170LL}) {
    const auto labels =
        generate<std::int64_t>(200'000, [=](std::size_t i) { return static_cast<std::int64_t>(i) * stride; });
    const auto map_loop = [&] {
      std::unordered_map<std::int64_t, std::uint64_t> counts;
      for (const std::int64_t label : labels) ++counts[label];
      return counts.size();
    };
    table.compare(fmt::format("200,000 labels, {} apart", stride), labels.size(),
                  [&] { return confusion_matrix(labels, labels).total(); }, {"map_loop", map_loop});
  }
}

template <class Score>
void time_shapes(Table& table, const char* type) {
  const auto line = [&](const char* shape, const Scored<Score>& d, bool check = true) {
    table.compare(fmt::format("roc_auc, {}: {}", type, shape), d.truth.size(),
                  [&] { return roc_auc(d.scores, d.truth, 1); },
                  {"vqsort_auc", [&] { return baseline::vqsort_auc(d.scores, d.truth); }, 0, check});
  };
  Scored<Score> sorted(rows);
  std::sort(sorted.scores.begin(), sorted.scores.end());
  line("sorted", sorted);
  line("constant", Scored<Score>(rows, 0.5, [](double) { return 0.5; }));
  line("two tight clusters", Scored<Score>(rows, 0.5, [](double x) { return (x > 0 ? 0.9 : 0.1) + (x * 1e-6); }));
  // On these, vqsort_auc sometimes disagrees with sort_auc, so the value is checked against that.
  const Scored<Score> saturated(rows, 0.5, [](double x) { return test::sigmoid(25 * x); });
  line("saturated", saturated, false);
  table.compare(fmt::format("roc_auc, {}: saturated", type), rows,
                [&] { return roc_auc(saturated.scores, saturated.truth, 1); },
                {"sort_auc", [&] { return baseline::sort_auc(saturated.scores, saturated.truth); }});
  line("half are zero", Scored<Score>(rows, 0.5, [](double x) { return std::max(x, 0.0); }));
  const Rotation<Scored<Score>> tiny(2000,
                                     [](std::size_t seed) { return Scored<Score>(100, 0.5, test::sigmoid, seed); });
  table.compare(fmt::format("roc_auc, {}: 100 rows", type), 200'000,
                tiny.each([](const auto& d) { return roc_auc(d.scores, d.truth, 1); }),
                {"sort_auc", tiny.each([](const auto& d) { return baseline::sort_auc(d.scores, d.truth); })});
  if (table.wants(fmt::format("roc_auc, {}: 100 million rows", type)))
    line("100 million rows", Scored<Score>(100'000'000));
}

void time_features(Table& table) {
  const Scored<float> d(rows);
  const Scored<float> rival(rows, 0.5, test::sigmoid, 2);
  const auto sweep = threshold_sweep(d.scores, d.truth, 1);
  const auto line = [&](const char* name, const Work& work) { table.time(name, rows, work); };
  const auto one_by_one = [&](auto accumulator) {
    for (std::size_t row = 0; row < rows; ++row) accumulator.add(d.scores[row], d.truth[row]);
    return accumulator.total();
  };
  const auto in_batches = [&](auto accumulator) {
    for (std::size_t row = 0; row < rows; row += 64)
      accumulator.accumulate(std::span(&d.scores[row], 64), std::span(&d.truth[row], 64), 1);
    return accumulator.total();
  };
  const std::vector weights(rows, 0.5);
  const std::vector<bool> bits(d.truth.begin(), d.truth.end());
  const auto names = generate<std::string>(rows, [&](std::size_t row) { return d.truth[row] == 1 ? "fraud" : "fine"; });
  line("roc_auc: weights", [&] { return roc_auc(d.scores, d.truth, 1, weights); });
  line("roc_auc: Ignore", [&] { return roc_auc(d.scores, d.truth, 1, Ignore{255}); });
  line("roc_auc: vector<bool>", [&] { return roc_auc(d.scores, bits); });
  line("roc_auc: text truth", [&] { return roc_auc(d.scores, names, "fraud"); });
  line("counts_at", [&] { return counts_at(d.scores, d.truth, 1, 0.5).tp; });
  line("best: F1", [&] { return best(sweep, f1)->threshold; });
  line("best: MCC, constrained", [&] { return best(sweep, mcc, at_least(recall, 0.5, OneSided{0.95}))->threshold; });
  line("pr_curve", [&] { return pr_curve(sweep).size(); });
  line("delong_interval", [&] { return delong_interval(sweep).low; });
  const auto delong = [&] { return delong_logit_interval(sweep).low; };
  table.compare("roc_auc_interval", rows, [&] { return roc_auc_interval(sweep).low; },
                {"logit DeLong", delong, 0, false});
  table.compare(
      "average_precision_interval", rows, [&] { return average_precision_interval(sweep).low; },
      {"bootstrap, 20", [&] { return bootstrap(sweep, average_precision, {.resamples = 20}).low; }, 0, false});
  line("delong_test", [&] { return delong_test(d.scores, rival.scores, d.truth, 1).z; });
  line("bootstrap: any statistic, 10 resamples",
       [&] { return bootstrap(sweep, equal_error_rate, {.resamples = 10}).low; });
  line("mcnemar_test", [&] { return mcnemar_test(d.truth, rival.truth, d.truth).p_value; });
  line("collector: add", [&] { return one_by_one(ScoreCollector<float>()); });
  line("collector: batches of 64", [&] { return in_batches(ScoreCollector<float>()); });
  line("histogram: add", [&] { return one_by_one(ScoreHistogram<float>()); });
  line("histogram: add, 9 thresholds",
       [&] { return one_by_one(ScoreHistogram<float>({.1, .2, .3, .4, .5, .6, .7, .8, .9})); });
  line("histogram: batches of 64", [&] { return in_batches(ScoreHistogram<float>()); });
  line("log_loss", [&] { return log_loss(d.scores, d.truth, 1); });
  line("brier_score", [&] { return brier_score(d.scores, d.truth, 1); });
  line("calibration: equal width", [&] { return calibration_curve(d.scores, d.truth, 1).size(); });
  line("calibration: quantiles", [&] { return calibration_curve(d.scores, d.truth, 1, Quantiles{10}).size(); });
  line("report of a sweep", [&] { return to_json(report(sweep)).size(); });
  line("pr_svg", [&] { return pr_svg(sweep).size(); });
  ScoreCollector<float> collector;
  collector.accumulate(d.scores, d.truth, 1);
  line("collector: to and from bytes", [&] { return from_bytes<ScoreCollector<float>>(to_bytes(collector)).size(); });

  // From here on a row of the table is one value, of ten for each sample.
  const auto classes = Labelled<int>(rows / 10, 10).truth;
  const auto scores = row_major(d.scores, 10);
  line("10 classes: confusion_matrix", [&] { return confusion_matrix(scores, classes).total(); });
  line("10 classes: top_k_accuracy", [&] { return top_k_accuracy(scores, classes, 3); });
  line("10 classes: one_vs_rest_auc", [&] { return one_vs_rest_auc(scores, classes); });
  line("10 classes: one_vs_one_auc", [&] { return one_vs_one_auc(scores, classes); });
  line("10 classes: multilabel", [&] {
    MultilabelCounts counts(10);
    counts.accumulate(row_major(d.truth, 10), row_major(rival.truth, 10));
    return counts.total();
  });

  line("10,000 labels: multilabel add, 10 mentioned", [&] {
    MultilabelCounts counts(10'000);
    std::array<std::size_t, 5> list{};
    for (std::size_t sample = 0; sample < rows / 10; ++sample) {
      for (std::size_t i = 0; i < list.size(); ++i) list[i] = (2000 * i) + (sample * 7919 % 2000);
      counts.add(list, list);
    }
    return counts.total();
  });

  ScoreHistogram<float> histogram;
  histogram.accumulate(d.scores, d.truth, 1);
  table.time("histogram: merge, per bin", threshold_sweep(histogram).size(),
             [&] { return (histogram + histogram).total(); });
  table.time("histogram: bounds, per bin", threshold_sweep(histogram).size(),
             [&] { return roc_auc_bounds(histogram).low; });
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  for (const std::size_t classes : {2U, 10U, 1000U}) time_matrices(table, classes);
  time_matrix_sizes(table);
  time_strides(table);
  time_shapes<float>(table, "float");
  time_shapes<double>(table, "double");
  time_features(table);
  return table.exit_code();
}
