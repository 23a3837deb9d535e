// A table is worked on in tiles that fit the cache. In a tile either each row or each class is contiguous, and a kernel
// is written once for both, as a fold over each row.
#pragma once

#include <cmath>

#include "precall/detail/counting/label_index.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

inline constexpr std::size_t most_tile_rows = 1024;

/// One value for each row of a tile.
template <class T>
using ByRow = std::array<T, most_tile_rows>;

template <class Real>
struct Tile {
  const Real* data;
  std::size_t rows;
  std::size_t classes;
  std::ptrdiff_t stride;  ///< from one contiguous line to the next
  bool by_row;

  [[nodiscard]] std::size_t lines() const { return by_row ? rows : classes; }
  [[nodiscard]] std::span<const Real> line(std::size_t i) const {
    return {data + (static_cast<std::ptrdiff_t>(i) * stride), by_row ? classes : rows};
  }
  [[nodiscard]] Real at(std::size_t row, std::size_t place) const {
    return by_row ? line(row)[place] : line(place)[row];
  }
};

/// Calls `visit(tile, first_row)` for each tile of some rows. `room` takes those that are not in that form already.
template <class Value, class Real, class Visit>
void for_each_tile(const TableView<Value>& view, Buffer<Real>& room, const Visit& visit) {
  constexpr std::size_t wide = 24;  // shorter rows fill too few vectors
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
    if (!in_place) {
      const std::size_t length = by_row ? tile.classes : tile.rows;
      room.resize(tile.rows * tile.classes);
      for (std::size_t i = 0; i < tile.lines(); ++i)
        detail::converted(view.at(first + (by_row ? i : 0), by_row ? 0 : i), length, along, &room[i * length]);
      tile.data = room.data();
      tile.stride = static_cast<std::ptrdiff_t>(length);
    }
    visit(tile, first);
    first += tile.rows;
  }
}

/// Replaces each row's state with `step(state, value, place, row)` for each of its values, in any order.
template <class Real, class State, class Step>
void fold_rows(const Tile<Real>& tile, ByRow<State>& states, Step step) {
  vectorised([tile, step, out = states.data()] {
    for (std::size_t i = 0; i < tile.lines(); ++i) {
      const Real* const line = tile.line(i).data();
      if (tile.by_row) {
        State state = out[i];
        for (std::uint32_t place = 0, end = static_cast<std::uint32_t>(tile.classes); place < end; ++place)
          state = step(state, line[place], place, i);
        out[i] = state;
      } else {
        for (std::size_t row = 0; row < tile.rows; ++row)
          out[row] = step(out[row], line[row], static_cast<std::uint32_t>(i), row);
      }
    }
  });
}

/// Each row's sum of `term(value)`. A compiler may not reorder such a sum by itself, so a long row is summed in lanes.
template <class Real, class Term>
void sum_rows(const Tile<Real>& tile, ByRow<double>& sums, Term term) {
  std::fill_n(sums.begin(), tile.rows, 0);
  if (!tile.by_row)
    return fold_rows(tile, sums, [term](double sum, Real value, auto, auto) { return sum + term(value); });
  vectorised([tile, term, out = sums.data()] {
    constexpr std::size_t lanes = 32;
    for (std::size_t row = 0; row < tile.rows; ++row) {
      const auto line = tile.line(row);
      std::array<double, lanes> partial{};
      std::size_t done = 0;
      for (; done + lanes <= line.size(); done += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) partial[lane] += term(line[done + lane]);
      }
      for (std::size_t lane = 0; lane < line.size() - done; ++lane) partial[lane] += term(line[done + lane]);
      for (std::size_t half = lanes / 2; half > 0; half /= 2) {
        for (std::size_t lane = 0; lane < half; ++lane) partial[lane] += partial[lane + half];
      }
      out[row] = partial[0];
    }
  });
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

template <Direction Best, class Real>
constexpr bool beats(Real a, Real b) {
  return Best == Direction::higher_is_positive ? a > b : a < b;
}

/// Each row's best score, and the first column that has it.
template <Direction Best, class Real>
void find_best(const Tile<Real>& tile, ByRow<Real>& scores, ByRow<LabelId>& places) {
  for (std::size_t row = 0; row < tile.rows; ++row) scores[row] = tile.at(row, 0);
  const auto fold_scores = [&] {
    fold_rows(tile, scores, [](Real best, Real value, auto, auto) { return beats<Best>(value, best) ? value : best; });
  };
  if constexpr (std::floating_point<Real> && FitsWord<Real>) {
    if (tile.by_row) {
      // Along a row, only the least of integers is found in vectors.
      using Key = typename KeyCoding<Real>::Key;
      ByRow<Key> keys;  // NOLINT(*-member-init)
      std::fill_n(keys.begin(), tile.rows, ~Key{0});
      fold_rows(tile, keys,
                [](Key best, Real value, auto, auto) { return (std::min)(best, KeyCoding<Real>(Best).key(value)); });
      for (std::size_t row = 0; row < tile.rows; ++row) scores[row] = KeyCoding<Real>(Best).score(keys[row]);
    } else {
      fold_scores();
    }
  } else {
    fold_scores();
  }
  std::fill_n(places.begin(), tile.rows, static_cast<LabelId>(tile.classes - 1));
  fold_rows(tile, places, [best = scores.data()](LabelId found, Real value, LabelId place, std::size_t row) {
    return (std::min)(found, place | masked(value != best[row], no_label));
  });
}

/// How many columns rank before each row's true one. Of equals, the first column does.
template <Direction Best, class Real>
void count_ahead(const Tile<Real>& tile, const LabelId* right, ByRow<LabelId>& ahead) {
  ByRow<Real> scores;  // NOLINT(*-member-init)
  for (std::size_t row = 0; row < tile.rows; ++row) scores[row] = tile.at(row, right[row] == no_label ? 0 : right[row]);
  std::fill_n(ahead.begin(), tile.rows, 0);
  fold_rows(tile, ahead, [own = scores.data(), right](LabelId count, Real value, LabelId place, std::size_t row) {
    return count + (LabelId{beats<Best>(value, own[row])} | (LabelId{value == own[row]} & LabelId{place < right[row]}));
  });
}

}  // namespace precall::detail
