// Ranges with more than one dimension. Their iterators hide it, so a matrix would pass for a vector.
#pragma once

#include "precall/core/range.hpp"

namespace precall::detail {

/// The extents other than 1, from the one that iterators cross slowest to the fastest.
class Shape {
 public:
  template <std::integral Extent>
  void add(Extent extent) {
    if (extent == 1) return;
    if (rank_ < extents_.size()) extents_[rank_++] = static_cast<std::size_t>(extent);
    else extents_.back() *= static_cast<std::size_t>(extent);
  }

  [[nodiscard]] bool flat() const {
    std::size_t values = 1;
    for (std::size_t i = 0; i < rank_; ++i) values *= extents_[i];
    return rank_ < 2 || values == 0;
  }

  [[nodiscard]] std::size_t slowest() const { return extents_[0]; }
  [[nodiscard]] std::size_t fastest() const { return extents_[rank_ - 1]; }
  friend bool operator==(const Shape&, const Shape&) = default;

 private:
  std::array<std::size_t, 8> extents_{};
  std::size_t rank_ = 0;
};

/// OpenCV's `Mat_`, which is read row by row.
template <class Range>
concept Image = requires(Range& range) { range.dims + range.size[0]; };

/// An Armadillo matrix or cube, which is read column by column.
template <class Range>
concept ArmadilloMatrix = requires(Range& range) { range.n_rows + range.n_cols; };

template <class Range>
Shape shape_of([[maybe_unused]] Range& range) {
  Shape shape;
  if constexpr (Image<Range>) {
    for (int i = 0; i < range.dims; ++i) shape.add(range.size[i]);
  } else if constexpr (ArmadilloMatrix<Range>) {
    if constexpr (requires { range.n_slices; }) shape.add(range.n_slices);
    shape.add(range.n_cols);
    shape.add(range.n_rows);
  } else if constexpr (requires { shape.add(range.rows() + range.cols()); }) {
    shape.add(range.rows());
    shape.add(range.cols());
  } else if constexpr (requires { shape.add(range.nr() + range.nc()); }) {  // dlib
    shape.add(range.nr());
    shape.add(range.nc());
  } else if constexpr (requires { shape.add(*range.shape().begin()); }) {  // xtensor
    for (const auto extent : range.shape()) shape.add(extent);
  }
  return shape;
}

template <class Column>
void check_column([[maybe_unused]] const char* function, [[maybe_unused]] Column& column,
                  [[maybe_unused]] Shape& images) {
  if constexpr (InputRange<Column>) {
    check_stated_size(function, detail::stated_size(column), detail::size_of(column));
    const Shape shape = detail::shape_of(column);
    if (shape.flat()) return;
    if (!Image<Column>) {
      fail(function, "a matrix was given where a vector is needed; flatten it in the order you mean, or pass a ",
           "table of scores through row_major or column_major");
    }
    if (!images.flat() && images != shape) fail(function, "the images differ in shape");
    images = shape;
  }
}

/// Ranges that are read side by side must be vectors, or images of one shape. What is not a range passes.
template <class... Columns>
void check_columns([[maybe_unused]] const char* function, Columns&... columns) {
  [[maybe_unused]] Shape images;
  (detail::check_column(function, columns, images), ...);
}

}  // namespace precall::detail
