// What the reader requires of a column. A rule's `accepts` has no branch, so that a block is checked in vectors, and
// returns `std::true_type` for a type that has no bad values. Its `validate` raises the error for one value.
#pragma once

#include <cmath>

#include "precall/core/amount.hpp"
#include "precall/core/label.hpp"
#include "precall/core/scores.hpp"
#include "precall/detail/support/bits.hpp"

namespace precall::detail {

inline constexpr const char* the_prediction = "the prediction";
inline constexpr const char* the_truth = "the truth";

/// An accumulator that is empty and was given no direction takes that of what comes first.
constexpr bool is_undecided(Direction own, bool empty) { return empty && own == Direction::higher_is_positive; }

inline void check_directions(const char* function, Direction own, bool empty, Direction incoming) {
  if (incoming != own && !is_undecided(own, empty))
    fail(function, "the directions differ: one side has lower_is_positive and the other does not");
}

/// For values that are all good, or that a kernel checks as it looks them up.
struct Unchecked {
  static std::true_type accepts(const auto& /*value*/) { return {}; }
  static void validate(Site /*site*/, const auto& /*value*/) {}
};

/// Every score but NaN.
struct AnyScore {
  const char* what = "the score";

  template <ScoreType Score>
  static auto accepts([[maybe_unused]] const Score& score) {
    if constexpr (std::floating_point<Score>) return !is_nan(score);
    else return std::true_type();
  }

  void validate(Site site, const auto& score) const {
    if (!accepts(score)) fail(site, what, " is NaN");
  }
};

/// The scores that a `Score` holds exactly.
template <ScoreType Score>
struct ExactScore {
  template <ScoreType Given>
  static auto accepts(const Given& score) {
    if constexpr (std::same_as<Given, Score>) return AnyScore::accepts(score);
    else return fits<Score>(score);
  }

  template <ScoreType Given>
  static void validate(Site site, const Given& score) {
    AnyScore().validate(site, score);
    if constexpr (!std::same_as<Given, Score>) exact_cast<Score>(site, "the score", score);
  }
};

struct IsProbability {
  template <ScoreType Score>
  static bool accepts(const Score& score) {
    if constexpr (std::floating_point<Score> && FitsWord<Score>)
      return (unsigned{bits_of(score) <= bits_of(Score{1})} | unsigned{magnitude_bits(score) == 0}) != 0;
    else return !is_nan(score) && compare(score, Score{0}) >= 0 && compare(score, Score{1}) <= 0;
  }

  static void validate(Site site, const auto& score) {
    if (!accepts(score)) fail(site, "the probability is ", score, ", but must be from 0 to 1");
  }

  static void validate_direction(const char* function, Direction direction) {
    if (direction != Direction::higher_is_positive)
      fail(function, "a probability is that of the positive class, so lower_is_positive does not apply");
  }
};

/// The sum of losses beyond this could overflow.
inline constexpr double largest_loss = 1e100;

struct IsLogit {
  static bool accepts(const auto& logit) {
    return (unsigned{!is_nan(logit)} & unsigned{std::abs(static_cast<double>(logit)) <= largest_loss}) != 0;
  }
  static void validate(Site site, const auto& logit) {
    if (!accepts(logit)) fail(site, "the logit is ", logit, ", but must be finite, and within 1e100 of zero");
  }
};

struct IsWeight {
  static bool accepts(const auto& weight) { return is_weight(weight); }

  /// The same in fewer operations, but for -0.0: adding one to the exponent of infinity or NaN sets the sign.
  template <std::same_as<double> Weight>
  static bool accepts_block(std::span<const Weight> weights) {
    return vectorised([weights] {
      std::uint64_t signs = 0;
      for (const double& weight : weights) signs |= bits_of(weight) | (bits_of(weight) + (std::uint64_t{1} << 52U));
      return signs >> 63U == 0;
    });
  }
  static void validate(Site site, const auto& weight) { checked_amount<double>(site, weight); }
};

/// Only 0 and 1.
struct IsBit {
  const char* what;

  template <Number Value>
  static auto accepts([[maybe_unused]] const Value& value) {
    if constexpr (std::same_as<Value, bool>) return std::true_type();
    else return (unsigned{!is_nan(value)} & (unsigned{value == Value{0}} | unsigned{value == Value{1}})) != 0;
  }

  void validate(Site site, const auto& value) const { exact_cast<bool>(site, what, value); }
};

/// The values that are a `Label` with no change.
template <class Label>
struct NamesLabel {
  const char* what;

  template <class Value>
  static auto accepts([[maybe_unused]] const Value& value) {
    if constexpr (!Number<Label> || (std::integral<Value> && std::same_as<Label, Value>)) return std::true_type();
    else return detail::is_label<Label>(value);
  }

  void validate(Site site, const auto& value) const { static_cast<void>(detail::as_label<Label>(site, what, value)); }
};

template <class Rule, class Value>
bool accepts_all([[maybe_unused]] std::span<const Value> values) {
  if constexpr (std::same_as<decltype(Rule::accepts(values[0])), std::true_type>) {
    return true;
  } else {
    return vectorised([values] {
      UnsignedOfSize<sizeof(Value)> refused = 0;
      for (const Value& value : values) refused |= static_cast<decltype(refused)>(!Rule::accepts(value));
      return refused == 0;
    });
  }
}

}  // namespace precall::detail
