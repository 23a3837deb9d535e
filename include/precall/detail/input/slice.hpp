// Where rows came from, so that an error names a row's place in the caller's own batch.
#pragma once

#include "precall/core/error.hpp"

namespace precall::detail {

/// The function that was called, and the numbers of some consecutive rows: from `first`, or as listed from there.
struct Origin {
  const char* function = "";
  std::size_t first = 0;
  const std::size_t* listed = nullptr;

  [[nodiscard]] Site site(std::size_t row) const {
    return {function, listed == nullptr ? first + row : listed[first + row]};
  }
  [[nodiscard]] Origin after(std::size_t rows) const { return {function, first + rows, listed}; }
};

/// Some rows of a batch, such as one thread's, as a range that the reader numbers as the batch did.
template <class Iterator>
struct Slice {
  Iterator first;
  Iterator last;
  Origin origin;

  [[nodiscard]] Iterator begin() const { return first; }
  [[nodiscard]] Iterator end() const { return last; }
};

template <class Range>
Origin origin_of(const char* function, const Range& /*whole*/) {
  return {function};
}

template <class Iterator>
Origin origin_of(const char* function, const Slice<Iterator>& slice) {
  return {function, slice.origin.first, slice.origin.listed};
}

}  // namespace precall::detail
