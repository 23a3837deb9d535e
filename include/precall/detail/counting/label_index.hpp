// Numbers labels in the order they arrive.
#pragma once

#include <map>

#include "precall/core/label.hpp"
#include "precall/detail/support/fingerprint.hpp"
#include "precall/detail/support/state.hpp"

namespace precall::detail {

using LabelId = std::uint32_t;
inline constexpr LabelId no_label = ~LabelId{0};

/// Numbers, enums and text, in a hash table with linear probing. The hash is one multiplication. The golden ratio
/// spreads consecutive numbers with no collision at all; for labels that it does not suit, others are tried.
template <class Label>
class HashedLabels {
  using Fingerprint = typename FingerprintOf<Label>::type;

  struct Slot {
    Fingerprint fingerprint;
    LabelId id = no_label;
  };

 public:
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] decltype(auto) operator[](std::size_t id) const { return labels_[id]; }
  [[nodiscard]] PRECALL_NOINLINE LabelId find(Viewed<Label> label) const {
    return size() == 0 ? no_label : slots_[slot_of(label)].id;
  }

  /// The same as a function for a hot loop, which can keep what it needs in registers. There must be a label, and it is
  /// valid until the next is added.
  [[nodiscard]] auto finder() const {
    return Finder{this, slots_.data(), by_value_.data(), values_, multiplier_, shift_};
  }

  PRECALL_NOINLINE void reserve(std::uint64_t count) {
    // While the table is small, room is cheap and spares the mispredicted branch that each collision costs.
    const auto wanted =
        static_cast<std::size_t>((std::max)(2 * count, std::clamp<std::uint64_t>(count * count, 128, 4096)));
    if (wanted <= slots_.size()) return;
    labels_.reserve(16);
    slots_.reserve(std::bit_ceil(wanted));
    if constexpr (IntegerLike<Label>) by_value_.reserve(std::bit_ceil(wanted));
    multiplier_ = golden_ratio;
    retries_ = 0;
    if (!refill(std::bit_ceil(wanted))) rehash();
  }

  /// Adds a label that is not there yet, or throws and changes nothing.
  PRECALL_NOINLINE void push_back(Viewed<Label> label) {
    reserve(size() + 1);
    labels_.emplace_back(label);
    place(size() - 1);
    if (detours_ > detours_allowed()) rehash();
  }

  /// Slots are filled in the order of their ids, so no other label's probe passes through the last one's slot.
  void pop_back() noexcept {
    const std::size_t at = slot_of(labels_.back());
    detours_ -= detour_to(at);
    slots_[at] = {};
    set_by_value(labels_.back(), no_label);
    labels_.pop_back();
  }

 private:
  struct Finder {
    const HashedLabels* index;
    const Slot* table;
    const LabelId* by_value;
    std::size_t values;
    std::uint64_t multiplier;
    unsigned shift;

    [[nodiscard]] PRECALL_INLINE std::size_t home_of(const Fingerprint& fingerprint) const {
      return static_cast<std::size_t>((fingerprint.digest() * multiplier) >> shift);
    }

    PRECALL_INLINE LabelId operator()(Viewed<Label> label) const {
      if constexpr (IntegerLike<Label>) {
        if (detail::bits_of(label) < values) [[likely]]
          return by_value[static_cast<std::size_t>(detail::bits_of(label))];
      }
      const Fingerprint fingerprint(label);
      const Slot& home = table[home_of(fingerprint)];
      if (index->ends_search(home, fingerprint, label)) [[likely]]
        return home.id;
      return index->find(label);
    }
  };

  /// An empty slot has the fingerprint of some label, and for that label too it ends the search.
  [[nodiscard]] PRECALL_INLINE bool ends_search(const Slot& slot, const Fingerprint& fingerprint,
                                                Viewed<Label> label) const {
    return slot.fingerprint == fingerprint && (fingerprint.is_proof() || labels_[slot.id] == label);
  }

