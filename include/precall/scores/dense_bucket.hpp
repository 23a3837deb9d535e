// Ranks a bucket of 16-bit items with no sorting. A bitmap notes which ranks occur, and the number of bits
// set below a rank is its step.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/core/buffer.hpp"
#include "precall/core/compiler.hpp"
#include "precall/scores/radix_sort.hpp"

namespace precall::detail {

/// Fewer than 2³¹ rows and, in the low half, the positives among them. One addition updates both.
using Tally = std::uint64_t;

template <class Word>
constexpr Tally tally_of(Word item) {
  return (Tally{1} << 32U) | (item & 1U);
}

constexpr std::int32_t rows_in(Tally tally) { return static_cast<std::int32_t>(tally >> 32U); }
constexpr std::int32_t positives_in(Tally tally) { return static_cast<std::int32_t>(tally); }

/// Buckets of these items are never sorted.
template <class Item>
inline constexpr bool is_dense = std::same_as<Item, std::uint16_t>;

struct RankBitmap {
  static constexpr std::size_t words = (1U << 15U) / 64;

  explicit RankBitmap(std::span<const std::uint16_t> items) {
    vectorised([items, set = bits.data(), before = set_before.data()] {
      for (const std::uint16_t item : items) set[rank_of(item) / 64] |= std::uint64_t{1} << (rank_of(item) % 64);
      for (std::uint32_t word = 0, total = 0; word < words; ++word)
        before[word + 1] = total += static_cast<std::uint32_t>(std::popcount(set[word]));
    });
  }

  [[nodiscard]] std::size_t distinct() const { return set_before[words]; }

  [[nodiscard]] std::size_t step_of(std::uint16_t item) const {
    const std::size_t word = rank_of(item) / 64;
    return set_before[word] +
           static_cast<std::uint32_t>(std::popcount(bits[word] & ((std::uint64_t{1} << (rank_of(item) % 64)) - 1)));
  }

  std::array<std::uint64_t, words> bits{};
  std::array<std::uint32_t, words + 1> set_before{};
};

class DenseBucket {
 public:
  /// Tallies the rows of each step. `note(step, item)` is called for each row.
  template <class Note>
  void count(std::span<const std::uint16_t> items, const Note& note) {
    const RankBitmap ranks(items);
    tallies_.resize(0);
    tallies_.resize(ranks.distinct());
    std::fill(tallies_.begin(), tallies_.end(), 0);
    handed_out_ = 0;
    vectorised([items, note, &ranks, tallies = tallies_.data()] {
      for (const std::uint16_t item : items) {
        const std::size_t step = ranks.step_of(item);
        tallies[step] += tally_of(item);
        note(step, item);
      }
    });
  }

  /// Writes the running totals of the next steps, the last one twice, and returns how many steps those are.
  std::size_t next_ends(std::span<Tally> ends) {
    const std::size_t count = (std::min)(ends.size() - 1, tallies_.size() - handed_out_);
    const Tally* const tallies = tallies_.data() + handed_out_;
    Tally running = 0;
    for (std::size_t i = 0; i < count; ++i) ends[i] = running += tallies[i];
    ends[count] = running;
    handed_out_ += count;
    return count;
  }

 private:
  Buffer<Tally> tallies_;
  std::size_t handed_out_ = 0;
};

}  // namespace precall::detail
