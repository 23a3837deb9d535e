// Writes every kind of plot and report, of ordinary and of awkward data, into a folder for parse_gallery.py.
#include <cstddef>
#include <fstream>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "support/random.hpp"

using namespace precall;
using std::string;
using std::vector;

namespace {

struct Gallery {
  string folder;

  void save(const string& name, const string& content) const {
    std::ofstream(folder + "/" + name, std::ios::binary) << content;
  }

  void curves(const string& name, const Models& models, const PlotOptions& options = {}) const {
    save(name + "_pr.svg", pr_svg(models, options));
    save(name + "_roc.svg", roc_svg(models, options));
    save(name + "_det.svg", det_svg(models, options));
    save(name + "_gain.svg", gain_svg(models, options));
    save(name + "_threshold.svg", threshold_svg(models, {precision, recall, f1}, options));
  }

  template <class AnySweep>
  void sweep(const string& name, const AnySweep& data) const {
    curves(name, data, {.marks = {best(data, f1)}});
    save(name + "_cost.svg", threshold_svg(data, {Cost{.fp = 1, .fn = 5}}));
    save(name + "_sweep.json", to_json(report(data)));
  }

  template <class AnyMatrix>
  void matrix(const string& name, const AnyMatrix& data) const {
    save(name + "_matrix.svg", matrix_svg(data));
    save(name + "_shares.svg", matrix_svg(display(data, Normalise::by_row)));
    save(name + "_matrix.json", to_json(report(data)));
  }
};

ConfusionMatrix<string> noisy_matrix(test::Random& random, const vector<string>& labels, std::size_t rows) {
  ConfusionMatrix<string> matrix(labels);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t truth = random.below(labels.size());
    matrix.add(
        labels[random.chance(0.75) ? truth : (truth + random.below(1 + random.below(labels.size()))) % labels.size()],
        labels[truth]);
  }
  return matrix;
}

vector<string> numbered(std::size_t count) {
  return test::generate<string>(count, [](std::size_t i) { return fmt::format("class {}", i); });
}

/// What Markdown would act on, alone and in random company.
std::set<string> markup_labels(test::Random& random) {
  const vector<string> parts{"bob@example.com",
                             "www.example.com",
                             "WWW.",
                             "http://a.b",
                             "FTP://",
                             "mailto:",
                             "xmpp:",
                             "@",
                             "a",
                             ".",
                             "_",
                             "*",
                             "~~",
                             "`",
                             "\\",
                             "|",
                             " ",
                             "[x](y)",
                             "![",
                             "<b>",
                             "&amp;",
                             "[^1]",
                             "#1",
                             "$"};
  std::set<string> labels(parts.begin(), parts.end());
  while (labels.size() < 3000) {
    string label;
    for (std::size_t left = 2 + random.below(5); left > 0; --left) label += parts[random.below(parts.size())];
    labels.insert(label);
  }
  return labels;
}

}  // namespace

