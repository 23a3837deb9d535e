// The one way for the library's algorithms to reach what a public class keeps private.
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

}  // namespace precall::detail
