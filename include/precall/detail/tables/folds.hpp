// What each row of a tile comes to: a sum, its best class, or the rank of its true one.
#pragma once

#include "precall/detail/ranking/cutoff.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/tables/tiles.hpp"

namespace precall::detail {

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
      if (tile.by_row) {
        const Real* const line = tile.line(i).data();
        State state = out[i];
        // A stretch at a time, since the processor would stall on the requests for a whole long line.
        constexpr std::uint32_t stretch = 1024 / sizeof(Real);
        for (std::uint32_t place = 0, classes = static_cast<std::uint32_t>(tile.classes); place < classes;) {
          const std::uint32_t end = (std::min)(place + stretch, classes);
          if (tile.ahead != 0) prefetch_later(line + place, end - place, tile.ahead);
          for (; place < end; ++place) state = step(state, watch(line[place]), place, i);
        }
        out[i] = state;
      } else {
        const Real* const line = tile.fetch(i);
        for (std::size_t row = 0; row < tile.rows; ++row)
          out[row] = step(out[row], watch(line[row]), static_cast<std::uint32_t>(i), row);
      }
    }
    return watch.saw_nan();
  });
}

inline constexpr std::uint32_t row_lanes = 16;
static_assert(row_lanes <= least_wide_row);

/// The terms of a stretch of the line are worked out together, in their own precision, and then summed as doubles.
template <class Real, class Term>
PRECALL_INLINE double sum_in_lanes(std::span<const Real> line, std::size_t ahead, Term term) {
  constexpr std::size_t stretch = std::size_t{8} * row_lanes;
  std::array<double, row_lanes> sums{};
  for (std::size_t first = 0; first < line.size(); first += stretch) {
    const std::size_t size = (std::min)(stretch, line.size() - first);
    if (ahead != 0) prefetch_later(&line[first], size, ahead);
    std::array<decltype(term(line[0])), stretch + row_lanes> terms;  // NOLINT(*-member-init)
    for (std::size_t i = 0; i < size; ++i) terms[i] = term(line[first + i]);
    std::fill_n(&terms[size], row_lanes, 0);
    for (std::size_t at = 0; at < size; at += row_lanes) {
      PRECALL_NO_UNROLL
      for (std::size_t lane = 0; lane < row_lanes; ++lane) sums[lane] += static_cast<double>(terms[at + lane]);
    }
  }
  std::array<double, 4> quarters{};
  unrolled<row_lanes>([&](std::size_t lane) { quarters[lane % 4] += sums[lane]; });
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

/// Keeps the better of two scores, with its place. Places only rise, so the first of equals stays.
template <Direction Best, class Real>
PRECALL_INLINE void keep_better(Real& best, LabelId& found, Real value, LabelId place) {
  const Real before = best;
  found = (std::max)(found, masked(beats<Best>(value, before), place));
  best = beats<Best>(value, before) ? value : before;
}

/// Each lane finds the best of its own values. The last step overlaps the one before, so that none is left over.
template <Direction Best, class Real>
bool find_best_along_rows(const Tile<Real>& tile, ByRow<Real>& scores, ByRow<LabelId>& places) {
  return vectorised([tile, best = scores.data(), found = places.data()] {
    const auto classes = static_cast<LabelId>(tile.classes);
    std::array<NanWatch<Real>, row_lanes> watches{};
    for (std::size_t row = 0; row < tile.rows; ++row) {
      const Real* const line = tile.line(row).data();
      std::array<Real, row_lanes> tops;  // NOLINT(*-member-init)
      std::array<LabelId, row_lanes> starts{};
      tops.fill(strictest_threshold<Real>(opposite(Best)));
      for (LabelId next = 0; next < classes; next += row_lanes) {
        const LabelId start = (std::min)(next, classes - row_lanes);
        const Real* const values = line + start;
        prefetch_later(values, row_lanes, tile.ahead);
        PRECALL_NO_UNROLL
        for (std::size_t lane = 0; lane < row_lanes; ++lane)
          keep_better<Best>(tops[lane], starts[lane], watches[lane](values[lane]), start);
      }
      const auto better = [](Real a, Real b) { return beats<Best>(a, b) ? a : b; };
      std::array<Real, row_lanes / 2> pairs;  // NOLINT(*-member-init)
      PRECALL_NO_UNROLL
      for (std::size_t i = 0; i < row_lanes / 2; ++i) pairs[i] = better(tops[i], tops[i + (row_lanes / 2)]);
      Real top = pairs[0];
      unrolled<row_lanes / 2>([&](std::size_t i) { top = better(pairs[i], top); });
      LabelId place = classes - 1;
      PRECALL_NO_UNROLL
      for (LabelId lane = 0; lane < row_lanes; ++lane)
        place = (std::min)(place, (starts[lane] + lane) | masked(tops[lane] != top, no_label));
      best[row] = top;
      found[row] = place;
    }
    return std::any_of(watches.begin(), watches.end(), [](const NanWatch<Real>& watch) { return watch.saw_nan(); });
  });
}

/// Each row's best score, and the first column that has it.
template <Direction Best, class Real>
bool find_best(const Tile<Real>& tile, ByRow<Real>& scores, ByRow<LabelId>& places) {
  if (tile.by_row) return find_best_along_rows<Best>(tile, scores, places);
  std::fill_n(places.begin(), tile.rows, 0);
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
        for (std::size_t row = first; row < last; ++row)
          keep_better<Best>(best[row], found[row], watch(line[row]), place);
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
