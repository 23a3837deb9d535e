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
#include "precall/core/buffer.hpp"
#include "precall/core/label.hpp"
#include "precall/labels/fingerprint.hpp"

namespace precall::detail {

using LabelId = std::uint32_t;
inline constexpr LabelId no_label = ~LabelId{0};

/// Numbers, enums and text, in a hash table with linear probing.
template <class Label>
class HashedLabels {
  using Fingerprint = std::conditional_t<Text<Label>, TextFingerprint, WordFingerprint>;

  struct Slot {
    Fingerprint fingerprint;
    LabelId id = no_label;
  };

 public:
  /// A copy of what a search needs, which a loop can keep in registers.
  struct Lookup {
    const std::vector<Label>* labels;
    const Slot* slots;
    int shift;

    [[nodiscard]] PRECALL_INLINE std::size_t slot_of(Viewed<Label> label) const {
      const Fingerprint fingerprint(label);
      for (std::uint64_t hash = fingerprint.hash();; hash += std::uint64_t{1} << shift) {
        const auto at = static_cast<std::size_t>(hash >> shift);
        // An empty slot has the fingerprint of some label, and for that label too it ends the search.
        if (slots[at].fingerprint == fingerprint && (fingerprint.is_proof() || (*labels)[slots[at].id] == label))
            [[likely]]
          return at;
        if (slots[at].id == no_label) return at;
      }
    }

    [[nodiscard]] PRECALL_INLINE LabelId find(Viewed<Label> label) const { return slots[slot_of(label)].id; }
  };

  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] decltype(auto) operator[](std::size_t id) const { return labels_[id]; }
  [[nodiscard]] Lookup lookup() const { return {&labels_, slots_.data(), shift_}; }

  /// Adds a label that is not there yet, or throws and changes nothing.
  void push_back(Viewed<Label> label) {
    // While the table is small, room is cheap and spares the mispredicted branch that each collision costs.
    constexpr std::size_t cheap_slots = 8192;
    const std::size_t wanted =
        (std::max)(2 * (size() + 1), (std::min)((Text<Label> ? 32 : 8) * (size() + 1), cheap_slots));
    if (wanted > slots_.size()) {
      slots_ = Buffer<Slot>(std::bit_ceil(wanted));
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
  [[nodiscard]] PRECALL_NOINLINE std::size_t slot_of(Viewed<Label> label) const { return lookup().slot_of(label); }

  PRECALL_NOINLINE void place(std::size_t id) {
    const Viewed<Label> label = labels_[id];
    slots_[slot_of(label)] = {Fingerprint(label), static_cast<LabelId>(id)};
  }

  std::vector<Label> labels_;
  Buffer<Slot> slots_;
  int shift_ = 0;
};

/// Any other label, of which nothing is known but its order.
template <class Label>
class OrderedLabels {
 public:
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] const Label& operator[](std::size_t id) const { return labels_[id]; }

  struct Lookup {
    const std::map<Label, LabelId>* ids;

    [[nodiscard]] LabelId find(const Label& label) const {
      const auto found = ids->find(label);
      return found == ids->end() ? no_label : found->second;
    }
  };

  [[nodiscard]] Lookup lookup() const { return {&ids_}; }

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
