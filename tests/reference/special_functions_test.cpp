// Against the values that special_functions.py took from SciPy and statsmodels.
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

#include "support/checks.hpp"

using namespace precall;
using test::relatively_near;

TEST_CASE("special functions agree with SciPy, far tails included") {
  std::ifstream file(REFERENCE_DIR "/special_functions.txt");
  int lines = 0;
  for (std::string line; std::getline(file, line); ++lines) {
    INFO(line);
    std::istringstream fields(line);
    std::string name;
    fields >> name;
    const auto next = [&fields] {
      double value = 0;
      fields >> value;
      return value;
    };
    const auto check_limits = [&](const Interval& interval, double tolerance) {
      CHECK(interval.low == relatively_near(next(), tolerance));
      CHECK(interval.high == relatively_near(next(), tolerance));
    };
    if (name.starts_with("normal")) {
      const double x = next();
      CHECK((name == "normal_cdf" ? detail::normal_cdf(x) : detail::normal_quantile(x)) ==
            relatively_near(next(), 1e-11));
      continue;
    }
    const auto k = static_cast<std::uint64_t>(next());
    const auto n = static_cast<std::uint64_t>(next());
    const double option = next();
    Counts counts{.tp = k, .fn = n - k};
    if (name == "binomial_tail") {
      CHECK(detail::binomial_tail(k, n - k, detail::Chance::of(option)) == relatively_near(next(), 1e-7));
    } else if (name == "clopper_pearson") {
      check_limits(clopper_pearson_interval(recall, counts, Confidence{option}), 1e-7);
    } else if (name == "wilson") {
      check_limits(wilson_interval(recall, counts, Confidence{option}), 1e-13);
    } else {
      counts.fp = static_cast<std::uint64_t>(option);
      counts.tn = static_cast<std::uint64_t>(next() - option);
      // statsmodels stops its search for these limits at about five digits.
      check_limits(likelihood_ratio_interval(positive_likelihood_ratio, counts), 2e-4);
    }
  }
  CHECK(lines > 300);
}
