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

  /// Adds `term(0)` to `term(count - 1)`.
  template <class Term>
  void add_each(std::size_t count, Term term);

  [[nodiscard]] constexpr double value() const { return high + low; }
};

/// A `Sum` in independent lanes, which the compiler turns into vectors.
class LaneSum {
 public:
  static constexpr std::size_t lanes = 32;

  template <class Term>
  void add_each(std::size_t count, Term term) {
    vectorised([count, term, this] {
      auto highs = highs_;
      auto lows = lows_;
      for (std::size_t done = 0; done < count / lanes * lanes; done += lanes) {
        PRECALL_NO_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) add_compensated(highs[lane], lows[lane], term(done + lane));
      }
      highs_ = highs;
      lows_ = lows;
    });
    for (std::size_t lane = 0; lane < count % lanes; ++lane)
      add_compensated(highs_[lane], lows_[lane], term((count / lanes * lanes) + lane));
  }

  void add(const Sum& other) {
    add_compensated(highs_[0], lows_[0], other.high);
    lows_[0] += other.low;
  }

  [[nodiscard]] PRECALL_NOINLINE Sum total() const {
    // In halves, so that few additions wait for each other.
    LaneSum sum = *this;
    for (std::size_t half = lanes / 2; half > 0; half /= 2) {
      for (std::size_t lane = 0; lane < half; ++lane) {
        add_compensated(sum.highs_[lane], sum.lows_[lane], sum.highs_[half + lane]);
        sum.lows_[lane] += sum.lows_[half + lane];
      }
    }
    return {sum.highs_[0], sum.lows_[0]};
  }

 private:
  std::array<double, lanes> highs_{};
  std::array<double, lanes> lows_{};
};

template <class Term>
void Sum::add_each(std::size_t count, Term term) {
  if (count < 3 * LaneSum::lanes) {
    for (std::size_t i = 0; i < count; ++i) add(term(i));
  } else {
    LaneSum sum;
    sum.add_each(count, term);
    add(sum.total());
  }
}

}  // namespace precall::detail
