// precall, with its heavy functions on several threads.
#pragma once

#include "precall/detail/threads/divided_rows.hpp"
#include "precall/detail/threads/launch.hpp"
#include "precall/precall.hpp"

namespace precall {

/// How many threads a call may use, the caller's among them. They are started by the call and gone when it returns.
class Threads {
 public:
  template <std::integral Size>
  constexpr explicit Threads(Size count)
      : state_(static_cast<std::size_t>(detail::checked_within("Threads", "the count", count, 1, max_threads)),
               detail::launch_threads) {}

 private:
  friend struct detail::Access;

  detail::Workers state_;
};

namespace detail {

template <class Formula>
struct ParallelArea {
  template <class... Arguments>
    requires SweepArguments<Arguments...>
  [[nodiscard]] double operator()(Threads threads, Arguments&&... arguments) const {
    return detail::with_rows(
        Formula::name, [threads](const auto& rows) { return summary_of<Formula>(rows, state_of(threads)); },
        [&]() -> decltype(auto) { return detail::gather_on(state_of(threads), Formula::name, arguments...); },
        arguments...);
  }
};

}  // namespace detail

/// The heavy functions, with `Threads` before their usual arguments.
namespace parallel {

/// The ranges must allow random access. Sums of weights may differ from one thread's in their last digits.
template <detail::Divisible Predicted, class Truth, class... Options>
  requires RowOptions<Options...> && detail::AllDivisible<Truth, std::remove_reference_t<Options>...>
[[nodiscard]] detail::MatrixFor<Predicted, Truth, Options...> confusion_matrix(Threads threads, Predicted&& predicted,
                                                                               Truth&& truth, Options&&... options) {
  using namespace detail;
  using Result = MatrixFor<Predicted, Truth, Options...>;
  constexpr const char* function = "ConfusionMatrix::accumulate";
#if !defined(PRECALL_THROWS)  // the error would end the program on whichever worker came to one first

  using Rule = NamesLabel<typename Result::label_type>;
  detail::row_reader<Truth>(function, options...)
      .read([](const auto&...) {}, detail::column("truth", truth, Rule{the_truth}),
            detail::column("predicted", predicted, Rule{the_prediction}));
#endif
  const auto read = [](auto&&... part) { return precall::confusion_matrix(part...); };
  std::vector<Result> parts =
      detail::read_divided<Result>(state_of(threads), function, read, predicted, truth, options...);
  for (std::size_t worker = 1; worker < parts.size(); ++worker) parts[0] += parts[worker];
  return std::move(parts[0]);
}

/// The same sweep as on one thread.
template <class... Arguments>
  requires SweepArguments<Arguments...>
[[nodiscard]] detail::SweepFor<Arguments...> threshold_sweep(Threads threads, Arguments&&... arguments) {
  constexpr const char* function = "threshold_sweep";
  const detail::Workers workers = detail::state_of(threads);
  return detail::with_rows(
      function, [workers](const auto& rows) { return detail::sweep_of_rows(function, rows, workers); },
      [&]() -> decltype(auto) { return detail::gather_on(workers, function, arguments...); }, arguments...);
}

/// The same ROC AUC as on one thread.
inline constexpr detail::ParallelArea<detail::formulas::RocAuc> roc_auc{};
/// The same average precision as on one thread.
inline constexpr detail::ParallelArea<detail::formulas::AveragePrecision> average_precision{};

/// The same groups as on one thread. Each group is filled by one thread, so it helps only if there are many.
template <InputRange Keys, Accumulator Sum, class... Arguments>
[[nodiscard]] detail::GroupedFor<Keys, Sum> by_group([[maybe_unused]] Threads threads, Keys&& keys, Sum empty,
                                                     Arguments&&... arguments) {
  detail::GroupedFor<Keys, Sum> groups(std::move(empty));
#if defined(PRECALL_THROWS)
  detail::state_of(groups).add_batch(detail::state_of(threads), keys, arguments...);
#else
  groups.accumulate(keys, arguments...);
#endif
  return groups;
}

/// `statistic` is called from several threads at once.
template <class Key, class Sum, class Statistic, class... Rest>
  requires detail::StatisticOfGroup<Statistic, Sum, Rest...>
[[nodiscard]] GroupValues<typename Grouped<Key, Sum>::key_type> per_group(Threads threads,
                                                                          const Grouped<Key, Sum>& groups,
                                                                          Statistic statistic, const Rest&... rest) {
  return detail::values_by_group(detail::state_of(threads), groups, statistic, rest...);
}

/// `statistic` is called from several threads at once, and `progress` only from the caller's.
template <Resamplable Data, StatisticOf<detail::ResampleOf<Data>> Statistic,
          ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(Threads threads, const Data& data, Statistic statistic,
                                          const BootstrapOptions& options = {}, Progress progress = {}) {
  return detail::bootstrap_with(detail::state_of(threads).limited(options.resamples, 1), data, statistic, options,
                                progress);
}

/// The same for clustered or sampled rows.
template <SamplingDesign Design, detail::StatisticOfDesign<Design> Statistic,
          ProgressCallback Progress = detail::NeverCancel>
[[nodiscard]] BootstrapInterval bootstrap(Threads threads, const Design& design, Statistic statistic,
                                          const BootstrapOptions& options = {}, Progress progress = {}) {
  return detail::bootstrap_design(detail::state_of(threads).limited(options.resamples, 1), design, statistic, options,
                                  progress);
}

}  // namespace parallel
}  // namespace precall
