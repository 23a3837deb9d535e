// What counts as a range of input. Looser than std::ranges::input_range, which some matrix libraries do not meet.
#pragma once

#include <iterator>

#include "precall/core/error.hpp"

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
using IteratorOf = decltype(detail::begin_of(std::declval<Range&>()));

template <class Range>
using EndOf = decltype(detail::end_of(std::declval<Range&>()));

template <class Range>
using ValueOf = std::remove_cv_t<std::iter_value_t<IteratorOf<Range>>>;

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

/// `T` is some `Template<...>`, or a reference to one.
template <class T, template <class...> class Template>
concept InstanceOf = is_instance<std::remove_cvref_t<T>, Template>;

template <class Iterator, class End>
concept IteratorPair = requires(Iterator first, End last) {
  typename std::iter_value_t<Iterator>;
  *first;
  ++first;
  { first != last } -> std::convertible_to<bool>;
};

/// Such as `std::span` and `std::string_view`, whose elements outlive the view.
template <class T>
concept NonOwningView = std::ranges::enable_borrowed_range<std::remove_cvref_t<T>>;

template <class T>
concept CharacterType = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                        std::same_as<T, char16_t> || std::same_as<T, char32_t>;

/// Nothing tells whether its last element is a value or the NUL that ends a string literal.
template <class T>
concept CharacterArray = std::is_array_v<std::remove_reference_t<T>> &&
                         CharacterType<std::remove_cv_t<std::remove_extent_t<std::remove_reference_t<T>>>>;

}  // namespace detail

/// Anything a range-based `for` can read once, except an array of characters.
template <class T>
concept InputRange = detail::IteratorPair<detail::IteratorOf<T>, detail::EndOf<T>> &&
                     !detail::CharacterArray<T>;  // a literal's NUL would be a row: pass a std::string_view

/// A range of scores, probabilities or weights: of an arithmetic type, or of one that `reads_as_float`.
template <class T>
concept NumberRange =
    InputRange<T> && detail::Number<detail::ReadAs<detail::ValueOf<T>>> && !detail::Text<std::remove_cvref_t<T>>;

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
  else return std::to_address(detail::begin_of(range));
}

inline constexpr std::size_t unknown_size = ~std::size_t{0};

/// What `size()` says, where that is a number. An OpenCV image's is a width and a height.
template <InputRange Range>
std::size_t stated_size([[maybe_unused]] Range& range) {
  if constexpr (requires { requires std::is_integral_v<std::remove_cvref_t<decltype(range.size())>>; })
    return static_cast<std::size_t>(range.size());
  else return unknown_size;
}

/// Its iterators tell how many values it has, without reading them.
template <class Range>
concept Measurable =
    std::forward_iterator<IteratorOf<Range>> && std::sized_sentinel_for<EndOf<Range>, IteratorOf<Range>>;

/// Unless the range is `Measurable`, this is only what it claims, which its reader must verify.
template <InputRange Range>
std::size_t size_of(Range& range) {
  if constexpr (Measurable<Range>) {
    const auto first = detail::begin_of(range);
    const auto last = detail::end_of(range);
    return first == last ? 0 : static_cast<std::size_t>(last - first);  // an empty cv::Mat_ would divide by zero
  } else {
    return detail::stated_size(range);
  }
}

[[noreturn]] PRECALL_COLD inline void fail_stated_size(const char* function, std::size_t stated) {
  fail(function, "a range has a size() of ", stated,
       ", but its iterators give another number of values; if it is sparse, make it dense");
}

/// A sparse vector counts its zeros in `size()`, and skips them when iterated.
inline void check_stated_size(const char* function, std::size_t stated, std::size_t values) {
  if (stated != unknown_size && stated != values) fail_stated_size(function, stated);
}

/// Calls `visit(value)` for each value of a range that is read on its own, not beside others.
template <InputRange Range, class Visit>
PRECALL_INLINE void for_each_value(const char* function, Range& range, const Visit& visit) {
  // Asked first, since a single-pass range may count down as it is read.
  const std::size_t stated = detail::stated_size(range);
  std::size_t values = 0;
  for (auto&& value : range) {
    visit(value);
    ++values;
  }
  check_stated_size(function, stated, values);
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
