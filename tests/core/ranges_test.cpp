// Ranges that are not what they seem.
#include <cstddef>
#include <list>
#include <ranges>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using std::vector;

namespace {

/// Claims another size than it has, as a sparse vector does.
template <class Container>
struct Misstated {
  Container values;
  std::size_t claimed = 0;

  auto begin() const { return values.begin(); }
  auto end() const { return values.end(); }
  std::size_t size() const { return claimed; }
};

}  // namespace

TEMPLATE_TEST_CASE("a size() that the iterators contradict is an error", "", vector<int>, std::list<int>) {
  const char* const cause = "but its iterators give another number of values";
  for (const auto& [has, claims] : {std::pair(2U, 6U), {6U, 2U}, {2048U, 2049U}, {2049U, 2048U}, {5000U, 0U}}) {
    const Misstated<TestType> odd{TestType(has, 1), claims};
    ScoreHistogram<int> histogram;
    CHECK_ERROR(histogram.accumulate(odd, odd, 1), cause);
    CHECK(histogram.total() == 0);
    CHECK_ERROR(confusion_matrix(odd, odd), cause);
    CHECK_ERROR(threshold_sweep(Positives{odd}, Negatives{odd}), cause);
    CHECK_ERROR(row_major(odd, 1), cause);
    CHECK_ERROR(row_major(vector{odd}, has), cause);
    CHECK_ERROR(ScoreHistogram<int>(odd), cause);
  }
  const Misstated<TestType> labels{{0, 1}, 3};
  CHECK_ERROR(ConfusionMatrix<int>(labels), cause);
  CHECK_ERROR(MultilabelCounts<int>(2).add(labels, {}), cause);
  CHECK_ERROR(f1(ConfusionMatrix<int>({0, 1}), Average::macro, labels), cause);
}

TEST_CASE("a string literal's NUL is never a row") {
  static_assert(!InputRange<decltype("ACGT")> && !InputRange<decltype(L"ACGT")> && !InputRange<decltype(u8"ACGT")>);
  static_assert(!InputRange<char(&)[5]> && InputRange<unsigned char(&)[5]>);
  static_assert(!std::is_constructible_v<ConfusionMatrix<char>, decltype("ACGT")>);
  CHECK(confusion_matrix(std::string_view("ACGT"), std::string("TGCA")).total() == 4);
  CHECK(row_major(vector(20, 0.25), std::string_view("ACGT")).classes() == 4);
}

TEST_CASE("rows that are views of one buffer are each read in their turn") {
  const auto as_list = std::views::transform([](const int& label) { return std::span(&label, 1); });
  const vector<vector<int>> lists{{0}, {1}, {2}};
  std::istringstream first("0 1 2");
  std::istringstream second("0 1 2");
  MultilabelCounts<int> counts(3);
  counts.accumulate(std::ranges::istream_view<int>(first) | as_list, lists);
  counts.accumulate(lists, std::ranges::istream_view<int>(second) | as_list);
  CHECK((counts.total() == 6 && subset_accuracy(counts) == 1));

  // This view claims random access, and still overwrites its last row.
  std::string buffer;
  const auto name = [&buffer](std::size_t row) -> const std::string& { return buffer = std::to_string(row % 3); };
  const auto rows = std::views::iota(std::size_t{0}, std::size_t{5000});
  const auto expected = test::generate<std::string>(5000, name);
  const auto is_read_whole = [&](const auto& convert) {
    return accuracy(confusion_matrix(rows | std::views::transform(name) | std::views::transform(convert), expected)) ==
           1;
  };
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the mistake under test
  CHECK(is_read_whole([](const std::string& text) -> const std::string& { return text; }));
  CHECK(is_read_whole([](const std::string& text) { return std::string_view(text); }));
  CHECK(is_read_whole([](const std::string& text) { return text.c_str(); }));

  MultilabelCounts<std::string> tags({"0", "1", "2"});
  tags.accumulate(rows | std::views::transform([&](std::size_t row) { return vector<std::string_view>{name(row)}; }),
                  expected | std::views::transform([](const std::string& text) { return std::span(&text, 1); }));
  CHECK(subset_accuracy(tags) == 1);
}

TEST_CASE("a row counts only if both Where and every label of Ignore let it") {
  const vector truth{1, 1, 7, 9, 0};
  const vector predicted{1, 0, 1, 1, 0};
  Counts counts;
  counts.accumulate(predicted, truth, Ignore{7, 9}, Where{vector{1, 0, 1, 1, 1}});
  CHECK(counts == Counts{.tp = 1, .tn = 1});
  CHECK_ERROR(counts.accumulate(predicted, predicted, Where{vector{1, 1, 2, 1, 1}}), "row 2: the flag in Where is 2");
}
