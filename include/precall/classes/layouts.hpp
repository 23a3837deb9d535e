// The ways to make a table. Its layout is always stated, never guessed.
#pragma once

#include "precall/classes/class_table.hpp"
#include "precall/detail/tables/foreign_matrix.hpp"

namespace precall {

namespace detail {

template <class T>
concept TableValues = ScoreRange<T> || are_logits<T>;

template <class Values, class Given>
using StateFor = TableState<ValueOf<PlainScores<Values>>, typename LabelOfClasses<Given>::type>;

template <class Values, class Given>
using TableFor = ClassTable<ValueOf<PlainScores<Values>>, typename LabelOfClasses<Given>::type, direction_of<Values>,
                            are_logits<Values>>;

/// A batch of shape (images, classes, `positions`). With `unknown_size` there is one image.
template <class Values, class Given>
TableFor<Values, Given> table_of_planes(const char* function, Values&& values, Given& classes, std::size_t positions) {
  StateFor<Values, Given> state;
  const std::size_t size = state.take_values(function, std::forward<Values>(values));
  // NOLINTNEXTLINE(bugprone-use-after-move): the values were copied or referred to, and only their shape is read
  state.set_classes(function, classes, [&](std::size_t count) {
    if (size % count != 0) fail(function, size, " values do not make whole rows of ", count, " classes");
    const std::size_t rows = size / count;
    if (positions != unknown_size && rows % positions != 0)
      fail(function, size, " values do not make whole images of ", count, " classes and ", positions, " positions");
    if (positions == 1 || positions == unknown_size)
      detail::check_layout(function, detail::plain_scores(values), positions == 1, count);
    if (positions == 1) return state.lay_out_by_row(rows, count);
    *state.layout = {state.layout->data,
                     rows,
                     count,
                     1,
                     static_cast<std::ptrdiff_t>((std::min)(positions, rows)),
                     positions < rows ? positions : 0};
  });
  return Access::make<TableFor<Values, Given>>(std::move(state));
}

}  // namespace detail

/// All the values of the first sample, then all those of the second. `classes` is their number, or a range of their
/// labels in column order. It refers to a contiguous lvalue or view, and copies any other range.
template <detail::TableValues Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> row_major(Values&& values, Classes&& classes) {
  return detail::table_of_planes("row_major", std::forward<Values>(values), classes, 1);
}

/// All the values of the first class, then all those of the second.
template <detail::TableValues Values, detail::Classes Classes>
[[nodiscard]] detail::TableFor<Values, Classes> column_major(Values&& values, Classes&& classes) {
  return detail::table_of_planes("column_major", std::forward<Values>(values), classes, detail::unknown_size);
}

/// A batch of shape (images, classes, positions), such as (N, C, H × W). It has a row for each position of each image.
template <detail::TableValues Values, detail::Classes Classes, std::integral Positions>
[[nodiscard]] detail::TableFor<Values, Classes> channels_first(Values&& values, Classes&& classes,
                                                               Positions positions) {
  constexpr const char* function = "channels_first";
  return detail::table_of_planes(
      function, std::forward<Values>(values), classes,
      static_cast<std::size_t>(detail::checked_within(function, "the number of positions", positions, 1, PTRDIFF_MAX)));
}

/// A range of rows, such as a vector of vectors, which is copied.
template <InputRange Rows, detail::Classes Classes>
  requires NumberRange<detail::ValueOf<Rows>>
[[nodiscard]] detail::TableFor<detail::ValueOf<Rows>, Classes> row_major(Rows&& rows, Classes&& classes) {
  constexpr const char* function = "row_major";
  detail::StateFor<detail::ValueOf<Rows>, Classes> state;
  state.set_classes(function, classes, [&](std::size_t count) {
    std::size_t done = 0;
    detail::for_each_value(function, rows, [&](auto& row) {
      detail::for_each_value(function, row,
                             [&state](detail::ValueOf<detail::ValueOf<Rows>> value) { state.owned.push_back(value); });
      const std::size_t width = state.owned.size() - (count * done);
      if (width != count) detail::fail({function, done}, "there are ", width, " values for ", count, " classes");
      ++done;
    });
    state.lay_out_by_row(done, count);
  });
  return detail::Access::make<detail::TableFor<detail::ValueOf<Rows>, Classes>>(std::move(state));
}

/// A matrix of Eigen, Armadillo, xtensor or OpenCV, or an `mdspan`, in which `m(i, j)` is sample i and class j. It is
/// read in place, whatever its strides. A lazy expression, or a temporary that may own its values, is copied.
template <detail::MatrixLike Values, detail::Classes Classes>
[[nodiscard]] ClassTable<detail::EntryOf<Values>, typename detail::LabelOfClasses<Classes>::type> from_matrix(
    Values&& matrix, Classes&& classes) {
  constexpr const char* function = "from_matrix";
  using Label = typename detail::LabelOfClasses<Classes>::type;
  const auto [rows, columns] = detail::extents_of(matrix);
  detail::TableState<detail::EntryOf<Values>, Label> state;
  state.set_classes(function, classes, [width = columns](std::size_t count) {
    if (count != width) detail::fail(function, "the matrix has ", width, " columns for ", count, " classes");
  });
  *state.layout = detail::view_in_place<Values>(matrix, rows, columns);
  if (state.layout->data == nullptr) {
    state = state.template with_values<detail::EntryOf<Values>>(
        rows, [&matrix](std::size_t row, std::size_t place) { return detail::entry_of(matrix, row, place); });
  }
  return detail::Access::make<ClassTable<detail::EntryOf<Values>, Label>>(std::move(state));
}

/// The same with classes that are numbered from 0.
template <detail::MatrixLike Values>
[[nodiscard]] ClassTable<detail::EntryOf<Values>> from_matrix(Values&& matrix) {
  return precall::from_matrix(std::forward<Values>(matrix), detail::extents_of(matrix)[1]);
}

// clang-format off
template <class Values, detail::CharacterArray Classes>
void row_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
template <class Values, detail::CharacterArray Classes>
void column_major(Values&&, Classes&&) = delete;  // a literal's NUL would be a class: pass a std::string_view
PRECALL_REFUSE_WRAPPED(row_major, );
PRECALL_REFUSE_WRAPPED(column_major, );
PRECALL_REFUSE_WRAPPED(channels_first, );
PRECALL_REFUSE_WRAPPED(from_matrix, );
// clang-format on

}  // namespace precall
