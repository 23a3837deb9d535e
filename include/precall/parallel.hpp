// precall, with its heavy functions on several threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "precall/detail/threads/launch.hpp"
#include "precall/precall.hpp"

namespace precall {

/// How many threads a call may use, the caller's among them. They are started by the call and gone when it returns.
class Threads {
 public:
  template <std::integral Size>
  constexpr explicit Threads(Size count) : count_(static_cast<std::size_t>(count)) {
    if (detail::compare(count, 1) < 0 || detail::compare(count, max_threads) > 0)
      detail::fail("Threads", "the count is ", count, ", but must be from 1 to ", max_threads);
  }

  /// For the library's own algorithms.
  [[nodiscard]] detail::Workers workers() const { return {count_, detail::launch_threads}; }

 private:
  std::size_t count_;
};

namespace detail {

template <class Range>
concept Divisible =
    InputRange<Range> && (Contiguous<Range> || (std::random_access_iterator<IteratorOf<Range>> &&
                                                std::sized_sentinel_for<EndOf<Range>, IteratorOf<Range>>));

template <Divisible Range>
auto rows_of(Range& range, std::size_t first, std::size_t last) {
  if constexpr (Contiguous<Range>) return std::span(detail::data_of(range) + first, last - first);
  else
    return Between(std::ranges::next(detail::begin_of(range), static_cast<std::ptrdiff_t>(first)),
                   std::ranges::next(detail::begin_of(range), static_cast<std::ptrdiff_t>(last)));
}

/// Returns `use(rows)`. Plain arrays are checked and flagged on all the workers. Anything else, and whatever fails
/// there, goes through `gather`, which reports the errors.
template <class Use, class Scores, class Truth, class Label, class... Options>
auto with_rows(Workers workers, const char* function, const Use& use, Scores& scores, Truth& truth,
               const Label& positive, Options&... ignore) {
  auto& plain = detail::plain_scores(scores);
  detail::check_columns(function, plain, truth);
  if constexpr (sizeof...(Options) == 0 && Contiguous<PlainScores<Scores>> && Contiguous<Truth> &&
                std::same_as<ValueOf<Truth>, BlockValueOf<Truth>>) {
    const std::span<const ScoreOf<Scores>> all_scores(detail::data_of(plain), detail::size_of(plain));
    const std::span<const ValueOf<Truth>> all_truth(detail::data_of(truth), detail::size_of(truth));
    const IsLabel<ValueOf<Truth>> wanted{detail::as_label<ValueOf<Truth>>(function, "the positive label", positive)};
    workers = workers.limited(all_scores.size(), rows_per_worker);
    if (workers.size() > 1 && all_scores.size() == all_truth.size()) {
      Buffer<std::uint8_t> is_positive;
      is_positive.resize(all_truth.size());
      std::atomic<bool> all_good = true;
      std::atomic<bool> saw_positive = false;
      workers.run([&](std::size_t worker) {
        const std::size_t first = workers.start_of(worker, is_positive.size());
        const auto labels = all_truth.subspan(first, workers.start_of(worker + 1, is_positive.size()) - first);
        if (!all_accepted<AnyScore>(all_scores.subspan(first, labels.size())) ||
            !detail::are_labels<ValueOf<Truth>>(labels))
          all_good = false;
        const Marks marks = detail::mark_positives(labels, wanted, &is_positive[first]);
        if (marks.is_positive != &is_positive[first])
          std::copy_n(marks.is_positive, labels.size(), &is_positive[first]);
        if (marks.any) saw_positive = true;
      });
      if (all_good && saw_positive) return use(ScoredRows<ScoreOf<Scores>>{all_scores, is_positive.data()});
    }
  }
  return use(detail::gather(function, scores, truth, positive, ignore...).rows());
}

template <class Formula>
struct ParallelArea {
  template <ScoreRange Scores, class Truth, class Label, IgnoreOption... Options>
    requires TruthFor<Truth, Label, Options...>
  [[nodiscard]] double operator()(Threads threads, Scores&& scores, Truth&& truth, const Label& positive,
                                  Options&&... ignore) const {
    const auto area = [threads](const auto& rows) {
      return area_of_rows<Formula, std::uint64_t>(rows, direction_of<Scores>, threads.workers());
    };
    return detail::with_rows(threads.workers(), Formula::name, area, scores, truth, positive, ignore...);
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
  detail::check_columns("confusion_matrix", predicted, truth);
  const std::size_t rows = detail::size_of(truth);
  const detail::Workers workers = threads.workers().limited(rows, detail::rows_per_worker);
  if (workers.size() > 1 && detail::size_of(predicted) == rows) {
    using Part = detail::MatrixFor<Predicted, Truth>;
    using Label = typename Part::label_type;
    // A worker would number its rows from its own start, so errors are left to one pass over them all.
    detail::ignored_rows<detail::BlockValueOf<Truth>>("confusion_matrix", ignore...);
    std::atomic<bool> all_good = true;
    std::vector<Part> parts(workers.size());
    workers.run([&](std::size_t worker) {
      const std::size_t first = workers.start_of(worker, rows);
      const std::size_t last = workers.start_of(worker + 1, rows);
      auto p = detail::rows_of(predicted, first, last);
      auto t = detail::rows_of(truth, first, last);
      if (detail::are_labels<Label>(p) && detail::are_labels<Label>(t)) parts[worker].accumulate(p, t, ignore...);
      else all_good = false;
    });
    if (all_good) {
      for (std::size_t worker = 1; worker < parts.size(); ++worker) parts[0] += parts[worker];
      return std::move(parts[0]);
    }
  }
  return precall::confusion_matrix(predicted, truth, ignore...);
}

template <ScoreRange Scores, class Truth, class Label, detail::IgnoreOption... Options>
  requires TruthFor<Truth, Label, Options...>
[[nodiscard]] detail::SweepFor<Scores> threshold_sweep(Threads threads, Scores&& scores, Truth&& truth,
                                                       const Label& positive, Options&&... ignore) {
  constexpr const char* function = "threshold_sweep";
  const auto table = [&](const auto& rows) {
    return detail::table_of_rows<std::uint64_t>(function, rows, detail::direction_of<Scores>, threads.workers());
  };
  return detail::SweepFor<Scores>(
      detail::with_rows(threads.workers(), function, table, scores, truth, positive, ignore...));
}

template <ScoreType Score>
[[nodiscard]] Sweep<Score> threshold_sweep(Threads threads, const ScoreCollector<Score>& collector) {
  return Sweep<Score>(detail::table_of_rows<std::uint64_t>("threshold_sweep", collector.rows(), collector.direction(),
                                                           threads.workers()));
}

inline constexpr detail::ParallelArea<detail::formulas::RocAuc> roc_auc{};
inline constexpr detail::ParallelArea<detail::formulas::AveragePrecision> average_precision{};

/// `statistic` is called from several threads at once, and `progress` only from the caller's.
template <Resamplable Data, StatisticOf<Data> Statistic, ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(Threads threads, const Data& data, Statistic statistic,
                                          const BootstrapOptions& options = {}, Progress progress = {}) {
  return detail::bootstrap_with(threads.workers().limited(options.resamples, 1), data, statistic, options, progress);
}

}  // namespace parallel
}  // namespace precall
