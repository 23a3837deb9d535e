// Lets the flat counter take labels that are floats, as they often are in a matrix library.
#pragma once

#include "precall/detail/counting/flat_counter.hpp"

namespace precall::detail {

/// One side's labels as integers. Those that already are stay where they lie.
template <FitsWord Value>
struct WholeLabels {
  using Whole = Value;

  static const Value* of(std::span<const Value> labels) { return labels.data(); }
};

template <FitsWord Value>
  requires std::floating_point<Value>
struct WholeLabels<Value> {
  using Whole = std::int32_t;

  /// Null unless all of them are small whole numbers.
  const Whole* of(std::span<const Value> labels) {
    wholes.reserve(labels.size());
    const bool all_whole = vectorised([labels, out = wholes.data()] {
      BitsOf<Value> others = 0;
      for (std::size_t row = 0; row < labels.size(); ++row) {
        const bool in_range = magnitude_bits(labels[row]) < bits_of(Value{1U << 24U});
        const auto label = std::bit_cast<Value>(masked(in_range, bits_of(labels[row])));
        out[row] = static_cast<Whole>(label);
        others |= magnitude_bits(static_cast<Value>(out[row])) ^ magnitude_bits(labels[row]);
      }
      return others == 0;
    });
    return all_whole ? wholes.data() : nullptr;
  }

  Buffer<Whole> wholes;
};

template <class Predicted, class Truth, class Block>
class WholeCounter
    : public FlatCounter<typename WholeLabels<Predicted>::Whole, typename WholeLabels<Truth>::Whole, Block> {
 public:
  template <class Change>
  std::size_t count(Change& change, const LabelRows<Predicted, Truth, Block>& block, std::size_t rows) {
    if (!this->pays_off(rows)) return 0;
    const auto* const predicted = predicted_.of({block.predicted, block.size});
    const auto* const truth = truth_.of({block.truth, block.size});
    return predicted == nullptr || truth == nullptr ? 0 : this->count_wholes(change, {block, predicted, truth}, rows);
  }

 private:
  WholeLabels<Predicted> predicted_;
  WholeLabels<Truth> truth_;
};

}  // namespace precall::detail
