// Ranks a bucket of 16-bit items with no sorting. A bitmap notes which ranks occur, and the number of bits
// set below a rank is its step.
#pragma once

#include "precall/detail/ranking/item.hpp"

namespace precall::detail {

class DenseBucket {
 public:
  using Item = std::uint16_t;
  static constexpr unsigned rank_bits = 15;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): set_before_ is written here
  explicit DenseBucket(std::span<const Item> items) : items_(items) {
    vectorised([items, set = bits_.data(), before = set_before_.data()] {
      in_fours(items.size(),
               [&](std::size_t i) { set[items[i] / 128U] |= std::uint64_t{1} << (rank_of(items[i]) % 64); });
      std::uint32_t total = before[0] = 0;
      in_fours(words, [&](std::size_t word) {
        before[word + 1] = total += static_cast<std::uint32_t>(std::popcount(set[word]));
      });
    });
  }

  [[nodiscard]] std::size_t steps() const { return set_before_[words]; }

  /// Calls `visit(i, step, item)` for each item.
  template <class Visit>
  void for_each_item(const Visit& visit) const {
    vectorised([visit, items = items_, set = bits_.data(), before = set_before_.data()] {
      in_fours(items.size(), [&](std::size_t i) {
        const std::size_t item = items[i];
        const std::uint64_t below = set[item / 128] & ((std::uint64_t{1} << (item / 2 % 64)) - 1);
        visit(i, before[item / 128] + static_cast<std::uint32_t>(std::popcount(below)), item);
      });
    });
  }

  /// Calls `visit(rank)` for each step in turn.
  template <class Visit>
  void for_each_rank(const Visit& visit) const {
    for (std::uint32_t word = 0; word < words; ++word) {
      for (std::uint64_t left = bits_[word]; left != 0; left &= left - 1)
        visit((64 * word) + static_cast<std::uint32_t>(std::countr_zero(left)));
    }
  }

 private:
  static constexpr std::size_t words = (1U << rank_bits) / 64;

  std::span<const Item> items_;
  std::array<std::uint64_t, words> bits_{};
  std::array<std::uint32_t, words + 1> set_before_;
};

}  // namespace precall::detail
