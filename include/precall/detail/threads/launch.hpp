// Runs the workers of a kernel on threads.
#pragma once

#include <atomic>
#include <future>

#include "precall/detail/support/undo.hpp"
#include "precall/detail/support/workers.hpp"

namespace precall::detail {

/// If several workers throw, the first one's exception is the one that leaves, after all have stopped. Each runs at
/// least its first task, so that which one that is does not depend on timing.
inline void launch_threads(std::size_t worker_count, std::size_t tasks, Workers::Job job) {
  std::atomic<bool> failed = false;
  const auto stop_the_others = [&failed] { failed = true; };
  const auto work = [&](std::size_t worker) {
    Undo unless_done(stop_the_others);
    for (std::size_t task = worker; task < tasks && (task == worker || !failed); task += worker_count) job(task);
    unless_done.dismiss();
  };
  std::vector<std::future<void>> others;
  others.reserve(worker_count - 1);
  Undo unless_started(stop_the_others);
  for (std::size_t worker = 1; worker < worker_count; ++worker)
    others.push_back(std::async(std::launch::async, work, worker));
  unless_started.dismiss();
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace precall::detail
