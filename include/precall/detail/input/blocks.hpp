// Reads ranges side by side in blocks, so that every kind of range reaches the same kernels as plain arrays.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "precall/core/range.hpp"

namespace precall::detail {

/// Small enough for a few blocks to share the first-level cache, large enough to hide the cost of starting one.
inline constexpr std::size_t block_rows = 2048;

/// Where a kernel works out indices, which vectorises, and then uses them, which does not, it alternates this often.
inline constexpr std::size_t chunk_rows = 256;

/// Stands in for the weights of rows that have none.
struct Unweighted {
  constexpr unsigned operator[](std::size_t /*row*/) const { return 1; }
  static constexpr Unweighted subspan(std::size_t /*first*/, std::size_t /*size*/) { return {}; }
};

template <Text T>
std::string_view checked_text(Site site, const T& text) {
  if constexpr (std::is_pointer_v<T>) {
    if (text == nullptr) fail(site, "a label is a null pointer");
  }
  return text;
}

/// A range that is read where it lies.
template <class Value>
class ColumnInPlace {
 public:
  using value_type = Value;

  template <Contiguous Range>
  ColumnInPlace(const char* column_name, Range& range)
      : name(column_name), rows(detail::size_of(range)), data_(detail::data_of(range)) {}

  std::span<const Value> read(Site start) const {
    return {data_ + start.row, (std::min)(block_rows, rows - start.row)};
  }

  const char* name;
  std::size_t rows;

 private:
  const Value* data_;
};

/// The range stores its elements, so they are still there after the iterator has moved on. A view may instead hand out
/// the same buffer for every row, whatever category its iterator claims.
template <class Range>
concept StoresElements = Contiguous<Range> || (std::forward_iterator<IteratorOf<Range>> && requires {
                           typename std::remove_cvref_t<Range>::const_reference;
                         } && std::is_lvalue_reference_v<std::iter_reference_t<IteratorOf<Range>>>);

/// What a block holds of each element. Text is viewed if it stays where it is, and otherwise copied.
template <class Range>
using BufferedValueOf =
    std::conditional_t<Text<ValueOf<Range>>, std::conditional_t<StoresElements<Range>, std::string_view, std::string>,
                       ValueOf<Range>>;

/// A copy of one row's list of values, which may itself be a view of a buffer that the next row overwrites.
template <class List>
struct CopiedList {
  std::vector<std::conditional_t<Text<ValueOf<List>>, std::string, ValueOf<List>>> values;

  [[nodiscard]] auto begin() const { return values.begin(); }
  [[nodiscard]] auto end() const { return values.end(); }
};

/// Stores a copy of `element` as entry `at`, which may be one past the end.
template <class Value, class Element>
void store(Site site, std::vector<Value>& block, std::size_t at, const Element& element) {
  const auto put = [&](const auto& value) {
    if (at == block.size()) block.emplace_back(value);
    else block[at] = value;  // reuses the memory of the last block's entry
  };
  if constexpr (Text<Value>) put(detail::checked_text(site, element));
  else put(element);
}

template <class List, class Element>
void store(Site site, std::vector<CopiedList<List>>& block, std::size_t at, const Element& list) {
  if (at == block.size()) block.emplace_back();
  auto& copy = block[at].values;
  copy.clear();
  detail::for_each_value(site.function, list,
                         [&](const auto& value) { detail::store(site, copy, copy.size(), value); });
}

/// A range that is copied, a block at a time.
template <class Range, class Value = BufferedValueOf<Range>>
class BufferedColumn {
 public:
  using value_type = Value;

  BufferedColumn(const char* column_name, Range& range)
      : name(column_name), rows(detail::size_of(range)), next_(detail::begin_of(range)), end_(detail::end_of(range)) {}

