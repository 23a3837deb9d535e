// The truth that goes with a table of per-class scores.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "precall/classes/class_table.hpp"
#include "precall/detail/input/probability.hpp"
#include "precall/detail/input/reading.hpp"

namespace precall::detail {

/// Checks a table with its truth, and keeps each row's true column and weight.
struct ClassRows {
  template <class Rule, class Score, class Label, Direction Best, class Truth, class... Options>
  ClassRows(const char* function, Rule /*rule*/, const ClassTable<Score, Label, Best>& table, Truth& truth,
            Options&... options)
      : class_weights(table.classes()) {
    detail::check_columns(function, truth, options...);
    const bool scores_good = all_accepted<Rule>(std::span(table.data(), table.rows() * table.classes()));
    const auto ignored = detail::ignored_rows<BlockValueOf<Truth>>(function, options...);
    if constexpr (has_ignore<Options...>) {
      if (detail::is_label<Label>(ignored.label))
        ignored_column = table.label_set().find(detail::as_label<Label>(function, "", ignored.label));
    }
    const RowNumbers numbers(table.rows());
    true_columns.assign(table.rows(), no_label);
    if (has_weights<Options...>) weights.resize(table.rows());
    const auto read_block = [&](Site /*start*/, std::span<const std::size_t> rows, auto labels, auto given_weights) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (ignored(labels[i])) continue;
        const Site site(function, rows[i]);
        for (std::size_t place = 0; !scores_good && place < table.classes(); ++place)
          Rule::validate(site, table.row_at(site.row)[place]);
        if constexpr (std::same_as<Rule, IsProbability>) Rule::validate_sum(site, table.row_at(site.row));
        const LabelId id = table.label_set().existing(site, "the truth", labels[i]);
        const auto weight = checked_amount<double>(site, given_weights[i]);
        if (weight == 0) continue;
        true_columns[site.row] = id;
        if (has_weights<Options...>) weights[site.row] = weight;
        class_weights[id] += weight;
      }
    };
    detail::for_each_block(function, read_block, column("scores", numbers), detail::column("truth", truth),
                           detail::weight_column(options...));
    for (const double weight : class_weights) total = checked_sum(function, total, weight);
  }

  /// Calls `visit(row, true_column, weight)` for each row that counts.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t row = 0; row < true_columns.size(); ++row) {
      if (true_columns[row] != no_label) visit(row, std::size_t{true_columns[row]}, weights.empty() ? 1 : weights[row]);
    }
  }

  std::vector<LabelId> true_columns;  // no_label for a row that is ignored or weighs nothing
  std::vector<double> weights;        // empty if there are none
  std::vector<double> class_weights;
  double total = 0;
  LabelId ignored_column = no_label;
};

}  // namespace precall::detail
