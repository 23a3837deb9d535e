// Constraints that hold in the population, not just in the sample (Tong, Feng and Li 2018).
#pragma once

#include <limits>

#include "precall/detail/statistics/learn_then_test.hpp"
#include "precall/detail/tables/mentions.hpp"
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

/// Precision, NPV or a complement of one: a rate among the rows that a threshold flags, or among those that it clears.
template <class T>
concept PredictiveValue =
    std::derived_from<T, detail::formulas::Precision> || std::derived_from<T, detail::formulas::Npv> ||
    std::derived_from<T, detail::formulas::FalseDiscoveryRate> ||
    std::derived_from<T, detail::formulas::FalseOmissionRate>;

namespace detail {

template <class T>
concept SureRate = ClassRate<T> || PredictiveValue<T>;

/// Whether the one-sided Clopper–Pearson bound on the chance of a success reaches `target`.
inline bool shows_at_least(std::uint64_t successes, std::uint64_t failures, Chance target, OneSided sure) {
  return target.p == 0 || binomial_tail(successes, failures, target) <= 1 - sure.level();
}

}  // namespace detail

/// The constraint that `at_least` and `at_most` make with a `OneSided`.
template <detail::SureRate Rate, Side Wanted>
class OneSidedBound {
 public:
  constexpr OneSidedBound(Bound<Rate, Wanted> bound, OneSided sure) : bound_(bound.bound()), sure_(sure) {}

  [[nodiscard]] auto test_for(const Counts& nothing_flagged) const
    requires ClassRate<Rate>
  {
    const std::uint64_t trials = Rate::fraction(nothing_flagged).trials;
    const auto shown_by = [&](std::uint64_t hits) {
      return detail::shows_at_least(hits, trials - hits, target(), sure_);
    };
    return [possible = trials > 0 && shown_by(trials), needed = detail::first_passing(0, trials, shown_by),
            trials](const Counts& counts) {
      const std::uint64_t successes = Rate::fraction(counts).successes;
      return possible && (lower ? successes : trials - successes) >= needed;
    };
  }

  template <ScoreType Score>
    requires PredictiveValue<Rate>
  [[nodiscard]] auto test_for(const Sweep<Score>& sweep) const {
    struct Outcome {
      std::uint64_t successes, trials, failures;
    };
    constexpr bool of_flagged = Rate::fraction(Counts{.tp = 1}).trials == 1;
    const auto outcome_at = [&counts = detail::state_of(sweep).counts, last = sweep.size()](std::size_t i) {
      const auto [hits, trials] = Rate::fraction(counts[of_flagged ? i : last - i]);
      const std::uint64_t successes = lower ? hits : trials - hits;
      return Outcome{successes, trials, trials - successes};
    };
    // A row that alone has the threshold's score is no random draw from those above it, so it cannot count as a
    // success.
    const auto cautious = [&](std::size_t i) {
      Outcome here = outcome_at(i);
      if (of_flagged && i != 0 && outcome_at(i - 1).trials + 1 == here.trials)
        here.successes = outcome_at(i - 1).successes;
      return here;
    };
    return [shown = detail::trials_that_show(sweep.size() + 1, cautious, target(), 1 - sure_.level())](
               const Counts& counts) {
      const std::uint64_t trials = Rate::fraction(counts).trials;
      return std::any_of(shown.begin(), shown.end(),
                         [trials](auto run) { return run.first <= trials && trials <= run.second; });
    };
  }

 private:
  // An upper bound on the successes is a lower bound on the failures.
  static constexpr bool lower = Wanted == Side::at_least;

  [[nodiscard]] detail::Chance target() const {
    return lower ? detail::Chance::of(bound_) : detail::Chance::of(bound_).opposite();
  }

  double bound_;
  OneSided sure_;
};

/// With at least that confidence, `best` returns no threshold whose rate in the population is below `bound`.
template <detail::SureRate Rate>
[[nodiscard]] constexpr OneSidedBound<Rate, Side::at_least> at_least(Rate rate, double bound, OneSided sure) {
  return {at_least(rate, bound), sure};
}

/// The same for a rate above `bound`.
template <detail::SureRate Rate>
[[nodiscard]] constexpr OneSidedBound<Rate, Side::at_most> at_most(Rate rate, double bound, OneSided sure) {
  return {at_most(rate, bound), sure};
}

// clang-format off
template <class Other> requires(!detail::SureRate<Other>)
void at_least(Other, double, OneSided) = delete;  // OneSided needs recall, specificity, precision, npv or a complement of one
template <class Other> requires(!detail::SureRate<Other>)
void at_most(Other, double, OneSided) = delete;  // OneSided needs recall, specificity, precision, npv or a complement of one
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
