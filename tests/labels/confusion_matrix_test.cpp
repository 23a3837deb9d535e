#include <array>
#include <cstdint>
#include <deque>
#include <iterator>
#include <limits>
#include <list>
#include <ranges>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/checks.hpp"
#include "support/single_pass.hpp"

using namespace precall;
using Strings = std::vector<std::string>;

namespace {
enum class Colour : std::uint8_t { red, green, blue };
}

TEST_CASE("the prediction comes first") {
  ConfusionMatrix<std::string> matrix;
  matrix.add("red", "blue", 11);
  matrix.add("red", "red", 6);
  matrix.add(std::string("blue"), std::string_view("red"), 2);
  CHECK(matrix.cell("red", "blue") == 11);
  CHECK(matrix.counts("red") == Counts{.tp = 6, .fp = 11, .fn = 2, .tn = 0});
  CHECK(matrix.labels() == Strings{"blue", "red"});
  CHECK(matrix.entries() == std::vector<MatrixEntry<std::uint64_t>>{{1, 0, 11}, {0, 1, 2}, {1, 1, 6}});
  CHECK(matrix.total() == 19);
}

TEST_CASE("declared labels keep their order, and bool always has two") {
  const ConfusionMatrix<Colour> matrix({Colour::blue, Colour::red});
  CHECK(matrix.labels() == std::vector{Colour::blue, Colour::red});
  CHECK(matrix.counts(Colour::red) == Counts{});
  CHECK(ConfusionMatrix<std::string>({"b", "a"}).labels() == Strings{"b", "a"});
  CHECK(ConfusionMatrix<long>(std::views::iota(3, 5)).labels() == std::vector<long>{3, 4});
  CHECK(ConfusionMatrix<bool>().labels() == std::vector{false, true});
  CHECK(ConfusionMatrix<bool>({true}).labels() == std::vector{true, false});
}

TEST_CASE("any range of text gives the same matrix") {
  const Strings predicted{"a", "b", "b"};
  const Strings truth{"a", "a", "b"};
  const ConfusionMatrix<std::string> expected = confusion_matrix(predicted, truth);
  const char* const pointers[] = {"a", "b", "b"};
  CHECK(confusion_matrix(pointers, std::list<std::string_view>{"a", "a", "b"}) == expected);
  CHECK(confusion_matrix(test::SinglePass(predicted), truth | std::views::transform([](std::string s) { return s; })) ==
        expected);

  std::istringstream words("a b b");
  ConfusionMatrix<std::string> matrix;
  matrix.accumulate(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>(), truth.begin(),
                    truth.end());
  CHECK(matrix == expected);

  ConfusionMatrix<std::string_view> views;
  views.add(std::string(40, 'x'), std::string(40, 'x'));
  CHECK(views.labels() == Strings{std::string(40, 'x')});
}

TEST_CASE("any range of numbers gives the same matrix") {
  const auto expected = confusion_matrix(std::array{0, 1, 1}, std::array{0, 0, 1});
  ConfusionMatrix<int> matrix;
  std::istringstream numbers("0 1 1");
  matrix.accumulate(std::ranges::istream_view<double>(numbers), std::vector{false, false, true});
  CHECK(matrix == expected);
  const std::deque queue{0, 7, 1, 1};
  CHECK(confusion_matrix(queue | std::views::filter([](int x) { return x != 7; }), std::list<char>{0, 0, 1}) ==
        expected);
  CHECK(confusion_matrix(std::vector{-1}, std::vector{1U}).labels() == std::vector<std::int64_t>{-1, 1});
  CHECK(confusion_matrix(std::vector{-0.0, 0.0, 2.0}, std::vector{0.0, -0.0, 0.0}).cell(0, 0) == 2);
}

TEST_CASE("any ordered type is a label") {
  using Place = std::pair<int, int>;
  ConfusionMatrix<Place> matrix;
  matrix.accumulate(std::list<Place>{{2, 1}, {1, 2}}, std::vector<Place>{{1, 2}, {1, 2}});
  CHECK(matrix.labels() == std::vector<Place>{{1, 2}, {2, 1}});
  CHECK(matrix.counts({1, 2}) == Counts{.tp = 1, .fn = 1});
  const auto before = matrix;
  CHECK_ERROR(matrix.accumulate(test::SinglePass(std::vector<Place>(3000, {5, 5})), std::vector<Place>(2999)),
              "unequal");
  CHECK(matrix == before);
}

TEST_CASE("Ignore drops rows by their truth, before anything else is asked of them") {
  ConfusionMatrix<bool> mask;
  mask.accumulate(std::vector<std::uint8_t>{1, 9, 0}, std::vector<std::uint8_t>{1, 255, 1}, Ignore{255});
  CHECK(mask.counts(true) == Counts{.tp = 1, .fn = 1});
  CHECK(confusion_matrix(std::vector{255, 1}, std::vector{1, 255}, Ignore{255}).labels() == std::vector{1, 255});
  CHECK(confusion_matrix(Strings{"a", "b"}, Strings{"a", "?"}, std::vector{0.5, -1.0}, Ignore{"?"}).total() == 0.5);
}

