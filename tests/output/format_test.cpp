#include <fmt/ostream.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <locale>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "support/checks.hpp"

using namespace precall;
using std::string;
using std::vector;

namespace {

enum class Size : std::uint8_t { small_one, large_one };

ConfusionMatrix<string> covid() {
  ConfusionMatrix<string> matrix;
  matrix.add("covid", "covid", 40);
  matrix.add("covid", "healthy", 5);
  matrix.add("healthy", "covid", 20);
  matrix.add("healthy", "healthy", 35);
  return matrix;
}

struct Commas : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  string do_grouping() const override { return "\1"; }
};

}  // namespace

#define CHECK_HOLDS(text, part)                   \
  do {                                            \
    const string& text_ = text;                   \
    INFO(text_);                                  \
    CHECK(text_.find(part) != std::string::npos); \
  } while (false)

TEST_CASE("results honour a precision") {
  CHECK(fmt::format("{}", Counts{1, 2, 3, 4}) == "tp 1, fp 2, fn 3, tn 4");
  CHECK(fmt::format("{:.1f}", WeightedCounts{0.26, 2, 3, 4}) == "tp 0.3, fp 2.0, fn 3.0, tn 4.0");
  CHECK(fmt::format("{0} {0:.1f} {0:.0%}", Interval{0.5, 0.26, 0.74}) ==
        "0.500 [0.260, 0.740] 0.5 [0.3, 0.7] 50% [26%, 74%]");
  CHECK(fmt::format("{}", Point<float>{0.12345F, {0, 0, 1, 1}}) ==
        "threshold 0.12345: precision undefined, recall 0.000 (tp 0, fp 0, fn 1, tn 1)");
  CHECK(fmt::format("{:.2f}", DelongTest{{0.1, 0.05, 0.15}, 7, 2.5e-12}) ==
        "AUC difference 0.10 [0.05, 0.15], z 7.00, p 2.5e-12");
  CHECK(fmt::format("{:.2f}", McnemarTest{12, 3, 0.0352}) ==
        "only the first right 12, only the second right 3, p 0.04");
  CHECK_HOLDS(fmt::format("{:.2f}", McnemarTest{12, 3, 0.0352, {0.14, 0.02, 0.26}}), ", difference 0.14 [0.02, 0.26]");
  CHECK(fmt::format("{:.1f}", BootstrapInterval{{1, 0, 2}, 7}) == "1.0 [0.0, 2.0] (7 resamples undefined)");
  CHECK_THROWS_AS(fmt::format(fmt::runtime("{:d}"), Counts{}), fmt::format_error);
}

TEST_CASE("results honour a width, an alignment and a fill") {
  const Interval interval{0.5, 0.26, 0.74};
  CHECK(fmt::format("{:>30}", interval) == "          0.500 [0.260, 0.740]");
  CHECK(fmt::format("{0:16.1f}|{0:<16.1f}|{0:^17.1f}|", interval) ==
        "0.5 [0.3, 0.7]  |0.5 [0.3, 0.7]  | 0.5 [0.3, 0.7]  |");
  CHECK(fmt::format("{0:.>16.0%}|{0:·<16.0%}|{0:>>16.0%}|{0:0>16.0%}", interval) ==
        "..50% [26%, 74%]|50% [26%, 74%]··|>>50% [26%, 74%]|0050% [26%, 74%]");
  CHECK(fmt::format("{0:>3}|{0:>}|{0}<|{0:}>", interval) == fmt::format("{0}|{0}|{0}<|{0}>", fmt::to_string(interval)));
  CHECK(fmt::format("{:>12.1f}", GroupValue<string>{"猫犬", 0.5}) == "   猫犬: 0.5");
  CHECK(fmt::format("{::>15.1f}", vector{interval}) == "[ 0.5 [0.3, 0.7]]");
  for (const char* const spec : {"{:030}", "{:>10000}", "{:>{}}", "{:.1f>30}", "{:+}"})
    CHECK_THROWS_AS(fmt::format(fmt::runtime(spec), interval, 30), fmt::format_error);
}

TEST_CASE("a table is aligned as a whole") {
  CHECK(fmt::format("{:*^42}", display(confusion_matrix(vector{1}, vector{1}), Normalise::by_row)) ==
        "*truth \\ predicted      1  total**********\n"
        "*1                  1.000      1**********\n"
        "*total                  1      1**********\n"
        "*Cells are the share of each true label.**\n");
}

