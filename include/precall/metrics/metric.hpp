// The ways a metric can be called. Each of them reaches the metric's one formula.
#pragma once

#include <initializer_list>

#include "precall/core/concepts.hpp"
#include "precall/metrics/average.hpp"

namespace precall {
namespace detail {

template <class Formula>
concept JudgesWholeMatrix = requires(const std::vector<Counts>& labels) { Formula::of_all(labels); };

template <class Formula>
concept Averageable = Formula::better != Better::neither && !JudgesWholeMatrix<Formula> &&
                      !std::derived_from<Formula, formulas::Unbounded<Formula::better>>;

template <class T>
concept BoolMatrix = Matrix<T> && std::same_as<typename T::label_type, bool>;

/// The rising positions in `labels()` of those that averages and reports leave out because they were ignored.
template <LabelledCounts Source>
std::vector<std::size_t> ignored_positions([[maybe_unused]] const Source& source) {
  if constexpr (requires { detail::state_of(source).ignored_positions(); })
    return detail::state_of(source).ignored_positions();
  else return {};
}

/// A label that never occurred says nothing about the model, so it takes no part in a matrix's averages. Nor does an
/// ignored one, whose predictions already count as misses of the true labels.
template <LabelledCounts Source>
auto counts_to_average(const Source& source) {
  auto labels = source.counts_by_label();
  for (const std::size_t position : detail::ignored_positions(source)) labels[position] = {};
  if constexpr (Matrix<Source>) std::erase_if(labels, [](const auto& c) { return c.tp + c.fp + c.fn == 0; });
  return labels;
}

}  // namespace detail

/// A formula over counts, as a function object.
template <class Formula>
class Metric : public Formula {
 public:
  using Formula::Formula;

  template <CountType Count = std::uint64_t>
  [[nodiscard]] constexpr double operator()(const BasicCounts<Count>& counts) const {
    detail::checked_total(this->name, counts);
    return this->formula(counts);
  }

  template <HasCounts Point>
  [[nodiscard]] constexpr double operator()(const Point& point) const {
    if constexpr (requires { Point::lacks_true_negatives; }) detail::refuse_true_negatives(this->name, *this);
    return (*this)(point.counts);
  }

  /// One label against the rest.
  template <LabelledCounts Source, LabelFor<typename Source::label_type> Label>
  [[nodiscard]] double operator()(const Source& matrix, const Label& label) const {
    return this->formula(matrix.counts(label));
  }

  /// The whole matrix, for the metrics that judge one; otherwise `true` against `false`.
  template <Matrix Source>
    requires detail::JudgesWholeMatrix<Formula> || detail::BoolMatrix<Source>
  [[nodiscard]] double operator()(const Source& matrix) const {
    if constexpr (detail::JudgesWholeMatrix<Formula>) return Formula::of_all(matrix.counts_by_label());
    else return (*this)(matrix, true);
  }

  /// Averaged over the labels that occur in truth or prediction, less those that were ignored.
  template <LabelledCounts Source>
    requires detail::Averageable<Formula>
  [[nodiscard]] double operator()(const Source& matrix, Average average,
                                  IfUndefined if_undefined = IfUndefined::worst) const {
    return detail::average_of(*this, detail::counts_to_average(matrix), average, if_undefined);
  }

  /// Averaged over the given labels, whether they occur or not.
  template <LabelledCounts Source,
            LabelRange<typename Source::label_type> Labels = std::initializer_list<typename Source::label_type>>
    requires detail::Averageable<Formula>
  [[nodiscard]] double operator()(const Source& matrix, Average average, Labels&& labels,
                                  IfUndefined if_undefined = IfUndefined::worst) const {
    std::vector<BasicCounts<typename Source::count_type>> chosen;
    detail::for_each_value(this->name, labels, [&](const auto& label) { chosen.push_back(matrix.counts(label)); });
    return detail::average_of(*this, chosen, average, if_undefined);
  }

  // The compiler quotes the line of a deleted function, so each of these carries its advice.
  // clang-format off
  template <LabelledCounts Source>
  void operator()(const Source&) const = delete;  // name the positive label, or an Average
  template <LabelledCounts Source> requires(!detail::Averageable<Formula>)
  void operator()(const Source&, Average) const = delete;  // this metric has no Average: name a label instead
  PRECALL_REFUSE_WRAPPED(operator(), const);
  template <TableType Scores, class... Rest>
  void operator()(const Scores&, const Rest&...) const = delete;  // needs counts: pass confusion_matrix(table, truth)
  // clang-format on
};

namespace detail {

template <Better Direction, class Function>
class CustomFormula {
 public:
  constexpr CustomFormula(const char* metric_name, Function function, ValueRange values)
      : name(metric_name), range(values), function_(std::move(function)) {
    if (is_nan(range.lowest) || is_nan(range.highest) || range.lowest > range.highest) {
      fail("make_metric", "the range from ", range.lowest, " to ", range.highest, " holds no value");
    }
  }

  template <CountType Count>
  [[nodiscard]] constexpr double formula(const BasicCounts<Count>& counts) const {
    const WeightedCounts cells = as_weighted(counts);
    return function_(cells);
  }

  static constexpr Better better = Direction;
  const char* name;
  ValueRange range;

 private:
  Function function_;
};

}  // namespace detail

/// Makes a metric of a function of `WeightedCounts`, whose cells are doubles so that `/` does not truncate.
/// `name` must outlive the metric, as a string literal does.
template <Better Direction, std::invocable<const WeightedCounts&> Function>
constexpr Metric<detail::CustomFormula<Direction, Function>> make_metric(const char* name, Function function,
                                                                         ValueRange range = {}) {
  return {name, std::move(function), range};
}

}  // namespace precall
