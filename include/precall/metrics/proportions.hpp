// The metrics that are a number of successes out of a number of trials.
#pragma once

#include "precall/metrics/metric.hpp"

namespace precall {
namespace detail::formulas {

template <CountType Count>
struct Fraction {
  Count successes;
  Count trials;
};

template <CountType Count>
Fraction(Count, Count) -> Fraction<Count>;

template <class Self, Better Direction>
struct Proportion {
  static constexpr ValueRange range{0, 1};
  static constexpr Better better = Direction;

  static constexpr double formula(const auto& counts) {
    const auto [successes, trials] = Self::fraction(counts);
    return ratio(static_cast<double>(successes), static_cast<double>(trials));
  }
};

struct Precision : Proportion<Precision, Better::higher> {
  static constexpr const char* name = "precision";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tp, c.tp + c.fp}; }
};

struct Recall : Proportion<Recall, Better::higher> {
  static constexpr const char* name = "recall";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tp, c.tp + c.fn}; }
};

struct Specificity : Proportion<Specificity, Better::higher> {
  static constexpr const char* name = "specificity";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tn, c.tn + c.fp}; }
};

struct Npv : Proportion<Npv, Better::higher> {
  static constexpr const char* name = "npv";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tn, c.tn + c.fn}; }
};

struct FalsePositiveRate : Proportion<FalsePositiveRate, Better::lower> {
  static constexpr const char* name = "false_positive_rate";
  static constexpr auto fraction(const auto& c) { return Fraction{c.fp, c.fp + c.tn}; }
};

struct FalseNegativeRate : Proportion<FalseNegativeRate, Better::lower> {
  static constexpr const char* name = "false_negative_rate";
  static constexpr auto fraction(const auto& c) { return Fraction{c.fn, c.fn + c.tp}; }
};

struct FalseDiscoveryRate : Proportion<FalseDiscoveryRate, Better::lower> {
  static constexpr const char* name = "false_discovery_rate";
  static constexpr auto fraction(const auto& c) { return Fraction{c.fp, c.fp + c.tp}; }
};

struct FalseOmissionRate : Proportion<FalseOmissionRate, Better::lower> {
  static constexpr const char* name = "false_omission_rate";
  static constexpr auto fraction(const auto& c) { return Fraction{c.fn, c.fn + c.tn}; }
};

struct Prevalence : Proportion<Prevalence, Better::neither> {
  static constexpr const char* name = "prevalence";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tp + c.fn, (c.tp + c.fn) + (c.fp + c.tn)}; }
};

struct SelectionRate : Proportion<SelectionRate, Better::neither> {
  static constexpr const char* name = "selection_rate";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tp + c.fp, (c.tp + c.fp) + (c.fn + c.tn)}; }
};

struct Accuracy : Proportion<Accuracy, Better::higher> {
  static constexpr const char* name = "accuracy";
  static constexpr auto fraction(const auto& c) { return Fraction{c.tp + c.tn, (c.tp + c.tn) + (c.fp + c.fn)}; }

  /// A wrong row is a false negative of exactly one label, so pooled recall is the share of right ones.
  template <CountType Count>
  static BasicCounts<Count> pooled(const std::vector<BasicCounts<Count>>& labels) {
    BasicCounts<Count> all;
    for (const auto& label : labels) all += BasicCounts<Count>{.tp = label.tp, .fn = label.fn};
    return all;
  }

  static double of_all(const auto& labels) { return Recall::formula(pooled(labels)); }
};

}  // namespace detail::formulas

/// Of the samples flagged, the share that are positive.
inline constexpr Metric<detail::formulas::Precision> precision{};
/// Positive predictive value: the name that `precision` has in medicine.
inline constexpr Metric<detail::formulas::Precision> ppv{};

/// Of the positives, the share that are flagged.
inline constexpr Metric<detail::formulas::Recall> recall{};
/// The name that `recall` has in medicine.
inline constexpr Metric<detail::formulas::Recall> sensitivity{};

/// Of the negatives, the share that are cleared.
inline constexpr Metric<detail::formulas::Specificity> specificity{};

/// Of the samples cleared, the share that are negative.
inline constexpr Metric<detail::formulas::Npv> npv{};

/// Of the negatives, the share that are flagged.
inline constexpr Metric<detail::formulas::FalsePositiveRate> false_positive_rate{};

/// Of the positives, the share that are missed.
inline constexpr Metric<detail::formulas::FalseNegativeRate> false_negative_rate{};

/// Of the samples flagged, the share that are negative.
inline constexpr Metric<detail::formulas::FalseDiscoveryRate> false_discovery_rate{};

/// Of the samples cleared, the share that are positive.
inline constexpr Metric<detail::formulas::FalseOmissionRate> false_omission_rate{};

/// The share of samples that are positive.
inline constexpr Metric<detail::formulas::Prevalence> prevalence{};

/// The share of samples that are flagged.
inline constexpr Metric<detail::formulas::SelectionRate> selection_rate{};

/// The share of samples that are classified correctly.
inline constexpr Metric<detail::formulas::Accuracy> accuracy{};

}  // namespace precall
