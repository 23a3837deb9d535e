// How a value reads in an error message.
#pragma once

#include <charconv>
#include <limits>
#include <tuple>

#include "precall/core/undefined.hpp"
#include "precall/detail/support/buffer.hpp"
#include "precall/detail/support/characters.hpp"

namespace precall::detail {

template <class T>
concept Text = std::convertible_to<const T&, std::string_view> && !std::is_null_pointer_v<T>;

/// A pair, a tuple or an array.
template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

inline constexpr std::size_t most_labels_listed = 12;

template <class Label>
struct Described {
  const Label& label;
};

template <class Labels>
struct Listed {
  const Labels& labels;
};

/// Marks a part of a message as a label, which is quoted if it is text.
template <class Label>
Described<Label> describe(const Label& label) {
  return {label};
}

/// Marks a part of a message as labels, of which the first are listed: `"blue", "red"`.
template <class Labels>
Listed<Labels> describe_all(const Labels& labels) {
  return {labels};
}

/// Text built from parts. Every program has error paths, and std::string would add much to the time to compile them.
class Message {
 public:
  [[nodiscard]] std::string_view view() const { return {text_.data(), text_.size()}; }

  [[nodiscard]] const char* c_str() {
    text_.reserve(text_.size() + 1);
    *text_.end() = '\0';
    return text_.data();
  }

  PRECALL_COLD void append(std::string_view text) { text_.append(text.data(), text.size()); }

  /// Text is taken as it is.
  template <class Part>
  PRECALL_COLD void add(const Part& part) {
    if constexpr (Text<Part>) {
      append(part);
    } else if constexpr (std::same_as<Part, bool>) {
      append(part ? "true" : "false");
    } else if constexpr (std::same_as<Part, char>) {
      add_quoted({&part, 1});
    } else if constexpr (std::is_enum_v<Part>) {
      add(+static_cast<std::underlying_type_t<Part>>(part));
    } else if constexpr (std::floating_point<Part>) {
      add_decimal(static_cast<ReadAs<Part>>(part));
    } else if constexpr (std::integral<Part>) {
      constexpr std::size_t longest = 64;
      text_.reserve(text_.size() + longest);
      text_.resize(
          static_cast<std::size_t>(std::to_chars(text_.end(), text_.end() + longest, +part).ptr - text_.data()));
    } else if constexpr (TupleLike<Part>) {
      [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        using std::get;
        ((append(Index == 0 ? "(" : ", "), add(detail::describe(get<Index>(part)))), ...);
      }(std::make_index_sequence<std::tuple_size_v<Part>>());
      append(")");
    } else {
      append("(unprintable)");
    }
  }

  template <class Label>
  void add(const Described<Label>& part) {
    if constexpr (Text<Label>) add_quoted(part.label);
    else add(part.label);
  }

  template <class Labels>
  PRECALL_COLD void add(const Listed<Labels>& part) {
    if (part.labels.size() == 0) append("none");
    for (std::size_t i = 0; i < part.labels.size() && i <= most_labels_listed; ++i) {
      if (i != 0) append(", ");
      if (i == most_labels_listed) append("...");
      else add(detail::describe(part.labels[i]));
    }
  }

 private:
  /// With enough digits to read back as the same value. Apple's systems before 2023 have no `std::to_chars` for it.
  template <std::floating_point Float>
  PRECALL_COLD void add_decimal(Float value) {
    std::array<char, 64> text{};
    const auto read_back = [&text] {
      if constexpr (std::same_as<Float, float>) return std::strtof(text.data(), nullptr);
      else if constexpr (std::same_as<Float, double>) return std::strtod(text.data(), nullptr);
      else return std::strtold(text.data(), nullptr);
    };
    using Limits = std::numeric_limits<Float>;
    for (int digits = Limits::digits10; digits <= Limits::max_digits10; ++digits) {
      static_cast<void>(std::snprintf(text.data(), text.size(), "%.*Lg", digits, static_cast<long double>(value)));
      if (read_back() == value) break;
    }
    // Whatever else printf wrote is the locale's decimal point.
    const std::string_view written = is_nan(value) ? "nan" : text.data();
    constexpr std::string_view neutral = "0123456789+-aefin";
    const std::size_t point = written.find_first_not_of(neutral);
    append(written.substr(0, point));
    if (point == std::string_view::npos) return;
    append(".");
    append(written.substr(written.find_first_of(neutral, point)));
  }

  /// So that a label cannot act on the terminal or the log that the message ends up in.
  PRECALL_COLD void add_quoted(std::string_view text) {
    const std::size_t longest = text_.size() + 200;
    append("\"");
    while (!text.empty() && text_.size() < longest) {
      if (text[0] == '"' || text[0] == '\\') append("\\");
      append_printable(*this, take_character(text));
    }
    append(text.empty() ? "\"" : "\"...");
  }

  Buffer<char> text_;
};

}  // namespace precall::detail
