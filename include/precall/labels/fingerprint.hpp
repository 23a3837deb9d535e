// A few words that identify a label, so that finding it rarely needs to look at the label itself.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "precall/core/bits.hpp"
#include "precall/core/compiler.hpp"

namespace precall::detail {

class WordFingerprint {
 public:
  WordFingerprint() = default;
  template <FitsWord Label>
  explicit WordFingerprint(const Label& label) : word_(bits_of(label)) {}

  [[nodiscard]] std::uint64_t hash() const { return mix(word_); }
  /// Whether equal fingerprints prove that the labels are equal.
  [[nodiscard]] static bool is_proof() { return true; }
  friend bool operator==(const WordFingerprint&, const WordFingerprint&) = default;

 private:
  std::uint64_t word_ = 0;
};

/// Holds every byte of text up to 16 bytes long, and a hash of longer text.
class TextFingerprint {
 public:
  TextFingerprint() = default;

  PRECALL_INLINE explicit TextFingerprint(std::string_view text) : size_(text.size()) {
    const char* const bytes = text.data();
    if (is_proof()) take_short(bytes);
    else take_long(bytes);
  }

  [[nodiscard]] std::uint64_t hash() const { return mix(head_ + (std::rotl(tail_, 29) * odd_multiplier) + size_); }
  [[nodiscard]] bool is_proof() const { return size_ <= longest_held; }

  friend bool operator==(const TextFingerprint& a, const TextFingerprint& b) {
    return ((a.head_ ^ b.head_) | (a.tail_ ^ b.tail_) | (a.size_ ^ b.size_)) == 0;
  }

 private:
  static constexpr std::size_t longest_held = 16;
  static constexpr std::uint64_t odd_multiplier = 0xD6E8'FEB8'6659'FD93;

  // Labels of different lengths arrive in no order, so a branch on the length would often be mispredicted. Instead
  // both kinds of load always happen, and the kind that would run past the text reads zeros.
  PRECALL_INLINE void take_short(const char* text) {
    static constexpr std::array<char, 4> zeros{};
    const std::array<const char*, 2> source{zeros.data(), text};
    const bool has_words = size_ >= 4;
    const char* words = source[std::size_t{has_words}];
    const std::size_t last = (size_ - 4) * std::size_t{has_words};
    const std::size_t inner = size_ / 8 * 4;
    const auto word = [words](std::size_t at) { return std::uint64_t{load<std::uint32_t>(words + at)}; };
    head_ = word(0) | (word(inner) << 32U);
    tail_ = word(last) | (word(last - inner) << 32U);

    const std::size_t few = size_ * std::size_t{!has_words};
    const char* bytes = source[std::size_t{few != 0}];
    const auto byte = [bytes](std::size_t at) { return std::uint64_t{load<std::uint8_t>(bytes + at)}; };
    head_ |= byte(0) | (byte(few / 2) << 8U) | (byte(few - std::size_t{few != 0}) << 16U);
  }

  void take_long(const char* text) {
    const std::size_t last = size_ - 8;
    for (std::size_t at = 0; at < last; at += 8) head_ = mix(std::rotl(head_, 32) ^ load<std::uint64_t>(text + at));
    tail_ = load<std::uint64_t>(text + last);
  }

  std::uint64_t head_ = 0;
  std::uint64_t tail_ = 0;
  std::size_t size_ = 0;
};

}  // namespace precall::detail
