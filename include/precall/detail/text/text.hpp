// Users' text stays text, in a terminal, in Markdown, in JSON and in SVG.
#pragma once

#include <fmt/format.h>

#include "precall/detail/support/characters.hpp"
#include "precall/detail/text/unicode_widths.hpp"

namespace precall::detail {

inline std::size_t columns_of(char32_t code) {
  const auto in = [code](const auto& edges) {
    return (std::upper_bound(edges.begin(), edges.end(), code) - edges.begin()) % 2 == 1;
  };
  if (code < 0x300) return 1;
  return in(zero_width_edges) ? 0 : 1 + std::size_t{in(double_width_edges)};
}

/// The columns that printable text takes in a terminal.
inline std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) columns += columns_of(take_character(text).code);
  return columns;
}

inline std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) append_printable(out, take_character(text));
  return out;
}

inline std::string as_xml(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) out += c;
    else out += fmt::format("&#{};", int{c});
  }
  return out;
}

/// For a cell of a table. Entities stand for what HTML would act on, since not every renderer honours `\<`.
inline std::string as_markdown(std::string_view raw) {
  constexpr std::string_view in_addresses = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-@";
  const std::string text = printable(raw);
  std::string out;
  for (std::size_t at = 0, word_end = 0; at < text.size(); ++at) {
    if (at >= word_end) {
      word_end = (std::min)(text.find_first_not_of(in_addresses, at), text.size());
      // Addresses are linked after escapes have been undone, but never inside code.
      if (const auto word = std::string_view(text).substr(at, word_end - at);
          word.find('@') != std::string_view::npos) {
        out += fmt::format("`{}`", word);
        at = word_end - 1;
        continue;
      }
    }
    const char c = text[at];
    const bool starts_link = (c == '/' && out.ends_with(':')) || (c == '.' && out.ends_with("www"));
    if (starts_link || std::string_view("\\`*_[]|~#$").find(c) != std::string_view::npos) out += '\\';
    if (c == '<') out += "&lt;";
    else if (c == '>') out += "&gt;";
    else if (c == '&') out += "&amp;";
    else if (c == ' ' && (at == 0 || at + 1 == text.size())) out += "&#32;";  // a cell is trimmed
    else out += c;
  }
  return out;
}

/// Any well-formed text reads back unchanged. A stray byte reads back as the four characters `\xNN`.
inline std::string as_json(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const Character c = take_character(text);
    if (c.well_formed && (!c.harmless() || c.code == '<')) {
      out += fmt::format("\\u{:04x}", std::uint32_t{c.code});
    } else {
      if (!c.well_formed || c.code == '"' || c.code == '\\') out += '\\';
      append_printable(out, c);
    }
  }
  return out += '"';
}

}  // namespace precall::detail
