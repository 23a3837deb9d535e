// Each way of filling a matrix, beside the loop that one would write by hand.
#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <ranges>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <precall/matrix.hpp>

#include "baselines.hpp"
#include "data.hpp"
#include "plain.hpp"
#include "timing.hpp"

using namespace benchmark;
using namespace precall;
using test::generate;

namespace {

constexpr std::size_t rows = 2'000'000;

void time_matrices(Table& table, std::size_t classes) {
  const Labelled<int> d(rows, classes);
  const auto line = [&](const char* form, const Work& work, double goal = 0) {
    table.compare(fmt::format("matrix, {} labels: {}", classes, form), rows, work,
                  {"table_loop", [&] { return baseline::table_loop(d.predicted, d.truth, classes)[0]; }, goal, false});
  };
  const auto in_batches = [&](std::size_t size) {
    ConfusionMatrix<int> matrix;
    for (std::size_t row = 0; row + size <= rows; row += size)
      matrix.accumulate(std::span(&d.predicted[row], size), std::span(&d.truth[row], size));
    return matrix.total();
  };
  line(
      "add",
      [&] {
        ConfusionMatrix<int> matrix;
        for (std::size_t row = 0; row < rows; ++row) matrix.add(d.predicted[row], d.truth[row]);
        return matrix.total();
      },
      0.5);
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
  table.compare(fmt::format("matrix, {} labels: weights", classes), rows,
                [&] { return confusion_matrix(d.predicted, d.truth, weights).cell(0, 0); },
                {"plain loop", [&] { return plain::weighted_table(d, weights, classes)[0]; }, 0.8});
  line("Ignore", [&] { return confusion_matrix(d.predicted, d.truth, Ignore{1}).total(); });
  const auto runs = generate<int>(rows, [&](std::size_t row) { return row * classes / rows; });
  line("long runs", [&] { return confusion_matrix(runs, runs).total(); });
  const auto spread = generate<int>(rows, [&](std::size_t row) { return d.truth[row] * 100'003; });
  line("far apart", [&] { return confusion_matrix(spread, spread).total(); });
  const auto whole = confusion_matrix(d.predicted, d.truth);
  const auto cells = baseline::table_loop(d.predicted, d.truth, classes);
  const auto add_cells = [&] {
    auto sum = cells;
    for (std::size_t cell = 0; cell < sum.size(); ++cell) sum[cell] += cells[cell];
    return sum[0];
  };
  table.compare(fmt::format("matrix, {} labels: merge, per cell", classes), classes * classes,
                [&] { return (whole + whole).cell(0, 0); }, {"plain loop", add_cells});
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

void time_two_labels(Table& table) {
  const Labelled<std::uint8_t> d(rows, 2);
  const Table::Rival loop{"table_loop", [&] { return baseline::table_loop(d.predicted, d.truth, 2)[3]; }, 1};
  const auto one_by_one = [&] {
    Counts counts;
    for (std::size_t row = 0; row < rows; ++row) counts.add(d.predicted[row], d.truth[row]);
    return counts.tp;
  };
  const auto at_once = [&] {
    Counts counts;
    counts.accumulate(d.predicted, d.truth);
    return counts.tp;
  };
  table.compare("Counts::add", rows, one_by_one, loop);
  table.compare("Counts::accumulate", rows, at_once, loop);
}

void time_text(Table& table) {
  const Labelled<std::string> d(rows, 8, [](std::size_t label) {
    return std::array{"car",           "truck",
                      "bicycle",       "pedestrian",
                      "traffic light", "construction vehicle",
                      "bus",           "emergency services"}[label];
  });
  table.compare("matrix, 8 labels of 3 to 20 characters", rows,
                [&] { return confusion_matrix(d.predicted, d.truth).cell(d.truth[0], d.truth[0]); },
                {"string_loop", [&] { return baseline::string_loop(d.predicted, d.truth, 8)[0]; }, 3});
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  for (const std::size_t classes : {2U, 10U, 1000U}) time_matrices(table, classes);
  time_matrix_sizes(table);
  time_strides(table);
  time_two_labels(table);
  time_text(table);
  return table.exit_code();
}
