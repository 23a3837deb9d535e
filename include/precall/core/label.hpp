// What a label may be, and how a value that a user passes becomes one.
#pragma once

#include "precall/core/range.hpp"
#include "precall/detail/support/exact.hpp"

namespace precall {

/// `bool`, an integer, an enum, a string, a whole-valued float, or any copyable, totally ordered type. Not a pointer,
/// nor a view that could outlive what it shows; `std::string_view` is fine, since it is kept as a `std::string`.
template <class T>
concept LabelType = std::copyable<T> && std::totally_ordered<T> && !std::is_pointer_v<T> &&
                    (detail::Text<T> || !detail::NonOwningView<T>);

namespace detail {

/// Text of any kind is kept as `std::string`, so that no label outlives its characters.
template <class T>
using Owned = std::conditional_t<Text<T>, std::string, T>;

/// Text is looked up as a view, so that no string is built to find it.
template <class T>
using Viewed = std::conditional_t<Text<T>, std::string_view, T>;

}  // namespace detail

/// A type whose values can name a `Label`: numbers for numbers, text for text, and otherwise what converts implicitly.
template <class T, class Label>
concept LabelFor = (detail::Number<Label> && detail::NumberLike<T>) || (detail::Text<Label> && detail::Text<T>) ||
                   (!detail::Number<Label> && !detail::Text<Label> && std::convertible_to<const T&, Label>);

/// A range of values that can name a `Label`.
template <class T, class Label>
concept LabelRange = InputRange<T> && LabelFor<detail::ValueOf<T>, Label>;

namespace detail {

template <Text T>
std::string_view checked_text(Site site, const T& text) {
  if constexpr (std::is_pointer_v<T>) {
    if (text == nullptr) fail(site, "a label is a null pointer");
  }
  return text;
}

/// Whether `as_label` would accept the value.
template <class Label, class Value>
constexpr bool is_label([[maybe_unused]] const Value& value) {
  if constexpr (Number<Label> && std::same_as<Label, Value>) return is_whole(value);
  else if constexpr (Number<Label>) return is_whole(detail::as_number(value)) && fits<Label>(detail::as_number(value));
  else if constexpr (Text<Label> && std::is_pointer_v<Value>) return value != nullptr;
  else return true;
}

/// `value` as a label, unchanged, or an error that calls it `what`.
template <class Label, LabelFor<Label> Value>
Viewed<Label> as_label(Site site, const char* what, const Value& value) {
  if constexpr (Text<Label>) {
    return detail::checked_text(site, value);
  } else if constexpr (Number<Label>) {
    const auto number = detail::as_number(value);
    if (!is_whole(number)) {
      fail(site, what, " is ", number, ", which is not a whole number; scores go to threshold_sweep, before the truth");
    }
    const auto label = exact_cast<Label>(site, what, number);
    return label == Label{} ? Label{} : label;  // -0.0 is the label 0.0
  } else {
    return value;
  }
}

}  // namespace detail
}  // namespace precall
