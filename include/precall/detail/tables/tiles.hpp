// A table is worked on in tiles that fit the cache. In a tile either each row or each class is contiguous, and a kernel
// is written once for both, as a fold over each row.
#pragma once

#include <cmath>

#include "precall/detail/counting/label_index.hpp"
#include "precall/detail/input/gather.hpp"
#include "precall/detail/ranking/cutoff.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

inline constexpr std::size_t most_tile_rows = 256;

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
                       ((std::max)(static_cast<std::int32_t>(places[row]), 0) * across)];
      });
    };
    constexpr std::integral_constant<std::ptrdiff_t, 1> one;
    if (by_row) take(stride, one);
    else take(one, stride);
  }
};

/// Calls `visit(tile, first_row)` for each tile of some rows. `room` takes those that are not in that form already.
/// Short rows fill too few vectors, so they are turned into columns if a kernel will fold them.
template <bool Folds = true, class Value, class Real, class Visit>
void for_each_tile(const TableView<Value>& view, Buffer<Real>& room, const Visit& visit) {
  constexpr std::size_t wide = Folds ? 24 : 1;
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

/// Hands values on, and notes whether any is NaN.
template <class Real>
class NanWatch {
 public:
  Real operator()(Real value) {
    if constexpr (std::same_as<Real, float>) seen_ = (std::max)(seen_, magnitude_bits(value));
    else seen_ |= static_cast<Bits>(is_nan(value));
    return value;
  }

  [[nodiscard]] bool saw_nan() const { return seen_ > (std::same_as<Real, float> ? infinity_bits<float> : 0); }

 private:
  using Bits = UnsignedOfSize<sizeof(Real)>;
  Bits seen_ = 0;
};

/// Replaces each row's state with `step(state, value, place, row)` for each of its values, in any order. It returns
/// whether any value is NaN, which costs less to notice here than in a pass of its own.
template <class Real, class State, class Step>
bool fold_rows(const Tile<Real>& tile, ByRow<State>& states, Step step) {
  return vectorised([tile, step, out = states.data()] {
    NanWatch<Real> watch;
    for (std::size_t i = 0; i < tile.lines(); ++i) {
      const Real* const line = tile.fetch(i);
      if (tile.by_row) {
        State state = out[i];
        for (std::uint32_t place = 0, end = static_cast<std::uint32_t>(tile.classes); place < end; ++place)
          state = step(state, watch(line[place]), place, i);
        out[i] = state;
      } else {
        for (std::size_t row = 0; row < tile.rows; ++row)
          out[row] = step(out[row], watch(line[row]), static_cast<std::uint32_t>(i), row);
      }
    }
    return watch.saw_nan();
  });
}

/// The terms of a stretch of the line are worked out together, in their own precision, and then summed as doubles.
template <class Real, class Term>
PRECALL_INLINE double sum_in_lanes(std::span<const Real> line, std::size_t ahead, Term term) {
  constexpr std::size_t lanes = 16;
  constexpr std::size_t stretch = 8 * lanes;
  std::array<double, lanes> sums{};
  for (std::size_t first = 0; first < line.size(); first += stretch) {
    const std::size_t size = (std::min)(stretch, line.size() - first);
    if (ahead != 0) prefetch_later(&line[first], size, ahead);
    std::array<decltype(term(line[0])), stretch + lanes> terms;  // NOLINT(*-member-init)
    for (std::size_t i = 0; i < size; ++i) terms[i] = term(line[first + i]);
    std::fill_n(&terms[size], lanes, 0);
    for (std::size_t at = 0; at < size; at += lanes) {
      PRECALL_NO_UNROLL
      for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += static_cast<double>(terms[at + lane]);
    }
  }
  std::array<double, 4> quarters{};
  unrolled<lanes>([&](std::size_t lane) { quarters[lane % 4] += sums[lane]; });
  return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

/// Each row's sum of `term(value, row)`. A compiler may not reorder such a sum by itself, so a long row is summed in
/// lanes.
template <class Real, class Term>
void sum_rows(const Tile<Real>& tile, ByRow<double>& sums, Term term) {
  std::fill_n(sums.begin(), tile.rows, 0);
  vectorised([tile, term, out = sums.data()] {
    for (std::size_t i = 0; i < tile.lines(); ++i) {
      if (tile.by_row) {
        out[i] = sum_in_lanes(tile.line(i), tile.ahead, [term, i](Real value) { return term(value, i); });
      } else {
        const Real* const line = tile.fetch(i);
        for (std::size_t row = 0; row < tile.rows; ++row) out[row] += static_cast<double>(term(line[row], row));
      }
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

// Each of these returns whether any value is NaN, in which case the result of its row means nothing.

template <Direction Best, class Real>
bool find_best_scores(const Tile<Real>& tile, ByRow<Real>& scores) {
  if constexpr (std::floating_point<Real> && FitsWord<Real>) {
    if (tile.by_row) {
      // Along a row, only the least of integers is found in vectors.
      using Key = typename KeyCoding<Real>::Key;
      ByRow<Key> keys;  // NOLINT(*-member-init)
      std::fill_n(keys.begin(), tile.rows, ~Key{0});
      const bool saw_nan = fold_rows(tile, keys, [](Key best, Real value, auto, auto) {
        return (std::min)(best, KeyCoding<Real>(Best).key(value));
      });
      for (std::size_t row = 0; row < tile.rows; ++row) scores[row] = KeyCoding<Real>(Best).score(keys[row]);
      return saw_nan;
    }
  }
  std::fill_n(scores.begin(), tile.rows, strictest_threshold<Real>(opposite(Best)));
  return fold_rows(tile, scores,
                   [](Real best, Real value, auto, auto) { return beats<Best>(value, best) ? value : best; });
}

/// Each row's best score, and the first column that has it.
template <Direction Best, class Real>
bool find_best(const Tile<Real>& tile, ByRow<Real>& scores, ByRow<LabelId>& places) {
  std::fill_n(places.begin(), tile.rows, tile.by_row ? static_cast<LabelId>(tile.classes - 1) : 0);
  if (tile.by_row) {
    find_best_scores<Best>(tile, scores);
    return fold_rows(tile.fetched(), places,
                     [best = scores.data()](LabelId found, Real value, LabelId place, std::size_t row) {
                       return (std::min)(found, place | masked(value != best[row], no_label));
                     });
  }
  return vectorised([tile, best = scores.data(), found = places.data()] {
    NanWatch<Real> watch;
    std::fill_n(best, tile.rows, strictest_threshold<Real>(opposite(Best)));
    // Taking a little of each column in turn keeps memory busy with all of them.
    constexpr std::size_t stretch = 256 / sizeof(Real);
    for (std::size_t first = 0; first < tile.rows; first += stretch) {
      const std::size_t last = (std::min)(first + stretch, tile.rows);
      for (LabelId place = 0; place < tile.classes; ++place) {
        const Real* const line = tile.line(place).data();
        if (tile.ahead != 0) prefetch_later(line + first, stretch, 2 * stretch * sizeof(Real));
        for (std::size_t row = first; row < last; ++row) {
          const Real value = watch(line[row]);
          const Real before = best[row];
          found[row] = (std::max)(found[row], masked(beats<Best>(value, before), place));
          best[row] = beats<Best>(value, before) ? value : before;
        }
      }
    }
    return watch.saw_nan();
  });
}

/// How many columns rank before each row's true one. Of equals, the first column does.
template <Direction Best, class Real>
bool count_ahead(const Tile<Real>& tile, const LabelId* right, ByRow<LabelId>& ahead) {
  ByRow<Real> scores;  // NOLINT(*-member-init)
  tile.gather(right, scores);
  std::fill_n(ahead.begin(), tile.rows, 0);
  return fold_rows(
      tile, ahead, [own = scores.data(), right](LabelId count, Real value, LabelId place, std::size_t row) {
        const bool earlier = static_cast<std::int32_t>(place) < static_cast<std::int32_t>(right[row]);
        return count + (LabelId{beats<Best>(value, own[row])} | (LabelId{value == own[row]} & LabelId{earlier}));
      });
}

}  // namespace precall::detail
