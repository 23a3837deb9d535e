// How a public class keeps its state: private but for one access point, and empty once it has been moved from.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

/// A public class keeps all that it holds in one member, `state_`, and has this as its friend.
struct Access {
  template <class T>
  static constexpr auto state(T& value) -> decltype((value.state_)) {
    return value.state_;
  }

  template <class T, class... Arguments>
  static T make(Arguments&&... arguments) {
    return T(std::forward<Arguments>(arguments)...);
  }
};

template <class T>
constexpr auto state_of(T& value) -> decltype(Access::state(value)) {
  return Access::state(value);
}

// A base class in `detail` itself would bring all of that into the argument-dependent lookup of users' own calls.
namespace base {

/// Gives `+` to an accumulator that has `+=`.
template <class Self>
struct Addable {
  friend Self operator+(Self left, const Self& right) {
    left += right;
    return left;
  }
};

}  // namespace base

using base::Addable;

/// A member that is `T{}` again once it has been moved from. A move empties containers but copies numbers, which would
/// leave totals at odds with contents.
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
