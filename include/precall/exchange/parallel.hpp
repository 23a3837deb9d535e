// The heavy functions on several threads. Each gives exactly what its namesake gives on one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "precall/exchange/threads.hpp"
#include "precall/labels/confusion_matrix.hpp"
#include "precall/scores/areas.hpp"
#include "precall/scores/collector.hpp"
#include "precall/scores/threshold_sweep.hpp"
#include "precall/uncertainty/bootstrap.hpp"

namespace precall {
namespace detail {

template <class Range>
concept Divisible =
    InputRange<Range> && (Contiguous<Range> || (std::random_access_iterator<IteratorOf<Range>> &&
                                                std::sized_sentinel_for<EndOf<Range>, IteratorOf<Range>>));

template <Divisible Range>
auto rows_of(Range& range, std::size_t first, std::size_t last) {
  if constexpr (Contiguous<Range>) return std::span(data_of(range) + first, last - first);
  else
    return Between(begin_of(range) + static_cast<std::ptrdiff_t>(first),
                   begin_of(range) + static_cast<std::ptrdiff_t>(last));
}

template <class Formula>
struct ParallelArea {
  template <ScoreRange Scores, class Truth, class Label, IgnoreOption... Options>
    requires TruthFor<Truth, Label, Options...>
  [[nodiscard]] double operator()(Threads threads, Scores&& scores, Truth&& truth, const Label& positive,
                                  Options&&... ignore) const {
    const auto gathered = gather(Formula::name, scores, truth, positive, ignore...);
    return area_of_rows<Formula, std::uint64_t>(gathered.rows(), direction_of<Scores>, threads.workers());
  }
};

}  // namespace detail

/// None of these takes weights, whose sums would depend on how the rows were shared out.
namespace parallel {

/// The ranges must allow random access.
template <detail::Divisible Predicted, detail::Divisible Truth, detail::IgnoreOption... Options>
  requires RowOptions<Options...>
[[nodiscard]] detail::MatrixFor<Predicted, Truth> confusion_matrix(Threads threads, Predicted&& predicted,
                                                                   Truth&& truth, Options&&... ignore) {
  const std::size_t rows = detail::size_of(truth);
  const detail::Workers workers = threads.workers().limited(rows, detail::rows_per_worker);
  if (workers.shares() > 1 && detail::size_of(predicted) == rows) {
    std::vector<detail::MatrixFor<Predicted, Truth>> parts(workers.shares());
    const auto count_share = [&](std::size_t share) {
      const std::size_t first = workers.start_of(share, rows);
      const std::size_t last = workers.start_of(share + 1, rows);
      parts[share].accumulate(detail::rows_of(predicted, first, last), detail::rows_of(truth, first, last), ignore...);
    };
#if defined(__cpp_exceptions)
    try {
      workers.run(count_share);
    } catch (const Error&) {
      // A share numbers its rows from its own start. One pass over them all names the right one.
      return precall::confusion_matrix(predicted, truth, ignore...);
    }
#else
    workers.run(count_share);
#endif
    for (std::size_t share = 1; share < parts.size(); ++share) parts[0] += parts[share];
    return std::move(parts[0]);
  }
  return precall::confusion_matrix(predicted, truth, ignore...);
}

template <ScoreRange Scores, class Truth, class Label, detail::IgnoreOption... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] detail::SweepFor<Scores> threshold_sweep(Threads threads, Scores&& scores, Truth&& truth,
                                                       const Label& positive, Options&&... ignore) {
  return detail::make_sweep(threads.workers(), scores, truth, positive, ignore...);
}

template <ScoreType Score>
[[nodiscard]] Sweep<Score> threshold_sweep(Threads threads, const ScoreCollector<Score>& collector) {
  return Sweep<Score>(detail::table_of_rows<std::uint64_t>("threshold_sweep", collector.rows(), collector.direction(),
                                                           threads.workers()));
}

inline constexpr detail::ParallelArea<formulas::RocAuc> roc_auc{};
inline constexpr detail::ParallelArea<formulas::AveragePrecision> average_precision{};

/// `statistic` is called from several threads at once, and `progress` only from the caller's.
template <Resamplable Data, StatisticOf<Data> Statistic, ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(Threads threads, const Data& data, Statistic statistic,
                                          const BootstrapOptions& options = {}, Progress progress = {}) {
  return detail::bootstrap_with(threads.workers().limited(options.resamples, 1), data, statistic, options, progress);
}

}  // namespace parallel
}  // namespace precall
