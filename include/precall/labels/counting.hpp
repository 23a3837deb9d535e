// The counting kernel. Each block goes to the fastest counter that takes it. New labels that none takes, and every
// row that is bad, go row by row, so that errors are found in one place.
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
  else return NoCounter();
}

/// Counts a whole chunk by looking up its labels, if the matrix knows them all, or else none of it.
template <class Label, class Count, class Rows, class Ignored>
bool count_known(Change<Label, Count>& change, Rows chunk, const Ignored& ignored) {
  if (change.labels().size() == 0 || !are_weights(chunk.weights)) return false;
  return change.add_chunk(chunk.size(), [&, id_of = change.labels().finder()](std::size_t row) {
    if constexpr (Text<Label>) {
      // Strings are large, and looking them up leaves the processor little room to read ahead by itself.
      prefetch(&chunk.predicted[row], 1024);
      prefetch(&chunk.truth[row], 1024);
    }
    if (ignored(chunk.truth[row])) return Cell<Count>{};
    return Cell<Count>{id_of(chunk.predicted[row]), id_of(chunk.truth[row]), static_cast<Count>(chunk.weights[row])};
  });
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
    const LabelRows<Predicted, Truth, Weights> block{p, t, weights};
    for (std::size_t done = flat.count(change, block, ignored, (std::max)(known_rows, start.row + t.size()));
         done < t.size(); done += chunk_rows) {
      if (count_known(change, block.from(done, chunk_rows), ignored)) continue;
      for (std::size_t row = done; row < (std::min)(done + chunk_rows, t.size()); ++row) {
        if (!ignored(t[row])) change.add_row({function, start.row + row}, p[row], t[row], weights[row]);
      }
    }
  };
  for_each_block(function, count_block, column("predicted", predicted), column("truth", truth),
                 weight_column(options...));
  pairs.flush(change);
  flat.flush(change);
}

}  // namespace precall::detail
