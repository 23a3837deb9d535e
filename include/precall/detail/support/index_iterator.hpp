// An iterator for a sequence whose elements are computed by its operator[].
#pragma once

#include <compare>
#include <iterator>

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

template <class Sequence, class Value>
class IndexIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Value;
  using difference_type = std::ptrdiff_t;
  using reference = Value;

  /// Keeps an element alive for the length of `iterator->member`.
  struct pointer {  // NOLINT(readability-identifier-naming)
    Value value;
    const Value* operator->() const { return &value; }
  };

  IndexIterator() = default;
  IndexIterator(const Sequence& sequence, std::size_t index)
      : sequence_(&sequence), index_(static_cast<difference_type>(index)) {}

  Value operator*() const { return (*sequence_)[static_cast<std::size_t>(index_)]; }
  pointer operator->() const { return {**this}; }
  Value operator[](difference_type offset) const { return *(*this + offset); }

  IndexIterator& operator+=(difference_type offset) {
    index_ += offset;
    return *this;
  }
  IndexIterator& operator-=(difference_type offset) { return *this += -offset; }
  IndexIterator& operator++() { return *this += 1; }
  IndexIterator& operator--() { return *this -= 1; }
  IndexIterator operator++(int) { return ++*this - 1; }
  IndexIterator operator--(int) { return --*this + 1; }

  friend IndexIterator operator+(IndexIterator it, difference_type offset) { return it += offset; }
  friend IndexIterator operator+(difference_type offset, IndexIterator it) { return it += offset; }
  friend IndexIterator operator-(IndexIterator it, difference_type offset) { return it -= offset; }
  friend difference_type operator-(const IndexIterator& a, const IndexIterator& b) { return a.index_ - b.index_; }
  friend bool operator==(const IndexIterator& a, const IndexIterator& b) { return a.index_ == b.index_; }
  friend std::strong_ordering operator<=>(const IndexIterator& a, const IndexIterator& b) {
    return a.index_ <=> b.index_;
  }

 private:
  const Sequence* sequence_ = nullptr;
  difference_type index_ = 0;
};

}  // namespace precall::detail
