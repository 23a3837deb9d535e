// Turns true labels into positive and negative.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "precall/core/bits.hpp"
#include "precall/core/blocks.hpp"
#include "precall/core/label.hpp"
#include "precall/core/row_options.hpp"

namespace precall::detail {

/// Sets a flag to 1 for each row that is positive and to 0 for the rest, and says whether any was.
template <class Truth>
bool mark_positives(std::span<const Truth> truth, const IsLabel<Truth>& is_positive, std::uint8_t* flags) {
  const auto loop = [truth, is_positive, flags] {
    std::uint8_t any = 0;
    for (std::size_t row = 0; row < truth.size(); ++row) {
      const auto flag = static_cast<std::uint8_t>(is_positive(truth[row]));
      flags[row] = flag;
      any |= flag;
    }
    return any != 0;
  };
  if constexpr (FitsWord<Truth>) return vectorised(loop);
  else return loop();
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