#if defined(__cpp_lib_format)
TEST_CASE("std::format gives what fmt does") {
  const Interval interval{0.5, 0.26, 0.74};
  CHECK(std::format("{:*>16.0%}", interval) == "**50% [26%, 74%]");
  const auto sweep = threshold_sweep(vector{2, 1}, vector{true, false});
  CHECK(std::format("{}{:>60.2f}{:^99}", covid(), report(sweep), sweep[0]) ==
        fmt::format("{}{:>60.2f}{:^99}", covid(), report(sweep), sweep[0]));
  CHECK_THROWS_AS(std::vformat("{:d}", std::make_format_args(interval)), std::format_error);
#if defined(__cpp_lib_format_ranges)
  CHECK(std::format("{::.1f}", sweep) == fmt::format("{::.1f}", sweep));
#endif
}
#endif

TEST_CASE("results work in ranges and streams") {
  const auto sweep = threshold_sweep(vector{2, 1}, vector{true, false});
  CHECK_HOLDS(fmt::format("{}", sweep), "[threshold 2: precision 1.000");
  CHECK(fmt::format("{::.1f}", roc_curve(sweep)).ends_with("threshold 1: FPR 1.0, TPR 1.0]"));
  std::ostringstream out;
  out << sweep[0].counts << covid() << report(sweep);
  CHECK(out.str() == fmt::format("{}{}{}", sweep[0].counts, covid(), report(sweep)));
}

TEST_CASE("a matrix names both axes, and may show shares") {
  CHECK(fmt::format("{}", covid()) ==
        "truth \\ predicted  covid  healthy  total\n"
        "covid                 40       20     60\n"
        "healthy                5       35     40\n"
        "total                 45       55    100\n");
  CHECK_HOLDS(fmt::format("{:.2f}", display(covid(), Normalise::by_row)), "0.67     0.33");
  CHECK_HOLDS(fmt::format("{:.2f}", display(covid(), Normalise::by_column)), "0.89     0.36");
  CHECK_HOLDS(fmt::format("{:.2f}", display(covid(), Normalise::overall)), "0.40     0.20");
}

TEST_CASE("columns line up for accented and wide labels") {
  const vector<string> labels{"cafe\xCC\x81", "猫犬", "naïf"};
  ConfusionMatrix<string> matrix(labels);
  CHECK_HOLDS(fmt::format("{}", matrix),
              "truth \\ predicted  cafe\xCC\x81  猫犬  naïf  total\n"
              "cafe\xCC\x81                  0     0     0      0\n"
              "猫犬                  0     0     0      0\n"
              "naïf                  0     0     0      0\n");
}

TEST_CASE("many labels give a list of the commonest confusions") {
  ConfusionMatrix<int> matrix;
  for (int label = 0; label < 100; ++label) matrix.add(label + 1, label, label);
  matrix.add(5, 5, 1000);
  CHECK(fmt::format("{}", matrix)
            .starts_with("100 labels, total 5950. The 20 commonest of 99 confusions:\n"
                         "truth  predicted  samples\n"
                         "99     100             99\n"));
}

TEST_CASE("labels that fmt does not know take a naming function") {
  const auto sizes = confusion_matrix(vector{Size::small_one}, vector{Size::large_one});
  const auto name_of = [](Size size) { return size == Size::small_one ? "small" : "large"; };
  CHECK_HOLDS(fmt::format("{}", sizes), "predicted  0  1");
  CHECK_HOLDS(fmt::format("{}", display(sizes, name_of)), "predicted  small  large");
  CHECK_HOLDS(to_json(report(sizes, name_of)), R"({"label": "large")");
  CHECK_HOLDS(matrix_svg(display(sizes, name_of)), ">large<");
}

TEST_CASE("a report has scikit-learn's figures, in every form") {
  // classification_report gives these for the same matrix; the intervals are Wilson's, from statsmodels.
  const string text = fmt::format("{:.2f}", report(covid()));
  CHECK_HOLDS(text, "covid    0.89 [0.77, 0.95]  0.67 [0.54, 0.77]  0.76 [");
  CHECK_HOLDS(text, "macro          0.76    0.77  0.75      100\nweighted       0.79    0.75  0.75      100");
  CHECK_HOLDS(text, "accuracy  0.75 [0.66, 0.82]");
  CHECK_HOLDS(to_markdown(report(covid()), 2),
              "|----------|----------:|-------:|-----:|--------:|\n| macro    |      0.76 |");
  CHECK_HOLDS(to_json(report(covid())), R"("precision": {"estimate": 0.8888888888888888, )");
  CHECK_HOLDS(fmt::format("{}", report(covid(), Confidence{0.999})), "99.9% intervals");
  CHECK_HOLDS(fmt::format("{}", report(WeightedCounts{.fn = 1.5})), "precision                  undefined");

  MultilabelCounts tags(2);
  tags.add({0}, {0, 1});
  CHECK_HOLDS(fmt::format("{}", report(tags)), "hamming_loss     0.500");
}

