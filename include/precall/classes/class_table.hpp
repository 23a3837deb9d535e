// A table with a row for each sample and a column for each class.
#pragma once

#include <cmath>
#include <limits>

#include "precall/core/concepts.hpp"
#include "precall/detail/tables/softmax.hpp"
#include "precall/detail/tables/table_state.hpp"

namespace precall {

/// Made by `row_major`, `column_major`, `channels_first` or `from_matrix`.
template <class Value, LabelType Label = std::size_t, Direction Best = Direction::higher_is_positive,
          bool OfLogits = false>
class ClassTable {
 public:
  using value_type = Value;
  using label_type = Label;
  /// Whether it was marked by `logits`.
  static constexpr bool of_logits = OfLogits;

  /// The number of samples.
  [[nodiscard]] std::size_t rows() const { return state_.layout->rows; }
  /// The number of columns.
  [[nodiscard]] std::size_t classes() const { return state_.labels.size(); }
  /// Which end of the scale is best.
  [[nodiscard]] static constexpr Direction direction() { return Best; }
  /// The first value.
  [[nodiscard]] const Value* data() const { return state_.view().data; }

  /// The values of one class, by its label. Those of a table of `lower_is_positive` come wrapped in it.
  template <LabelFor<Label> Name>
    requires(!OfLogits)
  [[nodiscard]] detail::Directed<StridedView<Value>, Best> column(const Name& label) const& {
    return {state_.view().column_at(place_of(label))};
  }

  /// The column of a temporary table is a copy, so that it may outlive the table.
  template <LabelFor<Label> Name>
    requires(!OfLogits)
  [[nodiscard]] detail::Directed<std::vector<Value>, Best> column(const Name& label) const&& {
    const StridedView<Value> values = state_.view().column_at(place_of(label));
    return {std::vector<Value>(values.begin(), values.end())};
  }

  /// The column of a table of logits is a copy too: the log odds of that class against the rest, after the softmax.
  template <LabelFor<Label> Name>
    requires OfLogits
  [[nodiscard]] Logits<std::vector<double>> column(const Name& label) const& {
    const std::size_t place = place_of(label);
    std::vector<double> odds;
    detail::Buffer<double> room;
    detail::Softmax<double> softmax;
    detail::for_each_tile(state_.view(), room, [&](const detail::Tile<double>& tile, std::size_t first) {
      softmax.take(tile, detail::Rows<false, detail::Ones>{{"ClassTable::column"}}, first);
      for (std::size_t row = 0; row < tile.rows; ++row) {
        const double others = softmax.rest[row] + (1 - detail::exp_of_negative(tile.at(row, place) - softmax.top[row]));
        odds.push_back(tile.at(row, place) - softmax.top[row] -
                       std::log((std::max)(others, (std::numeric_limits<double>::min)())));
      }
    });
    return {std::move(odds)};
  }

 private:
  friend struct detail::Access;

  explicit ClassTable(detail::TableState<Value, Label> state) : state_(std::move(state)) {}

  template <class Name>
  [[nodiscard]] std::size_t place_of(const Name& label) const {
    return state_.labels.existing("ClassTable::column", "the class", label);
  }

  detail::TableState<Value, Label> state_;
};

namespace detail {

template <class Value, class Label, Direction Best, bool OfLogits>
inline constexpr bool is_table<ClassTable<Value, Label, Best, OfLogits>> = true;

}  // namespace detail

/// Says that a table holds logits. They go through a softmax or, where the truth is a table of labels that do not
/// exclude each other, each through a sigmoid. It refers to an lvalue's values, and takes over an rvalue's.
template <TableType Given, class Plain = std::remove_cvref_t<Given>>
  requires(Plain::direction() == Direction::higher_is_positive)
[[nodiscard]] ClassTable<typename Plain::value_type, typename Plain::label_type, Direction::higher_is_positive, true>
logits(Given&& table) {
  using Result =
      ClassTable<typename Plain::value_type, typename Plain::label_type, Direction::higher_is_positive, true>;
  auto& state = detail::state_of(table);
  if constexpr (!std::is_lvalue_reference_v<Given>) return detail::Access::make<Result>(std::move(state));
  else
    return detail::Access::make<Result>(
        std::remove_cvref_t<decltype(state)>{state.labels, state.numbered, decltype(state.layout)(state.view())});
}

/// The decisions of a multilabel model, as a new table: 1 where a score reaches its threshold, 0 where it does not, and
/// NaN where it is NaN. `thresholds` is one number, or a range with one for each column. For logits, they are
/// probabilities.
template <TableType Scores, class Thresholds>
  requires detail::Number<std::remove_cvref_t<Thresholds>> || NumberRange<Thresholds>
[[nodiscard]] ClassTable<float, typename Scores::label_type> at_thresholds(const Scores& scores,
                                                                           Thresholds&& thresholds) {
  using namespace detail;
  constexpr const char* function = "at_thresholds";
  std::vector<Cutoff<ReadAs<typename Scores::value_type>>> cutoffs;
  const auto add = [&](const auto& given) {
    const auto threshold = detail::as_number(given);
    if constexpr (Scores::of_logits) {
      const auto p = static_cast<double>(checked_within(function, "a threshold for logits", threshold, 0, 1));
      cutoffs.emplace_back(function, p == 0 ? -infinite() : std::log(ratio(p, 1 - p)), Scores::direction());
    } else {
      cutoffs.emplace_back(function, threshold, Scores::direction());
    }
  };
  if constexpr (NumberRange<Thresholds>) detail::for_each_value(function, thresholds, add);
  else
    for (std::size_t place = 0; place < scores.classes(); ++place) add(thresholds);
  if (cutoffs.size() != scores.classes())
    fail(function, "there are ", cutoffs.size(), " thresholds for ", scores.classes(), " columns");
  const auto decide = [&cutoffs, view = detail::state_of(scores).view()](std::size_t row, std::size_t place) {
    const auto score = detail::as_number(*view.at(row, place));
    return is_nan(score) ? static_cast<float>(undefined()) : static_cast<float>(cutoffs[place].flags(score));
  };
  return Access::make<ClassTable<float, typename Scores::label_type>>(
      detail::state_of(scores).template with_values<float>(scores.rows(), decide));
}

}  // namespace precall
