// How a value reads in an error message.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "precall/core/compiler.hpp"

namespace precall::detail {

template <class T>
concept Text = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;

/// The length of the well-formed UTF-8 sequence that starts non-empty `text`, or 0 if there is none.
constexpr std::size_t utf8_length(std::string_view text) {
  const auto byte = [text](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = 2 + std::size_t{lead >= 0xE0} + std::size_t{lead >= 0xF0};
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
  }
  const bool overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool not_a_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  return overlong || not_a_character ? 0 : length;
}

/// Quotes a label so that it cannot act on the terminal or the log that the message ends up in.
PRECALL_COLD inline std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 200;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string out = "\"";
  while (!text.empty() && out.size() < longest) {
    const auto lead = static_cast<unsigned char>(text[0]);
    std::size_t length = utf8_length(text);
    const bool c1_control = length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
    if (length == 0 || lead < 0x20 || lead == 0x7F || c1_control) {
      out.append({'\\', 'x', hex[lead >> 4U], hex[lead & 0xFU]});
      length = 1;
    } else {
      if (lead == '"' || lead == '\\') out += '\\';
      out += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  out += text.empty() ? "\"" : "\"...";
  return out;
}

template <class T>
PRECALL_COLD std::string describe(const T& value) {
  if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (Text<T>) {
    return detail::quoted(value);
  } else if constexpr (std::same_as<T, char>) {
    return detail::quoted({&value, 1});
  } else if constexpr (std::is_enum_v<T>) {
    return describe(+static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 64> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), +value).ptr};
  } else {
    return "(unprintable)";
  }
}

inline constexpr std::size_t most_labels_listed = 12;

/// Lists the first of some labels: `"blue", "red"`.
template <class Labels>
PRECALL_COLD std::string describe_all(const Labels& labels) {
  std::string out;
  std::size_t listed = 0;
  for (const typename Labels::value_type& label : labels) {
    if (listed != 0) out += ", ";
    if (listed++ == most_labels_listed) return out.append("...");
    out += detail::describe(label);
  }
  return listed == 0 ? "none" : out;
}

}  // namespace precall::detail
