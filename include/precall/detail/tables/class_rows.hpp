// Reads a table of per-class scores with its truth.
#pragma once

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/input/row_store.hpp"
#include "precall/detail/tables/table_view.hpp"

namespace precall::detail {

/// Calls `visit(values, true_column, weight)` for each row that counts, in order, and `skip()` for each other row. It
/// returns the column of the class that is ignored, or `no_label`.
template <class Rule, class Table, class Visit, class Skip, class Truth, class... Options>
LabelId read_samples(const char* function, const Table& table, const Visit& visit, const Skip& skip, Truth& truth,
                     Options&... options) {
  using Label = typename Table::label_type;
  const LabelSet<Label>& classes = detail::state_of(table).labels;
  auto reader = detail::row_reader<Truth>(function, options...);
  double total = 0;
  const auto read_block = [&](const auto& rows, auto labels, const auto& block) {
    for (std::size_t row = 0; row < rows.size; ++row) {
      const LabelId right = rows.kept[row] == 0 ? no_label : classes.existing(rows.site(row), the_truth, labels[row]);
      const double weight = right == no_label ? 0 : static_cast<double>(rows.weights[row]);
      if constexpr (has_weights<Options...>) total = checked_sum(function, total, weight);
      if (weight == 0) skip();
      else visit(block[row], right, weight);
    }
  };
  reader.read(read_block, detail::column("truth", truth), detail::table_column("scores", table, Rule()));
  if constexpr (has_ignore<Options...>) {
    if (detail::is_label<Label>(reader.ignored.label))
      return classes.find(detail::as_label<Label>(function, "", reader.ignored.label));
  }
  return no_label;
}

inline constexpr auto do_nothing = [] {};

/// Each row's true column and weight, for work that goes through a table column by column.
template <CountType Count>
struct ClassRows {
  template <class Table, class Truth, class... Options>
  ClassRows(const char* function, const Table& table, Truth& truth, Options&... options)
      : class_weights(table.classes()) {
    const auto note = [this](const auto& /*values*/, LabelId right, double weight) {
      true_columns.push_back(right);
      if (weighted) weights.push_back(weight);
      if (right != no_label) class_weights[right] += weight;
    };
    ignored_column = detail::read_samples<EachValue<AnyScore>>(
        function, table, note, [&note] { note(0, no_label, 0); }, truth, options...);
  }

  /// Appends the rows that count, as one class against the rest.
  template <ScoreType Score>
  void append_class(RowStore<Score, Count>& store, const TableView<Score>& table, std::size_t place) const {
    const auto read = [&, scores = table.column_at(place)](const auto&... options) {
      read_scores<Positive::may_be_absent, Unchecked>(
          binary_reader("", true_columns, place, options...),
          [&store](const ScoredRows<Score>& rows) { store.append(rows); }, scores);
    };
    if constexpr (weighted) read(weights, Ignore{no_label});
    else read(Ignore{no_label});
  }

  static constexpr bool weighted = std::same_as<Count, double>;

  Buffer<LabelId> true_columns;  // no_label for a row that is ignored or weighs nothing
  Buffer<double> weights;
  std::vector<double> class_weights;
  LabelId ignored_column = no_label;
};

}  // namespace precall::detail
