// Decisions from a table of per-class scores.
#pragma once

#include "precall/classes/class_table.hpp"
#include "precall/detail/ranking/key.hpp"
#include "precall/detail/tables/class_rows.hpp"
#include "precall/labels/confusion_matrix.hpp"

namespace precall {
namespace detail {

/// Keys for a table's scores, lowest for the most positive. A long double is its own key.
template <ScoreType Score>
auto class_keys(Direction direction) {
  if constexpr (FitsWord<Score>)
    return [coding = KeyCoding<Score>(direction)](Score score) { return coding.key(score); };
  else return [sign = direction == Direction::higher_is_positive ? -1 : 1](Score score) { return sign * score; };
}

/// The first of the columns with the best score.
template <ScoreType Score>
std::size_t best_column(StridedView<Score> scores, Direction direction) {
  const auto key_of = class_keys<Score>(direction);
  std::size_t winner = 0;
  auto record = key_of(scores[0]);
  for (std::size_t place = 1; place < scores.size(); ++place) {
    const auto key = key_of(scores[place]);
    winner += masked(key < record, place - winner);
    record = (std::min)(record, key);
  }
  return winner;
}

}  // namespace detail

/// The label with the best score in each row. Of equals, the first column wins.
template <class Score, class Label, Direction Best>
[[nodiscard]] std::vector<Label> arg_max(const ClassTable<Score, Label, Best>& scores) {
  std::vector<Label> labels;
  labels.reserve(scores.rows());
  const auto choose = [&, &classes = detail::state_of(scores).labels](const auto& rows,
                                                                      const detail::TableView<Score>& block) {
    for (std::size_t row = 0; row < rows.size; ++row) labels.push_back(classes[detail::best_column(block[row], Best)]);
  };
  detail::reader_dropping("arg_max", detail::Absent())
      .read(choose, detail::table_column("scores", scores, detail::EachValue<detail::AnyScore>()));
  return labels;
}

/// The matrix of `arg_max`, with the table's classes as its declared labels. Weights, then an `Ignore`, may follow.
template <class Score, class Label, Direction Best, LabelRange<Label> Truth, class... Options>
  requires RowOptions<Options...>
[[nodiscard]] ConfusionMatrix<Label, detail::CountFor<Options...>> confusion_matrix(
    const ClassTable<Score, Label, Best>& scores, Truth&& truth, Options&&... options) {
  using namespace detail;
  const LabelSet<Label>& labels = detail::state_of(scores).labels;
  ConfusionMatrix<Label, CountFor<Options...>> matrix(labels.in_order());
  const auto count = [&](StridedView<Score> values, LabelId right, double weight) {
    matrix.add(labels[best_column(values, Best)], labels[right], static_cast<CountFor<Options...>>(weight));
  };
  const LabelId ignored =
      detail::read_samples<EachValue<AnyScore>>("confusion_matrix", scores, count, do_nothing, truth, options...);
  if (ignored != no_label) matrix.mark_ignored(labels[ignored]);
  return matrix;
}

/// The share of rows whose true class is among the `k` best. Of equals the first column wins, as in `arg_max`.
template <class Score, class Label, Direction Best, LabelRange<Label> Truth, std::integral K, class... Options>
  requires RowOptions<Options...>
[[nodiscard]] double top_k_accuracy(const ClassTable<Score, Label, Best>& scores, Truth&& truth, K k,
                                    Options&&... options) {
  constexpr const char* function = "top_k_accuracy";
  if (detail::compare(k, 1) < 0 || detail::compare(k, scores.classes()) > 0)
    detail::fail(function, "k is ", k, ", but must be from 1 to the number of classes, ", scores.classes());
  const auto key_of = detail::class_keys<Score>(scores.direction());
  detail::Sum hits;
  detail::Sum all;
  const auto count = [&](StridedView<Score> values, std::size_t right, double weight) {
    const auto own = key_of(values[right]);
    std::size_t ahead = 0;
    for (std::size_t place = 0; place < values.size(); ++place) {
      const auto key = key_of(values[place]);
      ahead += std::size_t{key < own} | (std::size_t{key == own} & std::size_t{place < right});
    }
    hits.add(weight * static_cast<double>(ahead < static_cast<std::size_t>(k)));
    all.add(weight);
  };
  detail::read_samples<detail::EachValue<detail::AnyScore>>(function, scores, count, detail::do_nothing, truth,
                                                            options...);
  return detail::ratio(hits.value(), all.value());
}

}  // namespace precall
