// The one way that a batch is all or nothing: whatever it changed is put back unless it reaches its end.
#pragma once

#include "precall/detail/support/state.hpp"

namespace precall::detail {

/// Runs its action when it goes out of scope, unless it was dismissed.
template <class Action>
class Undo {
 public:
  explicit Undo(Action action) : action_(std::move(action)) {}
  Undo(const Undo&) = delete;
  Undo& operator=(const Undo&) = delete;
  ~Undo() {
    if (armed_) action_();
  }

  void dismiss() { armed_ = false; }

 private:
  Action action_;
  bool armed_ = true;
};

/// A function that assigns `value` a copy of what it is now.
template <class T>
auto restorer_by_copy(T& value) {
  return [&value, copy = value]() mutable { value = std::move(copy); };
}

/// A function that puts an accumulator back as it is now, once rows have been added to it. An accumulator whose state
/// has a `restorer` of its own need not be copied.
template <class T>
auto restorer(T& accumulator) {
  if constexpr (requires { detail::state_of(accumulator).restorer(); }) return detail::state_of(accumulator).restorer();
  else return detail::restorer_by_copy(accumulator);
}

/// The same for `accumulator_at(i)`, for each i below `count` at which that is not null.
template <class At>
auto restorer_of_all(std::size_t count, const At& accumulator_at) {
  std::vector<decltype(detail::restorer(*accumulator_at(0)))> restorers;
  for (std::size_t i = 0; i < count; ++i) {
    if (auto* const accumulator = accumulator_at(i)) restorers.push_back(detail::restorer(*accumulator));
  }
  return [all = std::move(restorers)]() mutable {
    for (auto& restore : all) restore();
  };
}

}  // namespace precall::detail
