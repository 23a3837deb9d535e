// Areas for a table of per-class scores. A class that is never true has no curve, and takes no part in a mean.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "precall/metrics/average.hpp"
#include "precall/probabilities/class_rows.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/row_store.hpp"
#include "precall/scores/ties.hpp"

namespace precall {
namespace detail {

/// Appends the rows that count, as one class against the rest.
template <ScoreType Score>
void append_class(RowStore<Score>& gathered, StridedView<Score> scores, const ClassRows& rows, std::size_t place) {
  std::array<Score, block_rows> kept;          // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<std::uint8_t, block_rows> flags;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<double, block_rows> weights;      // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t size = 0;
  const auto flush = [&] {
    gathered.append(
        {{kept.data(), std::exchange(size, 0)}, flags.data(), rows.weights.empty() ? nullptr : weights.data()});
  };
  rows.for_each([&](std::size_t row, std::size_t right, double weight) {
    kept[size] = scores[row];
    flags[size] = static_cast<std::uint8_t>(right == place);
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
  Sum sum;
  Sum shares;
  for (std::size_t place = 0; place < table.classes(); ++place) {
    if (average != Average::micro && rows.class_weights[place] == 0) continue;
    append_class(gathered, table.column_at(place), rows, place);
    if (average == Average::micro) continue;
    const double share = average == Average::macro ? 1 : rows.class_weights[place];
    sum.add(area() * share);
    shares.add(share);
    gathered.truncate(0);
  }
  return average == Average::micro ? area() : ratio(sum.value(), shares.value());
}

/// For every class at once, the AUC by which one class's column tells that class from it: one ranking, not one a pair.
template <ScoreType Score>
std::vector<double> aucs_against_each(const ScoredRows<Score>& column, Direction direction,
                                      const std::vector<LabelId>& classes, const std::vector<double>& class_weights,
                                      std::size_t own) {
  std::vector<Sum> behind(class_weights.size());
  Sum ahead;
  const auto weight_of = [&column](std::size_t row) { return column.weights == nullptr ? 1 : column.weights[row]; };
  for_each_tie(column, direction, [&](Score /*score*/, auto items) {
    const double before = ahead.value();
    for (const auto& item : items) {
      if ((item.word & 1U) != 0) ahead.add(weight_of(item.payload()));
    }
    const double share_ahead = ((before / 2) + (ahead.value() / 2)) / class_weights[own];
    for (const auto& item : items) behind[classes[item.payload()]].add(weight_of(item.payload()) * share_ahead);
  });
  std::vector<double> aucs(behind.size());
  for (std::size_t other = 0; other < aucs.size(); ++other)
    aucs[other] = ratio(behind[other].value(), class_weights[other]);
  return aucs;
}

}  // namespace detail

/// The mean ROC AUC of each class against the rest. Weights, then an `Ignore`, may follow.
template <class Score, class Label, Direction Best, class Truth, class... Options>
  requires TruthOfClasses<Truth, Label, Options...>
[[nodiscard]] double one_vs_rest_auc(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                     Average average = Average::macro, Options&&... options) {
  return detail::mean_class_area<formulas::RocAuc>("one_vs_rest_auc", scores, truth, average, options...);
}

/// The mean average precision of each class against the rest.
template <class Score, class Label, Direction Best, class Truth, class... Options>
  requires TruthOfClasses<Truth, Label, Options...>
[[nodiscard]] double mean_average_precision(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                            Average average = Average::macro, Options&&... options) {
  return detail::mean_class_area<formulas::AveragePrecision>("mean_average_precision", scores, truth, average,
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
  detail::Sum sum;
  detail::Sum shares;
  detail::RowStore<Score> column;
  for (std::size_t own = 0; own < weights.size(); ++own) {
    if (weights[own] == 0) continue;
    column.truncate(0);
    detail::append_class(column, scores.column_at(own), rows, own);
    const std::vector<double> aucs =
        detail::aucs_against_each(column.rows(), scores.direction(), classes, weights, own);
    for (std::size_t other = 0; other < weights.size(); ++other) {
      if (other == own || weights[other] == 0) continue;
      const double share = average == Average::macro ? 1 : (weights[own] + weights[other]) / rows.total;
      sum.add(aucs[other] * share);
      shares.add(share);
    }
  }
  return detail::ratio(sum.value(), shares.value());
}

}  // namespace precall