  std::span<const value_type> read(Site start) {
    const std::size_t wanted = (std::min)(block_rows, rows - start.row);
    std::size_t size = 0;
    if constexpr (std::is_scalar_v<value_type>) {
      if constexpr (std::movable<IteratorOf<Range>>) {
        // Working on a local iterator tells the compiler that the stores cannot change it.
        auto next = std::move(next_);
        size = fill(next, wanted);
        next_ = std::move(next);
      } else {
        size = fill(next_, wanted);
      }
    } else {
      for (; size < wanted && next_ != end_; ++next_, ++size)
        detail::store({start.function, start.row + size}, buffer_, size, *next_);
    }
    if (rows != unknown_size && (size < wanted || (start.row + size == rows && next_ != end_)))
      fail_stated_size(start.function, rows);
    return {buffer_.data(), size};
  }

  const char* name;
  std::size_t rows;

 private:
  std::size_t fill(IteratorOf<Range>& next, std::size_t wanted) {
    std::size_t size = 0;
    for (; size < wanted && (Measurable<Range> || next != end_); ++next) buffer_[size++] = *next;
    return size;
  }

  IteratorOf<Range> next_;
  EndOf<Range> end_;
  std::conditional_t<std::is_scalar_v<value_type>, std::array<value_type, block_rows>, std::vector<value_type>> buffer_;
};

/// A reader for `range`, which errors call `name`. Its text comes as `std::string` or `std::string_view`.
template <InputRange Range>
auto column(const char* name, Range& range) {
  using Value = ValueOf<Range>;
  if constexpr (Contiguous<Range> &&
                (!Text<Value> || std::same_as<Value, std::string> || std::same_as<Value, std::string_view>)) {
    return ColumnInPlace<Value>(name, range);
  } else {
    return BufferedColumn<Range>(name, range);
  }
}

/// The same for a range whose elements are lists of values.
template <InputRange Range>
auto column_of_lists(const char* name, Range& range) {
  if constexpr (Contiguous<Range>) return ColumnInPlace<ValueOf<Range>>(name, range);
  else return BufferedColumn<Range, CopiedList<const ValueOf<Range>>>(name, range);
}

inline Unweighted column(const char* /*name*/, Unweighted none) { return none; }

template <class Range>
using BlockValueOf = typename decltype(detail::column("", std::declval<Range&>()))::value_type;

template <class First, class Other>
void check_same_length(const char* function, const First& first, const Other& other) {
  if constexpr (!std::same_as<Other, Unweighted>) {
    if (first.rows != other.rows && first.rows != unknown_size && other.rows != unknown_size) {
      fail(function, "unequal lengths: ", first.rows, " in ", first.name, " but ", other.rows, " in ", other.name);
    }
  }
}

/// The block of `other` that goes with `size` rows of `first`.
template <class First, class Other>
auto read_beside(Site start, const First& first, std::size_t size, Other& other) {
  if constexpr (std::same_as<Other, Unweighted>) {
    return other;
  } else {
    const auto block = other.read(start);
    if (block.size() != size) {
      const bool first_ended = size < block.size();
      fail({start.function, start.row + (std::min)(size, block.size())},
           "unequal lengths: ", first_ended ? first.name : other.name, " ended here but ",
           first_ended ? other.name : first.name, " did not");
    }
    return block;
  }
}

template <class Column>
using BlockOf =
    decltype(detail::read_beside("", std::declval<const ColumnInPlace<char>&>(), 0, std::declval<Column&>()));

/// Calls `visit(start, block, blocks...)` for each block of rows, where `start` is the site of its first row.
template <class Visit, class First, class... Others>
void for_each_block(const char* function, const Visit& visit, First&& first, Others&&... others) {
  (detail::check_same_length(function, first, others), ...);
  for (Site start(function, 0);; start.row += block_rows) {
    const auto block = first.read(start);
    [&](const auto&... beside) {
      if (!block.empty()) visit(start, block, beside...);
    }(detail::read_beside(start, first, block.size(), others)...);
    if (block.size() < block_rows) return;
  }
}

}  // namespace precall::detail
