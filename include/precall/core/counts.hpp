// The four cells that every metric is a formula over.
#pragma once

#include <concepts>
#include <cstdint>

#include "precall/detail/support/exact.hpp"

namespace precall {

/// What a cell holds: a number of rows, or a sum of weights.
template <class T>
concept CountType = std::same_as<T, std::uint64_t> || std::same_as<T, double>;

namespace detail {

template <Number Weight>
constexpr bool is_weight(const Weight& weight) {
  return is_finite(weight) && compare(weight, 0) >= 0;
}

/// How much one row counts: a whole number of times, or a weight.
template <CountType Count, NumberLike Amount>
constexpr Count checked_amount(Site site, const Amount& amount) {
  if constexpr (std::same_as<Count, double>) {
    const auto weight = detail::as_number(amount);
    if (!is_weight(weight)) fail(site, "the weight is ", weight, ", but weights must be finite and not negative");
    return static_cast<double>(weight);
  } else {
    return detail::exact_cast<Count>(site, "the count", amount);
  }
}

template <CountType Count>
constexpr Count checked_sum(Site site, Count a, Count b) {
  const Count sum = a + b;
  if constexpr (std::same_as<Count, double>) {
    if (!is_finite(sum)) fail(site, "the total weight would overflow a double");
  } else {
    if (sum < a) fail(site, "the total would overflow 64 bits");
  }
  return sum;
}

}  // namespace detail

/// True and false positives and negatives.
template <CountType Count>
struct BasicCounts {
  Count tp = 0;
  Count fp = 0;
  Count fn = 0;
  Count tn = 0;

  /// Counts one sample, `times` times or with that weight.
  template <detail::NumberLike Predicted, detail::NumberLike Truth, detail::NumberLike Amount = Count>
  constexpr void add(const Predicted& predicted, const Truth& truth, const Amount& times = 1) {
    constexpr const char* function = "Counts::add";
    const bool flagged = detail::exact_cast<bool>(function, "the prediction", predicted);
    const bool positive = detail::exact_cast<bool>(function, "the truth", truth);
    const auto amount = detail::checked_amount<Count>(function, times);
    detail::checked_sum(function, total(), amount);
    // Products, since a branch on a prediction is mispredicted as often as the model is unsure.
    tp += amount * static_cast<Count>(flagged && positive);
    fp += amount * static_cast<Count>(flagged && !positive);
    fn += amount * static_cast<Count>(!flagged && positive);
    tn += amount * static_cast<Count>(!flagged && !positive);
  }

  [[nodiscard]] constexpr Count total() const;

  constexpr BasicCounts& operator+=(const BasicCounts& other) {
    detail::checked_sum("Counts::operator+=", total(), other.total());
    return *this = {tp + other.tp, fp + other.fp, fn + other.fn, tn + other.tn};
  }

  friend constexpr BasicCounts operator+(BasicCounts left, const BasicCounts& right) { return left += right; }
  friend constexpr bool operator==(const BasicCounts&, const BasicCounts&) = default;
};

using Counts = BasicCounts<std::uint64_t>;
using WeightedCounts = BasicCounts<double>;

namespace detail {

/// Counts are plain fields that anyone may set, so whoever takes them from a user checks them here.
template <CountType Count>
constexpr Count checked_total(Site site, const BasicCounts<Count>& counts) {
  const auto sum = [site](Count a, Count b) {
    return checked_sum(site, checked_amount<Count>(site, a), checked_amount<Count>(site, b));
  };
  return checked_sum(site, sum(counts.tp, counts.fp), sum(counts.fn, counts.tn));
}

template <CountType Count>
constexpr WeightedCounts as_weighted(const BasicCounts<Count>& c) {
  return {static_cast<double>(c.tp), static_cast<double>(c.fp), static_cast<double>(c.fn), static_cast<double>(c.tn)};
}

/// A power of two that brings a total weight near enough to 1 for its products to stay in range.
constexpr double safe_scale(double total) {
  constexpr double step = 0x1p100;
  double scale = 1;
  while (total * scale > step) scale /= step;
  while (total > 0 && total * scale < 1 / step) scale *= step;
  return scale;
}

}  // namespace detail

template <CountType Count>
constexpr Count BasicCounts<Count>::total() const {
  return detail::checked_total("Counts::total", *this);
}

}  // namespace precall
