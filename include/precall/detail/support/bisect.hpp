// Binary search over numbers, where there is no array to search.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

/// The first of `low` to `high` that passes, or `high` if none before it does. All after one that passes do too.
template <class Test>
std::uint64_t first_passing(std::uint64_t low, std::uint64_t high, const Test& passes) {
  while (low < high) {
    const std::uint64_t middle = low + ((high - low) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/// The same, in two tests if `guess` is right.
template <class Test>
std::uint64_t first_passing(std::uint64_t low, std::uint64_t high, std::uint64_t guess, const Test& passes) {
  const bool right = low <= guess && guess < high && passes(guess) && (guess == low || !passes(guess - 1));
  return right ? guess : first_passing(low, high, passes);
}

/// The last value on the way from `inside` to `outside` that passes. Only values between the two are tried.
template <class Test>
double last_passing(double inside, double outside, const Test& passes) {
  for (int halving = 0; halving < 128; ++halving) {
    const double middle = (inside + outside) / 2;
    if (middle == inside || middle == outside) break;
    (passes(middle) ? inside : outside) = middle;
  }
  return inside;
}

}  // namespace precall::detail