int main(int argc, char** argv) {
  const Gallery gallery{argc > 1 ? argv[1] : "."};
  test::Random random(1);
  const test::Binormal data(random, 600, 0.3, 1.8);
  const auto forest =
      test::generate<double>(600, [&](std::size_t i) { return test::sigmoid((1.8 * data.scores[i]) - 0.85); });
  const auto linear =
      test::generate<float>(600, [&](std::size_t i) { return test::sigmoid(data.scores[i] + random.normal()); });
  const auto sweep = threshold_sweep(forest, data.truth, 1);
  const vector<string> hostile{"<script>&amp;]]>",
                               R"(a|b "c" \)",
                               string("\x1b[31m\n\t\0", 8),
                               "\xff\xed\xa0\x80",
                               "\xef\xbf\xbf\xe2\x80\xae",
                               "",
                               "猫 café"};
  constexpr double infinity = std::numeric_limits<double>::infinity();

  gallery.sweep("ordinary", sweep);
  gallery.curves(
      "two", {{"forest", sweep}, {"linear", threshold_sweep(linear, data.truth, 1)}},
      {.marks = {{best(sweep, f1), "best F1"}, {best(sweep, precision, at_least(recall, 0.95)), "screening"}}});
  gallery.save("two_calibration.svg",
               calibration_svg({{"forest", calibration_curve(forest, data.truth, 1)},
                                {"linear", calibration_curve(linear, data.truth, 1, Quantiles{10})}}));
  const test::Binormal rare(random, 200'000, 0.003, 2);
  const auto risk =
      test::generate<double>(200'000, [&](std::size_t i) { return test::sigmoid((2 * rare.scores[i]) - 4.7); });
  const auto rare_sweep = threshold_sweep(risk, rare.truth, 1);
  constexpr AxisOptions log{.log = true};
  gallery.save("rare_calibration.svg",
               calibration_svg(calibration_curve(rare_sweep, Quantiles{12}), {.x = log, .y = log}));
  gallery.curves("rare_log", rare_sweep, {.marks = {best(rare_sweep, f1)}, .x = log});
  gallery.curves("rare_zoomed", rare_sweep,
                 {.marks = {best(rare_sweep, f1)}, .x = {.high = 0.05}, .y = {.low = 0.1, .high = 0.8}});
  gallery.curves("empty_log", Sweep<float>(), {.x = log, .y = log});
  gallery.save("two_decisions.svg",
               decision_svg({{"forest", decision_curve(sweep)}, {"linear", decision_curve(linear, data.truth, 1)}}));
  gallery.save("rare_decisions.svg", decision_svg(decision_curve(rare_sweep), {.x = log}));
  gallery.save("empty_decisions.svg", decision_svg(decision_curve(Sweep<float>())));
  const auto groups = [&](const string& name, const vector<string>& keys, const test::Binormal& rows) {
    const auto key_of = [&](std::size_t) { return keys[random.below(1 + random.below(keys.size()))]; };
    const auto sliced = by_group(test::generate<string>(rows.truth.size(), key_of), ScoreCollector<double>(),
                                 rows.scores, rows.truth, 1);
    gallery.save(name + "_groups.svg", groups_svg(sliced));
    gallery.save(name + "_recall_groups.svg", groups_svg(sliced, recall, 0.0, {.x = log}));
    gallery.save(name + "_groups.json", to_json(report(sliced)));
  };
  groups("ordinary", {"France", "Germany", "Italy", "Poland", "Spain", "Sweden"}, data);
  groups("hostile", hostile, data);
  groups("many", numbered(10'000), rare);
  groups("empty", hostile, test::Binormal(random, 0));
  gallery.save("empty_calibration.svg", calibration_svg(calibration_curve(Calibration())));
  vector<Model> many;
  many.reserve(hostile.size());
  for (const string& name : hostile)
    many.emplace_back(name + string(many.size() * 15, 'x'),
                      threshold_sweep(test::Binormal(random, 600).scores, data.truth, 1));
  gallery.curves("hostile", many,
                 {.title = hostile[0] + hostile[2] + string(200, 'W'), .marks = {{sweep[9], hostile[0]}}});
  gallery.sweep("empty", Sweep<float>());
  gallery.sweep("one_class", threshold_sweep(vector{1, 2, 3}, vector{true, true, true}));
  gallery.sweep("one_point", threshold_sweep(vector{0.5, 0.5, 0.5}, vector{true, false, false}));
  gallery.sweep("extreme", threshold_sweep(vector{infinity, 1.7e308, 0.0, -1.7e308, -infinity},
                                           vector{true, false, false, false, false}));
  gallery.sweep("narrow", threshold_sweep(lower_is_positive(vector{1 + 1e-9, 1 + 2e-9, 1 + 4e-9}),
                                          vector{true, false, true}, true, vector{0.5, 2.0, 1.0}));
  const test::Binormal large(random, 10'000'000, 0.01);
  gallery.sweep("large", threshold_sweep(large.scores, large.truth, 1));

  gallery.matrix("ordinary", noisy_matrix(random, {"cat", "dog", "fox", "rabbit"}, 500));
  gallery.matrix("hostile", noisy_matrix(random, hostile, 500));
  gallery.matrix(
      "long",
      noisy_matrix(random, {"Adenocarcinoma of the lung, stage one", "Adenocarcinoma of the lung, stage two", "Benign"},
                   500));
  gallery.matrix("thirty", noisy_matrix(random, numbered(30), 60'000));
  gallery.matrix("thousand", noisy_matrix(random, numbered(1000), 60'000));
  gallery.matrix("one_class", noisy_matrix(random, {"only"}, 1));
  gallery.matrix("empty", ConfusionMatrix<int, double>());
  const Report marked_up = report(ConfusionMatrix<string>(markup_labels(random)));
  gallery.save("markup.md", to_markdown(marked_up));
  gallery.save("markup.json", to_json(marked_up));
  gallery.save("counts.json", to_json(report(Counts{.tp = 1, .fn = 2, .tn = 4})));
}
