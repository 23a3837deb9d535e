// What may follow the truth in a call: the positive label, weights, `Ignore` and `Where`.
#pragma once

#include <tuple>

#include "precall/core/label.hpp"

namespace precall {

/// Drops the rows whose truth is one of the labels, whatever else they hold: `Ignore{255}`, `Ignore{0, 255}`.
template <class Label, class... More>
struct Ignore {
  // NOLINTNEXTLINE(*-explicit-constructor)
  constexpr Ignore(Label label, More... more) : labels(std::move(label), std::move(more)...) {}

  std::tuple<Label, More...> labels;  ///< of the same kind as the truth
};

/// Keeps only the rows for which a range is `true` or 1, such as those that are not null. The others are not checked.
/// It refers to an lvalue, and owns an rvalue.
template <NumberRange Flags>
struct Where {
  Flags keep;
};

template <NumberRange Flags>
Where(Flags&&) -> Where<Flags>;

/// Truth for which the positive label need not be named, since it is `true`.
template <class T>
concept BoolRange = InputRange<T> && std::same_as<detail::ValueOf<T>, bool>;

namespace detail {

template <class T>
concept WhereOption = InstanceOf<T, Where>;

template <class T>
concept IgnoreOption = InstanceOf<T, Ignore>;

template <class... Options>
inline constexpr bool has_weights = (NumberRange<Options> || ...);

template <class... Options>
inline constexpr bool has_ignore = (IgnoreOption<Options> || ...);

template <class... Options>
inline constexpr bool has_where = (WhereOption<Options> || ...);

/// The cells that a batch with these options fills.
template <class... Options>
using CountFor = std::conditional_t<has_weights<Options...>, double, std::uint64_t>;

/// Whether cells of `Count` can take what a batch gives: only `double` takes weights.
template <class Count, class Given>
concept Holds = std::same_as<Count, double> || std::same_as<Count, Given>;

/// A `Where`, or a setting such as an `Average`, may stand anywhere among the options. `void` allows none.
template <class Setting, class... Options>
constexpr bool are_options() {
  constexpr int settings = (std::same_as<std::remove_cvref_t<Options>, Setting> + ... + 0);
  int last = 0;
  int in_order = 0;
  for (const int place : {0, (NumberRange<Options> + (2 * IgnoreOption<Options>))...}) {
    if (place > last) ++in_order;
    last = (std::max)(last, place);
  }
  constexpr int masks = (WhereOption<Options> + ... + 0);
  return settings <= 1 && masks <= 1 && settings + masks + in_order == sizeof...(Options);
}

/// The first of the options whose `bool` is true.
template <bool IsFirst, bool... IsLater>
auto& first_of([[maybe_unused]] auto& first, [[maybe_unused]] auto&... later) {
  if constexpr (IsFirst) return first;
  else return detail::first_of<IsLater...>(later...);
}

/// The `Setting` among the options, or else `otherwise`.
template <class Setting, class... Options>
Setting setting_in(Setting otherwise, const Options&... options) {
  return detail::first_of<std::same_as<Options, Setting>..., true>(options..., otherwise);
}

/// Tells the positive label, which may itself be a range, from the options after it.
template <class Truth, class... Options>
struct AfterTruth {
  template <class Setting>
  static constexpr bool valid = BoolRange<Truth> && are_options<Setting, Options...>();
  using Count = CountFor<Options...>;
};

template <class Truth, class Label, class... Options>
  requires LabelFor<std::remove_cvref_t<Label>, ValueOf<Truth>>
struct AfterTruth<Truth, Label, Options...> {
  template <class Setting>
  static constexpr bool valid = are_options<Setting, Options...>();
  using Count = CountFor<Options...>;
};

template <class Truth, class... Rest>
using CountAfter = typename AfterTruth<Truth, Rest...>::Count;

template <class Truth, class Setting, class... Rest>
concept TruthWith = InputRange<Truth> && AfterTruth<Truth, Rest...>::template valid<Setting>;

template <class Truth, class Setting, class... Rest>
concept UnweightedTruthWith =
    TruthWith<Truth, Setting, Rest...> && std::same_as<CountAfter<Truth, Rest...>, std::uint64_t>;

}  // namespace detail

/// Nothing, a range of weights, an `Ignore`, or both in that order; and a `Where` or none.
template <class... Options>
concept RowOptions = detail::are_options<void, Options...>();

/// `RowOptions` for an accumulator whose cells are `Count`: only `double` takes weights.
template <class Count, class... Options>
concept RowOptionsFor = RowOptions<Options...> && detail::Holds<Count, detail::CountFor<Options...>>;

/// The arguments that give scores their classes: true labels, the positive one unless they are `bool`, and
/// `RowOptions`.
template <class Truth, class... Rest>
concept TruthFor = detail::TruthWith<Truth, void, Rest...>;

/// `RowOptions`, with one `Setting` anywhere among them or none.
template <class Setting, class... Options>
concept RowOptionsWith = detail::are_options<Setting, Options...>();

}  // namespace precall
