// Arguments that users often pass where they do not fit. The compiler quotes the line of a deleted function, so each of
// these says what to write, in place of a list of every overload.
#pragma once

#include "precall/core/options.hpp"
#include "precall/core/scores.hpp"

namespace precall::detail {

template <class T>
inline constexpr bool is_table = false;

/// A `cv::Mat`, as against a `cv::Mat_`.
template <class T>
concept UntypedImage = !InputRange<T> && requires(T& image) { image.depth() + image.channels(); };

template <class T>
concept Optional = requires(T& x) {
  x.has_value();
  *x;
};

template <class First, class... Rest>
concept HasUntypedImage = UntypedImage<First> || (UntypedImage<Rest> || ...);

template <class First, class... Rest>
concept IsWrapped = Optional<First> || HasUntypedImage<First, Rest...>;

template <class T>
concept HasOptionals = !Optional<T> && InputRange<T> && Optional<ValueOf<T>>;

template <class First, class... Rest>
concept IsMisfit = IsWrapped<First, Rest...> || HasOptionals<First> || is_table<std::remove_cvref_t<First>>;

}  // namespace precall::detail

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define PRECALL_REFUSE_WRAPPED(name, qualifier) \
  template <class First, class... Rest> requires ::precall::detail::HasUntypedImage<First, Rest...> \
  void name(First&&, Rest&&...) qualifier = delete; /* a cv::Mat has no element type: write cv::Mat_<float>(m), and from_matrix of that for a table */ \
  template <::precall::detail::Optional First, class... Rest> requires(!::precall::detail::HasUntypedImage<First, Rest...>) \
  void name(First&&, Rest&&...) qualifier = delete /* this is an optional: test it, and then pass *it */
#define PRECALL_REFUSE_NULLS(name, qualifier) \
  PRECALL_REFUSE_WRAPPED(name, qualifier); \
  template <::precall::detail::HasOptionals First, class... Rest> requires(!::precall::detail::HasUntypedImage<First, Rest...>) \
  void name(First&&, Rest&&...) qualifier = delete /* for missing scores, pass plain numbers and then Where{has_value} */
#define PRECALL_REFUSE_TABLES(name, qualifier) \
  PRECALL_REFUSE_NULLS(name, qualifier); \
  template <class Value, class... Rest> requires ::precall::detail::is_table<std::remove_cvref_t<Value>> && (!::precall::detail::HasUntypedImage<Value, Rest...>) \
  void name(Value&&, Rest&&...) qualifier = delete /* needs one class: pass table.column(label); for all of them use one_vs_rest_auc or PerClass */
#define PRECALL_REFUSE_NO_TABLE(name) \
  template <class First, class... Rest> requires(InputRange<First> || ::precall::detail::are_logits<First> || ::precall::detail::IsWrapped<First, Rest...>) \
  void name(First&&, Rest&&...) = delete /* needs a table: row_major(values, classes), channels_first(...) or from_matrix(cv::Mat_<float>(m)) */
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
