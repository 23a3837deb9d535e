// A move empties containers but copies numbers, which would leave an object's totals at odds with its contents.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

/// A member that is `T{}` again once it has been moved from.
template <class T>
class ResetOnMove {
 public:
  ResetOnMove() = default;
  explicit ResetOnMove(T value) : value_(std::move(value)) {}
  ResetOnMove(const ResetOnMove&) = default;
  ResetOnMove(ResetOnMove&& other) noexcept : value_(std::exchange(other.value_, T{})) {}
  ~ResetOnMove() = default;

  ResetOnMove& operator=(const ResetOnMove&) = default;
  ResetOnMove& operator=(ResetOnMove&& other) noexcept {
    value_ = std::exchange(other.value_, T{});
    return *this;
  }

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  T value_{};
};

}  // namespace precall::detail
