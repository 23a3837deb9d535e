// Where rows came from, so that an error names a row's place in the caller's own batch.
#pragma once

#include <iterator>

#include "precall/core/error.hpp"
#include "precall/detail/support/state.hpp"

namespace precall::detail {

/// Tells where rows that were put in another order came from.
struct Renumbering {
  std::size_t (*original_row)(const Renumbering& self, std::size_t row);
};

/// The function that was called, and the number of the first of some consecutive rows.
struct Origin {
  const char* function = "";
  std::size_t first = 0;
  const Renumbering* moved = nullptr;

  [[nodiscard]] Site site(std::size_t row) const {
    return {function, moved == nullptr ? first + row : moved->original_row(*moved, first + row)};
  }

  [[nodiscard]] Origin after(std::size_t rows) const { return {function, first + rows, moved}; }
};

/// Some rows of a batch, such as one thread's, as a range that the reader numbers as the batch did.
template <class Iterator>
struct Slice {
  Iterator first;
  Iterator last;
  Origin origin;

  [[nodiscard]] Iterator begin() const { return first; }
  [[nodiscard]] Iterator end() const { return last; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(last - first); }
  decltype(auto) operator[](std::size_t row) const { return first[static_cast<std::ptrdiff_t>(row)]; }

  /// For a user's accumulator that takes nothing else.
  operator std::vector<std::iter_value_t<Iterator>>() const { return {first, last}; }  // NOLINT(*-explicit-constructor)
};

template <class Range>
Origin origin_of(const char* function, [[maybe_unused]] const Range& range) {
  Origin origin;
  if constexpr (requires { Origin(range.origin); }) origin = range.origin;
  else if constexpr (requires { Origin(detail::state_of(range).origin); }) origin = detail::state_of(range).origin;
  return {function, origin.first, origin.moved};
}

}  // namespace precall::detail
