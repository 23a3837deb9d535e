// A service watches a model's AUC for each customer, over the last few minutes, while several threads report results.
#include <fmt/format.h>

#include <cstddef>
#include <deque>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <precall/precall.hpp>

namespace {

using ByCustomer = precall::Grouped<std::string, precall::ScoreHistogram<float>>;

class Monitor {
 public:
  /// Threads count on their own and take the lock only to merge.
  void record(const ByCustomer& batch) {
    const std::scoped_lock lock(mutex_);
    minutes_.back() += batch;
  }

  /// Counts cannot be taken back, so the window keeps each minute apart and drops the oldest.
  void start_minute() {
    const std::scoped_lock lock(mutex_);
    minutes_.emplace_back();
    if (minutes_.size() > window_minutes) minutes_.pop_front();
  }

  ByCustomer window() const {
    const std::scoped_lock lock(mutex_);
    ByCustomer sums;
    for (const ByCustomer& minute : minutes_) sums += minute;
    return sums;
  }

 private:
  static constexpr std::size_t window_minutes = 4;

  mutable std::mutex mutex_;
  std::deque<ByCustomer> minutes_;
};

/// Simulated traffic. From minute 5 the model is no better than chance on one customer's data.
void serve(Monitor& monitor, unsigned minute, unsigned worker) {
  std::mt19937 random((minute * 100) + worker);
  std::normal_distribution<float> noise;
  ByCustomer batch;
  for (const std::string customer : {"acme", "globex", "initech"}) {
    const float separation = customer == "initech" && minute >= 5 ? 0.1F : 2;

    for (int request = 0; request < 2000; ++request) {
      const bool fraud = request % 4 == 0;
      batch.add(customer, noise(random) + (fraud ? separation : 0), fraud);
    }
  }
  monitor.record(batch);
}

}  // namespace

int main() {
  Monitor monitor;
  for (unsigned minute = 1; minute <= 9; ++minute) {
    monitor.start_minute();
    std::vector<std::thread> workers;
    workers.reserve(4);
    for (unsigned worker = 0; worker < 4; ++worker) workers.emplace_back(serve, std::ref(monitor), minute, worker);
    for (std::thread& worker : workers) worker.join();

    fmt::print("AUC at minute {}:", minute);
    monitor.window().for_each([](const std::string& customer, const auto& histogram) {
      const precall::CertainBounds auc = precall::roc_auc_bounds(histogram);
      fmt::print(" {} {:.2f}{}", customer, auc.estimate, auc.high < 0.8 ? " ALERT" : "");
    });
    fmt::print("\n");
  }
}
