// Users' text, one character at a time, with whatever could act on a terminal or break a file made visible.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

struct Character {
  std::string_view bytes;
  char32_t code = 0;
  bool well_formed = false;  ///< if not, it is one stray byte, and `code` is that byte

  /// Not a control, a line separator, an override of the writing direction, or one of the two codes that XML forbids.
  [[nodiscard]] constexpr bool harmless() const {
    const auto within = [this](char32_t first, char32_t last) { return code >= first && code <= last; };
    return well_formed && !within(0, 0x1F) && !within(0x7F, 0x9F) && !within(0x2028, 0x202E) &&
           !within(0x2066, 0x2069) && !within(0xFFFE, 0xFFFF);
  }
};

/// Removes the first UTF-8 character of text that is not empty.
constexpr Character take_character(std::string_view& text) {
  const char32_t lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = 1 + std::size_t{lead >= 0xC0} + std::size_t{lead >= 0xE0} + std::size_t{lead >= 0xF0};
  bool good = lead < 0x80 || (lead >= 0xC2 && lead <= 0xF4 && length <= text.size());
  char32_t code = length == 1 ? lead : lead & (0x7FU >> length);
  for (std::size_t i = 1; good && i < length; ++i) {
    const char32_t next = static_cast<unsigned char>(text[i]);
    good = (next & 0xC0U) == 0x80;
    code = (code << 6U) | (next & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  good = good && !overlong && (code < 0xD800 || code > 0xDFFF) && code <= 0x10FFFF;
  const Character taken{text.substr(0, good ? length : 1), good ? code : lead, good};
  text.remove_prefix(taken.bytes.size());
  return taken;
}

/// Appends the character itself, or `\xNN` for each of its bytes.
template <class Out>
  requires requires(Out& out, std::string_view text) { out.append(text); }
void append_printable(Out& out, const Character& character) {
  if (character.harmless()) {
    out.append(character.bytes);
    return;
  }
  constexpr std::string_view hex = "0123456789abcdef";
  for (const char byte : character.bytes) {
    const auto bits = static_cast<unsigned char>(byte);
    for (const std::string_view part : {std::string_view("\\x"), hex.substr(bits >> 4U, 1), hex.substr(bits & 0xFU, 1)})
      out.append(part);
  }
}

}  // namespace precall::detail
