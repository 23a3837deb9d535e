// What the losses and calibration need of each row of a table, from its probabilities or its logits.
#pragma once

#include <cmath>
#include <limits>

#include "precall/detail/support/scan.hpp"
#include "precall/detail/tables/samples.hpp"
#include "precall/detail/tables/softmax.hpp"

namespace precall::detail {

/// The probability given to what happened, clipped at the precision of its type so that its log is finite.
template <ScoreType Score>
double clipped(double probability) {
  constexpr auto least = static_cast<double>(
      std::numeric_limits<std::conditional_t<std::same_as<Score, float>, float, double>>::epsilon());
  return (std::min)((std::max)(probability, least), 1 - least);
}

template <ScoreType Score>
PRECALL_INLINE double loss_of(double probability) {
  const double likelihood = clipped<Score>(probability);
  return -logarithm(likelihood, likelihood - 1);
}

/// Checks the rows of a tile of probabilities. They may have been rounded or quantised, so their sums may be a little
/// off.
template <class Block>
void check_distributions(const Tile<double>& tile, const Block& rows, std::size_t first) {
  detail::check_tile<IsProbability>(tile, rows, first);
  ByRow<double> sums;  // NOLINT(*-member-init)
  sum_rows(tile, sums, [](double p, std::size_t /*row*/) { return p; });
  for (std::size_t row = 0; row < tile.rows; ++row) {
    if (std::abs(sums[row] - 1) > 0.1 + 1e-6 && rows.kept[first + row] != 0)
      fail(rows.site(first + row), "the probabilities sum to ", sums[row],
           ", but must sum to 1, give or take 0.1; logits go through logits()");
  }
}

/// The type that a table's softmax is worked out in.
template <TableType Scores>
using RealOf = std::conditional_t<Scores::of_logits && std::same_as<TableScore<Scores>, float>, float, double>;

/// Which of the two losses are worked out.
struct WantedLosses {
  bool log = true;
  bool square = true;
};

/// Calls `visit(samples, first_row, size, log_loss, squared_error)` for each tile, with two functions of its rows.
template <TableType Scores, class Visit, class Truth, class... Options>
void for_each_loss(const char* function, const Scores& table, WantedLosses wanted, const Visit& visit, Truth& truth,
                   Options&... options) {
  using Real = RealOf<Scores>;
  IsProbability::validate_direction(function, Scores::direction());
  Softmax<Real> softmax;
  const auto judge = [&](const auto& samples, const Tile<Real>& tile, std::size_t first) {
    if constexpr (Scores::of_logits) softmax.take(tile, samples, first);
    else detail::check_distributions(tile, samples, first);
    ByRow<Real> owns;       // NOLINT(*-member-init)
    ByRow<double> squares;  // NOLINT(*-member-init)
    tile.gather(samples.right + first, owns);
    if constexpr (Scores::of_logits) {
      if (wanted.square) softmax.sum_others(tile.fetched(), squares, [](Real power) { return power * power; });
      const auto gap = [own = owns.data(), top = softmax.top.data()](std::size_t row) {
        return static_cast<double>(top[row]) - static_cast<double>(own[row]);
      };
      const auto is_bad = [gap, right = samples.right + first](std::size_t row) {
        return unsigned{right[row] != no_label} & unsigned{!IsLogit::accepts(gap(row))};
      };
      for_each_passing(tile.rows, is_bad,
                       [&](std::size_t row) { IsLogit::validate(samples.site(first + row), -gap(row)); });
      const auto error = [own = owns.data(), top = softmax.top.data(), rests = softmax.rest.data(),
                          all = squares.data()](std::size_t row) {
        // The squares of the other classes' powers, and of their sum, which is what the true class lacks.
        const auto power = static_cast<double>(exp_of_negative(own[row] - top[row]));
        const double lack = rests[row] + (1 - power);
        return (all[row] + (1 - (power * power)) + (lack * lack)) / ((1 + rests[row]) * (1 + rests[row]));
      };
      visit(
          samples, first, tile.rows,
          [gap, rests = softmax.rest.data()](std::size_t row) { return gap(row) + log_of_one_plus(rests[row]); },
          error);
    } else {
      if (wanted.square) sum_rows(tile.fetched(), squares, [](double p, std::size_t /*row*/) { return p * p; });
      visit(
          samples, first, tile.rows,
          [own = owns.data()](std::size_t row) { return loss_of<TableScore<Scores>>(own[row]); },
          [own = owns.data(), all = squares.data()](std::size_t row) {
            return (std::max)(all[row] - (own[row] * own[row]), 0.0) + ((1 - own[row]) * (1 - own[row]));
          });
    }
  };
  detail::read_tiles<Real>(function, table, judge, truth, options...);
}

/// Calls `visit(ScoredRows<double>)` with the probability of each row's best class, which is positive if it is the true
/// one.
template <TableType Scores, class Visit, class Truth, class... Options>
void read_top_labels(const char* function, const Scores& table, const Visit& visit, Truth& truth, Options&... options) {
  IsProbability::validate_direction(function, Scores::direction());
  Softmax<RealOf<Scores>> softmax;
  const auto judge = [&](const auto& samples, const Tile<RealOf<Scores>>& tile, std::size_t first) {
    if constexpr (Scores::of_logits) softmax.take(tile, samples, first);
    else detail::check_distributions(tile, samples, first);
    ByRow<LabelId> best;  // NOLINT(*-member-init)
    find_best<Direction::higher_is_positive>(tile.fetched(), softmax.top, best);
    ByRow<double>& probabilities = softmax.rest;
    ByRow<double> weights;         // NOLINT(*-member-init)
    ByRow<std::uint8_t> is_right;  // NOLINT(*-member-init)
    std::size_t size = 0;
    for (std::size_t row = 0; row < tile.rows; size += std::size_t{samples.right[first + row++] != no_label}) {
      probabilities[size] = Scores::of_logits ? 1 / (1 + softmax.rest[row]) : softmax.top[row];
      weights[size] = samples.weight(first + row);
      is_right[size] = best[row] == samples.right[first + row];
    }
    visit(ScoredRows<double>{
        {probabilities.data(), size}, is_right.data(), has_weights<Options...> ? weights.data() : nullptr});
  };
  detail::read_tiles<RealOf<Scores>>(function, table, judge, truth, options...);
}

}  // namespace precall::detail
