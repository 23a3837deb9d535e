#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <limits>
#include <stdexcept>
#include <thread>

#include <precall/parallel.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using test::generate;

TEMPLATE_TEST_CASE("threads change no sweep and no area", "", float, double) {
  test::Random random(20);
  for (const auto& [rows, step] : {std::pair(10U, 0.0), {200'000U, 0.0}, {200'000U, 4.0}, {3'300'000U, 0.0}}) {
    const test::Binormal data(random, rows, 0.5, 1, step);
    const auto scores = generate<TestType>(rows, [&](std::size_t i) { return data.scores[i]; });
    const auto sweep = threshold_sweep(scores, data.truth, 1);
    for (const Threads threads : {Threads{2}, Threads{5}}) {
      CHECK((parallel::threshold_sweep(threads, scores, data.truth, 1) == sweep));
      CHECK(parallel::roc_auc(threads, scores, data.truth, 1) == roc_auc(sweep));
      CHECK(parallel::average_precision(threads, scores, data.truth, 1) == average_precision(sweep));
    }
  }
}

TEST_CASE("threads change no matrix and no error") {
  test::Random random(21);
  const auto truth = generate<float>(200'001, [&](std::size_t i) { return random.below(2 + (i / 1000)); });
  std::deque predicted(truth.rbegin(), truth.rend());
  CHECK(parallel::confusion_matrix(Threads{3}, predicted, truth, Ignore{1}) ==
        confusion_matrix(predicted, truth, Ignore{1}));
  predicted[150'000] = 0.5;
  CHECK_ERROR(parallel::confusion_matrix(Threads{3}, predicted, truth), "row 150000: the prediction is 0.5");
  CHECK_ERROR(parallel::roc_auc(Threads{3}, truth, predicted, 1), "row 150000: the truth is 0.5");
  CHECK_ERROR(parallel::roc_auc(Threads{3}, truth, truth, -7), "never occurs");
  std::vector contiguous(predicted.begin(), predicted.end());
  CHECK_ERROR(parallel::roc_auc(Threads{3}, truth, contiguous, 1), "row 150000: the truth is 0.5");
  CHECK(parallel::roc_auc(Threads{3}, contiguous, truth, 150) == roc_auc(contiguous, truth, 150));
  contiguous[170'000] = std::numeric_limits<float>::quiet_NaN();
  CHECK_ERROR(parallel::threshold_sweep(Threads{3}, contiguous, truth, 1), "row 170000: the score is NaN");
  contiguous.pop_back();
  CHECK_ERROR(parallel::roc_auc(Threads{3}, contiguous, truth, 1), "unequal lengths");
  predicted.pop_back();
  CHECK_ERROR(parallel::confusion_matrix(Threads{3}, predicted, truth), "unequal lengths");
  CHECK_ERROR(Threads{0}, "the count is 0");
}

TEST_CASE("threads change no bootstrap") {
  test::Random random(22);
  const test::Binormal data(random, 300);
  const auto sweep = threshold_sweep(data.scores, data.truth, 1);
  const BootstrapOptions options{.resamples = 501, .method = BootstrapMethod::bca};
  const auto on_caller = [caller = std::this_thread::get_id()](std::size_t, std::size_t) {
    return std::this_thread::get_id() == caller;
  };
  CHECK(parallel::bootstrap(Threads{3}, sweep, roc_auc, options, on_caller) == bootstrap(sweep, roc_auc, options));
  const auto throws_elsewhere = [&](const auto&) {
    return on_caller(0, 0) ? 1.0 : throw std::range_error("from a worker");
  };
  CHECK_THROWS_AS(parallel::bootstrap(Threads{2}, sweep, throws_elsewhere), std::range_error);
}

TEST_CASE("when a statistic throws on one thread, the others stop") {
  const auto caller = std::this_thread::get_id();
  for (const bool on_caller : {false, true}) {
    std::atomic<int> calls = 0;
    std::atomic<bool> thrown = false;
    const auto statistic = [&](const Counts&) {
      if (calls++ == 0) return 0.0;  // the estimate, before any thread starts
      if ((std::this_thread::get_id() == caller) == on_caller && !thrown.exchange(true))
        throw std::range_error("failed");
      while (!thrown) std::this_thread::yield();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return 0.0;
    };
    CHECK_THROWS_AS(parallel::bootstrap(Threads{2}, Counts{1, 2, 3, 4}, statistic, {.resamples = 20'000}),
                    std::range_error);
    CHECK(calls < 5000);
  }
}
