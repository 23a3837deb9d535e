// The counting behind MultilabelCounts, by label and by sample. A sample costs only as much as it has labels.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "precall/detail/support/sum.hpp"
#include "precall/detail/tables/mentions.hpp"

namespace precall::detail {

template <CountType Count>
class MultilabelTally {
 public:
  /// A sample's tp, fp and fn. Few of these occur, and any metric can be averaged over samples from them.
  using Outcome = std::array<std::uint32_t, 3>;

  MultilabelTally() = default;
  explicit MultilabelTally(std::size_t labels, Count total = 0) : total_{total}, by_label_(labels) {}

  [[nodiscard]] Count total() const { return total_.since({}); }

  [[nodiscard]] BasicCounts<Count> counts(std::size_t id) const {
    const auto& [cells, last_mentioned] = by_label_[id];
    return {cells[Mention::both], cells[Mention::predicted], cells[Mention::actual],
            cells[0] + clock_.since(last_mentioned)};
  }

  void set_counts(std::size_t id, const BasicCounts<Count>& c) { by_label_[id].cells = {c.tn, c.fn, c.fp, c.tp}; }

  /// The outcomes that have occurred, in order.
  [[nodiscard]] std::map<Outcome, Count> outcomes() const {
    std::map<Outcome, Count> all = rare_;
    for (std::uint32_t i = 0; i < common_.size(); ++i) {
      if (common_[i] != 0) all[{i / (few * few), i / few % few, i % few}] = common_[i];
    }
    return all;
  }

  Count& samples_with(const Outcome& outcome) {
    const auto [tp, fp, fn] = outcome;
    return (tp | fp | fn) < few ? common_[(((tp * few) + fp) * few) + fn] : rare_[outcome];
  }

  template <class Amount>
  void add(Site site, const Mentions& sample, const Amount& times) {
    const auto amount = detail::checked_amount<Count>(site, times);
    if (amount == 0) return;
    checked_sum(site, total(), amount);
    samples_with(sample.outcome()) += amount;
    total_ = total_.plus({amount});
    if constexpr (std::same_as<Count, double>) {
      if (amount < clock_.high * 0x1p-50) restart_clock();  // or this weight would vanish beside it
    }
    const Total before = clock_;
    const Total after = clock_ = before.plus({amount});
    for (const Mention mention : sample.all()) {
      Label& label = by_label_[mention.id];
      label.cells[0] += before.since(label.last_mentioned);
      label.cells[mention.sides] += amount;
      label.last_mentioned = after;
    }
  }

  /// Takes `other` by value and moves its nodes, so that nothing is allocated once the change has begun.
  void merge(const char* function, MultilabelTally other) {
    checked_sum(function, total(), other.total());
    restart_clock();
    for (std::size_t id = 0; id < by_label_.size(); ++id) {
      const BasicCounts<Count> a = counts(id);
      const BasicCounts<Count> b = other.counts(id);
      set_counts(id, {a.tp + b.tp, a.fp + b.fp, a.fn + b.fn, a.tn + b.tn});
    }
    total_ = total_.plus(other.total_);
    for (std::size_t i = 0; i < common_.size(); ++i) common_[i] += other.common_[i];
    rare_.merge(other.rare_);
    for (const auto& [outcome, samples] : other.rare_) rare_[outcome] += samples;
  }

 private:
  /// Weights are summed at twice their precision, so that a small difference of two totals is still right.
  struct Total {
    Count high = 0;
    Count low = 0;

    [[nodiscard]] Total plus(Total more) const {
      more.low += low;
      if constexpr (std::same_as<Count, double>) add_compensated(more.high, more.low, high);
      else more.high += high;
      return more;
    }

    [[nodiscard]] Count since(const Total& earlier) const {
      return (std::max)(Count{0}, (high - earlier.high) + (low - earlier.low));
    }
  };

  /// The samples since the label was last mentioned are true negatives that its cells do not have yet.
  struct Label {
    std::array<Count, 4> cells{};  // by `Mention::sides`
    Total last_mentioned;          // by the clock
  };

  static constexpr std::uint32_t few = 8;

  /// Gives every label the true negatives that it is owed.
  void restart_clock() {
    for (Label& label : by_label_) label.cells[0] += clock_.since(std::exchange(label.last_mentioned, {}));
    clock_ = {};
  }

  Total total_;
  Total clock_;  // the samples since every label's cells were last complete
  std::vector<Label> by_label_;
  std::array<Count, std::size_t{few} * few * few> common_{};
  std::map<Outcome, Count> rare_;
};

}  // namespace precall::detail
