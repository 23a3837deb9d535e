// Where the values of a table lie.
#pragma once

#include "precall/classes/strided_view.hpp"
#include "precall/detail/input/reader.hpp"

namespace precall::detail {

/// It owns nothing. As a column of the reader, each of its rows is one element.
template <class Value>
struct TableView {
  using value_type = StridedView<Value>;

  const Value* data = nullptr;
  std::size_t rows = 0;
  std::size_t classes = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t class_stride = 0;
  std::size_t positions = 0;  ///< the rows of one image, if the table is a batch of them
  std::size_t first = 0;      ///< of a block, its first row in the table

  [[nodiscard]] std::size_t size() const { return rows; }

  [[nodiscard]] const Value* at(std::size_t row, std::size_t place) const {
    const std::size_t position = positions == 0 ? first + row : (first + row) % positions;
    return data + ((first + row - position) * classes) + (static_cast<std::ptrdiff_t>(position) * row_stride) +
           (static_cast<std::ptrdiff_t>(place) * class_stride);
  }

  StridedView<Value> operator[](std::size_t row) const { return {at(row, 0), classes, class_stride}; }

  [[nodiscard]] StridedView<Value> column_at(std::size_t place) const {
    return {rows == 0 ? data : at(0, place), rows, row_stride, positions,
            static_cast<std::ptrdiff_t>(positions * classes)};
  }

  /// How many rows from this one on lie evenly.
  [[nodiscard]] std::size_t even_from(std::size_t row) const {
    return positions == 0 ? rows - row : (std::min)(rows - row, positions - ((first + row) % positions));
  }

  [[nodiscard]] TableView read(const Origin& /*origin*/, std::size_t done, std::size_t most) const {
    return {data, (std::min)(most, rows - done), classes, row_stride, class_stride, positions, done};
  }
};

/// The test for the entries of a table of 0 and 1 that an `Ignore` drops.
template <class Flag, class... Options>
auto ignored_entries(const char* function, const Options&... options) {
  const auto ignored = detail::ignored_label<Flag>(function, options...);
  if (ignored(Flag{0}) || ignored(Flag{1})) fail(function, "the value to ignore in a table must be neither 0 nor 1");
  return ignored;
}

/// Its values are checked a tile at a time, by the kernel that is about to use them.
template <class Table>
auto table_column(const char* name, const Table& table) {
  return Column<const Table, decltype(detail::state_of(table).view()), Unchecked>{
      name, table, detail::state_of(table).view(), {}};
}

}  // namespace precall::detail
