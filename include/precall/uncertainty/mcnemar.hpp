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

/// Tango 1998: the differences that a score test accepts.
inline Interval tango_interval(double only_a, double only_b, double n, Confidence confidence) {
  if (n == 0) return without_limits(undefined());
  const double a = only_a / n;
  const double b = only_b / n;
  const auto accepted = [=, z = critical_z(confidence)](double gap) {
    // The likeliest share of rows on which the models disagree, given this gap, solves a quadratic.
    const double half_sum = (a + b + ((a - b) * gap)) / 2;
    const double product = gap * (a - b - ((1 - a - b) * gap));
    const double disagree = half_sum + std::sqrt((std::max)((half_sum * half_sum) - product, 0.0));
    return (a - b - gap) * (a - b - gap) * n <= z * z * (disagree - (gap * gap));
  };
  return {a - b, last_passing(a - b, -1, accepted), last_passing(a - b, 1, accepted)};
}

/// `right` counts the first model's being right as a prediction of the second's. Only the rows on which they differ are
/// evidence, and between equal models each is a toss of a fair coin.
inline McnemarTest mcnemar_of(const Counts& right, std::uint64_t rows, Confidence confidence) {
  const double tail = binomial_tail((std::max)(right.fp, right.fn), (std::min)(right.fp, right.fn), Chance::of(0.5));
  return {right.fp, right.fn, (std::min)(1.0, 2 * tail),
          tango_interval(as_weighted(right).fp, as_weighted(right).fn, static_cast<double>(rows), confidence)};
}

}  // namespace detail

/// Whether two models that judged the same rows differ in accuracy, and by how much. A `Confidence` and an `Ignore` may
/// follow.
template <InputRange A, InputRange B, InputRange Truth, class... Options>
  requires detail::TestOptions<Options...>
[[nodiscard]] McnemarTest mcnemar_test(A&& predicted_a, B&& predicted_b, Truth&& truth, const Options&... options) {
  using namespace detail;
  using Label = PairedLabel<A, B, Truth>;
  Counts right;
  const auto count = [&right](const auto& rows, auto t, auto a, auto b) {
    const auto is_right = [t](auto block) {
      return [=](std::size_t row) {
        return detail::as_checked_label<Label>(block[row]) == detail::as_checked_label<Label>(t[row]);
      };
    };
    detail::add_block(right, rows, is_right(a), is_right(b));
  };
  detail::row_reader<Truth>(mcnemar_name, options...)
      .read(count, detail::column("truth", truth, NamesLabel<Label>{the_truth}),
            detail::predictions<Label>('a', predicted_a), detail::predictions<Label>('b', predicted_b));
  return mcnemar_of(right, right.total(), detail::setting_in(Confidence(), options...));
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
  using AmongPositives = std::bool_constant<std::derived_from<Rate, formulas::Recall>>;
  auto reader = detail::binary_reader(mcnemar_name, truth, rest...);
  const auto& wanted = detail::as_label<Label>(mcnemar_name, "the positive label", reader.wanted.label);
  Counts right;
  std::uint64_t trials = 0;
  const auto count = [&](const auto& rows, const std::uint8_t* is_positive, auto a, auto b) {
    const auto in_class = [=](std::size_t row) { return is_positive[row] == AmongPositives::value; };
    const auto is_right = [&](auto block) {
      return [=](std::size_t row) {
        return (unsigned{in_class(row)} &
                unsigned{(detail::as_checked_label<Label>(block[row]) == wanted) == AmongPositives::value}) != 0;
      };
    };
    detail::add_block(right, rows, is_right(a), is_right(b));
    for (std::size_t row = 0; row < rows.size; ++row) trials += rows.kept[row] & unsigned{in_class(row)};
  };
  reader.template read<Positive::checked>(count, detail::predictions<Label>('a', predicted_a),
                                          detail::predictions<Label>('b', predicted_b));
  return mcnemar_of(right, trials, detail::setting_in(Confidence(), rest...));
}

}  // namespace precall
