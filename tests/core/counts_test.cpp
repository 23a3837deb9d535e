#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "support/checks.hpp"

using namespace precall;

namespace {
constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::string quoted_label(std::string_view label) {
  detail::Message message;
  message.add(detail::describe(label));
  return std::string(message.view());
}
}  // namespace

TEST_CASE("a sample lands in its own cell") {
  Counts counts;
  counts.add(true, true);
  counts.add(true, false, 2);
  counts.add(0, 1, 3);
  std::vector<bool> no{false};
  counts.add(no[0], no[0], 4);
  CHECK(counts == Counts{.tp = 1, .fp = 2, .fn = 3, .tn = 4});
  CHECK(counts.total() == 10);
  static_assert(Counts{1, 2, 3, 4} + Counts{10, 20, 30, 40} == Counts{11, 22, 33, 44});
}

TEST_CASE("counts refuse what would change value, and stay as they were") {
  Counts counts{.tp = most - 1};
  CHECK_ERROR(counts.add(-1, true), "precall::Counts::add: the prediction is -1, which is neither 0 nor 1");
  CHECK_ERROR(counts.add(true, 0.5), "the truth is 0.5");
  CHECK_ERROR(counts.add(true, true, -1), "the count is -1");
  CHECK_ERROR(counts.add(true, true, 1.5), "the count is 1.5");
  CHECK_ERROR(counts.add(false, false, 2), "the total would overflow 64 bits");
  CHECK_ERROR(counts += Counts{.fn = 2}, "overflow");
  CHECK(counts == Counts{.tp = most - 1});
  counts.add(false, false);
  CHECK(counts.total() == most);
  CHECK_ERROR((Counts{most, 0, 0, 1}.total()), "overflow");
}

TEST_CASE("weights are finite and not negative") {
  WeightedCounts counts;
  counts.add(true, false, 0.25);
  CHECK_ERROR(counts.add(true, true, -0.5), "the weight is -0.5");
  CHECK_ERROR(counts.add(true, true, not_a_number), "the weight is nan");
  CHECK_ERROR(counts.add(true, true, std::numeric_limits<double>::infinity()), "the weight is inf");
  CHECK(counts == WeightedCounts{.fp = 0.25});
  CHECK_ERROR(WeightedCounts{.tp = 1e308} + WeightedCounts{.fn = 1e308}, "overflow");
}

TEST_CASE("value_or replaces only what is undefined") {
  static_assert(value_or(not_a_number, 3) == 3);
  static_assert(value_or(0, 3) == 0);
  static_assert(!is_undefined(std::numeric_limits<double>::infinity()));
  CHECK(value_or(-not_a_number, 1) == 1);
}

TEST_CASE("numbers of different types compare exactly") {
  using detail::compare;
  using detail::fits;
  constexpr std::int64_t odd = (std::int64_t{1} << 53U) + 1;
  CHECK(compare(odd, 0x1p53) > 0);
  CHECK(compare(0x1p53, odd) < 0);
  CHECK(compare(most, 0x1p64) < 0);
  CHECK(compare(std::numeric_limits<std::int64_t>::min(), -0x1p63) == 0);
  CHECK(compare(-1, most) < 0);
  CHECK(compare(0.1F, 0.1) > 0);
  CHECK(compare(-2, -2.5) > 0);
  CHECK(fits<std::uint8_t>(255.0));
  CHECK_FALSE(fits<std::uint8_t>(256));
  CHECK_FALSE(fits<float>(16'777'217));
  CHECK_FALSE(fits<std::int32_t>(0x1p31F));
  CHECK_FALSE(fits<bool>(0.5));
}

TEST_CASE("a label in a message cannot act on a terminal") {
  CHECK(quoted_label("a\x1b[2J\"\xff\xc2\x9b") == R"("a\x1b[2J\"\xff\xc2\x9b")");
  CHECK(quoted_label("é猫") == "\"é猫\"");
  CHECK(quoted_label(std::string(100'000, 'x')).size() < 300);
}

TEST_CASE("an overlong encoding is not a character") {
  CHECK(quoted_label("\xe0\x83\xa9\xf0\x80\x83\xa9") == R"("\xe0\x83\xa9\xf0\x80\x83\xa9")");
}

TEST_CASE("a long sum keeps terms that each would be rounded away") {
  detail::Sum sum;
  sum.add_each(1001, [](std::size_t i) { return i == 0 ? 0x1p53 : 1; });
  CHECK(sum.value() == 0x1p53 + 1000);
}

TEMPLATE_TEST_CASE("a float is whole if it has no fraction", "", float, double) {
  using Limits = std::numeric_limits<TestType>;
  for (int power = Limits::min_exponent - Limits::digits; power < Limits::max_exponent; ++power) {
    const TestType base = std::ldexp(TestType{1}, power);
    for (const TestType x : {base, -base * TestType{1.5}, std::nextafter(base, TestType{0}), base + 1})
      CHECK(detail::is_whole(x) == (std::floor(x) == x));
  }
  CHECK((!detail::is_whole(Limits::infinity()) && !detail::is_whole(Limits::quiet_NaN())));
}

TEST_CASE("the headers and the package have one version") { CHECK(PRECALL_VERSION == PACKAGE_VERSION); }
