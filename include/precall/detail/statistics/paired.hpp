// Reads two models' predictions for the same rows.
#pragma once

#include "precall/core/interval.hpp"
#include "precall/labels/confusion_matrix.hpp"

namespace precall::detail {

template <class A, class B, class Truth>
using PairedLabel = typename CommonLabel<typename CommonLabel<ValueOf<A>, ValueOf<B>>::type, ValueOf<Truth>>::type;

template <class Label, class Range>
auto predictions(char model, Range& predicted) {
  return detail::column(model == 'a' ? "predicted_a" : "predicted_b", predicted,
                        NamesLabel<Label>{model == 'a' ? "the first prediction" : "the second prediction"});
}

/// A value that `NamesLabel` has accepted.
template <class Label, class Value>
decltype(auto) as_checked_label(const Value& value) {
  if constexpr (Number<Label>) return static_cast<Label>(detail::as_number(value));
  else if constexpr (std::same_as<Label, Value>) return (value);
  else return Viewed<Label>(value);
}

/// What may follow the rows of a paired test: a `Confidence` and an `Ignore`.
template <class... Options>
concept TestOptions = RowOptionsWith<Confidence, Options...> && !has_weights<Options...>;

}  // namespace precall::detail
