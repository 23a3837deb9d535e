// No call takes more stack than a fibre, or WebAssembly by default, can spare.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <ucontext.h>
#include <vector>

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/plot.hpp>

#include "support/checks.hpp"
#include "support/random.hpp"

using namespace precall;
using test::generate;

namespace {

/// Keeps the compiler from dropping the work behind a result.
template <class Result>
void keep(const Result& result) {
  asm volatile("" : : "r"(&result) : "memory");
}

/// Runs a call on a painted stack of its own, and sees how much of the paint is gone.
std::size_t stack_of(const std::function<void()>& call) {
  call();  // the dynamic linker takes a few kilobytes the first time that it meets a function
  static const std::function<void()>* running = nullptr;
  running = &call;
  constexpr unsigned char paint = 0xA5;
  std::vector<unsigned char> stack(1U << 20U, paint);
  ucontext_t caller{};
  ucontext_t fibre{};
  getcontext(&fibre);
  fibre.uc_stack = {stack.data(), 0, stack.size()};
  fibre.uc_link = &caller;
  makecontext(&fibre, [] { (*running)(); }, 0);  // NOLINT(*-vararg)
  swapcontext(&caller, &fibre);
  return static_cast<std::size_t>(stack.end() -
                                  std::find_if(stack.begin(), stack.end(), [](unsigned char x) { return x != paint; }));
}

}  // namespace

#define CHECK_STACK(...) CHECK(stack_of([&] { keep(__VA_ARGS__); }) <= 24'000)

TEST_CASE("no call takes more than 24 kB of stack") {
  test::Random random(34);
  for (const std::size_t rows : {std::size_t{64}, std::size_t{40'000}}) {
    CAPTURE(rows);
    const auto floats = generate<float>(rows, [&](std::size_t) { return 0.25 + (random.uniform() / 2); });
    const auto truth = generate<int>(rows, [&](std::size_t) { return random.below(2); });
    const auto keys = generate<int>(rows, [&](std::size_t row) { return row % 40; });
    const std::deque<double> queue(floats.begin(), floats.end());
    const std::deque<float> weights(floats.begin(), floats.end());
    const std::deque<std::int64_t> labels(keys.begin(), keys.end());
    const std::deque<bool> flags(truth.begin(), truth.end());
    const auto sweep = threshold_sweep(floats, truth, 1);
    CHECK_STACK(roc_auc(floats, truth, 1));
    CHECK_STACK(average_precision(floats, keys, 1));
    CHECK_STACK(roc_auc(queue, labels, 1, weights, Ignore{2, 3}, Where{flags}));
    CHECK_STACK(test::error_of([&] { return roc_auc(queue, labels, 77, weights); }));
    CHECK_STACK(delong_test(floats, queue, flags));
    CHECK_STACK(bootstrap(sweep, roc_auc, {.resamples = 5}));
    CHECK_STACK(confusion_matrix(labels, labels, weights, Where{flags}));
    CHECK_STACK(log_loss(logits(queue), labels, 1, weights, Ignore{2, 3}));
    CHECK_STACK(calibration_curve(logits(queue), labels, 1, weights, Ignore{2, 3}));
    CHECK_STACK(by_group(labels, ScoreHistogram<double, double>({0.5}), weights, labels, 1, weights, Where{flags}));
    CHECK_STACK(roc_auc_interval(clustered(by_group(keys, ScoreCollector<float>(), floats, truth, 1))));
    CHECK_STACK(NdcgAt{10}(queue, labels));
    CHECK_STACK(to_json(report(sweep)) + pr_svg(sweep));
    CHECK_STACK(from_bytes<ConfusionMatrix<int>>(to_bytes(confusion_matrix(keys, truth))));

    const auto values = generate<double>(rows * 40, [&](std::size_t) { return random.normal(); });
    const auto table = logits(row_major(values, 40));
    CHECK_STACK(confusion_matrix(table, labels, weights, Where{flags}));
    CHECK_STACK(brier_score(table, labels, weights, Where{flags}));
    CHECK_STACK(calibration_curve(table, labels, weights, Where{flags}));
    CHECK_STACK(one_vs_one_auc(table, labels, weights, Where{flags}));
  }
}
