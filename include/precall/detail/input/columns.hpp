// Turns any range into blocks of a plain array, so that a kernel depends only on the type of the elements.
#pragma once

#include <iterator>

#include "precall/detail/input/rules.hpp"
#include "precall/detail/input/slice.hpp"

namespace precall::detail {

/// Small enough for a few blocks to share the first-level cache, large enough to hide the cost of starting one.
inline constexpr std::size_t block_rows = 2048;

/// Where a kernel works out indices, which vectorises, and then uses them, which does not, it alternates this often.
inline constexpr std::size_t chunk_rows = 256;

/// Room for a block. Up to a chunk lies in the object, and more on the heap, so that no call needs a large stack.
template <class T>
class Room {
 public:
  Room() {}  // NOLINT(*-member-init, *-use-equals-default): that would zero the array

  T* take(std::size_t size) {
    if (size <= chunk_rows) return few_.data();
    many_.reserve(size);
    return many_.data();
  }

 private:
  std::array<T, chunk_rows> few_;
  Buffer<T> many_;
};

/// A range that is read where it lies.
template <class Value>
struct InPlace {
  using value_type = Value;

  std::span<const Value> read(const Origin& /*origin*/, std::size_t done, std::size_t most) const {
    return {data + done, (std::min)(most, rows - done)};
  }

  const Value* data;
  std::size_t rows;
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
class Buffered {
 public:
  using value_type = Value;

  explicit Buffered(Range& range)
      : rows(detail::size_of(range)), next_(detail::begin_of(range)), end_(detail::end_of(range)) {}

  std::span<const value_type> read(const Origin& origin, std::size_t done, std::size_t most) {
    const std::size_t wanted = (std::min)(most, rows - done);
    std::size_t size = 0;
    value_type* values = nullptr;
    if constexpr (is_plain) {
      values = buffer_.take(wanted);
      if constexpr (std::movable<IteratorOf<Range>>) {
        // Working on a local iterator tells the compiler that the stores cannot change it.
        auto next = std::move(next_);
        size = fill(next, wanted, values);
        next_ = std::move(next);
      } else {
        size = fill(next_, wanted, values);
      }
    } else {
      for (; size < wanted && next_ != end_; ++next_, ++size) detail::store(origin.site(size), buffer_, size, *next_);
      values = buffer_.data();
    }
    if (rows != unknown_size && (size < wanted || (done + size == rows && next_ != end_)))
      fail_stated_size(origin.function, rows);
    return {values, size};
  }

  std::size_t rows;

 private:
  static constexpr bool is_plain = std::is_scalar_v<value_type>;

  std::size_t fill(IteratorOf<Range>& next, std::size_t wanted, value_type* out) {
    std::size_t size = 0;
    for (; size < wanted && (Measurable<Range> || next != end_); ++next) out[size++] = *next;
    return size;
  }

  IteratorOf<Range> next_;
  EndOf<Range> end_;
  std::conditional_t<is_plain, Room<value_type>, std::vector<value_type>> buffer_;
};

/// Its text comes as `std::string` or `std::string_view`.
template <InputRange Range>
auto blocks_of(Range& range) {
  using Value = ValueOf<Range>;
  constexpr bool plain = !Text<Value> || std::same_as<Value, std::string> || std::same_as<Value, std::string_view>;
  if constexpr (Contiguous<Range> && plain) return InPlace<Value>{detail::data_of(range), detail::size_of(range)};
  else return Buffered<Range>(range);
}

template <class Range>
using BlockValueOf = typename decltype(detail::blocks_of(std::declval<Range&>()))::value_type;

/// One input of the reader: its name in errors, the user's range, what cuts that into blocks, and the rule for each
/// row.
template <class Range, class Blocks, class Rule>
struct Column {
  const char* name;
  Range& range;
  Blocks blocks;
  Rule rule;
};

template <class Range, class Blocks, class Rule>
constexpr bool is_in_place(const Column<Range, Blocks, Rule>& /*column*/) {
  return std::same_as<Blocks, InPlace<typename Blocks::value_type>>;
}

template <InputRange Range, class Rule = Unchecked>
auto column(const char* name, Range& range, Rule rule = {}) {
  return Column<Range, decltype(detail::blocks_of(range)), Rule>{name, range, detail::blocks_of(range), rule};
}

/// For a range whose elements are lists of values.
template <InputRange Range>
auto column_of_lists(const char* name, Range& range) {
  using Copied = Buffered<Range, CopiedList<const ValueOf<Range>>>;
  if constexpr (Contiguous<Range>) return detail::column(name, range);
  else return Column<Range, Copied, Unchecked>{name, range, Copied(range), {}};
}

}  // namespace precall::detail
