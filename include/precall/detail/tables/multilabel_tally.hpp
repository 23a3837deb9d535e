// The counting behind MultilabelCounts, by label and by sample. A sample costs only as much as it has labels.
#pragma once

#include <map>

#include "precall/core/counts.hpp"
#include "precall/detail/support/sum.hpp"
#include "precall/detail/tables/mentions.hpp"

namespace precall::detail {

template <CountType Count>
class MultilabelTally {
 public:
  MultilabelTally() = default;
  explicit MultilabelTally(std::size_t labels, Count total = 0) : sums_{{total}, {}, std::vector<Label>(labels), {}} {}

  [[nodiscard]] Count total() const { return sums_.total.since({}); }

  [[nodiscard]] BasicCounts<Count> counts(std::size_t id) const {
    const auto& [cells, last_mentioned] = sums_.by_label[id];
    return {cells[Mention::both], cells[Mention::predicted], cells[Mention::actual],
            cells[0] + sums_.clock.since(last_mentioned)};
  }

  void set_counts(std::size_t id, const BasicCounts<Count>& c) {
    sums_.by_label[id].cells = {c.tn, c.fn, c.fp, c.tp, 0};
  }

  /// The outcomes that have occurred, in order.
  [[nodiscard]] std::map<Outcome, Count> outcomes() const {
    std::map<Outcome, Count> all;
    const auto note = [&](const Outcome& outcome, std::size_t place) {
      if (place < sums_.samples.size() && sums_.samples[place] != 0) all[outcome] = sums_.samples[place];
    };
    for (std::uint32_t i = 0; i < common; ++i) note({i / (few * few), i / few % few, i % few, 0}, i);
    for (const auto& [outcome, place] : rare_places_) note(outcome, place);
    return all;
  }

  Count& samples_with(const Outcome& outcome) {
    const auto [tp, fp, fn, ignored] = outcome;
    const std::size_t place = (tp | fp | fn) < few && ignored == 0
                                  ? (((tp * few) + fp) * few) + fn
                                  : rare_places_.try_emplace(outcome, common + rare_places_.size()).first->second;
    if (place >= sums_.samples.size()) sums_.samples.resize(place + 1);
    return sums_.samples[place];
  }

  class Journal;

  void add(Site site, const Mentions& sample, Count amount, Journal* journal = nullptr) {
    const Outcome outcome = sample.outcome();
    if (amount == 0 || (outcome[3] != 0 && outcome[3] == sums_.by_label.size())) return;
    checked_sum(site, total(), amount);
    const bool would_vanish =
        std::same_as<Count, double> && static_cast<double>(amount) < static_cast<double>(sums_.clock.high) * 0x1p-50;
    if (journal != nullptr) journal->note(sample, would_vanish);
    samples_with(outcome) += amount;
    sums_.total = sums_.total.plus({amount});
    if (would_vanish) restart_clock();
    const Total before = sums_.clock;
    const Total after = sums_.clock = before.plus({amount});
    for (const Mention mention : sample.all()) {
      Label& label = sums_.by_label[mention.id];
      label.cells[0] += before.since(label.last_mentioned);
      label.cells[mention.sides] += amount;
      label.last_mentioned = after;
    }
  }

  void merge(const char* function, const MultilabelTally& other) {
    checked_sum(function, total(), other.total());
    Undo undo(restorer());
    for (const auto& [outcome, samples] : other.outcomes()) samples_with(outcome) += samples;
    restart_clock();
    for (std::size_t id = 0; id < sums_.by_label.size(); ++id) set_counts(id, counts(id) + other.counts(id));
    sums_.total = sums_.total.plus(other.sums_.total);
    undo.dismiss();
  }

  /// An outcome that keeps its place but has no samples has no effect.
  auto restorer() { return restorer_by_copy(sums_); }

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
    std::array<Count, 5> cells{};  // by `Mention::sides`
    Total last_mentioned;          // by the clock
  };

  struct Saved {
    LabelId id = 0;
    Label label;
  };

  struct Sums {
    Total total;
    Total clock;  // the samples since every label's cells were last complete
    std::vector<Label> by_label;
    std::vector<Count> samples;  // by the place of their outcome
  };

  // An outcome of numbers below `few` has a place that needs no search.
  static constexpr std::uint32_t few = 8;
  static constexpr std::uint32_t common = few * few * few;

  /// Gives every label the true negatives that it is owed.
  void restart_clock() {
    for (Label& label : sums_.by_label) label.cells[0] += sums_.clock.since(std::exchange(label.last_mentioned, {}));
    sums_.clock = {};
  }

  Sums sums_;
  std::map<Outcome, std::size_t> rare_places_;
  Buffer<Saved> saved_;  // a `Journal`'s, kept so that each batch need not grow it again
};

/// Can put a tally back as it was. It keeps the labels that a batch changes, until copying all of them is cheaper.
template <CountType Count>
class MultilabelTally<Count>::Journal {
 public:
  explicit Journal(MultilabelTally& tally)
      : sums_(tally.sums_), before_{sums_.total, sums_.clock, {}, sums_.samples}, changed_(tally.saved_) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { changed_.resize(0); }

  PRECALL_INLINE void note(const Mentions& sample, bool changes_all) {
    if (!before_.by_label.empty()) return;
    if (changes_all || 2 * changed_.size() > sums_.by_label.size()) before_.by_label = sums_.by_label;
    else
      for (const Mention mention : sample.all()) changed_.push_back({mention.id, sums_.by_label[mention.id]});
  }

  void restore() {
    if (before_.by_label.empty()) before_.by_label.swap(sums_.by_label);
    for (std::size_t i = changed_.size(); i-- > 0;) before_.by_label[changed_[i].id] = changed_[i].label;
    sums_ = std::move(before_);
  }

 private:
  Sums& sums_;
  Sums before_;
  Buffer<Saved>& changed_;
};

}  // namespace precall::detail
