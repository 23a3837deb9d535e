// How a value reads in an error message.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "precall/core/characters.hpp"
#include "precall/core/compiler.hpp"

namespace precall::detail {

template <class T>
concept Text = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;

/// Quotes a label so that it cannot act on the terminal or the log that the message ends up in.
PRECALL_COLD inline std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string out = "\"";
  while (!text.empty() && out.size() < longest) {
    if (text[0] == '"' || text[0] == '\\') out += '\\';
    append_printable(out, take_character(text));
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
  std::string out = labels.size() == 0 ? "none" : "";
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i != 0) out += ", ";
    if (i == most_labels_listed) return out.append("...");
    out += detail::describe(labels[i]);
  }
  return out;
}

}  // namespace precall::detail
