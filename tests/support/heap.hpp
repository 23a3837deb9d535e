// Watches the heap of a program that links heap.cpp, and makes it fail on demand.
#pragma once

#include <cstddef>

namespace test::heap {

/// The bytes allocated now, and the most since `reset_peak`.
std::size_t used();
std::size_t peak();
void reset_peak();

/// After so many more allocations, one throws `std::bad_alloc`. With a negative number, none does.
void fail_after(long allocations);

/// The most that `call` had allocated at once.
template <class Call>
std::size_t peak_of(const Call& call) {
  const std::size_t before = used();
  reset_peak();
  static_cast<void>(call());
  return peak() - before;
}

}  // namespace test::heap
