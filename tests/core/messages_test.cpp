#include <bit>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>

#include "support/checks.hpp"

namespace {

/// As an error message writes it.
template <class Number>
std::string written(Number value) {
  precall::detail::Message message;
  message.add(value);
  return std::string(message.view());
}

}  // namespace

TEST_CASE("a message writes a number with no more digits than it was given") {
  CHECK_ERROR(precall::ConfusionMatrix<int>().add(0.1F, 1), "the prediction is 0.1,");
  CHECK(written(0.1) == "0.1");
  CHECK(written(0.1L) == "0.1");
  CHECK(written(0.1 + 0.2) == "0.30000000000000004");
  CHECK(written(16'777'215.0F) == "16777215");
  CHECK(written(-100.0) == "-100");
  CHECK(written(-1.5e300) == "-1.5e+300");
  CHECK(written(-std::numeric_limits<double>::infinity()) == "-inf");
  CHECK(written(std::numeric_limits<float>::quiet_NaN()) == "nan");
}

TEST_CASE("a number in a message reads back as itself") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::uint64_t bits = random();
    const auto wide = std::bit_cast<double>(bits);
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (!precall::is_undefined(wide)) REQUIRE(std::strtod(written(wide).c_str(), nullptr) == wide);
    if (!precall::is_undefined(narrow)) REQUIRE(std::strtof(written(narrow).c_str(), nullptr) == narrow);
  }
}

// tests/targets/locales runs this with a comma, and with a point of two bytes.
TEST_CASE("a number in a message does not depend on the locale") {
  const char* const name = std::getenv("PRECALL_TEST_LOCALE");
  if (name != nullptr) REQUIRE(std::setlocale(LC_NUMERIC, name) != nullptr);
  const std::string text = written(0.1) + " " + written(-1.25e-9F);
  static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
  CHECK(text == "0.1 -1.25e-09");
}
