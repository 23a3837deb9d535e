// What a network's validation run computes from its table of outputs.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <precall/precall.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "plain.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;
using test::generate;

namespace {

/// Normal logits, of which the true class's is raised.
struct Outputs {
  std::vector<int> truth;
  std::vector<float> values;

  Outputs(std::size_t rows, std::size_t classes, bool in_planes) {
    test::Random random(classes);
    truth = generate<int>(rows, [&](std::size_t) { return random.below(classes); });
    values = generate<float>(rows * classes, [&](std::size_t) { return random.normal(); });
    for (std::size_t row = 0; row < rows; ++row) {
      const auto own = static_cast<std::size_t>(truth[row]);
      values[in_planes ? (own * rows) + row : (row * classes) + own] += 2.5F;
    }
  }
};

struct Goals {
  double matrix = 0;
  double top_k = 0;
  double loss = 0;
  double areas = 0;
};

void time_rows(Table& table, std::size_t rows, std::size_t classes, Goals goals = {}) {
  const Outputs d(rows, classes, false);
  const auto scores = row_major(d.values, classes);
  const auto line = [&](const char* name, const Work& work, const Table::Rival& rival) {
    table.compare(fmt::format("{}, {} classes", name, classes), rows * classes, work, rival);
  };
  const auto softmax_loss = [&] { return baseline::softmax_loss_loop(d.values, d.truth, classes); };
  const auto columns = [&] { return baseline::columns_auc(d.values, d.truth, classes); };
  const auto k = static_cast<unsigned>(classes < 10 ? 2 : 5);
  line("matrix", [&] { return confusion_matrix(scores, d.truth).cell(0, 0); },
       {"arg_max_loop", [&] { return baseline::arg_max_loop(d.values, d.truth, classes)[0]; }, goals.matrix});
  line("top-k", [&] { return top_k_accuracy(scores, d.truth, k); },
       {"top_k_loop", [&] { return baseline::top_k_loop(d.values, d.truth, classes, k); }, goals.top_k});
  line("loss of logits", [&] { return log_loss(logits(scores), d.truth); },
       {"softmax_loss", softmax_loss, goals.loss, false});
  line("calibration of logits", [&] { return calibration_curve(logits(scores), d.truth).size(); },
       {"softmax_loss", softmax_loss, 0, false});
  line("one_vs_rest_auc", [&] { return one_vs_rest_auc(scores, d.truth); }, {"columns_auc", columns, goals.areas});
  line("mean_average_precision", [&] { return mean_average_precision(scores, d.truth); },
       {"columns_auc", columns, goals.areas, false});
  line("areas of logits", [&] { return one_vs_rest_auc(logits(scores), d.truth); }, {"columns_auc", columns, 0, false});
  line("one_vs_one_auc", [&] { return one_vs_one_auc(scores, d.truth); }, {"columns_auc", columns, 0, false});
  const auto in_histograms = [&] {
    PerClass<ScoreHistogram<float>> each(classes);
    for (std::size_t row = 0; row + 250 <= rows; row += 250)
      each.accumulate(row_major(std::span(&d.values[row * classes], 250 * classes), classes),
                      std::span(&d.truth[row], 250));
    return each.total();
  };
  line("histograms in batches of 250", in_histograms, {"columns_auc", columns, 0, false});
}

void time_planes(Table& table, std::size_t classes, double goal) {
  constexpr std::size_t pixels = 2'000'000;
  const Outputs d(pixels, classes, true);
  table.compare(fmt::format("matrix, {} planes", classes), pixels * classes,
                [&] { return confusion_matrix(channels_first(d.values, classes, pixels), d.truth).cell(0, 0); },
                {"planes_loop", [&] { return baseline::planes_loop(d.values, d.truth, classes)[0]; }, goal});
}

void time_multilabel(Table& table) {
  constexpr std::size_t entries = 2'000'000;
  for (const std::size_t labels : {10U, 1000U}) {
    const double share = 3 / static_cast<double>(labels);
    const auto predicted = Scored<float>(entries, share).truth;
    const auto truth = Scored<float>(entries, share, test::sigmoid, 2).truth;
    const auto count = [&] {
      MultilabelCounts counts(labels);
      counts.accumulate(row_major(predicted, labels), row_major(truth, labels));
      return counts.counts(0).tn;
    };
    table.compare(fmt::format("multilabel tables, {} labels", labels), entries, count,
                  {"plain loop", [&] { return plain::label_cells(predicted, truth, labels)[0]; }});
  }

  constexpr std::size_t labels = 100'000;
  constexpr std::size_t samples = 640'000;
  using List = std::array<std::size_t, 5>;
  const auto lists = generate<List>(samples, [](std::size_t sample) {
    const std::size_t first = sample * 7919 % 20'000;
    return List{first, first + 20'000, first + 40'000, first + 60'000, first + 80'000};
  });
  const auto search_lists = [&] {
    std::vector<std::array<std::uint64_t, 3>> cells(labels);
    for (std::size_t sample = 1; sample < samples; ++sample) {
      const List& predicted = lists[sample - 1];
      const List& truth = lists[sample];
      for (const std::size_t label : predicted)
        ++cells[label][std::count(truth.begin(), truth.end(), label) == 1 ? 0 : 1];
      for (const std::size_t label : truth)
        cells[label][2] += std::count(predicted.begin(), predicted.end(), label) == 1 ? 0U : 1U;
    }
    return cells[0][1];
  };
  const auto line = [&](const char* form, std::size_t batch) {
    const auto count = [&] {
      MultilabelCounts counts(labels);
      for (std::size_t sample = 1; sample < samples; sample += batch) {
        const std::size_t size = std::min(batch, samples - sample);
        if (batch == 1) counts.add(lists[sample - 1], lists[sample]);
        else counts.accumulate(std::span(&lists[sample - 1], size), std::span(&lists[sample], size));
      }
      return counts.counts(0).fp;
    };
    table.compare(fmt::format("multilabel lists, 100,000 labels: {}", form), samples, count,
                  {"plain loop", search_lists});
  };
  line("add", 1);
  line("batches of 64", 64);
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  time_rows(table, 50'000, 1000, {2.5, 0.8, 4, 5});
  time_rows(table, 50'000, 100);
  time_rows(table, 2'000'000, 10, {1, 0.8, 2, 2});
  time_rows(table, 200'000, 3);
  time_planes(table, 19, 4);
  time_planes(table, 2, 0);
  time_multilabel(table);
  return table.exit_code();
}
