// Small jobs for a Cortex-M4. JOB names the one that main runs, and the linker drops the others.
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <unistd.h>

#include <precall/precall.hpp>

namespace {

constexpr std::size_t rows = 64;

// The compiler cannot see through it, so it cannot work the results out.
volatile std::size_t first_row = 0;

[[maybe_unused]] bool nothing() { return first_row == 0; }

[[maybe_unused]] bool counts() {
  precall::Counts counts;
  for (std::size_t i = first_row; i < rows; ++i) counts.add(i % 2 == 0, i % 4 == 0);
  return precall::precision(counts) == 0.5 && precall::recall(counts) == 1;
}

[[maybe_unused]] bool matrix() {
  precall::ConfusionMatrix<std::int32_t> matrix;
  for (std::size_t i = first_row; i < rows; ++i) matrix.add(i % 4, i / 16);
  return precall::accuracy(matrix) == 0.25 && precall::f1(matrix, precall::Average::macro) == 0.25;
}

[[maybe_unused]] bool auc() {
  std::array<float, rows> scores{};
  std::array<bool, rows> truth{};
  for (std::size_t i = first_row; i < rows; ++i) {
    scores[i] = static_cast<float>(i) / rows;
    truth[i] = i % 2 == 1;
  }
  return precall::roc_auc(scores, truth) == 33.0 / 64;  // the k-th positive outranks k of the 32 negatives
}

[[maybe_unused]] bool bad_input() {
  return precall::ConfusionMatrix<int>().cell(0.1F + static_cast<float>(first_row), 0) == 0;
}

/// printf would add to the flash of every job.
bool print(std::ptrdiff_t number) {
  std::array<char, 16> text{};
  text.fill(' ');
  std::to_chars(text.begin(), text.end(), number);
  return write(STDOUT_FILENO, text.data(), text.size()) > 0;
}

bool (*const volatile job)() = JOB;

}  // namespace

// Prints the bytes by which the heap grew, and the depth to which the stack was overwritten.
int main() {
  constexpr std::ptrdiff_t watched = 96 * 1024;
  constexpr char unused = 0x5A;
  auto* const top = static_cast<volatile char*>(__builtin_alloca(1));
  volatile char* deepest = top - watched;
  for (volatile char* byte = deepest; byte < top - 64; ++byte) *byte = unused;
  const auto* const before = static_cast<const char*>(sbrk(0));
  const bool right = job();
  while (deepest < top && *deepest == unused) ++deepest;
  return print(static_cast<const char*>(sbrk(0)) - before) && print(top - deepest) && right ? 0 : 1;
}
