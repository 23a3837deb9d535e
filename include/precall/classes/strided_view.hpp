// A view of one column of a table.
#pragma once

#include "precall/detail/support/index_iterator.hpp"

namespace precall {

/// Values that lie a fixed distance apart, or do so within runs that themselves do. It owns nothing.
template <class Value>
class StridedView {
 public:
  StridedView(const Value* first, std::size_t size, std::ptrdiff_t stride, std::size_t run = 0,
              std::ptrdiff_t run_stride = 0)
      : first_(first), size_(size), stride_(stride), run_(run), run_stride_(run_stride) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Value operator[](std::size_t i) const {
    if (run_ == 0) return first_[static_cast<std::ptrdiff_t>(i) * stride_];
    return first_[(static_cast<std::ptrdiff_t>(i / run_) * run_stride_) +
                  (static_cast<std::ptrdiff_t>(i % run_) * stride_)];
  }

  [[nodiscard]] detail::IndexIterator<StridedView, Value> begin() const { return {*this, 0}; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> end() const { return {*this, size_}; }

 private:
  const Value* first_;
  std::size_t size_;
  std::ptrdiff_t stride_;
  std::size_t run_;
  std::ptrdiff_t run_stride_;
};

}  // namespace precall
