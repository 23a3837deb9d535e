// All that `MultilabelCounts` holds, and how it reads lists of labels and tables of flags.
#pragma once

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/tables/multilabel_tally.hpp"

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

  /// A test for the lists of true labels that have the ignored one. Dropping the true rows of a label that is counted
  /// would leave it a recall of zero.
  template <class Value, class... Options>
  auto ignored_lists(const Options&... options) const {
    const auto is_ignored = detail::ignored_label<Value>(accumulate_name, options...);
    if constexpr (has_ignore<Options...>) {
      for (const auto& label : is_ignored.labels()) {
        if (labels.find_value(label) != no_label)
          detail::fail(accumulate_name, "the label to ignore, ", detail::describe(label), ", is one of those counted");
      }
      return [is_ignored](const auto& list) {
        // NOLINTNEXTLINE(*-use-anyofallof): a list need only suit a range-based for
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
    typename MultilabelTally<Count>::Journal journal(*tally);
    Undo undo([&journal] { journal.restore(); });
    const auto count = [&](const auto& rows, const auto& truth_block, const auto& block) {
      for (std::size_t row = 0; row < rows.size; ++row) {
        if (rows.kept[row] == 0) continue;
        read_row(rows.site(row), block[row], truth_block[row]);
        tally->add(rows.site(row), sample, static_cast<Count>(rows.weights[row]), &journal);
      }
    };
    reader.read(count, truth, predicted);
    undo.dismiss();
  }
};

}  // namespace precall::detail
