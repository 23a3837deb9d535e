// Areas for a table of per-class scores. A class that is never true has no curve, and takes no part in a mean.
#pragma once

#include "precall/classes/class_table.hpp"
#include "precall/detail/tables/class_rows.hpp"
#include "precall/metrics/average.hpp"
#include "precall/scores/areas.hpp"

namespace precall {
namespace detail {

template <class Formula, class Score, class Label, Direction Best, class Truth, class... Options>
double mean_class_area(const char* function, const ClassTable<Score, Label, Best>& table, Truth& truth,
                       Options&... options) {
  const Average average = detail::setting_in(Average::macro, options...);
  check_average(function, average);
  const ClassRows<CountFor<Options...>> rows(function, table, truth, options...);
  RowStore<Score, CountFor<Options...>> store;
  store.direction = Best;
  Mean mean;
  for (std::size_t place = 0; place < table.classes(); ++place) {
    if (average == Average::micro ? place == rows.ignored_column : rows.class_weights[place] == 0) continue;
    rows.append_class(store, detail::state_of(table).view(), place);
    if (average == Average::micro) continue;
    mean.add(summary_of<Formula>(store), average == Average::macro ? 1 : rows.class_weights[place]);
    store.truncate(0);
  }
  return average == Average::micro ? summary_of<Formula>(store) : mean.value();
}

/// For every class at once, the AUC by which one class's column tells that class from it: one ranking, not one a pair.
template <ScoreType Score>
std::vector<Sum> aucs_against_each(const ScoredRows<Score>& column, const std::vector<LabelId>& classes,
                                   const std::vector<double>& class_weights) {
  std::vector<Sum> aucs(class_weights.size());
  Sum ahead;
  const auto share_of_class = [&](std::size_t row) { return column.weight(row) / class_weights[classes[row]]; };
  for_each_tie(column, row_number, [&](Score /*score*/, auto items) {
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

/// The mean ROC AUC of each class against the rest. An `Average`, weights and an `Ignore` may follow.
template <class Score, class Label, Direction Best, LabelRange<Label> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double one_vs_rest_auc(const ClassTable<Score, Label, Best>& scores, Truth&& truth, Option&& option = {},
                                     Options&&... options) {
  return detail::mean_class_area<detail::formulas::RocAuc>("one_vs_rest_auc", scores, truth, option, options...);
}

/// The mean average precision of each class against the rest.
template <class Score, class Label, Direction Best, LabelRange<Label> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double mean_average_precision(const ClassTable<Score, Label, Best>& scores, Truth&& truth,
                                            Option&& option = {}, Options&&... options) {
  return detail::mean_class_area<detail::formulas::AveragePrecision>("mean_average_precision", scores, truth, option,
                                                                     options...);
}

/// The mean ROC AUC over ordered pairs of classes (Hand and Till 2001). `weighted` weighs a pair by its rows.
template <class Score, class Label, Direction Best, LabelRange<Label> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double one_vs_one_auc(const ClassTable<Score, Label, Best>& scores, Truth&& truth, Option&& option = {},
                                    Options&&... options) {
  constexpr const char* function = "one_vs_one_auc";
  const Average average = detail::setting_in(Average::macro, option, options...);
  if (average != Average::macro && average != Average::weighted)
    detail::fail(function, "Average must be macro or weighted");
  const detail::ClassRows<detail::CountFor<Option, Options...>> rows(function, scores, truth, option, options...);
  const std::vector<double>& weights = rows.class_weights;
  const double heaviest = *std::max_element(weights.begin(), weights.end());
  std::vector<detail::LabelId> classes(rows.true_columns.begin(), rows.true_columns.end());
  std::erase(classes, detail::no_label);

  detail::Mean mean;
  detail::RowStore<Score, detail::CountFor<Option, Options...>> column;
  column.direction = Best;
  for (std::size_t own = 0; own < weights.size(); ++own) {
    if (weights[own] == 0) continue;
    column.truncate(0);
    rows.append_class(column, detail::state_of(scores).view(), own);
    const std::vector<detail::Sum> aucs = detail::aucs_against_each(column.rows(), classes, weights);
    for (std::size_t other = 0; other < weights.size(); ++other) {
      if (other == own || weights[other] == 0) continue;
      const double share = average == Average::macro ? 1 : (weights[own] + weights[other]) / heaviest;
      mean.add((std::min)(aucs[other].value(), 1.0), share);
    }
  }
  return mean.value();
}

}  // namespace precall
