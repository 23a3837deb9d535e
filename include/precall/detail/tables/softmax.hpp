// The softmax of a tile of logits, in a form that neither overflows nor loses a small loss.
#pragma once

#include "precall/detail/support/elementary.hpp"
#include "precall/detail/tables/folds.hpp"

namespace precall::detail {

/// A class's probability is e^(logit − top) / (1 + rest).
template <std::floating_point Real>
struct Softmax {
  Softmax() {}  // NOLINT(*-member-init, *-use-equals-default): that would zero the arrays

  ByRow<Real> top;
  ByRow<double> rest;  ///< the sum of those powers of e, without the best class's 1

  /// A logit of −infinity rules a class out, but a row needs one that is finite, and none of +infinity.
  template <class Block>
  void take(const Tile<Real>& tile, const Block& rows, std::size_t first) {
    // Along a row the sum is the longer pass, which hides more of the wait for memory.
    if (find_best_scores<Direction::higher_is_positive>(tile.by_row ? tile.fetched() : tile, top))
      detail::check_tile<AnyScore>(tile, rows, first);
    const std::span<const Real> tops(top.data(), tile.rows);
    if (const std::size_t bad = detail::first_refused(IsLogit(), tops, rows.kept + first); bad < tile.rows)
      IsLogit::validate(rows.site(first + bad), top[bad]);
    sum_others(tile.by_row ? tile : tile.fetched(), rest, [](Real power) { return power; });
  }

  /// Each row's sum of `term(power)`, which must be 1 for a power of 1, over all but its best class. Subtracting that 1
  /// from a sum over all would lose the digits of a small one.
  template <class Term>
  void sum_others(const Tile<Real>& tile, ByRow<double>& sums, Term term) const {
    sum_rows(tile, sums, [term, tops = top.data()](Real logit, std::size_t row) {
      return std::bit_cast<Real>(masked(logit != tops[row], bits_of(term(exp_of_negative(logit - tops[row])))));
    });
    ByRow<LabelId> ties;  // NOLINT(*-member-init)
    std::fill_n(ties.begin(), tile.rows, 0);
    fold_rows(tile.fetched(), ties, [tops = top.data()](LabelId count, Real logit, auto, std::size_t row) {
      return count + LabelId{logit == tops[row]};
    });
    for (std::size_t row = 0; row < tile.rows; ++row) sums[row] += static_cast<std::int32_t>(ties[row]) - 1;
  }
};

}  // namespace precall::detail
