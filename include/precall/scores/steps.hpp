// The form in which rankings and sweeps hand their counts to the areas.
#pragma once

#include <array>
#include <cstddef>

namespace precall::detail {

inline constexpr std::size_t block_steps = 1024;

/// Running totals after each of `size` steps. Entry 0 holds the totals before the first.
struct Steps {  // NOLINT(cppcoreguidelines-pro-type-member-init): the arrays are written before they are read
  std::size_t size = 0;
  std::array<double, block_steps + 1> tp;
  std::array<double, block_steps + 1> fp;
};

}  // namespace precall::detail
