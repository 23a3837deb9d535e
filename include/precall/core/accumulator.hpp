// What all accumulators have in common.
#pragma once

#include "precall/core/undefined.hpp"

namespace precall {

/// A plain value that rows are added to. Beside what is checked here, it has `add` for one row and `accumulate` for a
/// batch, whose arguments are its own. A call that fails leaves it as it was.
template <class T>
concept Accumulator = std::copyable<T> && std::equality_comparable<T> && requires(T& sum, const T& other) {
  { other.total() } -> detail::Number;
  sum += other;
  { other + other } -> std::convertible_to<T>;
};

}  // namespace precall
