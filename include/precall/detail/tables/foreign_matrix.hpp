// How other libraries' matrices tell their shape and where their entries lie. None of their headers is needed.
#pragma once

#include "precall/detail/input/misfits.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

template <class Values>
decltype(auto) entry_of(const Values& matrix, std::size_t row, std::size_t place) {
  if constexpr (requires { matrix.extent(0); }) return matrix[std::array{row, place}];  // mdspan
  else if constexpr (Image<Values>) return matrix(static_cast<int>(row), static_cast<int>(place));
  else if constexpr (requires { matrix.rows(); })
    return matrix(static_cast<decltype(matrix.rows())>(row), static_cast<decltype(matrix.rows())>(place));
  else return matrix(row, place);
}

template <class Values>
using EntryOf = std::remove_cvref_t<decltype(detail::entry_of(std::declval<Values&>(), 0, 0))>;

template <class T>
concept MatrixLike = (requires(const std::remove_cvref_t<T>& matrix) { matrix.extent(0); } || requires(const std::remove_cvref_t<T>& matrix) { matrix(0, 0); }) &&
                     !UntypedImage<T> && Number<ReadAs<EntryOf<T>>>;

/// Its rows and its columns.
template <class Values>
std::array<std::size_t, 2> extents_of(const Values& matrix) {
  const auto checked = [](auto rank, auto extent) {
    if (rank != 2)
      fail("from_matrix", "it has ", rank, " dimensions, not 2; a batch of planes goes through channels_first");
    return std::array{static_cast<std::size_t>(extent(0U)), static_cast<std::size_t>(extent(1U))};
  };
  if constexpr (requires { matrix.extent(0); })
    return checked(matrix.rank(), [&](unsigned i) { return matrix.extent(i); });
  else if constexpr (Image<Values>)
    return checked((std::max)(matrix.dims, 2), [&](unsigned i) { return i == 0 ? matrix.rows : matrix.cols; });
  else if constexpr (ArmadilloMatrix<Values>)
    return checked(2, [&](unsigned i) { return i == 0 ? matrix.n_rows : matrix.n_cols; });
  else if constexpr (requires { matrix.rows(); })
    return checked(2, [&](unsigned i) { return i == 0 ? matrix.rows() : matrix.cols(); });
  else return checked(matrix.shape().size(), [&](unsigned i) { return matrix.shape()[i]; });
}

/// An entry's address, or null if it is computed.
template <class Values>
const EntryOf<Values>* address_of(const Values& matrix, std::size_t row, std::size_t place) {
  if constexpr (requires {
                  matrix.data() + matrix.rowStride();
                }) {  // a read-only view of Eigen's returns entries by value
    return matrix.data() + (static_cast<std::ptrdiff_t>(row) * matrix.rowStride()) +
           (static_cast<std::ptrdiff_t>(place) * matrix.colStride());
  } else if constexpr (requires { matrix.colptr(0); }) {  // and so does one of Armadillo's
    return matrix.colptr(static_cast<decltype(matrix.n_cols)>(place)) + row;
  } else if constexpr (std::is_lvalue_reference_v<decltype(detail::entry_of(matrix, row, place))>) {
    return &detail::entry_of(matrix, row, place);
  } else {
    return nullptr;
  }
}

/// Its `data` is null unless the entries lie evenly, and will outlive an argument of the type `Values&&`.
template <class Values>
TableView<EntryOf<Values>> view_in_place(const std::remove_cvref_t<Values>& matrix, std::size_t rows,
                                         std::size_t columns) {
  using Plain = std::remove_cvref_t<Values>;
  const auto address = [&matrix](std::size_t row, std::size_t place) {
    return reinterpret_cast<std::uintptr_t>(detail::address_of(matrix, row, place));
  };
  if (rows == 0 || address(0, 0) == 0) return {};
  // A type with nothing to free is a view, unless the entries lie inside it. So is an Armadillo subview.
  const bool is_view = (std::is_trivially_destructible_v<Plain> || requires { matrix.aux_row1; }) &&
                       address(0, 0) - reinterpret_cast<std::uintptr_t>(std::addressof(matrix)) >= sizeof(Plain);
  if (!std::is_lvalue_reference_v<Values> && !is_view) return {};
  constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(EntryOf<Values>));
  const auto stride_to = [&](std::size_t row, std::size_t place) {
    return static_cast<std::ptrdiff_t>(address(row, place) - address(0, 0)) / size;
  };
  const TableView<EntryOf<Values>> view{detail::address_of(matrix, 0, 0), rows, columns, stride_to(rows > 1, 0),
                                        stride_to(0, columns > 1)};
  // A view of chosen rows or columns has no stride.
  const auto agrees = [&](std::size_t row, std::size_t place) {
    return address(row, place) - address(0, 0) == (row * static_cast<std::size_t>(view.row_stride * size)) +
                                                      (place * static_cast<std::size_t>(view.class_stride * size));
  };
  bool even = true;
  for (std::size_t row = 0; row < rows; ++row) even = even && agrees(row, row % columns);
  for (std::size_t place = 0; place < columns; ++place) even = even && agrees(place % rows, place);
  return even ? view : TableView<EntryOf<Values>>();
}

}  // namespace precall::detail
