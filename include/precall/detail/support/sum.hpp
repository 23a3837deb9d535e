// Long sums that keep their last digit.
#pragma once

#include "precall/detail/support/compiler.hpp"

namespace precall::detail {

/// Adds `term` to `sum`, and what that rounds away to `error` (Knuth's two-sum).
constexpr void add_compensated(double& sum, double& error, double term) {
  const double rounded = sum + term;
  const double term_kept = rounded - sum;
  error += (sum - (rounded - term_kept)) + (term - term_kept);
  sum = rounded;
}

/// A sum of finite terms, carried at twice the precision of a double. Its rounded value therefore does not depend on
/// how the terms were split into blocks or among threads.
struct Sum {
  double high = 0;
  double low = 0;

  constexpr void add(double term) { add_compensated(high, low, term); }

  constexpr void add(const Sum& other) {
    add(other.high);
    low += other.low;
  }

  /// Adds `term(0)` to `term(count - 1)`, in independent lanes that the compiler turns into vectors.
  template <class Term>
  void add_each(std::size_t count, Term term) {
    add(vectorised([count, term] {
      constexpr std::size_t lanes = 32;
      Sum total;
      std::size_t done = 0;
      if (count >= 2 * lanes) {
        std::array<double, lanes> highs{};
        std::array<double, lanes> lows{};
        for (; done + lanes <= count; done += lanes) {
          for (std::size_t lane = 0; lane < lanes; ++lane) add_compensated(highs[lane], lows[lane], term(done + lane));
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) total.add(Sum{highs[lane], lows[lane]});
      }
      for (; done < count; ++done) total.add(term(done));
      return total;
    }));
  }

  [[nodiscard]] constexpr double value() const { return high + low; }
};

}  // namespace precall::detail
