// The optional last arguments of a batch: weights, then `Ignore`.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

#include "precall/core/label.hpp"
#include "precall/detail/support/bits.hpp"

namespace precall {

/// Drops the rows whose truth is `label`, whatever else they hold.
template <class Label>
struct Ignore {
  Label label;
};

template <class Label>
Ignore(Label) -> Ignore<Label>;

namespace detail {

template <class T>
inline constexpr bool is_ignore = false;
template <class Label>
inline constexpr bool is_ignore<Ignore<Label>> = true;

template <class T>
concept IgnoreOption = is_ignore<std::remove_cvref_t<T>>;

template <class... Options>
inline constexpr bool are_row_options = sizeof...(Options) == 0;
template <class Only>
inline constexpr bool are_row_options<Only> = NumberRange<Only> || IgnoreOption<Only>;
template <class First, class Second>
inline constexpr bool are_row_options<First, Second> = NumberRange<First> && IgnoreOption<Second>;

template <class... Options>
inline constexpr bool has_weights = (NumberRange<Options> || ...);

template <class... Options>
inline constexpr bool has_ignore = (IgnoreOption<Options> || ...);

/// The cells that a batch with these options fills.
template <class... Options>
using CountFor = std::conditional_t<has_weights<Options...>, double, std::uint64_t>;

template <NumberRange Weights, class... Rest>
auto weight_column(Weights& weights, const Rest&... /*rest*/) {
  return detail::column("weights", weights);
}

template <IgnoreOption... Rest>
Unweighted weight_column(const Rest&... /*rest*/) {
  return {};
}

/// Whether every one is a good weight. Whoever finds one that is not looks for it row by row.
template <Number Weight>
bool are_weights(std::span<const Weight> weights) {
  return vectorised([weights] {
    unsigned bad = 0;
    for (const Weight& weight : weights) bad |= unsigned{!is_finite(weight)} | unsigned{compare(weight, 0) < 0};
    return bad == 0;
  });
}

constexpr bool are_weights(Unweighted /*none*/) { return true; }

/// Tells the rows whose truth is one label. The comparison is in the truth's own type, so that a mask of 0, 1 and 255
/// can fill a matrix of `bool`.
template <class Truth>
struct IsLabel {
  Viewed<Truth> label;

  bool operator()(const Viewed<Truth>& truth) const {
    if constexpr (std::same_as<Truth, bool>)
      return bits_of(truth) == bits_of(label);  // GCC vectorises bytes, not bools
    else return truth == label;
  }
};

struct KeepAll {
  template <class Truth>
  constexpr bool operator()(const Truth& /*truth*/) const {
    return false;
  }
};

/// The test for rows to drop.
template <class Truth>
KeepAll ignored_rows(const char* /*function*/) {
  return {};
}

template <class Truth, class Option, class... Rest>
auto ignored_rows(const char* function, const Option& option, const Rest&... rest) {
  if constexpr (IgnoreOption<Option>) {
    static_assert(LabelFor<decltype(option.label), Truth>,
                  "precall: Ignore needs a label of the same kind as the truth");
    return IsLabel<Truth>{detail::as_label<Truth>(function, "the label to ignore", option.label)};
  } else {
    return detail::ignored_rows<Truth>(function, rest...);
  }
}

}  // namespace detail

/// Nothing, a range of weights, an `Ignore`, or both in that order.
template <class... Options>
concept RowOptions = detail::are_row_options<Options...>;

/// The same, for an accumulator whose cells are `Count`: only `double` takes weights.
template <class Count, class... Options>
concept RowOptionsFor = RowOptions<Options...> && (std::same_as<Count, double> || !detail::has_weights<Options...>);

/// The arguments that give scores their classes: true labels, the positive one, and then `RowOptions`.
template <class Truth, class Positive, class... Options>
concept TruthFor = InputRange<Truth> && LabelFor<Positive, detail::ValueOf<Truth>> && RowOptions<Options...>;

template <class T>
concept BoolRange = InputRange<T> && std::same_as<detail::ValueOf<T>, bool>;

/// True labels that name the columns of a table, and then `RowOptions`.
template <class Truth, class Label, class... Options>
concept TruthOfClasses = LabelRange<Truth, Label> && RowOptions<Options...>;

}  // namespace precall
