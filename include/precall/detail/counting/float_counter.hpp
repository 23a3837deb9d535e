// Lets the flat counter take labels that are floats, as they often are in a matrix library.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "precall/detail/counting/flat_counter.hpp"

namespace precall::detail {

/// One side's labels as integers. Those that already are stay where they lie.
template <FitsWord Value>
struct WholeLabels {
  using Whole = Value;

  static std::span<const Value> of(std::span<const Value> labels) { return labels; }
  static auto test(const auto& ignored) { return ignored; }
};

template <FitsWord Value>
  requires std::floating_point<Value>
struct WholeLabels<Value> {
  using Whole = std::int32_t;

  /// Empty unless all of them are small whole numbers.
  std::span<const Whole> of(std::span<const Value> labels) {
    const bool all_whole = vectorised([labels, out = converted.data()] {
      BitsOf<Value> others = 0;
      for (std::size_t row = 0; row < labels.size(); ++row) {
        const bool in_range = magnitude_bits(labels[row]) < bits_of(Value{1U << 24U});
        const auto label = std::bit_cast<Value>(masked(in_range, bits_of(labels[row])));
        out[row] = static_cast<Whole>(label);
        others |= magnitude_bits(static_cast<Value>(out[row])) ^ magnitude_bits(labels[row]);
      }
      return others == 0;
    });
    return {converted.data(), all_whole ? labels.size() : 0};
  }

  static KeepAll test(KeepAll ignored) { return ignored; }
  static IsLabel<Whole> test(IsLabel<Value> ignored) { return {adjacent<Whole>(ignored.label)}; }

  std::array<Whole, block_rows> converted;
};

template <FitsWord Predicted, FitsWord Truth, class Weights>
class FloatCounter {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init): that would zero the buffers
  FloatCounter() {}

  template <class Change, class Ignored>
  std::size_t count(Change& change, const LabelRows<Predicted, Truth, Weights>& block, Ignored ignored,
                    std::size_t rows) {
    if (!flat_.pays_off(rows)) return 0;
    const auto predicted = predicted_.of(block.predicted);
    const auto truth = truth_.of(block.truth);
    if (predicted.empty() || truth.empty()) return 0;
    return flat_.count(change, {predicted, truth, block.weights}, WholeLabels<Truth>::test(ignored), rows);
  }

  template <class Change>
  void flush(Change& change) {
    flat_.flush(change);
  }

 private:
  WholeLabels<Predicted> predicted_;
  WholeLabels<Truth> truth_;
  FlatCounter<typename WholeLabels<Predicted>::Whole, typename WholeLabels<Truth>::Whole, Weights> flat_;
};

}  // namespace precall::detail
