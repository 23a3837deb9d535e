// The counting kernel. Each block goes to the fastest counter that takes it whole; what is left, and every row that
// is bad, goes row by row, so that errors are found in one place.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "precall/core/blocks.hpp"
#include "precall/core/row_options.hpp"
#include "precall/labels/change.hpp"
#include "precall/labels/flat_counter.hpp"
#include "precall/labels/pair_counter.hpp"

namespace precall::detail {

/// Takes the place of a counter that cannot handle these types.
struct NoCounter {
  static bool count(const auto&... /*block*/) { return false; }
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
  else return NoCounter();
}

template <class Label, class Count, class PredictedRange, class TruthRange, class... Options>
void count_rows(const char* function, Change<Label, Count>& change, PredictedRange& predicted, TruthRange& truth,
                Options&... options) {
  using Predicted = BlockValueOf<PredictedRange>;
  using Truth = BlockValueOf<TruthRange>;
  using Weights = BlockOf<decltype(weight_column(options...))>;
  const auto ignored = ignored_rows<Truth>(function, options...);
  const std::size_t known_rows = size_of(truth) == unknown_size ? 0 : size_of(truth);
  auto pairs = pair_counter<Label, Predicted, Truth, Weights>();
  auto flat = flat_counter<Label, Predicted, Truth, Weights>();

  const auto count_block = [&](Site start, std::span<const Predicted> p, std::span<const Truth> t, Weights weights) {
    if (pairs.count(change, p, t, ignored)) return;
    if (flat.count(change, p, t, weights, ignored, (std::max)(known_rows, start.row + t.size()))) return;
    for (std::size_t row = 0; row < t.size(); ++row) {
      if (!ignored(t[row])) change.add_row({function, start.row + row}, p[row], t[row], weights[row]);
    }
  };
  for_each_block(function, count_block, column("predicted", predicted), column("truth", truth),
                 weight_column(options...));
  pairs.flush(change);
  flat.flush(change);
}

}  // namespace precall::detail
