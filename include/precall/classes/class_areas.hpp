// Areas for a table of per-class scores. A class that is never true has no curve, and takes no part in a mean.
#pragma once

#include "precall/detail/tables/class_rows.hpp"
#include "precall/metrics/average.hpp"
#include "precall/scores/areas.hpp"

namespace precall {
namespace detail {

/// The macro or weighted mean of areas. A class that is never true, or whose area is undefined, takes no part.
struct ClassMean {
  Average average = Average::macro;
  Mean mean{};

  void add(double area, double positives) {
    if (positives != 0 && !is_undefined(area)) mean.add(area, average == Average::macro ? 1 : positives);
  }
};

template <class Formula, class Scores, class Truth, class... Options>
double mean_class_area(const char* function, const Scores& table, Truth& truth, Options&... options) {
  const Average average = detail::setting_in(Average::macro, options...);
  check_average(function, average);
  using Classes = ClassRows<Scores, CountFor<Options...>>;
  RowStore<typename Classes::Score, CountFor<Options...>> store;
  store.direction = Scores::direction();
  ClassMean areas{average};
  Classes(function, AnyScore(), table, truth, options...)
      .for_each_class(truth, [&](std::size_t /*place*/, const auto& rows) {
        if (average == Average::micro) return store.append(rows);
        Sum positives;
        if constexpr (Classes::weighted)
          positives.add_each(rows.size(),
                             [rows](std::size_t row) { return rows.is_positive[row] * rows.weights[row]; });
        else positives.add(static_cast<double>(count_positives(rows)));
        if (positives.value() != 0) areas.add(area_of_rows<Formula, CountFor<Options...>>(rows), positives.value());
      });
  return average == Average::micro ? summary_of<Formula>(store) : areas.mean.value();
}

/// The AUC by which one class's column tells that class from each other, a pair at a time.
template <CountType Count, ScoreType Score>
std::vector<Sum> aucs_by_pair(const ScoredRows<Score>& column, const std::vector<LabelId>& classes, std::size_t own,
                              std::size_t count) {
  using Pair = Rows<std::same_as<Count, double>, const std::uint8_t*>;
  RowPacker<Score, Pair> packer(column.direction);
  std::vector<std::uint8_t> kept(column.size());
  Pair pair{{}, column.size(), {}, kept.data()};
  if constexpr (Pair::weighted) pair.weights = column.weights;
  std::vector<Sum> aucs(count);
  for (LabelId other = 0; other < count; ++other) {
    if (other == own) continue;
    vectorised([column, other, ids = classes.data(), out = kept.data()] {
      for (std::size_t row = 0; row < column.size(); ++row)
        out[row] = column.is_positive[row] | std::uint8_t{ids[row] == other};
    });
    aucs[other] = {area_of_rows<formulas::RocAuc, Count>(packer.pack(pair, column.is_positive, column.scores))};
  }
  return aucs;
}

/// The same for every class at once, which is faster among many: only its own rows are ranked.
template <CountType Count, ScoreType Score>
std::vector<Sum> aucs_against_each(const ScoredRows<Score>& column, const std::vector<LabelId>& classes,
                                   const std::vector<double>& class_weights) {
  if constexpr (!FitsWord<Score>) {
    return aucs_against_each<Count>(Renumbered(column).rows(), classes, class_weights);
  } else {
    const auto own = table_of_class<Count>(column, 1, {});
    const Placement<Score> placement(own.thresholds, column.direction, column.size());
    Buffer<double> share_ahead;  // by place
    for (std::size_t place = 0; place < placement.places(); ++place) {
      const auto share = [&own](std::size_t entry) {
        return static_cast<double>(own.counts[entry].fp) / static_cast<double>(own.counts[0].tn);
      };
      share_ahead.push_back((share(place / 2) + share((place + 1) / 2)) / 2);
    }
    std::vector<Sum> aucs(class_weights.size());
    placement.for_each_chunk(column.scores, [&](std::size_t first, std::span<const std::uint32_t> places) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        const LabelId other = classes[first + i];
        aucs[other].add(column.weight(first + i) / class_weights[other] * share_ahead[places[i]]);
      }
    });
    return aucs;
  }
}

}  // namespace detail

/// The mean ROC AUC of each class against the rest. The truth is a range of classes or, for multilabel scores, a table
/// of 0 and 1. An `Average` and `RowOptions` may follow.
template <TableType Scores, detail::TruthOfTable<Scores> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double one_vs_rest_auc(const Scores& scores, Truth&& truth, Option&& option = {}, Options&&... options) {
  return detail::mean_class_area<detail::formulas::RocAuc>("one_vs_rest_auc", scores, truth, option, options...);
}

/// The mean average precision of each class against the rest, with the same arguments.
template <TableType Scores, detail::TruthOfTable<Scores> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double mean_average_precision(const Scores& scores, Truth&& truth, Option&& option = {},
                                            Options&&... options) {
  return detail::mean_class_area<detail::formulas::AveragePrecision>("mean_average_precision", scores, truth, option,
                                                                     options...);
}

/// The mean ROC AUC over ordered pairs of classes (Hand and Till 2001). `weighted` weighs a pair by its rows.
template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class Option = Average, class... Options>
  requires RowOptionsWith<Average, Option, Options...>
[[nodiscard]] double one_vs_one_auc(const Scores& scores, Truth&& truth, Option&& option = {}, Options&&... options) {
  using namespace detail;
  constexpr const char* function = "one_vs_one_auc";
  const Average average = detail::setting_in(Average::macro, option, options...);
  if (average != Average::macro && average != Average::weighted) fail(function, "Average must be macro or weighted");
  using Count = CountFor<Option, Options...>;
  const ClassRows<Scores, Count> rows(function, AnyScore(), scores, truth, option, options...);
  std::vector<LabelId> classes;
  std::vector<double> weights(scores.classes());
  for (std::size_t row = 0; row < rows.right.size(); ++row) {
    if (rows.right[row] != no_label)
      weights[classes.emplace_back(rows.right[row])] += rows.weighted ? rows.weights[row] : 1;
  }
  Mean mean;
  rows.for_each_class(truth, [&](std::size_t own, const auto& column) {
    if (weights[own] == 0) return;
    // The second test keeps within what a `Placement` can hold.
    const bool by_pair = weights.size() <= 6 || count_positives(column) > max_marks;
    const std::vector<Sum> aucs = by_pair ? aucs_by_pair<Count>(column, classes, own, weights.size())
                                          : aucs_against_each<Count>(column, classes, weights);
    for (std::size_t other = 0; other < weights.size(); ++other) {
      if (other == own || weights[other] == 0) continue;
      mean.add((std::min)(aucs[other].value(), 1.0),
               average == Average::macro ? 1 : (weights[own] + weights[other]) / static_cast<double>(rows.total));
    }
  });
  return mean.value();
}

PRECALL_REFUSE_NO_TABLE(one_vs_rest_auc);
PRECALL_REFUSE_NO_TABLE(mean_average_precision);
PRECALL_REFUSE_NO_TABLE(one_vs_one_auc);

}  // namespace precall
