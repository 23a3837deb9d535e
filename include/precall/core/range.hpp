// What counts as a range of input. Looser than std::ranges::input_range, which some matrix libraries do not meet.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "precall/core/describe.hpp"

namespace precall {
namespace detail {

namespace range_access {
using std::begin;
using std::end;

template <class Range>
constexpr auto begin_of(Range& range) -> decltype(begin(range)) {
  return begin(range);
}

template <class Range>
constexpr auto end_of(Range& range) -> decltype(end(range)) {
  return end(range);
}
}  // namespace range_access

using range_access::begin_of;
using range_access::end_of;

template <class Range>
using IteratorOf = decltype(begin_of(std::declval<Range&>()));

template <class Range>
using EndOf = decltype(end_of(std::declval<Range&>()));

template <class Range>
using ValueOf = std::remove_cv_t<std::iter_value_t<IteratorOf<Range>>>;

template <class Iterator, class End>
concept IteratorPair = requires(Iterator first, End last) {
  typename std::iter_value_t<Iterator>;
  *first;
  ++first;
  { first != last } -> std::convertible_to<bool>;
};

}  // namespace detail

/// Anything a range-based `for` can read once.
template <class T>
concept InputRange = detail::IteratorPair<detail::IteratorOf<T>, detail::EndOf<T>>;

/// A range of scores, probabilities or weights.
template <class T>
concept NumberRange =
    InputRange<T> && std::is_arithmetic_v<detail::ValueOf<T>> && !detail::Text<std::remove_cvref_t<T>>;

namespace detail {

/// Eigen's iterators do not say when they are contiguous, but its vector types do.
template <class Range>
concept DenseEigenVector = requires(Range& range) {
  requires std::remove_cvref_t<Range>::InnerStrideAtCompileTime == 1;
  { range.data() } -> std::convertible_to<const ValueOf<Range>*>;
};

template <class Range>
concept Contiguous = DenseEigenVector<Range> || (std::contiguous_iterator<IteratorOf<Range>> &&
                                                 std::sized_sentinel_for<EndOf<Range>, IteratorOf<Range>>);

template <Contiguous Range>
const ValueOf<Range>* data_of(Range& range) {
  if constexpr (DenseEigenVector<Range>) return range.data();
  else return std::to_address(begin_of(range));
}

inline constexpr std::size_t unknown_size = ~std::size_t{0};

template <InputRange Range>
std::size_t size_of(Range& range) {
  if constexpr (requires { range.size(); }) {
    return static_cast<std::size_t>(range.size());
  } else if constexpr (std::forward_iterator<IteratorOf<Range>> &&
                       std::sized_sentinel_for<EndOf<Range>, IteratorOf<Range>>) {
    return static_cast<std::size_t>(end_of(range) - begin_of(range));
  } else {
    return unknown_size;
  }
}

/// Two iterators as a range. A single-pass iterator may be move-only, so it is handed over, not copied.
template <class Iterator, class End>
class Between {
 public:
  Between(Iterator first, End last) : first_(std::move(first)), last_(std::move(last)) {}

  [[nodiscard]] Iterator begin() {
    if constexpr (std::copyable<Iterator>) return first_;
    else return std::move(first_);
  }
  [[nodiscard]] End end() const { return last_; }

 private:
  Iterator first_;
  End last_;
};

}  // namespace detail
}  // namespace precall
