// Comparisons that the tests share.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <ostream>
#include <string>

#include <precall/precall.hpp>

#include "support/catch.hpp"

namespace test {

/// Equals any value within `tolerance` of `expected`, relative to it where it exceeds 1. NaN equals NaN.
struct Near {
  double expected = 0;
  double tolerance = 1e-12;

  friend bool operator==(double actual, const Near& near) {
    if (precall::is_undefined(near.expected)) return precall::is_undefined(actual);
    if (std::abs(near.expected) > std::numeric_limits<double>::max()) return actual == near.expected;
    return std::abs(actual - near.expected) <= near.tolerance * std::fmax(1, std::abs(near.expected));
  }

  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << fmt::format("{} ± {}", near.expected, near.tolerance);
  }
};

/// For values far below 1.
inline Near relatively_near(double expected, double tolerance) {
  return {expected, tolerance * std::fmin(1, std::abs(expected))};
}

template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const precall::Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace test

/// Checks that `expression` throws a precall::Error whose message contains `text`.
#define CHECK_ERROR(expression, text)                                                    \
  do {                                                                                   \
    const std::string message_ = test::error_of([&] { static_cast<void>(expression); }); \
    INFO(message_);                                                                      \
    CHECK(message_.find(text) != std::string::npos);                                     \
  } while (false)

template <class Count>
struct Catch::StringMaker<precall::BasicCounts<Count>> {
  static std::string convert(const precall::BasicCounts<Count>& c) {
    return fmt::format("tp {} fp {} fn {} tn {}", c.tp, c.fp, c.fn, c.tn);
  }
};
