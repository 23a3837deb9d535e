// Turns true labels into positive and negative.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/row_options.hpp"
#include "precall/detail/support/fingerprint.hpp"

namespace precall::detail {

/// A flag of 1 for each row that is positive, and 0 for the rest.
struct Marks {
  const std::uint8_t* is_positive;
  bool any;
};

/// The flags go in `room`, unless the truth is already such flags.
template <class Truth>
Marks mark_positives(std::span<const Truth> truth, const IsLabel<Truth>& wanted, std::uint8_t* room) {
  const auto mark = [truth, room](auto test) {
    std::uint8_t any = 0;
    for (std::size_t row = 0; row < truth.size(); ++row) any |= room[row] = static_cast<std::uint8_t>(test(truth[row]));
    return Marks{room, any != 0};
  };
  if constexpr (FitsWord<Truth> && sizeof(Truth) == 1) {
    const std::uint8_t bits = vectorised([truth] {
      std::uint8_t seen = 0;
      for (std::size_t row = 0; row < truth.size(); ++row) seen |= detail::bits_of(truth[row]);
      return seen;
    });
    if (bits <= 1 && detail::bits_of(wanted.label) == 1)
      return {reinterpret_cast<const std::uint8_t*>(truth.data()), bits != 0};
  }
  if constexpr (Text<Truth>) {
    // Comparing text itself branches on its length, which is mispredicted.
    const TextFingerprint print(wanted.label);
    if (print.is_proof()) return mark([print](std::string_view text) { return TextFingerprint(text) == print; });
  }
  if constexpr (FitsWord<Truth>) return vectorised([mark, wanted] { return mark(wanted); });
  else return mark(wanted);
}

/// The labels of truth in which the positive one has not occurred. If they are one number or enum, that is a day
/// without positives. Among text, or beside two other labels, the positive one was most likely mistyped.
template <class Truth>
class OtherLabels {
 public:
  template <class Ignored>
  PRECALL_NOINLINE void note(std::span<const Truth> truth, const Ignored& ignored) {
    for (const Truth& label : truth) {
      if (ignored(label)) continue;
      if constexpr (may_be_quiet) {
        if (!std::exchange(saw_any_, true)) first_ = label;
        if (label == first_) continue;
        if (listed_.empty()) listed_.push_back(first_);
      }
      if (listed_.size() > most_labels_listed) return;
      if (std::find(listed_.begin(), listed_.end(), label) == listed_.end()) listed_.emplace_back(label);
    }
  }

  void check_quiet(const char* function, const Viewed<Truth>& positive) const {
    if (!listed_.empty())
      detail::fail(function, "the positive label ", detail::describe(positive),
                   " never occurs in the truth; labels seen: ", detail::describe_all(listed_));
  }

 private:
  static constexpr bool may_be_quiet = Number<Truth> || std::is_enum_v<Truth>;

  bool saw_any_ = false;
  std::conditional_t<may_be_quiet, Truth, bool> first_{};  // kept apart, so that a quiet day needs no heap
  std::vector<Owned<Truth>> listed_;
};

}  // namespace precall::detail
