// Divides a batch among workers, each of which passes its own rows through the reader.
#pragma once

#include <iterator>

#include "precall/detail/input/gather.hpp"
#include "precall/detail/ranking/ranking.hpp"

namespace precall::detail {

template <class Range>
concept Divisible =
    InputRange<Range> && (Contiguous<Range> || (std::random_access_iterator<IteratorOf<Range>> && Measurable<Range>));

/// Whether an argument after the truth is a column, and not the positive label or an option.
template <class Argument, class Truth>
concept IsWeights = NumberRange<Argument&> && !LabelFor<std::remove_cv_t<Argument>, ValueOf<Truth>>;

/// The column in an argument after the truth, or else the truth itself.
template <class Truth, class Argument>
auto& column_in(Truth& truth, [[maybe_unused]] Argument& argument) {
  if constexpr (WhereOption<Argument>) return argument.keep;
  else return detail::first_of<IsWeights<Argument, Truth>, true>(argument, truth);
}

template <class Truth, class... Rest>
concept AllDivisible =
    Divisible<Truth> && (Divisible<decltype(detail::column_in(std::declval<Truth&>(), std::declval<Rest&>()))> && ...);

/// One worker's rows of each column.
struct Share {
  std::size_t first;
  std::size_t last;

  template <Divisible Range>
  auto of(Range& range) const {
    const auto slice = [this]<class Iterator>(Iterator start) {
      return Slice<Iterator>{
          start + static_cast<std::ptrdiff_t>(first), start + static_cast<std::ptrdiff_t>(last), {"", first}};
    };
    if constexpr (Contiguous<Range>) return slice(detail::data_of(range));
    else return slice(detail::begin_of(range));
  }

  template <class Truth, class Argument>
  decltype(auto) after_truth(Argument& argument) const {
    if constexpr (IsWeights<Argument, Truth>) return of(argument);
    else if constexpr (WhereOption<Argument>) return Where{of(argument.keep)};
    else return (argument);
  }
};

/// Returns `read(outputs, truth, rest...)` of each worker's rows, in order. Columns of unequal lengths go to one worker
/// whole, and the reader reports them.
template <class Result, class Read, class Outputs, class Truth, class... Rest>
std::vector<Result> read_divided(Workers workers, const char* function, const Read& read, Outputs& outputs,
                                 Truth& truth, Rest&... rest) {
  const std::size_t rows = detail::size_of(truth);
  const bool equal =
      detail::size_of(outputs) == rows && ((detail::size_of(detail::column_in(truth, rest)) == rows) && ...);
  workers = workers.limited(equal ? rows : 0, rows_per_worker);
  std::vector<Result> results(workers.size());
  if (!equal) {
    results[0] = read(outputs, truth, rest...);
    return results;
  }
  detail::check_columns(function, outputs, truth, detail::column_in(truth, rest)...);
  workers.run([&](std::size_t worker) {
    const Share share{workers.start_of(worker, rows), workers.start_of(worker + 1, rows)};
    results[worker] = read(share.of(outputs), share.of(truth), share.template after_truth<Truth>(rest)...);
  });
  return results;
}

/// `gather`, on several workers where the ranges allow it.
template <class... Arguments>
decltype(auto) gather_on(Workers /*workers*/, const char* function, Arguments&... arguments) {
  return detail::gather(function, arguments...);
}

// An error that is not thrown ends the program where it is raised, so it must not be raised on a worker.
#if defined(PRECALL_THROWS)
template <ScoreRange Scores, class Truth, class... Rest>
  requires Divisible<PlainScores<Scores>> && AllDivisible<Truth, Rest...>
StoreFor<Scores, Truth, Rest...> gather_on(Workers workers, const char* function, Scores& scores, Truth& truth,
                                           Rest&... rest) {
  using Store = StoreFor<Scores, Truth, Rest...>;
  const auto read = [function](auto&&... part) {
    return detail::gather_scores<Positive::may_be_absent>(function, part...);
  };
  Store all;
  all.borrow(scores, truth, rest...);
  for (const Store& part :
       detail::read_divided<Store>(workers, function, read, detail::plain_scores(scores), truth, rest...))
    all.append(part.rows(), detail::size_of(truth));
  const std::span is_positive(all.rows().is_positive, all.size());
  // Whether a batch without positives is a mistake depends on all of its labels.
  if (std::find(is_positive.begin(), is_positive.end(), 1) == is_positive.end())
    return detail::gather(function, scores, truth, rest...);
  return all;
}
#endif

}  // namespace precall::detail
