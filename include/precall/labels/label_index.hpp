// Numbers labels in the order they arrive.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/bits.hpp"
#include "precall/core/label.hpp"
#include "precall/labels/fingerprint.hpp"

namespace precall::detail {

using LabelId = std::uint32_t;
inline constexpr LabelId no_label = ~LabelId{0};

/// Numbers, enums and text, in a hash table with linear probing.
template <class Label>
class HashedLabels {
 public:
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] decltype(auto) operator[](std::size_t id) const { return labels_[id]; }

  [[nodiscard]] PRECALL_INLINE LabelId find(Viewed<Label> label) const {
    return slots_.empty() ? no_label : slots_[slot_of(label)].id;
  }

  /// Adds a label that is not there yet, or throws and changes nothing.
  void push_back(Viewed<Label> label) {
    // While the table is small, room is cheap and spares the mispredicted branch that each collision costs.
    constexpr std::size_t cheap_slots = 2048;
    const std::size_t wanted = (std::max)(2 * (size() + 1), (std::min)(16 * (size() + 1), cheap_slots));
    if (wanted > slots_.size()) {
      slots_ = std::vector<Slot>(std::bit_ceil(wanted));
      shift_ = 64 - std::countr_zero(slots_.size());
      for (std::size_t id = 0; id < size(); ++id) place(id);
    }
    labels_.emplace_back(label);
    place(size() - 1);
  }

  /// Slots are filled in the order of their ids, so no other label's probe passes through the last one's slot.
  void pop_back() noexcept {
    slots_[slot_of(labels_.back())] = {};
    labels_.pop_back();
  }

 private:
  using Fingerprint = std::conditional_t<Text<Label>, TextFingerprint, WordFingerprint>;

  struct Slot {
    Fingerprint fingerprint;
    LabelId id = no_label;
  };

  [[nodiscard]] PRECALL_INLINE std::size_t slot_of(Viewed<Label> label) const {
    const Fingerprint fingerprint(label);
    for (auto at = static_cast<std::size_t>(fingerprint.hash() >> shift_);; at = (at + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[at];
      if (slot.id == no_label) return at;
      if (slot.fingerprint == fingerprint && (fingerprint.is_proof() || labels_[slot.id] == label)) return at;
    }
  }

  PRECALL_NOINLINE void place(std::size_t id) {
    const Viewed<Label> label = labels_[id];
    slots_[slot_of(label)] = {Fingerprint(label), static_cast<LabelId>(id)};
  }

  std::vector<Label> labels_;
  std::vector<Slot> slots_;
  int shift_ = 0;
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

template <class Label>
using LabelIndex = std::conditional_t<FitsWord<Label> || Text<Label>, HashedLabels<Label>, OrderedLabels<Label>>;

}  // namespace precall::detail
