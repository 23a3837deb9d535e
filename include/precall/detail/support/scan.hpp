// Finds the rows that pass a test, where a branch for each row would cost more than the test.
#pragma once

#include "precall/detail/support/bits.hpp"
#include "precall/detail/support/compiler.hpp"

namespace precall::detail {

/// Calls `visit(row)` for each of `rows` that passes. The tests run in vectors, and their answers are read 64 at a
/// time.
template <class Test, class Visit>
void for_each_passing(std::size_t rows, const Test& passes, const Visit& visit) {
  constexpr std::size_t chunk = 1024;
  std::array<std::uint8_t, chunk + 64> marks;  // NOLINT(*-member-init)
  for (std::size_t first = 0; first < rows; first += chunk) {
    const std::size_t size = (std::min)(chunk, rows - first);
    vectorised([passes, first, size, to = marks.data()] {
      for (std::size_t i = 0; i < size; ++i) to[i] = static_cast<std::uint8_t>(passes(first + i));
    });
    std::fill_n(&marks[size], 64, 0);
    for (std::size_t at = 0; at < size; at += 64) {
      // The product gathers the low bits of eight bytes in its top byte.
      constexpr std::uint64_t gather =
          std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
      std::uint64_t bits = 0;
      unrolled<8>(
          [&](std::size_t i) { bits |= (load<std::uint64_t>(&marks[at + (8 * i)]) * gather) >> 56U << (8 * i); });
      for (; bits != 0; bits &= bits - 1) visit(first + at + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }
}

}  // namespace precall::detail
