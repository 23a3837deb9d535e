// Compiled with -fno-exceptions -fno-rtti. It uses each front door, and then gives bad input.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

[[noreturn]] void finish(const char* prefix, const char* message) {
  static_cast<void>(std::fprintf(stderr, "%s%s\n", prefix, message));
  std::_Exit(0);
}

}  // namespace

#if defined(OWN_HANDLER)
#define PRECALL_ON_ERROR(message) finish("handled: ", message)
#endif

#include <precall/bytes.hpp>
#include <precall/format.hpp>
#include <precall/parallel.hpp>
#include <precall/plot.hpp>

int main() {
  using namespace precall;
  const std::vector labels{0, 1, 1};
  const auto matrix = parallel::confusion_matrix(Threads{2}, labels, labels);
  if (from_bytes<ConfusionMatrix<int>>(to_bytes(matrix)) == matrix &&
      fmt::format("{}", matrix.counts(1)) == "tp 2, fp 0, fn 0, tn 1") {
    static_cast<void>(std::fputs("all agree\n", stderr));
  }
  static_cast<void>(std::signal(SIGABRT, [](int) { finish("aborted", ""); }));  // NOLINT(bugprone-signal-handler)
  const std::vector truth(200'000, 1.0);
  std::vector predicted = truth;
  predicted[150'000] = predicted[170'000] = 0.5;
  return static_cast<int>(parallel::confusion_matrix(Threads{6}, predicted, truth).total());
}
