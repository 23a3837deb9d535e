// The counting behind MultilabelCounts, by label and by sample.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "precall/core/counts.hpp"
#include "precall/core/index_iterator.hpp"
#include "precall/labels/class_table.hpp"

namespace precall::detail {

/// One sample, as a 0 or 1 for each label.
struct Indicators {
  explicit Indicators(std::size_t labels) : predicted(labels), truth(labels) {}

  std::vector<std::uint8_t> predicted;
  std::vector<std::uint8_t> truth;
};

template <Number Value>
void read_flags(Site site, const char* what, StridedView<Value> values, std::vector<std::uint8_t>& flags) {
  std::uint8_t* const out = flags.data();
  unsigned others = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Value value = values[i];
    out[i] = static_cast<std::uint8_t>(value == Value{1});
    others |= unsigned{is_nan(value)} | (unsigned{value != Value{0}} & unsigned{value != Value{1}});
  }
  for (std::size_t i = 0; others != 0 && i < values.size(); ++i) exact_cast<bool>(site, what, values[i]);
}

/// The numbers from 0, as a range to read beside others.
class RowNumbers {
 public:
  explicit RowNumbers(std::size_t rows) : rows_(rows) {}

  [[nodiscard]] std::size_t size() const { return rows_; }
  [[nodiscard]] std::size_t operator[](std::size_t row) const { return row; }
  [[nodiscard]] IndexIterator<RowNumbers, std::size_t> begin() const { return {*this, 0}; }
  [[nodiscard]] IndexIterator<RowNumbers, std::size_t> end() const { return {*this, rows_}; }

 private:
  std::size_t rows_;
};

template <CountType Count>
struct MultilabelTally {
  /// A sample's tp, fp and fn. Few of these occur, and any metric can be averaged over samples from them.
  using Outcome = std::array<std::uint32_t, 3>;

  explicit MultilabelTally(std::size_t labels) : by_label(labels) {}

  template <class Amount>
  void add(Site site, const Indicators& row, const Amount& times) {
    const auto amount = checked_amount<Count>(site, times);
    if (amount == 0) return;
    const Count new_total = checked_sum(site, total, amount);
    std::uint32_t hits = 0;
    std::uint32_t predicted = 0;
    std::uint32_t actual = 0;
    for (std::size_t i = 0; i < by_label.size(); ++i) {
      hits += std::uint32_t{row.predicted[i]} & row.truth[i];
      predicted += row.predicted[i];
      actual += row.truth[i];
    }
    by_outcome[{hits, predicted - hits, actual - hits}] += amount;

    using C = BasicCounts<Count>;
    static constexpr std::array<Count C::*, 4> cells{&C::tn, &C::fn, &C::fp, &C::tp};
    const std::uint8_t* const p = row.predicted.data();
    const std::uint8_t* const t = row.truth.data();
    for (std::size_t i = 0, labels = by_label.size(); i < labels; ++i) by_label[i].*cells[(2U * p[i]) + t[i]] += amount;
    total = new_total;
  }

  /// Takes `other` by value and moves its nodes, so that nothing is allocated once the change has begun.
  void merge(const char* function, MultilabelTally other) {
    total = checked_sum(function, total, other.total);
    for (std::size_t i = 0; i < by_label.size(); ++i) by_label[i] += other.by_label[i];
    by_outcome.merge(other.by_outcome);
    for (const auto& [outcome, samples] : other.by_outcome) by_outcome[outcome] += samples;
  }

  std::vector<BasicCounts<Count>> by_label;
  std::map<Outcome, Count> by_outcome;
  Count total = 0;
};

}  // namespace precall::detail
