// McNemar's exact test: do two models, judged on the same rows, differ?
#pragma once

#include <cmath>

#include "precall/detail/input/truth.hpp"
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

  /// `judge(row)` gives whether the row counts, and whether each model is right on it.
  template <class Judge>
  void add_block(std::size_t size, Judge judge) {
    const std::array sums = vectorised([size, judge] {
      std::array<std::uint32_t, 3> n{};
      for (std::size_t row = 0; row < size; ++row) {
        const auto [counts, a, b] = judge(row);
        n = {n[0] + counts, n[1] + (counts & a & ~b), n[2] + (counts & b & ~a)};
      }
      return n;
    });
    rows += sums[0];
    only_a += sums[1];
    only_b += sums[2];
  }
};

using Verdict = std::array<std::uint32_t, 3>;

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

/// Whether two models that judged the same rows differ in accuracy, and by how much. A `Confidence` and an `Ignore` may
/// follow.
template <InputRange A, InputRange B, InputRange Truth, class... Options>
  requires detail::TestOptions<Options...>
[[nodiscard]] McnemarTest mcnemar_test(A&& predicted_a, B&& predicted_b, Truth&& truth, const Options&... options) {
  using namespace detail;
  using Label = PairedLabel<A, B, Truth>;
  Disagreements seen;
  const auto count = [&seen](const auto& rows, auto t, auto a, auto b) {
    seen.add_block(rows.size, [=, kept = rows.kept](std::size_t row) {
      const auto& right = detail::as_checked_label<Label>(t[row]);
      return Verdict{kept[row], detail::as_checked_label<Label>(a[row]) == right,
                     detail::as_checked_label<Label>(b[row]) == right};
    });
  };
  detail::row_reader<Truth>(mcnemar_name, options...)
      .read(count, detail::column("truth", truth, NamesLabel<Label>{the_truth}),
            detail::first_predictions<Label>(predicted_a), detail::second_predictions<Label>(predicted_b));
  return mcnemar_of(seen, detail::setting_in(Confidence(), options...));
}

/// The same for `recall` or `specificity`, on the rows of one class.
template <class Rate, InputRange A, InputRange B, InputRange Truth, class... Rest>
  requires(std::derived_from<Rate, detail::formulas::Recall> ||
           std::derived_from<Rate, detail::formulas::Specificity>) &&
          detail::UnweightedTruthWith<Truth, Confidence, Rest...>
[[nodiscard]] McnemarTest mcnemar_test(const Rate& /*rate*/, A&& predicted_a, B&& predicted_b, Truth&& truth,
                                       const Rest&... rest) {
  using namespace detail;
  using Label = PairedLabel<A, B, Truth>;
  constexpr bool among_positives = std::derived_from<Rate, formulas::Recall>;
  auto reader = detail::binary_reader(mcnemar_name, truth, rest...);
  const auto& wanted = detail::as_label<Label>(mcnemar_name, "the positive label", reader.wanted.label);
  Disagreements seen;
  const auto count = [&](const auto& rows, const std::uint8_t* is_positive, auto a, auto b) {
    seen.add_block(rows.size, [=, kept = rows.kept](std::size_t row) {
      const auto is_right = [&](const auto& value) {
        return (detail::as_checked_label<Label>(value) == wanted) == among_positives;
      };
      return Verdict{kept[row] & std::uint32_t{is_positive[row] == among_positives}, is_right(a[row]),
                     is_right(b[row])};
    });
  };
  reader.template read<Positive::checked>(count, detail::first_predictions<Label>(predicted_a),
                                          detail::second_predictions<Label>(predicted_b));
  return mcnemar_of(seen, detail::setting_in(Confidence(), rest...));
}

}  // namespace precall
