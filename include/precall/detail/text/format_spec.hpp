// What stands after the colon in a format string.
#pragma once

#include "precall/detail/text/number_format.hpp"
#include "precall/detail/text/text.hpp"

namespace precall::detail {

/// `[[fill]<|^|>][width][.digits][f|e|g|%]`.
struct FormatSpec {
  std::string_view fill = " ";
  char align = '<';
  std::size_t width = 0;
  NumberFormat numbers;

  /// Removes from `text` as much as is a spec.
  static constexpr FormatSpec take(std::string_view& text) {
    const auto next_is = [&text](std::string_view any) { return text.find_first_of(any) == 0; };
    const auto take_byte = [&text] { return take_character(text).bytes[0]; };
    const auto take_number = [&](int most_digits) {
      int number = 0;
      for (; most_digits > 0 && next_is("0123456789"); --most_digits) number = (10 * number) + (take_byte() - '0');
      return number;
    };
    FormatSpec spec;
    if (text.empty() || next_is("{}")) return spec;
    std::string_view after_fill = text;
    if (const Character first = take_character(after_fill); after_fill.find_first_of("<^>") == 0) {
      spec.fill = first.bytes;
      text = after_fill;
    }
    if (next_is("<^>")) spec.align = take_byte();
    if (next_is("123456789")) spec.width = static_cast<std::size_t>(take_number(4));
    if (next_is(".")) {
      take_byte();
      if (next_is("0123456789")) spec.numbers.digits = take_number(2);
    }
    if (next_is("feg%")) spec.numbers.type = take_byte();
    return spec;
  }

  /// Every line moves by the same amount, so that the columns of a table still line up.
  [[nodiscard]] std::string padded(const std::string& text) const {
    if (width == 0) return text;
    std::vector<std::string_view> lines;
    std::size_t widest = 0;
    for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1) {
      lines.push_back(std::string_view(text).substr(at, text.find('\n', at) - at));
      widest = (std::max)(widest, columns_of(lines.back()));
    }
    const std::size_t spare = width - (std::min)(width, widest);
    const std::size_t before = align == '<' ? 0 : spare / (align == '^' ? 2 : 1);
    std::string out;
    for (const std::string_view line : lines) {
      for (std::size_t i = 0; i < before; ++i) out += fill;
      out += line;
      for (std::size_t i = before + columns_of(line); i < width; ++i) out += fill;
      out += '\n';
    }
    if (out.ends_with('\n') && !text.ends_with('\n')) out.pop_back();
    return out;
  }
};

}  // namespace precall::detail
