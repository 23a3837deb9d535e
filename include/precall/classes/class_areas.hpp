// Areas for a table of per-class scores. A class that is never true has no curve, and takes no part in a mean.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "precall/detail/input/row_store.hpp"
#include "precall/detail/tables/class_rows.hpp"
#include "precall/scores/areas.hpp"

namespace precall {
namespace detail {

/// Appends the rows that count, as one class against the rest.
template <ScoreType Score>
void append_class(RowStore<Score>& gathered, StridedView<Score> scores, const ClassRows& rows, std::size_t place) {
  std::array<Score, block_rows> kept;                // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<std::uint8_t, block_rows> is_positive;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<double, block_rows> weights;            // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t size = 0;
  const auto flush = [&] {
    gathered.append(
        {{kept.data(), std::exchange(size, 0)}, is_positive.data(), rows.weights.empty() ? nullptr : weights.data()});
  };
  rows.for_each([&](std::size_t row, std::size_t right, double weight) {
    kept[size] = scores[row];
    is_positive[size] = static_cast<std::uint8_t>(right == place);
    weights[size] = weight;
    if (++size == block_rows) flush();
  });
  flush();
}

template <class Formula, class Score, class Label, Direction Best, class Truth, class... Options>
double mean_class_area(const char* function, const ClassTable<Score, Label, Best>& table, Truth& truth, Average average,
                       Options&... options) {
  check_average(function, average);
  const ClassRows rows(function, AnyScore(), table, truth, options...);
  RowStore<Score> gathered;
  const auto area = [&] { return area_of_rows<Formula, CountFor<Options...>>(gathered.rows(), table.direction()); };
  Mean mean;
  for (std::size_t place = 0; place < table.classes(); ++place) {
    if (average == Average::micro ? place == rows.ignored_column : rows.class_weights[place] == 0) continue;
    append_class(gathered, table.column_at(place), rows, place);
    if (average == Average::micro) continue;
    mean.add(area(), average == Average::macro ? 1 : rows.class_weights[place]);
    gathered.truncate(0);
  }
  return average == Average::micro ? area() : mean.value();
}

/// For every class at once, the AUC by which one class's column tells that class from it: one ranking, not one a pair.
template <ScoreType Score>
std::vector<Sum> aucs_against_each(const ScoredRows<Score>& column, Direction direction,
                                   const std::vector<LabelId>& classes, const std::vector<double>& class_weights) {
  std::vector<Sum> aucs(class_weights.size());
  Sum ahead;
  const auto share_of_class = [&](std::size_t row) {
    return (column.weights == nullptr ? 1 : column.weights[row]) / class_weights[classes[row]];
  };
  for_each_tie(column, direction, [&](Score /*score*/, auto items) {
    const double before = ahead.value();
    for (const auto& item : items) {
      if ((item.word & 1U) != 0) ahead.add(share_of_class(item.payload()));
    }
    const double share_ahead = (before + ahead.value()) / 2;
    for (const auto& item : items) aucs[classes[item.payload()]].add(share_of_class(item.payload()) * share_ahead);
  });
  return aucs;
}

}  // namespace detail

/// The mean ROC AUC of each class against the rest. Weights, then an `Ignore`, may follow.
template <class Score, class Label, Direction Best, class Truth, class... Options>
  requires TruthOfClasses<Truth, Label, Options...>
[[nodiscard]] double one_vs_rest_auc(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                     Average average = Average::macro, Options&&... options) {
  return detail::mean_class_area<detail::formulas::RocAuc>("one_vs_rest_auc", scores, truth, average, options...);
}

/// The mean average precision of each class against the rest.
template <class Score, class Label, Direction Best, class Truth, class... Options>
  requires TruthOfClasses<Truth, Label, Options...>
[[nodiscard]] double mean_average_precision(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                            Average average = Average::macro, Options&&... options) {
  return detail::mean_class_area<detail::formulas::AveragePrecision>("mean_average_precision", scores, truth, average,
                                                                     options...);
}

/// The mean ROC AUC over ordered pairs of classes (Hand and Till 2001). `weighted` weighs a pair by its rows.
template <class Score, class Label, Direction Best, class Truth, class... Options>
  requires TruthOfClasses<Truth, Label, Options...>
[[nodiscard]] double one_vs_one_auc(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                    Average average = Average::macro, Options&&... options) {
  constexpr const char* function = "one_vs_one_auc";
  if (average != Average::macro && average != Average::weighted)
    detail::fail(function, "Average must be macro or weighted");
  const detail::ClassRows rows(function, detail::AnyScore(), scores, truth, options...);
  const std::vector<double>& weights = rows.class_weights;
  std::vector<detail::LabelId> classes = rows.true_columns;
  std::erase(classes, detail::no_label);
  detail::Mean mean;
  detail::RowStore<Score> column;
  for (std::size_t own = 0; own < weights.size(); ++own) {
    if (weights[own] == 0) continue;
    column.truncate(0);
    detail::append_class(column, scores.column_at(own), rows, own);
    const std::vector<detail::Sum> aucs =
        detail::aucs_against_each(column.rows(), scores.direction(), classes, weights);
    for (std::size_t other = 0; other < weights.size(); ++other) {
      if (other == own || weights[other] == 0) continue;
      const double share = average == Average::macro ? 1 : (weights[own] + weights[other]) / rows.total;
      mean.add((std::min)(aucs[other].value(), 1.0), share);
    }
  }
  return mean.value();
}

}  // namespace precall
