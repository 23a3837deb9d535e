// The paired bootstrap: both models are judged on the same resample of the rows.
#pragma once

#include <map>
#include <numeric>

#include "precall/detail/statistics/paired.hpp"
#include "precall/uncertainty/bootstrap.hpp"

namespace precall {
namespace detail {

/// Rows that share a cell in each model's sample.
struct JointCell {
  std::array<std::size_t, 2> cells{};
  std::uint64_t rows = 1;
};

template <class DataA, class DataB, class Statistic, class... Extras>
BootstrapInterval bootstrap_jointly(const Resampled<DataA>& a, const Resampled<DataB>& b, std::vector<JointCell> joint,
                                    Statistic& statistic, Extras&... extras) {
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
  const NeverCancel never;
  auto& progress = detail::first_of<ProgressCallback<Extras>..., true>(extras..., never);
  return detail::run_bootstrap(sample, difference, detail::setting_in(BootstrapOptions(), extras...), progress);
}

/// Notes each row's cell in `sample`, which is that of the rows' sweep.
template <ScoreType Score>
void note_cells(const ScoredRows<Score>& rows, const Sample& sample, std::size_t side, std::vector<JointCell>& joint) {
  std::array<std::size_t, 2> next{sample.class_starts[1], 0};
  for_each_tie(rows, row_number, [&](Score /*score*/, auto items) {
    const std::array<std::size_t, 2> here = next;
    for (const auto& item : items) {
      joint[item.payload()].cells[side] = here[item.word & 1U];
      next[item.word & 1U] = here[item.word & 1U] + 1;
    }
  });
}

inline constexpr const char* difference_name = "bootstrap_difference";

/// What may follow the statistic, in any order: `BootstrapOptions`, a progress callback, an `Ignore` and a `Where`.
template <class... Extras>
concept BootstrapExtras = ((std::same_as<Extras, BootstrapOptions> || ProgressCallback<Extras> ||
                            IgnoreOption<Extras> || WhereOption<Extras>) &&
                           ...) &&
                          (WhereOption<Extras> + ...) <= 1 && (std::same_as<Extras, BootstrapOptions> + ...) <= 1 &&
                          (ProgressCallback<Extras> + ...) <= 1 && (IgnoreOption<Extras> + ...) <= 1;

template <class Score>
using SweepOfScores = Sweep<ScoreOf<Score>>;

template <class Statistic, class A, class B>
concept StatisticOfSweeps = StatisticOf<Statistic, SweepOfScores<A>> && StatisticOf<Statistic, SweepOfScores<B>>;

/// With truth of `bool`, outputs may be scores or labels. A generic lambda cannot be asked about data that it does not
/// take, so the likelier kind is tried first.
template <class Statistic, class A, class B, class Truth>
constexpr bool judges_scores() {
  if constexpr (!BoolRange<Truth> || !ScoreRange<A> || !ScoreRange<B>) return false;
  else if constexpr (std::floating_point<ScoreOf<A>> || std::floating_point<ScoreOf<B>> || !InputRange<A> ||
                     !InputRange<B>)
    return StatisticOfSweeps<Statistic, A, B>;
  else return !StatisticOf<Statistic, ConfusionMatrix<PairedLabel<A, B, Truth>>>;
}

}  // namespace detail

/// A statistic of the first model's sweep, less that of the second's. `BootstrapOptions`, a progress callback and an
/// `Ignore` may follow.
template <ScoreRange A, ScoreRange B, InputRange Truth, LabelFor<detail::ValueOf<Truth>> Label, class Statistic,
          class Extra = BootstrapOptions, class... Extras>
  requires detail::BootstrapExtras<Extra, Extras...> && detail::StatisticOfSweeps<Statistic, A, B>
[[nodiscard]] BootstrapInterval bootstrap_difference(A&& scores_a, B&& scores_b, Truth&& truth, const Label& positive,
                                                     Statistic statistic, Extra extra = {}, Extras... extras) {
  using namespace detail;
  check_options(difference_name, detail::setting_in(BootstrapOptions(), extra, extras...));
  const PairedRows rows(difference_name, scores_a, scores_b, truth, positive, extra, extras...);
  const SweepOfScores<A> sweep_a = sweep_of_rows(difference_name, rows.a);
  const SweepOfScores<B> sweep_b = sweep_of_rows(difference_name, rows.b);
  const Resampled<SweepOfScores<A>> a(sweep_a);
  const Resampled<SweepOfScores<B>> b(sweep_b);
  std::vector<JointCell> joint(rows.a.size());
  note_cells(rows.a.rows(), a.sample, 0, joint);
  note_cells(rows.b.rows(), b.sample, 1, joint);
  return detail::bootstrap_jointly(a, b, std::move(joint), statistic, extra, extras...);
}

/// With truth of `bool`, `true` is positive.
template <class A, class B, class Truth, class Statistic, class Extra = BootstrapOptions, class... Extras>
  requires(!LabelFor<Statistic, bool>) && detail::BootstrapExtras<Extra, Extras...> &&
          (detail::judges_scores<Statistic, A, B, Truth>())
[[nodiscard]] BootstrapInterval bootstrap_difference(A&& scores_a, B&& scores_b, Truth&& truth, Statistic statistic,
                                                     Extra extra = {}, Extras... extras) {
  return precall::bootstrap_difference(scores_a, scores_b, truth, true, std::move(statistic), std::move(extra),
                                       std::move(extras)...);
}

/// A statistic of the first model's confusion matrix, less that of the second's.
template <InputRange A, InputRange B, InputRange Truth, class Statistic, class Extra = BootstrapOptions,
          class... Extras>
  requires(!LabelFor<Statistic, detail::ValueOf<Truth>>) && detail::BootstrapExtras<Extra, Extras...> &&
          (!detail::judges_scores<Statistic, A, B, Truth>()) &&
          StatisticOf<Statistic, ConfusionMatrix<detail::PairedLabel<A, B, Truth>>>
[[nodiscard]] BootstrapInterval bootstrap_difference(A&& predicted_a, B&& predicted_b, Truth&& truth,
                                                     Statistic statistic, Extra extra = {}, Extras... extras) {
  using namespace detail;
  using Label = PairedLabel<A, B, Truth>;
  check_options(difference_name, detail::setting_in(BootstrapOptions(), extra, extras...));
  LabelSet<Label> labels;
  std::map<std::array<LabelId, 3>, std::uint64_t> triples;
  const auto count = [&](const auto& rows, auto t, auto a, auto b) {
    for (std::size_t row = 0; row < rows.size; ++row) {
      const auto id_of = [&](const auto& block) { return labels.admit(rows.site(row), "a label", block[row]); };
      if (rows.kept[row] != 0) ++triples[{id_of(a), id_of(b), id_of(t)}];
    }
  };
  auto reader = detail::row_reader<Truth>(difference_name, extra, extras...);
  reader.read(count, detail::column("truth", truth, NamesLabel<Label>{the_truth}),
              detail::predictions<Label>('a', predicted_a), detail::predictions<Label>('b', predicted_b));

  std::array matrices{ConfusionMatrix<Label>(labels.in_order()), ConfusionMatrix<Label>(labels.in_order())};
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [ids, rows] : triples) matrices[side].add(labels[ids[side]], labels[ids[2]], rows);
    if constexpr (has_ignore<Extra, Extras...>) {
      for (const auto& label : reader.ignored.labels()) matrices[side].mark_ignored(label);
    }
  }
  const Resampled<ConfusionMatrix<Label>> a(matrices[0]);
  const Resampled<ConfusionMatrix<Label>> b(matrices[1]);
  std::vector<JointCell> joint;
  joint.reserve(triples.size());
  for (const auto& [ids, rows] : triples)
    joint.push_back({{a.cell_of(labels[ids[0]], labels[ids[2]]), b.cell_of(labels[ids[1]], labels[ids[2]])}, rows});
  return detail::bootstrap_jointly(a, b, std::move(joint), statistic, extra, extras...);
}

}  // namespace precall
