// A view of one column of a table.
#pragma once

#include "precall/detail/support/index_iterator.hpp"
#include "precall/detail/support/state.hpp"

namespace precall {

/// Values that lie a fixed distance apart, or do so within runs that themselves do. It owns nothing.
template <class Value>
class StridedView {
 public:
  StridedView(const Value* first, std::size_t size, std::ptrdiff_t stride, std::size_t run = 0,
              std::ptrdiff_t run_stride = 0)
      : state_{first, size, stride, run, run_stride} {}

  [[nodiscard]] std::size_t size() const { return state_.size; }

  [[nodiscard]] Value operator[](std::size_t i) const {
    if (state_.run == 0) return state_.first[static_cast<std::ptrdiff_t>(i) * state_.stride];
    return state_.first[(static_cast<std::ptrdiff_t>(i / state_.run) * state_.run_stride) +
                        (static_cast<std::ptrdiff_t>(i % state_.run) * state_.stride)];
  }

  [[nodiscard]] detail::IndexIterator<StridedView, Value> begin() const { return {*this, 0}; }
  [[nodiscard]] detail::IndexIterator<StridedView, Value> end() const { return {*this, state_.size}; }

 private:
  friend struct detail::Access;

  struct State {
    const Value* first;
    std::size_t size;
    std::ptrdiff_t stride;
    std::size_t run;
    std::ptrdiff_t run_stride;
  };

  State state_;
};

}  // namespace precall
