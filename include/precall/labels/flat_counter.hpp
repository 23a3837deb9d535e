// Counts rows of integer or enum labels that lie close together, in a table indexed by the values themselves.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "precall/core/bits.hpp"
#include "precall/core/blocks.hpp"
#include "precall/core/counts.hpp"
#include "precall/labels/label_index.hpp"

namespace precall::detail {

template <class T>
concept IntegerLike = FitsWord<T> && !std::floating_point<T>;

/// The run of consecutive values that one side has been seen to stay within.
template <IntegerLike Value>
struct Window {
  using Bits = UnsignedOfSize<sizeof(Value)>;

  Value low{};
  Value high{};

  [[nodiscard]] Bits offset(const Value& value) const { return static_cast<Bits>(bits_of(value) - bits_of(low)); }
  [[nodiscard]] Bits width() const { return offset(high); }
  [[nodiscard]] Value at(std::size_t offset) const {
    return std::bit_cast<Value>(static_cast<Bits>(bits_of(low) + offset));
  }

  void include(Value value) {
    low = (std::min)(low, value);
    high = (std::max)(high, value);
  }

  [[nodiscard]] bool all_accepted_by(const auto& labels) const {
    for (std::size_t i = 0; i <= width(); ++i) {
      if (!labels.accepts(at(i))) return false;
    }
    return true;
  }
};

/// A value's place is its low bits, so a window can widen without moving what has been counted.
struct FlatLayout {
  unsigned side_bits = 0;

  [[nodiscard]] std::uint32_t side() const { return 1U << side_bits; }
  [[nodiscard]] std::uint32_t cells() const { return side() * side(); }

  /// Neighbouring rows count in separate copies of a small table, so that a run of equal rows does not have each
  /// increment wait for the one before.
  [[nodiscard]] unsigned copy_bits() const { return side_bits <= 5 ? 2 : 0; }

  /// Past the cells is one more, for the rows that are ignored.
  [[nodiscard]] std::size_t counters() const { return (std::size_t{cells()} + 1) << copy_bits(); }

  template <class Predicted, class Truth>
  [[nodiscard]] std::uint32_t cell(const Predicted& predicted, const Truth& truth) const {
    const auto place = [mask = side() - 1](const auto& value) {
      return static_cast<std::uint32_t>(bits_of(value)) & mask;
    };
    return (place(truth) << side_bits) | place(predicted);
  }
};

template <IntegerLike Predicted, IntegerLike Truth, class Weights>
class FlatCounter {
 public:
  /// Counts the whole block, or none of it. `rows` is the size of the batch, as far as that is known.
  template <class Change, class Ignored>
  bool count(Change& change, std::span<const Predicted> predicted, std::span<const Truth> truth, Weights weights,
             Ignored ignored, std::size_t rows) {
    if (rows < rows_to_pay_off_ || !are_weights(weights)) return false;
    std::array<std::uint32_t, block_rows> places;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (table_.empty() || !locate(predicted, truth, ignored, places.data())) {
      if (!widen(change, predicted, truth, ignored, rows)) return false;
    }
    Counter* const table = table_.data();
    for (std::size_t row = 0; row < truth.size(); ++row) table[places[row]] += static_cast<Counter>(weights[row]);
    if (++blocks_ == most_blocks) flush(change);
    return true;
  }

  template <class Change>
  PRECALL_NOINLINE void flush(Change& change) {
    if (table_.empty()) return;
    const std::size_t copies = std::size_t{1} << layout_.copy_bits();
    const std::size_t columns = 1 + static_cast<std::size_t>(predicted_.width());
    const std::size_t rows = 1 + static_cast<std::size_t>(truth_.width());
    std::vector<LabelId> ids(columns + rows, no_label);
    std::size_t filled = 0;
    // The first round learns the labels and counts the cells, so that the second finds a table of the right size.
    for (const bool adding : {false, true}) {
      if (adding) change.reserve(filled);
      for (std::size_t t = 0; t < rows; ++t) {
        for (std::size_t p = 0; p < columns; ++p) {
          const Counter* counters = &table_[layout_.cell(predicted_.at(p), truth_.at(t)) * copies];
          typename Change::count_type count = 0;
          for (std::size_t copy = 0; copy < copies; ++copy) count += counters[copy];
          if (count == 0) continue;
          if (ids[p] == no_label) ids[p] = change.admit(predicted_.at(p));
          if (ids[columns + t] == no_label) ids[columns + t] = change.admit(truth_.at(t));
          if (adding) change.add({ids[p], ids[columns + t], count});
          ++filled;
        }
      }
    }
    table_.clear();
    blocks_ = 0;
  }

