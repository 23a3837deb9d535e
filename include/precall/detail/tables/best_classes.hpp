// Counts the best class of each row of a table against its true one.
#pragma once

#include "precall/detail/counting/counting.hpp"
#include "precall/detail/tables/samples.hpp"

namespace precall::detail {

/// A change to a matrix whose labels are named by their columns, so that no row's label is looked up twice.
template <class Label, CountType Count, class Class>
struct ChangeByColumn : Change<Label, Count> {
  /// A matrix that learns its labels gains all the classes.
  ChangeByColumn(const char* function, MatrixState<Label, Count>& matrix, const LabelSet<Class>& classes)
      : Change<Label, Count>(function, matrix) {
    ids.resize(classes.size());
    for (std::size_t place = 0; place < classes.size(); ++place)
      ids[place] = matrix.labels.declared() ? matrix.labels.find_value(classes[place])
                                            : Change<Label, Count>::admit(classes[place]);
  }

  // What a `FlatCounter` asks of a change and of its labels.
  [[nodiscard]] const ChangeByColumn& labels() const { return *this; }
  [[nodiscard]] bool accepts(LabelId place) const { return ids[place] != no_label; }
  [[nodiscard]] LabelId admit(LabelId place) const { return ids[place]; }

  Buffer<LabelId> ids;  // in the matrix, by column
};

template <class Scores>
struct BestClasses {
  template <class Label, class Count, class Truth, class... Options>
  static void count(const char* function, MatrixState<Label, Count>& matrix, const Scores& table, Truth& truth,
                    Options&... options) {
    const auto& classes = detail::state_of(table).labels;
    auto reader = detail::row_reader<Truth>(function, options...);
    using Given = typename decltype(reader)::Block;
    using Block = Rows<Given::weighted, std::conditional_t<Given::weighted || Given::masked, AllBut<LabelId>, Ones>>;
    ChangeByColumn change(function, matrix, classes);
    FlatCounter<LabelId, LabelId, Block> flat;
    Buffer<TableScore<Scores>> room;
    Buffer<LabelId> best;
    detail::read_samples(reader, table, truth, [&](const Samples<Given>& samples, const auto& block) {
      best.resize(0);
      detail::for_each_best<Scores::direction()>(samples, block, room, [&best](std::span<const LabelId> places) {
        best.append(places.data(), places.size());
      });
      Block rows{samples.origin, samples.size, samples.weights};
      if constexpr (Block::masked) rows.kept = {samples.right, {no_label}};
      for (std::size_t row = flat.count_wholes(change, {rows, best.data(), samples.right}, table.rows());
           row < rows.size;) {
        const std::size_t known = change.add_while_known(rows.size - row, [&, ids = change.ids.data()](std::size_t i) {
          if (rows.kept[row + i] == 0) return Cell<Count>{};
          return Cell<Count>{ids[best[row + i]], ids[samples.right[row + i]],
                             static_cast<Count>(rows.weights[row + i])};
        });
        // A class that the matrix does not declare is an error, which this raises.
        if (known == 0) change.add_row(rows.site(row), classes[best[row]], classes[samples.right[row]], 0);
        row += known;
      }
    });
    flat.flush(change);
    detail::commit_batch<Label, Count>(change, matrix, reader.ignored);
  }
};

}  // namespace precall::detail
