// A table with a row for each sample and a column for each class. Its layout is always stated, never guessed.
#pragma once

#include "precall/detail/tables/table_state.hpp"

namespace precall {
/// Made by `row_major` or `column_major`. It refers to a contiguous lvalue or view, and copies any other range.
template <detail::Number Value, LabelType Label = std::size_t, Direction Best = Direction::higher_is_positive>
class ClassTable {
 public:
  using label_type = Label;

  /// The number of samples.
  [[nodiscard]] std::size_t rows() const { return *state_.rows; }
  /// The number of columns.
  [[nodiscard]] std::size_t classes() const { return state_.labels.size(); }
  /// Which end of the scale is best.
  [[nodiscard]] static constexpr Direction direction() { return Best; }
  /// The first value.
  [[nodiscard]] const Value* data() const { return state_.view().data; }

  /// The values of one class, by its label. Those of a table of `lower_is_positive` come wrapped in it.
  template <LabelFor<Label> Name>
  [[nodiscard]] detail::Directed<StridedView<Value>, Best> column(const Name& label) const& {
    return {column_named(label)};
  }

  /// The column of a temporary table is a copy, so that it may outlive the table.
  template <LabelFor<Label> Name>
  [[nodiscard]] detail::Directed<std::vector<Value>, Best> column(const Name& label) const&& {
    const StridedView<Value> values = column_named(label);
    return {std::vector<Value>(values.begin(), values.end())};
  }

 private:
  friend struct detail::Access;

  explicit ClassTable(detail::TableState<Value, Label> state) : state_(std::move(state)) {}

  template <class Name>
  [[nodiscard]] StridedView<Value> column_named(const Name& label) const {
    return state_.view().column_at(state_.labels.existing("ClassTable::column", "the class", label));
  }

  detail::TableState<Value, Label> state_;
};

namespace detail {

template <class T>
inline constexpr bool is_table = false;
template <class Value, class Label, Direction Best>
inline constexpr bool is_table<ClassTable<Value, Label, Best>> = true;

template <class Values, class Given>
using TableFor = ClassTable<ScoreOf<Values>, typename LabelOfClasses<Given>::type, direction_of<Values>>;

template <class Values, class Given, class... Arguments>
TableFor<Values, Given> make_table(Arguments&&... arguments) {
  using State = TableState<ScoreOf<Values>, typename LabelOfClasses<Given>::type>;
  return Access::make<TableFor<Values, Given>>(State(std::forward<Arguments>(arguments)...));
}

}  // namespace detail

/// All the values of the first sample, then all those of the second. `classes` is their number, or a range of their
/// labels in column order.
template <ScoreRange Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> row_major(Values&& values, Classes&& classes) {
  return detail::make_table<Values, Classes>(true, std::forward<Values>(values), classes);
}

/// All the values of the first class, then all those of the second.
template <ScoreRange Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> column_major(Values&& values, Classes&& classes) {
  return detail::make_table<Values, Classes>(false, std::forward<Values>(values), classes);
}

/// A range of rows, such as a vector of vectors.
template <InputRange Rows, detail::Classes Classes>
  requires NumberRange<detail::ValueOf<Rows>>
[[nodiscard]] detail::TableFor<detail::ValueOf<Rows>, Classes> row_major(Rows&& rows, Classes&& classes) {
  return detail::make_table<detail::ValueOf<Rows>, Classes>(rows, classes);
}

// clang-format off
template <class Values, detail::CharacterArray Classes>
void row_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
template <class Values, detail::CharacterArray Classes>
void column_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
// clang-format on

}  // namespace precall
