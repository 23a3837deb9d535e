// ROC AUC and average precision, of a sweep or straight from scores.
#pragma once

#include <limits>

#include "precall/detail/ranking/area_of_rows.hpp"
#include "precall/scores/threshold_sweep.hpp"

namespace precall {
namespace detail::formulas {

// An area is a sum with one term for each step from (tp0, fp0) to (tp, fp), over what a perfect ranking would get.
// Neighbouring steps of negatives alone can be joined with no change to it, and those of positives if `positives_join`.

struct RocAuc {
  static constexpr const char* name = "roc_auc";
  static constexpr bool counts_pairs = true;
  static constexpr bool positives_join = true;
  static double term(double tp0, double fp0, double tp, double fp, ClassScales scales = {}) {
    return ((fp - fp0) * scales.negatives) * ((tp0 * scales.positives) + (tp * scales.positives));
  }
  static double perfect(double positives, double negatives) { return 2 * positives * negatives; }
};

struct AveragePrecision {
  static constexpr const char* name = "average_precision";
  static constexpr bool positives_join = false;
  static double term(double tp0, double /*fp0*/, double tp, double fp, ClassScales scales = {}) {
    // A resample may draw none of the first rows. A step that weighs less than this is lost in the sum anyway.
    const double least = (std::numeric_limits<double>::min)() / scales.positives;
    return ((tp - tp0) * scales.positives) * (tp / (std::max)(tp + fp, least));
  }
  static double perfect(double positives, double /*negatives*/) { return positives; }
};

}  // namespace detail::formulas

#if defined(PRECALL_INSTANTIATE)
#define PRECALL_AREA(Formula)                                                                                     \
  PRECALL_INSTANTIATE double detail::counted_area<detail::formulas::Formula>(const ScoredRows<float>&, Workers);  \
  PRECALL_INSTANTIATE double detail::counted_area<detail::formulas::Formula>(const ScoredRows<double>&, Workers); \
  PRECALL_INSTANTIATE void detail::AreaSum<detail::formulas::Formula>::add(const Steps&)
PRECALL_AREA(RocAuc);
PRECALL_AREA(AveragePrecision);
#undef PRECALL_AREA
#endif

/// One figure for a whole sweep, such as an area under its curve, as a function object.
template <class Formula>
struct Summary {
  static constexpr const char* name = Formula::name;

  /// Of a sweep or a histogram.
  template <Sweepable Source>
    requires(!SweepArguments<Source>)
  [[nodiscard]] double operator()(const Source& source) const {
    return detail::summary_of<Formula>(detail::as_sweep(source));
  }

  /// The same value from the arguments of `threshold_sweep`. An area then builds no sweep.
  template <class... Arguments>
    requires SweepArguments<Arguments...>
  [[nodiscard]] double operator()(Arguments&&... arguments) const {
    return detail::with_rows(
        name, [](const auto& rows) { return detail::summary_of<Formula>(rows); },
        [&]() -> decltype(auto) { return detail::gather(name, arguments...); }, arguments...);
  }

  /// Logits rank as their probabilities do.
  template <class Scores, class Truth, class... Rest>
    requires detail::are_logits<Scores> && TruthFor<Truth, Rest...>
  [[nodiscard]] double operator()(Scores&& values, Truth&& truth, Rest&&... rest) const {
    return (*this)(values.scores, truth, rest...);
  }

  // clang-format off
  template <ScoreRange Scores, InputRange Truth> requires(!BoolRange<Truth>)
  void operator()(Scores&&, Truth&&) const = delete;  // name the positive label: roc_auc(scores, truth, positive)
  template <class Scores, class Truth, class... Rest> requires(!SweepArguments<Scores, Truth, Rest...> && !((ScoreRange<Scores> || detail::are_logits<Scores>) && InputRange<Truth>) && !detail::IsMisfit<Scores, Truth, Rest...>)
  void operator()(Scores&&, Truth&&, Rest&&...) const = delete;  // needs two vectors, not a matrix or a lazy expression
  PRECALL_REFUSE_TABLES(operator(), const);
  // clang-format on
};

/// The chance that a positive outranks a negative. Ties count half.
inline constexpr Summary<detail::formulas::RocAuc> roc_auc{};

/// The mean, over the positives, of the precision at each one's score: the step sum, not trapezoids.
inline constexpr Summary<detail::formulas::AveragePrecision> average_precision{};

}  // namespace precall
