// Constraints that hold in the population, not just in the sample (Tong, Feng and Li 2018).
#pragma once

#include <limits>

#include "precall/detail/statistics/binomial.hpp"
#include "precall/detail/support/bisect.hpp"
#include "precall/metrics/proportions.hpp"
#include "precall/scores/best.hpp"

namespace precall {

/// How sure a constraint must be.
class OneSided {
 public:
  constexpr explicit OneSided(double level) : level_(detail::checked_level("OneSided", level)) {}

  [[nodiscard]] constexpr double level() const { return level_; }

 private:
  double level_;
};

/// A rate within one true class. Only such a rate has the same trials at every threshold, and moves one way.
template <class T>
concept ClassRate =
    std::derived_from<T, detail::formulas::Recall> || std::derived_from<T, detail::formulas::Specificity> ||
    std::derived_from<T, detail::formulas::FalsePositiveRate> ||
    std::derived_from<T, detail::formulas::FalseNegativeRate>;

namespace detail {

/// Whether the one-sided Clopper–Pearson bound on the chance of a success reaches `target`.
inline bool shows_at_least(std::uint64_t successes, std::uint64_t failures, Chance target, OneSided sure) {
  return target.p == 0 || binomial_tail(successes, failures, target) <= 1 - sure.level();
}

}  // namespace detail

/// The constraint that `at_least` and `at_most` make with a `OneSided`.
template <ClassRate Rate, Side Wanted>
class OneSidedBound {
 public:
  constexpr OneSidedBound(Bound<Rate, Wanted> bound, OneSided sure) : bound_(bound.bound()), sure_(sure) {}

  [[nodiscard]] auto test_for(const Counts& nothing_flagged) const {
    // An upper bound on the successes is a lower bound on the failures.
    constexpr bool lower = Wanted == Side::at_least;
    const auto target = lower ? detail::Chance::of(bound_) : detail::Chance::of(bound_).opposite();
    const std::uint64_t trials = Rate::fraction(nothing_flagged).trials;
    const auto shown_by = [&](std::uint64_t hits) {
      return detail::shows_at_least(hits, trials - hits, target, sure_);
    };
    return [possible = trials > 0 && shown_by(trials), needed = detail::first_passing(0, trials, shown_by),
            trials](const Counts& counts) {
      const std::uint64_t successes = Rate::fraction(counts).successes;
      return possible && (lower ? successes : trials - successes) >= needed;
    };
  }

 private:
  double bound_;
  OneSided sure_;
};

/// With at least that confidence, `best` returns no threshold whose rate in the population is below `bound`.
template <ClassRate Rate>
[[nodiscard]] constexpr OneSidedBound<Rate, Side::at_least> at_least(Rate rate, double bound, OneSided sure) {
  return {at_least(rate, bound), sure};
}

/// The same for a rate above `bound`.
template <ClassRate Rate>
[[nodiscard]] constexpr OneSidedBound<Rate, Side::at_most> at_most(Rate rate, double bound, OneSided sure) {
  return {at_most(rate, bound), sure};
}

// clang-format off
template <class Other> requires(!ClassRate<Other>)
void at_least(Other, double, OneSided) = delete;  // OneSided needs recall, specificity or a complement of one
template <class Other> requires(!ClassRate<Other>)
void at_most(Other, double, OneSided) = delete;  // OneSided needs recall, specificity or a complement of one
// clang-format on

/// The fewest positives with which `at_least(recall, target, sure)` can be met while missing `misses` of them.
/// A target for specificity needs as many negatives.
template <detail::Number Misses = int>
[[nodiscard]] std::uint64_t positives_needed(double target, OneSided sure, Misses misses = 0) {
  constexpr const char* function = "positives_needed";
  detail::checked_within(function, "the target", target, 0, 1);
  const auto missed = detail::exact_cast<std::uint64_t>(function, "the number of misses", misses);
  const auto shown_by = [&](std::uint64_t hits) {
    return detail::shows_at_least(hits, missed, detail::Chance::of(target), sure);
  };
  const std::uint64_t most_hits = (std::numeric_limits<std::uint64_t>::max)() - missed;
  if (!shown_by(most_hits)) detail::fail(function, "no number of positives can show a target of ", target);
  return detail::first_passing(missed == 0 ? 1 : 0, most_hits, shown_by) + missed;
}

}  // namespace precall
