// The counting kernel. Each block goes to the fastest counter that takes it. New labels that none takes, and every
// row that is bad, go row by row, so that errors are found in one place.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>

#include "precall/detail/counting/change.hpp"
#include "precall/detail/counting/float_counter.hpp"
#include "precall/detail/counting/pair_counter.hpp"
#include "precall/detail/input/shape.hpp"

namespace precall::detail {

/// Takes the place of a counter that cannot handle these types.
struct NoCounter {
  static std::size_t count(const auto&... /*block*/) { return 0; }
  static void flush(const auto& /*change*/) {}
};

template <class Label, class Predicted, class Truth, class Weights>
auto pair_counter() {
  if constexpr (FitsWord<Label> && FitsWord<Predicted> && FitsWord<Truth> && std::same_as<Weights, Unweighted>)
    return PairCounter<Predicted, Truth>();
  else return NoCounter();
}

template <class Label, class Predicted, class Truth, class Weights>
auto flat_counter() {
  if constexpr (FitsWord<Label> && IntegerLike<Predicted> && IntegerLike<Truth>)
    return FlatCounter<Predicted, Truth, Weights>();
  else if constexpr (Number<Label> && FitsWord<Label> && FitsWord<Predicted> && FitsWord<Truth>)
    return FloatCounter<Predicted, Truth, Weights>();
  else return NoCounter();
}

/// Counts the first rows by looking up their labels, and returns how many: none if the first has a label that is new.
template <class Label, class Count, class Rows, class Ignored>
PRECALL_NOINLINE std::size_t count_known(Change<Label, Count>& change, const Rows& rows, std::size_t first,
                                         Ignored ignored) {
  if (change.labels().size() == 0) return 0;
  const auto cell_at = [ignored, rest = rows.from(first), id_of = change.labels().finder()](std::size_t row) {
    // Looking labels up leaves the processor little room to read ahead by itself.
    if (sizeof(rest.truth[0]) > 8 || row % 8 == 0) {
      detail::prefetch_later(&rest.predicted[row], 1);
      detail::prefetch_later(&rest.truth[row], 1);
    }
    if (ignored(rest.truth[row])) return Cell<Count>{};
    return Cell<Count>{id_of(rest.predicted[row]), id_of(rest.truth[row]), static_cast<Count>(rest.weights[row])};
  };
  return change.add_while_known(rows.size() - first, cell_at);
}

template <class Label, class Count, class PredictedRange, class TruthRange, class... Options>
void count_rows(const char* function, Change<Label, Count>& change, PredictedRange& predicted, TruthRange& truth,
                Options&... options) {
  using Predicted = BlockValueOf<PredictedRange>;
  using Truth = BlockValueOf<TruthRange>;
  using Weights = BlockOf<decltype(detail::weight_column(options...))>;
  detail::check_columns(function, predicted, truth, options...);
  const auto ignored = detail::ignored_rows<Truth>(function, options...);
  const std::size_t known_rows = detail::size_of(truth) == unknown_size ? 0 : detail::size_of(truth);
  auto pairs = pair_counter<Label, Predicted, Truth, Weights>();
  auto flat = flat_counter<Label, Predicted, Truth, Weights>();

  const auto count_block = [&](Site start, std::span<const Predicted> p, std::span<const Truth> t, Weights weights) {
    if (pairs.count(change, p, t, ignored)) return;
    const LabelRows<Predicted, Truth, Weights> block{p, t, weights};
    const bool good_weights = are_weights(weights);
    std::size_t row =
        good_weights ? flat.count(change, block, ignored, (std::max)(known_rows, start.row + t.size())) : 0;
    while (row < t.size()) {
      const std::size_t known = good_weights ? detail::count_known(change, block, row, ignored) : 0;
      if (known == 0 && !ignored(t[row])) change.add_row({function, start.row + row}, p[row], t[row], weights[row]);
      row += (std::max<std::size_t>)(known, 1);
    }
  };
  detail::for_each_block(function, count_block, detail::column("predicted", predicted), detail::column("truth", truth),
                         detail::weight_column(options...));
  pairs.flush(change);
  flat.flush(change);
}

}  // namespace precall::detail
