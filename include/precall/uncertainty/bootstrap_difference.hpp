// The paired bootstrap: both models are judged on the same resample of the rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "precall/detail/statistics/paired.hpp"
#include "precall/scores/threshold_sweep.hpp"
#include "precall/uncertainty/bootstrap.hpp"

namespace precall {
namespace detail {

/// Rows that share a cell in each model's sample.
struct JointCell {
  std::array<std::size_t, 2> cells{};
  std::uint64_t rows = 1;
};

template <class DataA, class DataB, class Statistic, class Progress>
BootstrapInterval bootstrap_jointly(const Resampled<DataA>& a, const Resampled<DataB>& b, std::vector<JointCell> joint,
                                    Statistic& statistic, const BootstrapOptions& options, Progress& progress) {
  std::sort(joint.begin(), joint.end(), [](const JointCell& x, const JointCell& y) { return x.cells < y.cells; });
  Sample sample;
  std::vector<std::array<std::size_t, 2>> cells;
  auto next = joint.begin();
  for (std::size_t truth = 1; truth < a.sample.class_starts.size(); ++truth) {
    while (next != joint.end() && next->cells[0] < a.sample.class_starts[truth]) {
      cells.push_back(next->cells);
      std::uint64_t rows = 0;
      for (; next != joint.end() && next->cells == cells.back(); ++next) rows += next->rows;
      sample.add_cell(rows);
    }
    sample.end_class();
  }

  const auto own_totals = [&cells](const Sample& model, std::size_t side, RunningTotals totals) {
    std::vector<std::uint64_t> own(model.cells() + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) own[cells[i][side] + 1] += totals[i + 1] - totals[i];
    std::partial_sum(own.begin(), own.end(), own.begin());
    return own;
  };
  const auto difference = [&, of_a = detail::evaluator(a, statistic),
                           of_b = detail::evaluator(b, statistic)](RunningTotals totals) {
    return of_a(own_totals(a.sample, 0, totals)) - of_b(own_totals(b.sample, 1, totals));
  };
  return run_bootstrap(sample, difference, options, progress);
}

/// Notes each row's cell in `sample`, which is that of the rows' sweep.
template <ScoreType Score>
void note_cells(const ScoredRows<Score>& rows, Direction direction, const Sample& sample, std::size_t side,
                std::vector<JointCell>& joint) {
  std::array<std::size_t, 2> next{sample.class_starts[1], 0};
  for_each_tie(rows, direction, [&](Score /*score*/, auto items) {
    const std::array<std::size_t, 2> here = next;
    for (const auto& item : items) {
      joint[item.payload()].cells[side] = here[item.word & 1U];
      next[item.word & 1U] = here[item.word & 1U] + 1;
    }
  });
}

inline constexpr const char* difference_name = "bootstrap_difference";

}  // namespace detail

/// A statistic of the first model's sweep, less that of the second's.
template <ScoreRange A, ScoreRange B, class Truth, class Label, class Statistic,
          ProgressCallback Progress = detail::NeverCancel>
  requires TruthFor<Truth, Label> && StatisticOf<Statistic, detail::SweepFor<A>> &&
           StatisticOf<Statistic, detail::SweepFor<B>>
[[nodiscard]] BootstrapInterval bootstrap_difference(A&& scores_a, B&& scores_b, Truth&& truth, const Label& positive,
                                                     Statistic statistic, const BootstrapOptions& options = {},
                                                     Progress progress = {}) {
  using namespace detail;
  check_options(difference_name, options);
  const PairedRows rows(difference_name, scores_a, scores_b, truth, positive);
  const SweepFor<A> sweep_a(table_of_rows<std::uint64_t>(difference_name, rows.a.rows(), direction_of<A>));
  const SweepFor<B> sweep_b(table_of_rows<std::uint64_t>(difference_name, rows.b.rows(), direction_of<B>));
  const Resampled<SweepFor<A>> a(sweep_a);
  const Resampled<SweepFor<B>> b(sweep_b);
  std::vector<JointCell> joint(rows.a.size);
  note_cells(rows.a.rows(), direction_of<A>, a.sample, 0, joint);
  note_cells(rows.b.rows(), direction_of<B>, b.sample, 1, joint);
  return detail::bootstrap_jointly(a, b, std::move(joint), statistic, options, progress);
}

/// A statistic of the first model's confusion matrix, less that of the second's.
template <InputRange A, InputRange B, InputRange Truth,
          StatisticOf<ConfusionMatrix<detail::PairedLabel<A, B, Truth>>> Statistic,
          ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap_difference(A&& predicted_a, B&& predicted_b, Truth&& truth,
                                                     Statistic statistic, const BootstrapOptions& options = {},
                                                     Progress progress = {}) {
  using namespace detail;
  using Label = PairedLabel<A, B, Truth>;
  check_options(difference_name, options);
  LabelSet<Label> labels;
  std::map<std::array<LabelId, 3>, std::uint64_t> triples;
  detail::for_each_paired_row(difference_name, predicted_a, predicted_b, truth, [&](Site site, const auto&... row) {
    ++triples[{labels.admit(site, "a label", row)...}];
  });

  std::array matrices{ConfusionMatrix<Label>(labels.in_order()), ConfusionMatrix<Label>(labels.in_order())};
  for (const auto& [ids, count] : triples) {
    for (std::size_t side = 0; side < 2; ++side) matrices[side].add(labels[ids[side]], labels[ids[2]], count);
  }
  const Resampled<ConfusionMatrix<Label>> a(matrices[0]);
  const Resampled<ConfusionMatrix<Label>> b(matrices[1]);
  std::vector<JointCell> joint;
  joint.reserve(triples.size());
  for (const auto& [ids, count] : triples)
    joint.push_back({{a.cell_of(labels[ids[0]], labels[ids[2]]), b.cell_of(labels[ids[1]], labels[ids[2]])}, count});
  return detail::bootstrap_jointly(a, b, std::move(joint), statistic, options, progress);
}

}  // namespace precall
