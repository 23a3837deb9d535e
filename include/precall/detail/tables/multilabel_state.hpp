// All that `MultilabelCounts` holds, and how it reads lists of labels and tables of flags.
#pragma once

#include "precall/detail/tables/multilabel_tally.hpp"
#include "precall/detail/tables/table_state.hpp"

namespace precall::detail {

template <class Label, CountType Count>
struct MultilabelState {
  static constexpr const char* accumulate_name = "MultilabelCounts::accumulate";

  LabelSet<Label> labels;
  ResetOnMove<MultilabelTally<Count>> tally{MultilabelTally<Count>(labels.size())};
  Mentions sample{labels.size()};  // scratch, kept so that `add` need not allocate

  auto restorer() { return tally->restorer(); }

  template <class Predicted, class Truth>
  void read_lists(Site site, Predicted& predicted, Truth& truth) {
    sample.clear();
    const auto read = [&](const char* what, auto& list, std::uint32_t side) {
      detail::for_each_value(site.function, list, [&](const auto& label) {
        const LabelId id = labels.existing(site, what, label);
        if (!sample.note(id, side))
          detail::fail(site, what, " lists ", detail::describe(labels[id]),
                       " twice; flags of 0 and 1 go through row_major");
      });
    };
    read(the_prediction, predicted, Mention::predicted);
    read(the_truth, truth, Mention::actual);
  }

  template <class Value, class Name>
  void check_table(const char* what, const TableState<Value, Name>& table) const {
    if (table.labels.size() != labels.size())
      fail(accumulate_name, what, " has ", table.labels.size(), " columns for ", labels.size(), " labels");
    static_assert(LabelFor<Name, Label> || std::same_as<Name, std::size_t>,
                  "precall: a table's classes must be labels of the same kind, or just their number");
    for (std::size_t id = 0; !table.numbered && id < labels.size(); ++id) {
      if constexpr (LabelFor<Name, Label>) {
        if (labels.existing(accumulate_name, "a column", table.labels[id]) == id) continue;
      }
      fail(accumulate_name, "the columns of ", what, " are not in the order of the labels");
    }
  }

  /// A test for the lists of true labels that have the ignored one. Dropping the true rows of a label that is counted
  /// would leave it a recall of zero.
  template <class Value, class... Options>
  auto ignored_lists(const Options&... options) const {
    const auto is_ignored = detail::ignored_label<Value>(accumulate_name, options...);
    if constexpr (has_ignore<Options...>) {
      if (detail::is_label<Label>(is_ignored.label) &&
          labels.find(detail::as_label<Label>("", "", is_ignored.label)) != no_label)
        detail::fail(accumulate_name, "the label to ignore, ", detail::describe(is_ignored.label),
                     ", is one of those counted");
      return [is_ignored](const auto& list) {
        for (const auto& label : list) {
          if (detail::is_label<Owned<Value>>(label) && is_ignored(label)) return true;  // never a null pointer
        }
        return false;
      };
    } else {
      return is_ignored;
    }
  }

  /// `read_row(site, predicted, truth)` fills `sample`.
  template <class Reader, class Predicted, class Truth, class ReadRow>
  void add_batch(Reader&& reader, Predicted&& predicted, Truth&& truth, const ReadRow& read_row) {
    Undo undo(restorer());
    const auto count = [&](const auto& rows, const auto& truth_block, const auto& block) {
      for (std::size_t row = 0; row < rows.size; ++row) {
        if (rows.kept[row] == 0) continue;
        read_row(rows.site(row), block[row], truth_block[row]);
        tally->add(rows.site(row), sample, static_cast<Count>(rows.weights[row]));
      }
    };
    reader.read(count, truth, predicted);
    undo.dismiss();
  }
};

}  // namespace precall::detail