TEST_CASE("an operating point shows the rows that it rests on") {
  const auto sweep = threshold_sweep(vector{9, 8, 7, 6}, vector{true, false, false, true});
  const string text = fmt::format("{}", report(sweep));
  CHECK_HOLDS(text, "precision >= 0.95          9      1.000   0.500        1.000   1   0   1   2");
  CHECK_HOLDS(text, "These same rows chose the operating points");
  CHECK_HOLDS(to_json(report(sweep)), R"("specificity": 1, "tp": 1, "fp": 0, "fn": 1, "tn": 2})");
  CHECK_HOLDS(text, fmt::format("{}", roc_auc_interval(sweep)));
  CHECK_HOLDS(text, fmt::format("{}", average_precision_interval(sweep)));
}

TEST_CASE("binning error does not look like sampling error") {
  ScoreHistogram<int> histogram({10});
  histogram.accumulate(vector{10, 11, 12, 0}, vector{true, false, false, false});
  // The positive outranks one negative of three for certain, and perhaps all.
  CHECK(fmt::format("{0} {0:.0%} {0:.1e}", roc_auc_bounds(histogram)) ==
        "0.667 (unbinned: 0.333 to 1.000) 67% (unbinned: 33% to 100%) 6.7e-01 (unbinned: 3.3e-01 to 1.0e+00)");
  CHECK(fmt::format("{0:.2f} {0:.1g}", CertainBounds{{0.5, 0.499, 0.501}}) ==
        "0.50 (unbinned: 0.49 to 0.51) 0.5 (unbinned: 0.4 to 0.6)");
  const Report binned = report(threshold_sweep(histogram));
  CHECK_HOLDS(to_markdown(binned), "0.667 (unbinned: 0.333 to 1.000)");
  CHECK(fmt::format("{}", binned).find('[') == string::npos);
  CHECK_HOLDS(to_json(binned), R"("unbinned_at_most": 1})");
  CHECK(to_json(binned).find(R"("low")") == string::npos);
}

TEST_CASE("a threshold in JSON is the score itself") {
  CHECK_HOLDS(to_json(report(threshold_sweep(vector{0.7F, 0.1F}, vector{true, false}))),
              R"("threshold": 0.699999988079071,)");
  CHECK_HOLDS(to_json(report(threshold_sweep(vector{~std::uint64_t{0}}, vector{true}))),
              R"("threshold": 18446744073709551615,)");
}

TEST_CASE("labels stay text") {
  CHECK_HOLDS(to_json(report(ConfusionMatrix<string>({R"(a"b\)"}))), R"("label": "a\"b\\",)");
  const vector<string> labels{"\x1b[2J\xff\n", "a|*b*<i>&[x](http://y)`"};
  const auto matrix = confusion_matrix(labels, labels);
  CHECK_HOLDS(fmt::format("{}", matrix), R"(\x1b[2J\xff\x0a)");
  CHECK(fmt::format("{}{}", matrix, report(matrix)).find_first_of("\x1b\xff") == string::npos);
  CHECK_HOLDS(to_markdown(report(matrix)), R"(| a\|\*b\*&lt;i&gt;&amp;\[x\](http:\//y)\` |)");
  CHECK_HOLDS(to_markdown(report(ConfusionMatrix<string>({"to bob@example.com!"}))), "| to `bob@example.com`! |");
}

TEST_CASE("no output depends on the locale") {
  const auto everything = [] {
    const auto sweep = threshold_sweep(vector{1234.5, 0.25}, vector{true, false});
    std::ostringstream out;
    out << covid() << report(sweep) << to_json(report(covid())) << threshold_svg(sweep) << matrix_svg(covid());
    return out.str();
  };
  const string plain = everything();
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const string localised = everything();
  std::locale::global(before);
  CHECK(localised == plain);
}

TEST_CASE("thinning a curve keeps its spikes") {
  detail::Polyline line;
  for (int i = 0; i <= 1'000'000; ++i) line.add({i * 4e-4, i == 123'456 ? 300.0 : 10.0});
  const auto points = line.finish();
  CHECK(points.size() <= 7);
  CHECK(std::count_if(points.begin(), points.end(), [](const auto& p) { return p.y == 300; }) == 1);
  CHECK(points.back().x == 400);
}
