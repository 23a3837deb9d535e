// How a kernel shares out its work without knowing about threads.
#pragma once

#include <algorithm>
#include <cstddef>

#include "precall/detail/support/callback.hpp"

namespace precall::detail {

/// Runs the shares of a job. By default there is one share, and it runs on the calling thread.
class Workers {
 public:
  using Job = Callback<std::size_t>;
  using Launch = void (*)(std::size_t shares, std::size_t steps, Job job);

  Workers() = default;
  Workers(std::size_t shares, Launch launch) : shares_(shares), launch_(launch) {}

  [[nodiscard]] std::size_t shares() const { return shares_; }

  /// Fewer workers, if that is what it takes for each to have `least_each` of `items`.
  [[nodiscard]] Workers limited(std::size_t items, std::size_t least_each) const {
    return {std::clamp<std::size_t>(items / least_each, 1, shares_), launch_};
  }

  /// Where a share starts, when `items` are split evenly. It ends where the next one starts.
  [[nodiscard]] std::size_t start_of(std::size_t share, std::size_t items) const {
    return (items / shares_ * share) + (std::min)(share, items % shares_);
  }

  /// Calls `job(share)` for each share, and returns when all have finished.
  void run(Job job) const { run(shares_, job); }

  /// Calls `job(step)` for each step, on the worker `step % shares()`. If one throws, the others soon stop.
  void run(std::size_t steps, Job job) const {
    if (shares_ == 1) {
      for (std::size_t step = 0; step < steps; ++step) job(step);
    } else {
      launch_(shares_, steps, job);
    }
  }

 private:
  std::size_t shares_ = 1;
  Launch launch_ = nullptr;
};

}  // namespace precall::detail
