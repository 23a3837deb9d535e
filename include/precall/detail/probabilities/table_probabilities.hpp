// What the losses and calibration need of each row of a table, from its probabilities or its logits.
#pragma once

#include <cmath>
#include <limits>

#include "precall/detail/input/scored_rows.hpp"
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

/// Checks the rows of a tile of probabilities. They may have been rounded or quantised, so their sums may be a little
/// off.
template <class Block>
void check_distributions(const Tile<double>& tile, const Block& rows, std::size_t first) {
  detail::check_tile<IsProbability>(tile, rows, first);
  ByRow<double> sums;  // NOLINT(*-member-init)
  sum_rows(tile, sums, [](double p) { return p; });
  for (std::size_t row = 0; row < tile.rows; ++row) {
    if (std::abs(sums[row] - 1) > 0.1 + 1e-6 && rows.kept[first + row] != 0)
      fail(rows.site(first + row), "the probabilities sum to ", sums[row],
           ", but must sum to 1, give or take 0.1; logits go through logits()");
  }
}

/// The type that a table's softmax is worked out in.
template <TableType Scores>
using RealOf = std::conditional_t<Scores::of_logits && std::same_as<TableScore<Scores>, float>, float, double>;

/// Calls `visit(log_loss, squared_error, weight)` for each row that counts.
template <TableType Scores, class Visit, class Truth, class... Options>
void for_each_loss(const char* function, const Scores& table, const Visit& visit, Truth& truth, Options&... options) {
  using Real = RealOf<Scores>;
  IsProbability::validate_direction(function, Scores::direction());
  Softmax<Real> softmax;
  const auto judge = [&](const auto& samples, const Tile<Real>& tile, std::size_t first) {
    if constexpr (Scores::of_logits) softmax.take(tile, samples, first);
    else detail::check_distributions(tile, samples, first);
    ByRow<double> squares;  // NOLINT(*-member-init)
    sum_rows(Scores::of_logits ? softmax.powers : tile, squares,
             [](Real x) { return static_cast<double>(x) * static_cast<double>(x); });
    for (std::size_t row = 0; row < tile.rows; ++row) {
      const LabelId right = samples.right[first + row];
      if (right == no_label) continue;
      const double own = tile.at(row, right);
      if constexpr (Scores::of_logits) {
        const double gap = softmax.top[row] - own;
        if (!IsLogit::accepts(gap)) IsLogit::validate(samples.site(first + row), -gap);
        const double rest = softmax.rest[row];
        const double power = softmax.powers.at(row, right);
        // The squares of the other classes' powers, and of their sum, which is what the true class lacks.
        const double errors = right == softmax.best[row]
                                  ? squares[row] + (rest * rest)
                                  : 1 + squares[row] - (power * power) + ((1 + rest - power) * (1 + rest - power));
        visit(gap + std::log1p(rest), errors / ((1 + rest) * (1 + rest)), samples.weight(first + row));
      } else {
        visit(-std::log(clipped<TableScore<Scores>>(own)),
              (std::max)(squares[row] - (own * own), 0.0) + ((1 - own) * (1 - own)), samples.weight(first + row));
      }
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
    if constexpr (Scores::of_logits) {
      softmax.take(tile, samples, first);
    } else {
      detail::check_distributions(tile, samples, first);
      find_best<Direction::higher_is_positive>(tile, softmax.top, softmax.best);
    }
    ByRow<double> probabilities;   // NOLINT(*-member-init)
    ByRow<double> weights;         // NOLINT(*-member-init)
    ByRow<std::uint8_t> is_right;  // NOLINT(*-member-init)
    std::size_t size = 0;
    for (std::size_t row = 0; row < tile.rows; size += std::size_t{samples.right[first + row++] != no_label}) {
      probabilities[size] = Scores::of_logits ? 1 / (1 + softmax.rest[row]) : softmax.top[row];
      weights[size] = samples.weight(first + row);
      is_right[size] = softmax.best[row] == samples.right[first + row];
    }
    visit(ScoredRows<double>{
        {probabilities.data(), size}, is_right.data(), has_weights<Options...> ? weights.data() : nullptr});
  };
  detail::read_tiles<RealOf<Scores>>(function, table, judge, truth, options...);
}

}  // namespace precall::detail
