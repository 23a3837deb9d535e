// A few words that identify a label, so that finding it rarely needs to look at the label itself.
#pragma once

#include "precall/detail/support/bits.hpp"
#include "precall/detail/support/compiler.hpp"

namespace precall::detail {

template <FitsWord Label>
class WordFingerprint {
 public:
  WordFingerprint() = default;
  explicit WordFingerprint(const Label& label) : word_(detail::bits_of(label)) {}

  [[nodiscard]] std::uint64_t digest() const { return word_; }

  /// Whether equal fingerprints prove that the labels are equal.
  [[nodiscard]] static bool is_proof() { return true; }
  friend bool operator==(const WordFingerprint& a, const WordFingerprint& b) { return a.word_ == b.word_; }

 private:
  UnsignedOfSize<sizeof(Label)> word_ = 0;
};

/// Holds every byte of text up to 24 bytes long, and a hash of longer text.
class TextFingerprint {
 public:
  TextFingerprint() = default;

  PRECALL_INLINE explicit TextFingerprint(std::string_view text) {
    const char* const bytes = text.data();
    if (text.size() - 1 < longest_held) [[likely]] {
      take_short(bytes, text.size());
    } else if (!text.empty()) {
      head_ = hash_of_long(text);
      extras_ = hashed;
    }
  }

  [[nodiscard]] std::uint64_t digest() const {
    return (head_ + extras_) ^ std::rotl((middle_ + std::rotl(tail_, 29)) * odd_multiplier, 32);
  }
  [[nodiscard]] bool is_proof() const { return extras_ != hashed; }

  friend bool operator==(const TextFingerprint& a, const TextFingerprint& b) {
    return ((a.head_ ^ b.head_) | (a.middle_ ^ b.middle_) | (a.tail_ ^ b.tail_) | (a.extras_ ^ b.extras_)) == 0;
  }

 private:
  static constexpr std::size_t longest_held = 24;
  static constexpr std::uint32_t hashed = 0xFF;
  static constexpr std::uint64_t odd_multiplier = 0xD6E8'FEB8'6659'FD93;

  // Labels of different lengths arrive in no order, so a branch on the length would often be mispredicted. Instead
  // text too short for a word has that word read from zeros.
  PRECALL_INLINE void take_short(const char* text, std::size_t size) {
    static constexpr std::array<char, 15> zeros{};
    const std::array<const char*, 2> source{&zeros[7], text};
    const char* const words = source[std::size_t{size >= 8}];
    const char* const halves = source[std::size_t{size >= 4}];
    // Each half goes where the whole word, if there is one, has the same bytes.
    constexpr unsigned first = std::endian::native == std::endian::little ? 0 : 32;
    head_ = load<std::uint64_t>(words) | (std::uint64_t{load<std::uint32_t>(halves)} << first);
    middle_ = load<std::uint64_t>(words + (size / 2) - 4);
    tail_ =
        load<std::uint64_t>(words + size - 8) | (std::uint64_t{load<std::uint32_t>(halves + size - 4)} << (32 - first));
    const auto byte = [text](std::size_t at) { return std::uint32_t{load<std::uint8_t>(text + at)}; };
    extras_ = static_cast<std::uint32_t>(size) | (byte(0) << 8U) | (byte(size / 2) << 16U) | (byte(size - 1) << 24U);
  }

  PRECALL_NOINLINE static std::uint64_t hash_of_long(std::string_view text) {
    const std::size_t last = text.size() - 8;
    std::uint64_t hash = mix(load<std::uint64_t>(&text[last]));
    for (std::size_t at = 0; at < last; at += 8) hash = mix(std::rotl(hash, 32) ^ load<std::uint64_t>(&text[at]));
    return hash;
  }

  std::uint64_t head_ = 0;
  std::uint64_t middle_ = 0;
  std::uint64_t tail_ = 0;
  std::uint32_t extras_ = 0;  // the length, and three bytes that are all of the shortest text
};

template <class Label>
struct FingerprintOf {
  using type = TextFingerprint;
};

template <FitsWord Label>
struct FingerprintOf<Label> {
  using type = WordFingerprint<Label>;
};

}  // namespace precall::detail