  [[nodiscard]] PRECALL_NOINLINE std::size_t slot_of(Viewed<Label> label) const {
    const Fingerprint fingerprint(label);
    std::size_t at = finder().home_of(fingerprint);
    while (slots_[at].id != no_label && !ends_search(slots_[at], fingerprint, label))
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  [[nodiscard]] std::size_t detour_to(std::size_t at) const {
    return (at - finder().home_of(slots_[at].fingerprint)) & (slots_.size() - 1);
  }

  /// With only some labels in `by_value_`, the choice between the two tables would be mispredicted.
  void set_by_value([[maybe_unused]] Viewed<Label> label, [[maybe_unused]] LabelId id) {
    if constexpr (IntegerLike<Label>) {
      if (detail::bits_of(label) < values_) by_value_[static_cast<std::size_t>(detail::bits_of(label))] = id;
      else values_ = 0;
    }
  }

  PRECALL_NOINLINE void place(std::size_t id) {
    const Viewed<Label> label = labels_[id];
    const std::size_t at = slot_of(label);
    slots_[at] = {Fingerprint(label), static_cast<LabelId>(id)};
    detours_ += detour_to(at);
    set_by_value(label, static_cast<LabelId>(id));
  }

  /// Half as many again as a random hash would give. That doubles with every fourth retry, so that some hash passes.
  [[nodiscard]] std::uint64_t detours_allowed() const {
    const std::uint64_t count = size();
    return ((1 + (3 * count * count / (4 * (slots_.size() - count)))) << (retries_ / 4)) - 1;
  }

  /// Places every label anew. It gives up once they crowd, since placing the rest could take quadratic time.
  PRECALL_NOINLINE bool refill(std::size_t capacity) {
    slots_.assign(capacity, {});
    if constexpr (IntegerLike<Label>) by_value_.assign(values_ = capacity, no_label);
    shift_ = static_cast<unsigned>(64 - std::countr_zero(capacity));
    detours_ = 0;
    const std::uint64_t allowed = detours_allowed();
    for (std::size_t id = 0; id < size() && detours_ <= allowed; ++id) place(id);
    return detours_ <= allowed;
  }

  void rehash() {
    do {
      multiplier_ = mix(multiplier_) | 1U;
      ++retries_;
    } while (!refill(slots_.size()));
  }

  std::vector<Label> labels_;
  Buffer<Slot> slots_;
  Buffer<LabelId> by_value_;  // the ids again, while every label is a number below the number of slots
  std::size_t values_ = 0;    // how many of those are in use
  std::uint64_t multiplier_ = golden_ratio;
  std::uint64_t detours_ = 0;  // how far all the labels are from their homes
  unsigned shift_ = 0;
  unsigned retries_ = 0;  // at this size
};

/// Any other label, of which nothing is known but its order.
template <class Label>
class OrderedLabels {
 public:
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] const Label& operator[](std::size_t id) const { return labels_[id]; }

  [[nodiscard]] LabelId find(const Label& label) const {
    const auto found = ids_.find(label);
    return found == ids_.end() ? no_label : found->second;
  }

  [[nodiscard]] auto finder() const {
    return [this](const Label& label) { return find(label); };
  }

  void push_back(const Label& label) {
    // The map's node is made aside, so that nothing can fail between the two insertions.
    std::map<Label, LabelId> entry{{label, static_cast<LabelId>(size())}};
    labels_.push_back(label);
    ids_.merge(entry);
  }

  void pop_back() noexcept {
    ids_.erase(labels_.back());
    labels_.pop_back();
  }

 private:
  std::vector<Label> labels_;
  std::map<Label, LabelId> ids_;
};

/// `false` and `true`, which take no heap.
class BoolLabels {
 public:
  [[nodiscard]] std::size_t size() const { return always_both_ ? 2 : *size_; }
  [[nodiscard]] bool operator[](std::size_t id) const { return first_ != (id == 1); }
  [[nodiscard]] LabelId find(bool label) const { return finder()(label) < size() ? finder()(label) : no_label; }

  /// From now on it has both, even once it has been moved from.
  void complete() { always_both_ = true; }

  struct Finder {
    bool first;
    LabelId operator()(bool label) const { return LabelId{label != first}; }
  };
  /// For a hot loop, once both are there.
  [[nodiscard]] Finder finder() const { return {first_}; }

  void push_back(bool label) {
    if ((*size_)++ == 0) first_ = label;
  }
  void pop_back() noexcept { --*size_; }

 private:
  bool first_ = false;
  bool always_both_ = false;
  ResetOnMove<std::uint8_t> size_;
};

template <class Label>
using LabelIndex =
    std::conditional_t<std::same_as<Label, bool>, BoolLabels,
                       std::conditional_t<FitsWord<Label> || Text<Label>, HashedLabels<Label>, OrderedLabels<Label>>>;

}  // namespace precall::detail
