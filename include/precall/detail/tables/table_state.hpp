// All that a table holds, and how it is made from the values and classes that a user gives.
#pragma once

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

/// The number of classes, or their labels.
template <class T>
concept Classes = std::integral<std::remove_cvref_t<T>> || InputRange<T>;

template <class Given>
struct LabelOfClasses : std::type_identity<std::size_t> {};
template <InputRange Given>
struct LabelOfClasses<Given> : std::type_identity<Owned<ValueOf<Given>>> {};

/// Calls `fit(count)` once, before the labels are indexed if their number is known: a mistaken one may be huge.
template <class Label, Classes Given, class Fit>
LabelSet<Label> label_set_of(const char* function, Given& classes, const Fit& fit) {
  const auto validate = [&](std::size_t count) {
    if (count == 0) fail(function, "there are no classes");
    fit(count);
  };
  if constexpr (InputRange<Given>) {
    const std::size_t count = detail::size_of(classes);
    if (count != unknown_size) validate(count);
    LabelSet<Label> labels(function, classes);
    if (count == unknown_size) validate(labels.size());
    return labels;
  } else {
    const auto count = exact_cast<std::size_t>(function, "the number of classes", classes);
    validate(count);
    return LabelSet<Label>::numbered(function, count);
  }
}

/// A matrix whose order of iteration is known must have its classes where the layout says.
template <class Values>
void check_layout([[maybe_unused]] const char* function, [[maybe_unused]] Values& values, [[maybe_unused]] bool by_row,
                  [[maybe_unused]] std::size_t classes) {
  if constexpr (Image<Values> || ArmadilloMatrix<Values>) {
    const Shape shape = detail::shape_of(values);
    if (shape.flat()) return;
    const std::size_t found = by_row ? shape.fastest() : shape.slowest();
    if (found != classes) {
      fail(function, "the matrix is stored ", Image<Values> ? "row by row" : "column by column",
           ", so this layout gives it ", found, " classes, not ", classes);
    }
  }
}

template <class Values>
constexpr bool outlives_table() {
  if constexpr (!Contiguous<PlainScores<Values>>) return false;
  else if constexpr (!InputRange<Values>)
    return std::is_lvalue_reference_v<Values> || std::is_lvalue_reference_v<decltype(std::declval<Values>().scores)>;
  else return std::is_lvalue_reference_v<Values> || NonOwningView<Values>;
}

template <class Value, class Label>
struct TableState {
  LabelSet<Label> labels;
  bool numbered = true;                    ///< the classes were given as a number
  ResetOnMove<TableView<Value>> layout{};  ///< its `data` is null if the values are `owned`
  Buffer<Value> owned{};
  Origin origin{};  ///< of a table that is some rows of another

  [[nodiscard]] TableView<Value> view() const {
    TableView<Value> all = *layout;
    if (all.data == nullptr) all.data = owned.data();
    return all;
  }

  /// Sets the labels, after `fit(count)` has accepted their number.
  template <Classes Given, class Fit>
  void set_classes(const char* function, Given& classes, const Fit& fit) {
    labels = detail::label_set_of<Label>(function, classes, fit);
    numbered = !InputRange<Given>;
  }

  void lay_out_by_row(std::size_t rows, std::size_t classes) {
    *layout = {layout->data, rows, classes, static_cast<std::ptrdiff_t>(classes), 1};
  }

  /// Refers to the values if they will outlive the table, and otherwise copies them. It returns their number.
  template <class Values>
  std::size_t take_values(const char* function, Values&& values) {
    auto& plain = detail::plain_scores(values);
    if constexpr (outlives_table<Values>()) {
      layout->data = detail::data_of(plain);
      check_stated_size(function, detail::stated_size(plain), detail::size_of(plain));
      return detail::size_of(plain);
    } else {
      detail::for_each_value(function, plain, [this](Value value) { owned.push_back(value); });
      return owned.size();
    }
  }

  /// A table of the same classes, whose entries are `value_at(row, place)`.
  template <class Entry, class ValueAt>
  [[nodiscard]] TableState<Entry, Label> with_values(std::size_t rows, const ValueAt& value_at) const {
    TableState<Entry, Label> other{labels, numbered};
    other.owned.resize(rows * labels.size());
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t place = 0; place < labels.size(); ++place)
        other.owned[(row * labels.size()) + place] = value_at(row, place);
    }
    other.lay_out_by_row(rows, labels.size());
    return other;
  }

  /// Fails unless its columns are these labels in this order, or are only numbered and as many.
  template <class Name>
  void check_columns_are(const char* function, const char* what, const LabelSet<Name>& wanted) const {
    if (labels.size() != wanted.size())
      fail(function, what, " has ", labels.size(), " columns for ", wanted.size(), " labels");
    static_assert(LabelFor<Label, Name> || std::same_as<Label, std::size_t>,
                  "precall: a table's classes must be labels of the same kind, or just their number");
    for (std::size_t id = 0; !numbered && id < labels.size(); ++id) {
      if constexpr (LabelFor<Label, Name>) {
        if (wanted.existing(function, "a column", labels[id]) == id) continue;
      }
      fail(function, "the columns of ", what, " are not in the order of the labels");
    }
  }
};

}  // namespace precall::detail