 private:
  using Counter = std::conditional_t<std::same_as<Weights, Unweighted>, std::uint32_t, double>;

  static constexpr std::size_t most_blocks = (std::size_t{1} << 31U) / block_rows;
  static constexpr std::uint64_t widest_window = 2048;
  static constexpr std::size_t never = ~std::size_t{0};

  /// Writes the counter of each row. False if some row is outside the windows.
  template <class Ignored>
  bool locate(std::span<const Predicted> predicted, std::span<const Truth> truth, Ignored ignored,
              std::uint32_t* places) const {
    return vectorised([=, p = predicted_, t = truth_, layout = layout_] {
      const unsigned copy_bits = layout.copy_bits();
      const std::uint32_t copy_mask = (1U << copy_bits) - 1;
      const auto rows = static_cast<std::uint32_t>(truth.size());
      typename Window<Predicted>::Bits furthest_predicted = 0;
      typename Window<Truth>::Bits furthest_truth = 0;
      for (std::uint32_t row = 0; row < rows; ++row) {
        const bool keep = !ignored(truth[row]);
        furthest_predicted = (std::max)(furthest_predicted, masked(keep, p.offset(predicted[row])));
        furthest_truth = (std::max)(furthest_truth, masked(keep, t.offset(truth[row])));
        const std::uint32_t cell =
            masked(keep, layout.cell(predicted[row], truth[row])) | masked(!keep, layout.cells());
        places[row] = (cell << copy_bits) | (row & copy_mask);
      }
      return furthest_predicted <= p.width() && furthest_truth <= t.width();
    });
  }

  /// Stretches the windows over the block, if they then hold only good labels and their table pays for itself.
  template <class Change, class Ignored>
  PRECALL_NOINLINE bool widen(Change& change, std::span<const Predicted> predicted, std::span<const Truth> truth,
                              Ignored ignored, std::size_t rows) {
    std::size_t row = 0;
    while (row < truth.size() && ignored(truth[row])) ++row;
    if (row == truth.size()) return false;
    Window<Predicted> p = table_.empty() ? Window<Predicted>{predicted[row], predicted[row]} : predicted_;
    Window<Truth> t = table_.empty() ? Window<Truth>{truth[row], truth[row]} : truth_;
    for (; row < truth.size(); ++row) {
      if (ignored(truth[row])) continue;
      p.include(predicted[row]);
      t.include(truth[row]);
    }

    const auto width = (std::max<std::uint64_t>)(p.width(), t.width());
    if (width >= widest_window || !p.all_accepted_by(change.labels()) || !t.all_accepted_by(change.labels())) {
      rows_to_pay_off_ = never;
      return false;
    }
    const FlatLayout layout{static_cast<unsigned>(std::bit_width(width))};
    if (rows < layout.cells() / 4) {
      rows_to_pay_off_ = layout.cells() / 4;
      return false;
    }
    if (layout.side_bits != layout_.side_bits) flush(change);
    table_.resize(layout.counters());
    layout_ = layout;
    predicted_ = p;
    truth_ = t;
    return true;
  }

  Window<Predicted> predicted_;
  Window<Truth> truth_;
  FlatLayout layout_;
  std::vector<Counter> table_;
  std::size_t blocks_ = 0;
  std::size_t rows_to_pay_off_ = 128;
};

}  // namespace precall::detail
