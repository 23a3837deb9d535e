// Runs the shares of a kernel on threads.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <future>
#include <vector>

#include "precall/core/error.hpp"
#include "precall/core/exact.hpp"
#include "precall/core/undo.hpp"
#include "precall/core/workers.hpp"

namespace precall {

inline constexpr std::size_t max_threads = 4096;

/// How many threads a call may use, the caller's among them. They are started by the call and gone when it returns.
class Threads {
 public:
  template <std::integral Size>
  constexpr explicit Threads(Size count) : count_(static_cast<std::size_t>(count)) {
    if (detail::compare(count, 1) < 0 || detail::compare(count, max_threads) > 0)
      detail::fail("Threads", "the count is ", count, ", but must be from 1 to ", max_threads);
  }

  /// For the library's own algorithms.
  [[nodiscard]] detail::Workers workers() const { return {count_, launch}; }

 private:
  /// If several shares throw, the first one's exception is the one that leaves, after all have stopped.
  static void launch(std::size_t shares, std::size_t steps, detail::Workers::Job job) {
    std::atomic<bool> failed = false;
    const auto stop_the_others = [&failed] { failed = true; };
    const auto work = [&](std::size_t share) {
      detail::Undo unless_done(stop_the_others);
      for (std::size_t step = share; step < steps && !failed; step += shares) job(step);
      unless_done.dismiss();
    };
    std::vector<std::future<void>> others;
    others.reserve(shares - 1);
    detail::Undo unless_started(stop_the_others);
    for (std::size_t share = 1; share < shares; ++share) others.push_back(std::async(std::launch::async, work, share));
    unless_started.dismiss();
    work(0);
    for (std::future<void>& other : others) other.get();
  }

  std::size_t count_;
};

}  // namespace precall
