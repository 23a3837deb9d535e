// Turns true labels into positive and negative.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "precall/core/bits.hpp"
#include "precall/core/blocks.hpp"
#include "precall/core/label.hpp"
#include "precall/core/row_options.hpp"
#include "precall/labels/fingerprint.hpp"

namespace precall::detail {

/// A flag of 1 for each row that is positive, and 0 for the rest.
struct Marks {
  const std::uint8_t* flags;
  bool any;
};

/// The flags go in `room`, unless the truth is already such flags.
template <class Truth>
Marks mark_positives(std::span<const Truth> truth, const IsLabel<Truth>& is_positive, std::uint8_t* room) {
  const auto mark = [truth, room](auto test) {
    std::uint8_t any = 0;
    for (std::size_t row = 0; row < truth.size(); ++row) any |= room[row] = static_cast<std::uint8_t>(test(truth[row]));
    return Marks{room, any != 0};
  };
  if constexpr (FitsWord<Truth> && sizeof(Truth) == 1) {
    const std::uint8_t bits = vectorised([truth] {
      std::uint8_t seen = 0;
      for (std::size_t row = 0; row < truth.size(); ++row) seen |= bits_of(truth[row]);
      return seen;
    });
    if (bits <= 1 && bits_of(is_positive.label) == 1)
      return {reinterpret_cast<const std::uint8_t*>(truth.data()), bits != 0};
  }
  if constexpr (Text<Truth>) {
    // Comparing text itself branches on its length, which is mispredicted.
    const TextFingerprint wanted(is_positive.label);
    if (wanted.is_proof()) return mark([wanted](std::string_view text) { return TextFingerprint(text) == wanted; });
  }
  if constexpr (FitsWord<Truth>) return vectorised([mark, is_positive] { return mark(is_positive); });
  else return mark(is_positive);
}

/// Whether every label is a whole number. Truth that is not was most likely swapped with the scores.
template <class Truth>
bool are_labels(std::span<const Truth> truth) {
  if constexpr (std::floating_point<Truth>) {
    const bool only_zero_and_one = vectorised([truth] {
      unsigned others = 0;
      for (const Truth& label : truth)
        others |= unsigned{is_nan(label)} | (unsigned{label != 0} & unsigned{label != 1} & unsigned{label != -1});
      return others == 0;
    });
    return only_zero_and_one || std::all_of(truth.begin(), truth.end(), is_whole<Truth>);
  } else {
    return true;
  }
}

/// The first few distinct labels, for the message that says the positive one was not among them.
template <class Truth>
class SeenLabels {
 public:
  template <class Ignored>
  PRECALL_COLD void note(std::span<const Truth> truth, const Ignored& ignored) {
    for (const Truth& label : truth) {
      if (labels_.size() > most_labels_listed) return;
      if (!ignored(label) && std::find(labels_.begin(), labels_.end(), label) == labels_.end())
        labels_.emplace_back(label);
    }
  }

  [[nodiscard]] bool empty() const { return labels_.empty(); }

  [[noreturn]] PRECALL_COLD void fail_without(const char* function, const Viewed<Truth>& positive) const {
    fail(function, "the positive label ", describe(positive),
         " never occurs in the truth; labels seen: ", describe_all(labels_));
  }

 private:
  std::vector<Owned<Truth>> labels_;
};

}  // namespace precall::detail
