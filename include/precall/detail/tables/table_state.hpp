// All that a table holds, and how it is made from the values and classes that a user gives.
#pragma once

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/input/shape.hpp"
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
  else if constexpr (is_reversed<std::remove_cvref_t<Values>>)
    return std::is_lvalue_reference_v<Values> || std::is_lvalue_reference_v<decltype(std::declval<Values>().scores)>;
  else return std::is_lvalue_reference_v<Values> || NonOwningView<Values>;
}

template <class Value, class Label>
struct TableState {
  LabelSet<Label> labels;
  bool numbered;  ///< the classes were given as a number
  bool by_row = true;
  const Value* borrowed = nullptr;
  Buffer<Value> owned;
  ResetOnMove<std::size_t> rows;
  Origin origin;  ///< of a table that is some rows of another

  /// A copy of `count` rows of another table, of which row i is its `row_at(i)`.
  template <class RowAt>
  TableState(const TableState& whole, std::size_t count, const RowAt& row_at, Origin from)
      : labels(whole.labels), numbered(whole.numbered), rows(count), origin(from) {
    for (std::size_t row = 0; row < count; ++row) {
      for (const Value value : whole.view()[row_at(row)]) owned.push_back(value);
    }
  }

  template <class Values, Classes Given>
  TableState(bool is_by_row, Values&& values, Given& classes) : numbered(!InputRange<Given>), by_row(is_by_row) {
    const char* function = by_row ? "row_major" : "column_major";
    auto& plain = detail::plain_scores(values);
    std::size_t size = 0;
    if constexpr (outlives_table<Values>()) {
      borrowed = detail::data_of(plain);
      size = detail::size_of(plain);
      check_stated_size(function, detail::stated_size(plain), size);
    } else {
      detail::for_each_value(function, plain, [this](Value value) { owned.push_back(value); });
      size = owned.size();
    }
    labels = detail::label_set_of<Label>(function, classes, [&](std::size_t count) {
      if (size % count != 0) fail(function, size, " values do not make whole rows of ", count, " classes");
      detail::check_layout(function, plain, by_row, count);
      *rows = size / count;
    });
  }

  /// Copies a range of rows.
  template <InputRange Lists, Classes Given>
  TableState(Lists& lists, Given& classes) : numbered(!InputRange<Given>) {
    constexpr const char* function = "row_major";
    labels = detail::label_set_of<Label>(function, classes, [&](std::size_t count) {
      detail::for_each_value(function, lists, [&](auto& row) {
        detail::for_each_value(function, row, [this](Value value) { owned.push_back(value); });
        const std::size_t width = owned.size() - (count * *rows);
        if (width != count) fail({function, *rows}, "there are ", width, " values for ", count, " classes");
        ++*rows;
      });
    });
  }

  [[nodiscard]] TableView<Value> view() const {
    return {borrowed != nullptr ? borrowed : owned.data(), *rows, labels.size(), by_row ? labels.size() : 1,
            by_row ? 1 : *rows};
  }
};

}  // namespace precall::detail
