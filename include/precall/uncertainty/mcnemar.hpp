// McNemar's exact test: do two models, judged on the same rows, differ?
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <span>

#include "precall/detail/input/reading.hpp"
#include "precall/detail/statistics/binomial.hpp"
#include "precall/detail/statistics/paired.hpp"
#include "precall/detail/support/bisect.hpp"
#include "precall/metrics/proportions.hpp"

namespace precall {

/// The result of `mcnemar_test`.
struct McnemarTest {
  std::uint64_t only_a_right = 0;
  std::uint64_t only_b_right = 0;
  double p_value = 1;  ///< two-sided
  /// The first model's rate less the second's, with Tango's score interval.
  Interval difference = detail::without_limits(detail::undefined());
};

namespace detail {

inline constexpr const char* mcnemar_name = "mcnemar_test";

/// Only the rows on which the models differ are evidence. Between equal models, each is a toss of a fair coin.
struct Disagreements {
  std::uint64_t only_a = 0;
  std::uint64_t only_b = 0;
  std::uint64_t rows = 0;

  void add(bool a_right, bool b_right) {
    ++rows;
    only_a += std::uint64_t{a_right > b_right};
    only_b += std::uint64_t{b_right > a_right};
  }
};

/// Tango 1998: the differences that a score test accepts.
inline Interval tango_interval(Disagreements seen, Confidence confidence) {
  if (seen.rows == 0) return without_limits(undefined());
  const auto n = static_cast<double>(seen.rows);
  const double a = static_cast<double>(seen.only_a) / n;
  const double b = static_cast<double>(seen.only_b) / n;
  const auto accepted = [=, z = critical_z(confidence)](double gap) {
    // The likeliest share of rows on which the models disagree, given this gap, solves a quadratic.
    const double half_sum = (a + b + ((a - b) * gap)) / 2;
    const double product = gap * (a - b - ((1 - a - b) * gap));
    const double disagree = half_sum + std::sqrt((std::max)((half_sum * half_sum) - product, 0.0));
    return (a - b - gap) * (a - b - gap) * n <= z * z * (disagree - (gap * gap));
  };
  return {a - b, last_passing(a - b, -1, accepted), last_passing(a - b, 1, accepted)};
}

inline McnemarTest mcnemar_of(Disagreements seen, Confidence confidence) {
  const std::uint64_t fewer = (std::min)(seen.only_a, seen.only_b);
  const double tail = binomial_tail(seen.only_a + seen.only_b - fewer, fewer, Chance::of(0.5));
  return {seen.only_a, seen.only_b, (std::min)(1.0, 2 * tail), tango_interval(seen, confidence)};
}

}  // namespace detail

/// Whether two models that judged the same rows differ in accuracy, and by how much.
template <InputRange A, InputRange B, InputRange Truth>
[[nodiscard]] McnemarTest mcnemar_test(A&& predicted_a, B&& predicted_b, Truth&& truth, Confidence confidence = {}) {
  // As one kernel, so that the counts stay in registers.
  const detail::Disagreements rows = detail::vectorised([&] {
    detail::Disagreements seen;
    detail::for_each_paired_row(
        detail::mcnemar_name, predicted_a, predicted_b, truth,
        [&seen](detail::Site, const auto& a, const auto& b, const auto& t) { seen.add(a == t, b == t); });
    return seen;
  });
  return detail::mcnemar_of(rows, confidence);
}

/// The same for `recall` or `specificity`, on the rows of one class.
template <class Rate, InputRange A, InputRange B, InputRange Truth, LabelFor<detail::PairedLabel<A, B, Truth>> Positive>
  requires std::derived_from<Rate, detail::formulas::Recall> || std::derived_from<Rate, detail::formulas::Specificity>
[[nodiscard]] McnemarTest mcnemar_test(const Rate& /*rate*/, A&& predicted_a, B&& predicted_b, Truth&& truth,
                                       const Positive& positive, Confidence confidence = {}) {
  using Label = detail::Viewed<detail::PairedLabel<A, B, Truth>>;
  constexpr bool among_positives = std::derived_from<Rate, detail::formulas::Recall>;
  const Label wanted = detail::as_label<Label>(detail::mcnemar_name, "the positive label", positive);
  detail::Disagreements rows;
  detail::OtherLabels<Label> seen;
  bool saw_positive = std::same_as<Label, bool>;
  detail::for_each_paired_row(detail::mcnemar_name, predicted_a, predicted_b, truth,
                              [&](detail::Site, const Label& a, const Label& b, const Label& t) {
                                if ((t == wanted) == among_positives)
                                  rows.add((a == wanted) == among_positives, (b == wanted) == among_positives);
                                saw_positive = saw_positive || t == wanted;
                                if (!saw_positive) seen.note(std::span(&t, 1), detail::KeepAll{});
                              });
  if (!saw_positive) seen.check_quiet(detail::mcnemar_name, wanted);
  return detail::mcnemar_of(rows, confidence);
}

}  // namespace precall
