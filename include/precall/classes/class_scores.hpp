// Decisions from a table of per-class scores.
#pragma once

#include "precall/detail/tables/best_classes.hpp"
#include "precall/labels/confusion_matrix.hpp"

namespace precall {

/// The label with the best score in each row. Of equals, the first column wins.
template <TableType Scores>
[[nodiscard]] std::vector<typename Scores::label_type> arg_max(const Scores& scores) {
  std::vector<typename Scores::label_type> labels;
  labels.reserve(scores.rows());
  detail::Buffer<detail::TableScore<Scores>> room;
  const auto choose = [&, &classes = detail::state_of(scores).labels](const auto& rows, const auto& block) {
    detail::for_each_best<Scores::direction()>(rows, block, room, [&](std::span<const detail::LabelId> best) {
      for (const detail::LabelId id : best) labels.push_back(classes[id]);
    });
  };
  detail::reader_dropping("arg_max", detail::Absent()).read(choose, detail::table_column("scores", scores));
  return labels;
}

/// The matrix of `arg_max`, with the table's classes as its declared labels. `RowOptions` may follow.
template <TableType Scores, LabelRange<typename Scores::label_type> Truth, class... Options>
  requires RowOptions<Options...>
[[nodiscard]] ConfusionMatrix<typename Scores::label_type, detail::CountFor<Options...>> confusion_matrix(
    const Scores& scores, Truth&& truth, Options&&... options) {
  ConfusionMatrix<typename Scores::label_type, detail::CountFor<Options...>> matrix;
  auto& state = detail::state_of(matrix);
  if constexpr (std::same_as<typename Scores::label_type, bool>)
    matrix = decltype(matrix)(detail::state_of(scores).labels.in_order());
  else state.labels = detail::state_of(scores).labels;
  detail::BestClasses<Scores>::count("confusion_matrix", state, scores, truth, options...);
  return matrix;
}

}  // namespace precall
