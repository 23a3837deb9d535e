// Sorts ranked items by the digits of their keys.
#pragma once

#include "precall/detail/ranking/item.hpp"

namespace precall::detail {

template <class Item>
class RadixSorter {
 public:
  /// The words of any one call differ in at most their `widest` low bits. Pivots come from samples for only so many
  /// levels, so that no order of items takes quadratic time.
  explicit RadixSorter(unsigned widest, unsigned sampled_levels = 24)
      : widest_(widest), sampled_levels_(sampled_levels) {}

  void sort(std::span<Item> items) { sort(items, widest_, 0); }

 private:
  using Rank = decltype(rank_of(Item{}));

  static constexpr std::size_t few = 20;
  static constexpr unsigned widest_digit = 11;

  // NOLINTNEXTLINE(misc-no-recursion): each level settles some bits of the key, or is one of a limited number
  PRECALL_NOINLINE void sort(std::span<Item> items, unsigned widest, unsigned splits) {
    if (items.size() <= few) return insertion_sort(items);
    const unsigned width = varying_bits(items.first(few)) == widest ? widest : varying_bits(items);
    if (width <= 1) return;
    if (const std::size_t low = split(items, width, splits); low != 0) {
      sort(items.first(low), width, splits + 1);
      sort(items.subspan(low), width, splits + 1);
      return;
    }

    // Two digits spread the items over about as many places as their number squared, so few are left to collide.
    const auto digit_bits =
        (std::min)({widest_digit, width / 2, static_cast<unsigned>(std::bit_width(items.size())) - 1});
    const unsigned shift = width > (2 * digit_bits) + 1 ? width - (2 * digit_bits) : 1;
    sort_two_digits(items, shift, digit_bits);
    if (shift > 1) mend_collisions(items, shift, splits);
  }

  PRECALL_NOINLINE static void insertion_sort(std::span<Item> items) {
    for (std::size_t next = 1; next < items.size(); ++next) {
      const Item item = items[next];
      std::size_t at = next;
      for (; at > 0 && rank_of(item) < rank_of(items[at - 1]); --at) items[at] = items[at - 1];
      items[at] = item;
    }
  }

  PRECALL_NOINLINE void sort_two_digits(std::span<Item> items, unsigned shift, unsigned digit_bits) {
    scratch_.reserve(items.size());
    next_.reserve(std::size_t{2} << digit_bits);
    vectorised([sorted = items.data(), size = items.size(), shift, digit_bits, spare = scratch_.data(),
                low_next = next_.data()] {
      const std::size_t mask = (std::size_t{1} << digit_bits) - 1;
      const auto low = [=](const Item& item) { return static_cast<std::size_t>(word_of(item) >> shift) & mask; };
      const auto high = [=](const Item& item) {
        return static_cast<std::size_t>(word_of(item) >> (shift + digit_bits)) & mask;
      };
      std::uint32_t* const high_next = low_next + mask + 1;
      std::fill_n(low_next, 2 * (mask + 1), 0);
      in_fours(size, [&](std::size_t i) {
        const Item item = sorted[i];
        ++low_next[low(item)];
        ++high_next[high(item)];
      });
      std::uint32_t low_start = 0;
      std::uint32_t high_start = 0;
      for (std::size_t digit = 0; digit <= mask; ++digit) {
        low_start += std::exchange(low_next[digit], low_start);
        high_start += std::exchange(high_next[digit], high_start);
      }
      in_fours(size, [&](std::size_t i) {
        const Item item = sorted[i];
        spare[low_next[low(item)]++] = item;
      });
      in_fours(size, [&](std::size_t i) {
        const Item item = spare[i];
        sorted[high_next[high(item)]++] = item;
      });
    });
  }

  static std::size_t first_descent(std::span<const Item> items, std::size_t from) {
    return vectorised([items, from] {
      constexpr std::size_t stride = 32;
      std::size_t at = from;
      for (; at + stride <= items.size(); at += stride) {
        // Ranks have a spare top bit, in which their difference shows its sign.
        decltype(rank_of(items[0])) signs = 0;
        for (std::size_t i = at; i < at + stride; ++i) signs |= rank_of(items[i]) - rank_of(items[i - 1]);
        if (static_cast<std::make_signed_t<decltype(signs)>>(signs) < 0) break;
      }
      while (at < items.size() && rank_of(items[at]) >= rank_of(items[at - 1])) ++at;
      return at;
    });
  }

  /// Sorts each run of items that agree above `shift` and are not yet in order.
  void mend_collisions(std::span<Item> items, unsigned shift, unsigned splits) {  // NOLINT(misc-no-recursion)
    for (std::size_t at = first_descent(items, 1); at < items.size(); at = first_descent(items, at)) {
      const auto collides = [&](std::size_t i) { return word_of(items[i]) >> shift == word_of(items[at]) >> shift; };
      std::size_t first = at - 1;
      std::size_t last = at + 1;
      while (first > 0 && collides(first - 1)) --first;
      while (last < items.size() && collides(last)) ++last;
      sort(items.subspan(first, last - first), shift, splits);
      at = last;
    }
  }

  /// Moves the items that rank below `bound` to the front, with no branch, and returns how many they are.
  PRECALL_NOINLINE static std::size_t partition(std::span<Item> items, Rank bound) {
    std::size_t low = 0;
    in_fours(items.size(), [&](std::size_t i) {
      const Item item = items[i];
      items[i] = items[low];
      items[low] = item;
      low += std::size_t{rank_of(item) < bound};
    });
    return low;
  }

  /// Digits sort slowly once the items outgrow the cache, or when many of them are equal. Such items are split in two,
  /// and the size of the lower part is returned. Otherwise it is zero.
  [[nodiscard]] std::size_t split(std::span<Item> items, unsigned width, unsigned splits) const {
    if (items.size() < 1024) return 0;
    std::array<Item, 9> sample;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = items[items.size() / 18 * ((2 * i) + 1)];
    insertion_sort(sample);
    const Rank median = rank_of(sample[4]);
    const bool too_many = items.size() > (std::size_t{1} << 19U) / sizeof(Item);
    if (!too_many && median != rank_of(sample[2]) && median != rank_of(sample[6])) return 0;

    if (splits < sampled_levels_) {
      const std::size_t low = partition(items, median + Rank{median == rank_of(sample[0])});
      return low < items.size() ? low : partition(items, median);
    }
    // Whatever misled the samples cannot mislead the top bit that varies.
    const Rank top_bit = Rank{1} << (width - 2);
    return partition(items, (median | top_bit) & ~(top_bit - 1));
  }

  unsigned widest_;
  unsigned sampled_levels_;
  Buffer<Item> scratch_;
  Buffer<std::uint32_t> next_;  // where the next item with each low digit goes, and then with each high one
};

}  // namespace precall::detail
