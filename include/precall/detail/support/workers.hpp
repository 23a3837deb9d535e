// How a kernel divides its work without knowing about threads.
#pragma once

#include "precall/detail/support/callback.hpp"

namespace precall::detail {

/// By default there is one worker, which is the calling thread.
class Workers {
 public:
  using Job = Callback<std::size_t>;
  using Launch = void (*)(std::size_t workers, std::size_t tasks, Job job);

  Workers() = default;
  constexpr Workers(std::size_t size, Launch launch) : size_(size), launch_(launch) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Fewer workers, if that is what it takes for each to have `least_each` of `items`.
  [[nodiscard]] Workers limited(std::size_t items, std::size_t least_each) const {
    return {std::clamp<std::size_t>(items / least_each, 1, size_), launch_};
  }

  /// A worker's first item, when `items` are split evenly. Its part ends where the next worker's starts.
  [[nodiscard]] std::size_t start_of(std::size_t worker, std::size_t items) const {
    return (items / size_ * worker) + (std::min)(worker, items % size_);
  }

  /// Calls `job(worker)` on each worker, and returns when all have finished.
  void run(Job job) const { run(size_, job); }

  /// Calls `step(item)` for each of `items`, which are split evenly.
  template <class Step>
  void for_each(std::size_t items, const Step& step) const {
    const Workers enough = limited(items, 1);
    enough.run([&](std::size_t worker) {
      for (std::size_t item = enough.start_of(worker, items), end = enough.start_of(worker + 1, items); item < end;
           ++item)
        step(item);
    });
  }

  /// Calls `job(task)` for each task, on the worker `task % size()`. If one throws, the others soon stop.
  void run(std::size_t tasks, Job job) const {
    if (size_ > 1) {
      launch_(size_, tasks, job);
      return;
    }
    for (std::size_t task = 0; task < tasks; ++task) job(task);
  }

 private:
  std::size_t size_ = 1;
  Launch launch_ = nullptr;
};

}  // namespace precall::detail
