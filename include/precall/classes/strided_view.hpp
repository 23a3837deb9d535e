// A view of one column of a table.
#pragma once

#include "precall/detail/support/index_iterator.hpp"

namespace precall {

/// Values that lie a fixed distance apart, such as one column of a table. It owns nothing.
template <class Value>
class StridedView {
 public:
  StridedView(const Value* first, std::size_t size, std::size_t stride) : first_(first), size_(size), stride_(stride) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Value operator[](std::size_t i) const { return first_[i * stride_]; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> begin() const { return {*this, 0}; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> end() const { return {*this, size_}; }

 private:
  const Value* first_;
  std::size_t size_;
  std::size_t stride_;
};

}  // namespace precall
