// A table is worked on in tiles that fit the cache. In a tile either each row or each class is contiguous.
#pragma once

#include <cmath>

#include "precall/detail/counting/label_index.hpp"
#include "precall/detail/input/gather.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

inline constexpr std::size_t most_tile_rows = 256;
/// Rows of fewer values than this fill too few vectors.
inline constexpr std::size_t least_wide_row = 24;

/// One value for each row of a tile.
template <class T>
using ByRow = std::array<T, most_tile_rows>;

template <class Real>
struct Tile {
  const Real* data = nullptr;
  std::size_t rows = 0;
  std::size_t classes = 0;
  std::ptrdiff_t stride = 0;  ///< from one contiguous line to the next
  bool by_row = false;
  std::size_t ahead = 0;  ///< the bytes from a value to its like in the next tile, if the tile lies in the table

  [[nodiscard]] std::size_t lines() const { return by_row ? rows : classes; }
  [[nodiscard]] std::span<const Real> line(std::size_t i) const {
    return {data + (static_cast<std::ptrdiff_t>(i) * stride), by_row ? classes : rows};
  }
  /// The start of a line. It starts fetching the same line of the next tile, so that memory stays busy during the work.
  [[nodiscard]] const Real* fetch(std::size_t i) const {
    if (ahead != 0) prefetch_later(line(i).data(), line(i).size(), ahead);
    return line(i).data();
  }

  /// For the passes after the first.
  [[nodiscard]] Tile fetched() const { return {data, rows, classes, stride, by_row}; }

  [[nodiscard]] Real at(std::size_t row, std::size_t place) const {
    return by_row ? line(row)[place] : line(place)[row];
  }

  /// Each row's value in its own column, or in the first if that is `no_label`.
  void gather(const LabelId* places, ByRow<Real>& out) const {
    const auto take = [&, all = data](auto down, auto across) {
      in_fours(rows, [&](std::size_t row) {
        out[row] = all[(static_cast<std::ptrdiff_t>(row) * down) +
                       ((std::max)(static_cast<std::int32_t>(places[row]), std::int32_t{0}) * across)];
      });
    };
    constexpr std::integral_constant<std::ptrdiff_t, 1> one;
    if (by_row) take(stride, one);
    else take(one, stride);
  }
};

/// Calls `visit(tile, first_row)` for each tile of some rows. `room` takes those that are not in that form already.
/// Short rows are turned into columns if a kernel will fold them.
template <bool Folds = true, class Value, class Real, class Visit>
void for_each_tile(const TableView<Value>& view, Buffer<Real>& room, const Visit& visit) {
  constexpr std::size_t wide = Folds ? least_wide_row : 1;
  const bool by_row = view.classes >= wide && std::abs(view.class_stride) <= std::abs(view.row_stride);
  const std::ptrdiff_t along = by_row ? view.class_stride : view.row_stride;
  const bool in_place = std::same_as<Value, Real> && along == 1;
  const std::size_t most =
      by_row ? std::clamp<std::size_t>(4096 / view.classes, 1, most_tile_rows)
             : std::clamp<std::size_t>((in_place ? 32'768 : 4096) / view.classes / 32 * 32, 32, most_tile_rows);
  for (std::size_t first = 0; first < view.rows;) {
    Tile<Real> tile{nullptr, (std::min)(most, view.even_from(first)), view.classes,
                    by_row ? view.row_stride : view.class_stride, by_row};
    if constexpr (std::same_as<Value, Real>) tile.data = view.at(first, 0);
    const std::size_t ahead = tile.rows * static_cast<std::size_t>(view.row_stride) * sizeof(Value);
    if (in_place) {
      tile.ahead = ahead;
    } else {
      const std::size_t length = by_row ? tile.classes : tile.rows;
      room.resize(tile.rows * tile.classes);
      for (std::size_t i = 0; i < tile.lines(); ++i) {
        const Value* const line = view.at(first + (by_row ? i : 0), by_row ? 0 : i);
        detail::prefetch_later(line, length, ahead + (along == 1 ? 0 : i * length * sizeof(Value)));
        detail::converted(line, length, along, &room[i * length]);
      }
      tile.data = room.data();
      tile.stride = static_cast<std::ptrdiff_t>(length);
    }
    visit(tile, first);
    first += tile.rows;
  }
}

/// Raises the error for the first value that the rule refuses in a row that is kept. `rows` is the reader's block.
template <class Rule, class Real, class Block>
void check_tile(const Tile<Real>& tile, const Block& rows, std::size_t first) {
  const bool packed = tile.stride == static_cast<std::ptrdiff_t>(tile.line(0).size());
  bool good = !packed || accepts_all<Rule>(std::span(tile.data, tile.rows * tile.classes));
  for (std::size_t i = 0; !packed && i < tile.lines(); ++i) good = good && accepts_all<Rule>(tile.line(i));
  for (std::size_t row = 0; !good && row < tile.rows; ++row) {
    for (std::size_t place = 0; rows.kept[first + row] != 0 && place < tile.classes; ++place) {
      if (!Rule::accepts(tile.at(row, place))) Rule().validate(rows.site(first + row), tile.at(row, place));
    }
  }
}

}  // namespace precall::detail
