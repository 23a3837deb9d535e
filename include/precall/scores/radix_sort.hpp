// Sorts ranked items by the digits of their keys.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/buffer.hpp"
#include "precall/core/compiler.hpp"

namespace precall::detail {

// An item is one row on its way to being ranked. Its word is what is left of its key, and below that one bit for its
// class. That bit plays no part in the order.

template <std::unsigned_integral Word, class Payload>
struct LoadedItem {
  Word word;
  Payload payload;
};

template <std::unsigned_integral Word>
constexpr Word word_of(Word item) {
  return item;
}

template <class Word, class Payload>
constexpr Word word_of(const LoadedItem<Word, Payload>& item) {
  return item.word;
}

template <class Item>
constexpr auto rank_of(const Item& item) {
  return std::common_type_t<unsigned, decltype(word_of(item))>{word_of(item)} >> 1U;
}

template <class Item>
class RadixSorter {
 public:
  /// Takes scratch memory for `room` items. More than that are first split in place.
  explicit RadixSorter(std::size_t room) : scratch_(room) {}

  /// The words differ in at most their `widest` low bits.
  // NOLINTNEXTLINE(misc-no-recursion): each level settles at least four bits of the key
  PRECALL_NOINLINE void sort(std::span<Item> items, unsigned widest) {
    if (items.size() <= few) return insertion_sort(items);
    const unsigned width = varying_bits(items.first(few)) == widest ? widest : varying_bits(items);
    if (width <= 1) return;
    if (items.size() > scratch_.size()) return split_in_place(items, width);

    // Two digits spread the items over about as many places as their number squared, so few are left to collide.
    const auto digit_bits =
        (std::min)({widest_digit, width / 2, static_cast<unsigned>(std::bit_width(items.size())) - 1});
    const unsigned shift = width > (2 * digit_bits) + 1 ? width - (2 * digit_bits) : 1;
    sort_two_digits(items, shift, digit_bits);
    if (shift > 1) mend_collisions(items, shift);
  }

 private:
  static constexpr std::size_t few = 20;
  static constexpr unsigned widest_digit = 11;
  static constexpr std::size_t digits = std::size_t{1} << widest_digit;

  static void insertion_sort(std::span<Item> items) {
    for (std::size_t next = 1; next < items.size(); ++next) {
      const Item item = items[next];
      std::size_t at = next;
      for (; at > 0 && rank_of(item) < rank_of(items[at - 1]); --at) items[at] = items[at - 1];
      items[at] = item;
    }
  }

  /// How many low bits of the words are not the same in all of them.
  static unsigned varying_bits(std::span<const Item> items) {
    return static_cast<unsigned>(std::bit_width(vectorised([items] {
      const auto first = word_of(items[0]);
      decltype(word_of(items[0])) differences = 0;
      for (const Item& item : items) differences |= static_cast<decltype(differences)>(word_of(item) ^ first);
      return differences;
    })));
  }

  void sort_two_digits(std::span<Item> items, unsigned shift, unsigned digit_bits) {
    vectorised([items, shift, digit_bits, spare = std::span(scratch_.data(), items.size())] {
      const std::size_t mask = (std::size_t{1} << digit_bits) - 1;
      const auto low = [=](const Item& item) { return static_cast<std::size_t>(word_of(item) >> shift) & mask; };
      const auto high = [=](const Item& item) {
        return static_cast<std::size_t>(word_of(item) >> (shift + digit_bits)) & mask;
      };
      std::array<std::uint32_t, digits> low_next;   // NOLINT(cppcoreguidelines-pro-type-member-init)
      std::array<std::uint32_t, digits> high_next;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      std::fill_n(low_next.begin(), mask + 1, 0);
      std::fill_n(high_next.begin(), mask + 1, 0);
      for (const Item item : items) {
        ++low_next[low(item)];
        ++high_next[high(item)];
      }
      std::uint32_t low_start = 0;
      std::uint32_t high_start = 0;
      for (std::size_t digit = 0; digit <= mask; ++digit) {
        low_start += std::exchange(low_next[digit], low_start);
        high_start += std::exchange(high_next[digit], high_start);
      }
      for (const Item item : items) spare[low_next[low(item)]++] = item;
      for (const Item item : spare) items[high_next[high(item)]++] = item;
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
  void mend_collisions(std::span<Item> items, unsigned shift) {  // NOLINT(misc-no-recursion)
    for (std::size_t at = first_descent(items, 1); at < items.size(); at = first_descent(items, at)) {
      const auto collides = [&](std::size_t i) { return word_of(items[i]) >> shift == word_of(items[at]) >> shift; };
      std::size_t first = at - 1;
      std::size_t last = at + 1;
      while (first > 0 && collides(first - 1)) --first;
      while (last < items.size() && collides(last)) ++last;
      sort(items.subspan(first, last - first), shift);
      at = last;
    }
  }

  PRECALL_NOINLINE void split_in_place(std::span<Item> items, unsigned width) {  // NOLINT(misc-no-recursion)
    constexpr unsigned digit_bits = 8;
    constexpr std::size_t parts = std::size_t{1} << digit_bits;
    const unsigned shift = width > digit_bits ? width - digit_bits : 1;
    const auto part_of = [shift](const Item& item) { return static_cast<std::size_t>(word_of(item) >> shift) % parts; };
    std::array<std::size_t, parts + 1> starts{};
    for (const Item item : items) ++starts[part_of(item) + 1];
    for (std::size_t part = 0; part < parts; ++part) starts[part + 1] += starts[part];

    // Each swap puts one item in its place. Going on to the next item, not chasing the one swapped in, keeps the
    // swaps independent of each other.
    auto next = starts;
    for (std::size_t unplaced = items.size(); unplaced > 0;) {
      for (std::size_t part = 0; part < parts; ++part) {
        const std::size_t end = starts[part + 1];
        unplaced -= end - next[part];
        for (std::size_t at = next[part]; at < end; ++at) std::swap(items[at], items[next[part_of(items[at])]++]);
      }
    }
    for (std::size_t part = 0; part < parts; ++part)
      sort(items.subspan(starts[part], starts[part + 1] - starts[part]), shift);
  }

  Buffer<Item> scratch_;
};

}  // namespace precall::detail
