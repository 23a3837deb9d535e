// Areas of each type and shape of scores.
#include <Eigen/Core>

#include <algorithm>
#include <cstddef>
#include <cstdint>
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

constexpr std::size_t rows = 2'000'000;

template <class Score>
double our_auc(const Scored<Score>& d) {
  return roc_auc(d.scores, d.truth, 1);
}

template <class Score>
void time_shapes(Table& table, const char* type) {
  const auto line = [&](const char* shape, double goal, std::size_t size, auto... model) {
    const std::string name = fmt::format("roc_auc, {}: {}", type, shape);
    if (!table.wants(name)) return;
    const Scored<Score> d(size, model...);
    // On saturated scores vqsort_auc is sometimes wrong, so the value is checked against sort_auc.
    const bool saturated = name.ends_with("saturated");
    table.compare(name, size, [&] { return our_auc(d); },
                  {"vqsort_auc", [&] { return baseline::vqsort_auc(d.scores, d.truth); }, goal, !saturated});
    if (saturated)
      table.compare(name, size, [&] { return our_auc(d); },
                    {"sort_auc", [&] { return baseline::sort_auc(d.scores, d.truth); }});
  };
  line("0.1% positives", 5, 5 * rows, 0.001);
  line("1% positives", 0, rows, 0.01);
  line("5% positives", 0, rows, 0.05);
  line("0.1% negatives", 0, rows, 0.999);
  line("constant", 0, rows, 0.5, [](double) { return 0.5; });
  line("two tight clusters", 0, rows, 0.5, [](double x) { return (x > 0 ? 0.9 : 0.1) + (x * 1e-6); });
  line("saturated", 1.5, 5 * rows, 0.5, [](double x) { return test::sigmoid(25 * x); });
  line("half are zero", 0, rows, 0.5, [](double x) { return std::max(x, 0.0); });
  line("30 million rows", 0, 15 * rows);
  Scored<Score> sorted(rows);
  std::sort(sorted.scores.begin(), sorted.scores.end());
  table.compare(fmt::format("roc_auc, {}: sorted", type), rows, [&] { return our_auc(sorted); },
                {"vqsort_auc", [&] { return baseline::vqsort_auc(sorted.scores, sorted.truth); }});
  const Rotation<Scored<Score>> few(2000,
                                    [](std::size_t seed) { return Scored<Score>(100, 0.5, test::sigmoid, seed); });
  table.compare(fmt::format("roc_auc, {}: 100 rows", type), 200'000, few.each(our_auc<Score>),
                {"sort_auc", few.each([](const auto& d) { return baseline::sort_auc(d.scores, d.truth); })});
}

void time_ten_rows(Table& table) {
  const Rotation<Scored<float>> tiny(2000, [](std::size_t seed) {
    Scored<float> d(10, 0.5, test::sigmoid, seed);
    d.truth[seed % 10] = 0;
    d.truth[(seed + 3) % 10] = 1;
    return d;
  });
  table.compare("roc_auc: 10 rows", 20'000, tiny.each(our_auc<float>), {"all pairs", tiny.each(plain::pairs_auc), 1});
}

template <class Score>
void time_integers(Table& table, std::size_t size) {
  const Scored<Score> d(size, 0.5, [](double x) { return test::sigmoid(x) * (1U << (8 * sizeof(Score))); });
  table.compare(fmt::format("roc_auc, {}-bit: {} rows", 8 * sizeof(Score), size), size, [&] { return our_auc(d); },
                {"count_table", [&] { return baseline::count_table_auc(d.scores, d.truth); }, 0.8});
}

void time_halves(Table& table) {
  const Scored<Eigen::half> d(rows, 0.5, [](double x) { return static_cast<float>(test::sigmoid(x)); });
  const auto bits = generate<std::uint16_t>(rows, [&](std::size_t row) { return d.scores[row].x; });
  table.compare("roc_auc, half", rows, [&] { return our_auc(d); },
                {"count_table", [&] { return baseline::count_table_auc(bits, d.truth); }, 0.8});
}

void time_options(Table& table, std::size_t size) {
  const Scored<float> d(size);
  test::Random random(3);
  const auto other =
      generate<float>(size, [&](std::size_t row) { return test::sigmoid(d.truth[row] + random.normal()); });
  const auto weights = generate<double>(size, [&](std::size_t) { return 0.5 + random.uniform(); });
  const auto line = [&](const char* name, const Work& work, double goal = 0) {
    table.compare(fmt::format("{}, {} rows", name, size), size, work,
                  {"vqsort_auc", [&] { return baseline::vqsort_auc(d.scores, d.truth); }, goal, false});
  };
  line("roc_auc: weights", [&] { return roc_auc(d.scores, d.truth, 1, weights); }, 0.8);
  line("delong_test", [&] { return delong_test(d.scores, other, d.truth, 1).z; }, 0.4);
  if (size != rows) return;
  const std::vector<bool> bits(d.truth.begin(), d.truth.end());
  const auto names = generate<std::string>(size, [&](std::size_t row) { return d.truth[row] == 1 ? "fraud" : "fine"; });
  line("roc_auc: Ignore", [&] { return roc_auc(d.scores, d.truth, 1, Ignore{255}); });
  line("roc_auc: vector<bool>", [&] { return roc_auc(d.scores, bits); });
  line("roc_auc: text truth", [&] { return roc_auc(d.scores, names, "fraud"); });
  line("weighted sweep", [&] { return threshold_sweep(d.scores, d.truth, 1, weights).size(); });
}

}  // namespace

int main(int argc, char** argv) {
  Table table(argc, argv);
  time_shapes<float>(table, "float");
  time_shapes<double>(table, "double");
  time_ten_rows(table);
  for (const std::size_t size : {rows / 20, 5 * rows}) {
    time_integers<std::uint8_t>(table, size);
    time_integers<std::uint16_t>(table, size);
  }
  time_halves(table);
  for (const std::size_t size : {rows / 20, rows, 5 * rows}) time_options(table, size);
  return table.exit_code();
}