TEST_CASE("weighted cells that are empty are exactly zero, and small ones survive") {
  ConfusionMatrix<int, double> matrix;
  for (int label = 1; label < 20; ++label)
    matrix.accumulate({0, label}, {label, 0}, std::vector{0.1 * label, 1e20 / label});
  CHECK(matrix.counts(0).tn == 0);
  matrix.add(1, 2, 1e-9);
  CHECK(matrix.counts(0).tn == 1e-9);
  matrix.add(77, 78, 0);
  CHECK(matrix.labels().size() == 20);
}

TEST_CASE("merging matches labels by value and keeps the left side's mode") {
  const auto learned = confusion_matrix(std::vector{3, 1}, std::vector{1, 1});
  ConfusionMatrix<int> declared({3, 2, 1});
  declared += learned;
  declared += ConfusionMatrix<int>({9, 1});
  CHECK(declared.labels() == std::vector{3, 2, 1});
  CHECK(declared.cell(3, 1) == 1);
  CHECK_ERROR(declared.add(4, 1), "unknown");

  auto sum = learned + declared;
  sum += sum;
  sum.add(4, 1);
  CHECK(sum.labels() == std::vector{1, 2, 3, 4});
  CHECK(sum.cell(3, 1) == 4);
  CHECK(sum != learned);

  const auto before = declared;
  CHECK_ERROR(declared += sum, "precall::ConfusionMatrix::operator+=: a label is 4, which is unknown");
  CHECK(declared == before);
}

TEST_CASE("a matrix that was moved from is empty and usable") {
  auto first = confusion_matrix(std::vector{1, 2}, std::vector{1, 1});
  const auto second = std::move(first);
  first.add(5, 5);  // NOLINT(bugprone-use-after-move)
  CHECK(first == confusion_matrix(std::vector{5}, std::vector{5}));
  CHECK(second.total() == 2);
}

TEST_CASE("bad input names its cause and changes nothing") {
  ConfusionMatrix<std::uint8_t, double> matrix;
  matrix.add(1, 1);
  const auto before = matrix;
  const std::vector two{2, 3};
  CHECK_ERROR(matrix.accumulate(two, std::vector{1}),
              "precall::ConfusionMatrix::accumulate: unequal lengths: 2 in predicted but 1 in truth");
  CHECK_ERROR(matrix.accumulate(two, two, std::vector{1.0}), "1 in weights but 2 in truth");
  CHECK_ERROR(matrix.accumulate(test::SinglePass(std::vector(2048, 2)), std::vector(2049, 2)),
              "row 2048: unequal lengths: predicted ended here but truth did not");
  CHECK_ERROR(matrix.accumulate(two, std::vector{2, 257}),
              "row 1: the truth is 257, which is not a whole number from 0 to 255");
  CHECK_ERROR(matrix.accumulate(std::vector{2.0, 0.7}, two),
              "row 1: the prediction is 0.7, which is not a whole number; scores go to threshold_sweep");
  CHECK_ERROR(matrix.accumulate(two, two, std::vector{1.0, -1.0}), "row 1: the weight is -1");
  CHECK_ERROR(matrix.accumulate(two, two, std::vector{1.0, std::numeric_limits<double>::quiet_NaN()}),
              "row 1: the weight is nan");
  CHECK_ERROR(matrix.accumulate(two, two, std::vector{1e308, 1e308}), "overflow");
  CHECK_ERROR(matrix.accumulate(two, std::vector{2, -1}, std::vector{1, 0}), "row 1: the truth is -1");
  CHECK_ERROR(matrix.accumulate(two, std::vector<std::uint8_t>{2, 3}, Ignore{-1}), "the label to ignore is -1");
  CHECK_ERROR(matrix.add(7, 257), "precall::ConfusionMatrix::add: the truth is 257");
  CHECK(matrix == before);
}

TEST_CASE("an unknown label is an error that lists the labels") {
  ConfusionMatrix<std::string> matrix({"red", "blue"});
  CHECK_ERROR(precision(matrix, "Red"), R"(the label is "Red", which is unknown; labels declared: "red", "blue")");
  CHECK_ERROR(matrix.cell("red", "x"), R"(precall::ConfusionMatrix::cell: the truth is "x")");
  CHECK_ERROR(matrix.accumulate(Strings{"red", "pink"}, Strings{"red", "red"}), R"(row 1: the prediction is "pink")");
  CHECK_ERROR(matrix.add("pink", "red", 0), "unknown");
  CHECK_ERROR(matrix.accumulate(std::vector<const char*>{"red", nullptr}, Strings{"red", "red"}),
              "row 1: a label is a null pointer");
  CHECK(matrix.total() == 0);
  CHECK_ERROR(ConfusionMatrix<int>().counts(1), "labels seen: none");
  CHECK_ERROR(ConfusionMatrix<int>({1, 2, 1}), "the label 1 is declared twice");
}

TEST_CASE("a total past 64 bits is an error") {
  ConfusionMatrix<int> matrix;
  matrix.add(0, 0, std::numeric_limits<std::uint64_t>::max() - 1);
  const auto before = matrix;
  CHECK_ERROR(matrix.add(1, 1, 2), "overflow");
  CHECK_ERROR(matrix.add(1, 1, -1), "the count is -1");
  CHECK_ERROR(matrix.accumulate({1, 2}, {1, 2}), "overflow");
  CHECK_ERROR(matrix += matrix, "overflow");
  CHECK(matrix == before);
}
