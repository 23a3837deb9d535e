// An item is one row on its way to being ranked. Its word is the low bits of its key, and below them one bit for its
// class. That bit plays no part in the order.
#pragma once

#include "precall/detail/ranking/steps.hpp"

namespace precall::detail {

/// An item that carries more of its row along. The payload is kept as words, so that no padding is moved about.
template <std::unsigned_integral Word, class Payload>
struct LoadedItem {
  using Packed = std::array<std::uint32_t, sizeof(Payload) / 4>;

  Word word;
  Packed packed;

  [[nodiscard]] Payload payload() const { return std::bit_cast<Payload>(packed); }
};

/// A narrow item drops the top bits of the word, and only a loaded one asks for `payload(row)`.
template <class Item, class Word, class Payload>
PRECALL_INLINE Item make_item(Word word, [[maybe_unused]] const Payload& payload, [[maybe_unused]] std::size_t row) {
  if constexpr (std::integral<Item>) return static_cast<Item>(word);
  else return {word, std::bit_cast<typename Item::Packed>(payload(row))};
}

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

constexpr Tally tally_of(std::uint64_t word) { return make_tally(1, word & 1U); }

/// How many low bits of the words are not the same in all of them.
template <class Item>
unsigned varying_bits(std::span<Item> items) {
  return static_cast<unsigned>(std::bit_width(vectorised([items] {
    const auto first = word_of(items[0]);
    decltype(word_of(items[0])) differences = 0;
    for (const Item& item : items) differences |= static_cast<decltype(differences)>(word_of(item) ^ first);
    return differences;
  })));
}

}  // namespace precall::detail
