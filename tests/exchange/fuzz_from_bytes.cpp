// A libFuzzer target; tests/exchange/fuzz runs it. Each input is also tried with its length and checksum mended,
// since otherwise nearly none would reach a payload.
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <precall/precall.hpp>

#include "specimens.hpp"

namespace {

using Bytes = std::vector<std::byte>;

/// The figures that read each kind's state, so that the sanitizers see what a forged one does to them.
template <class T>
void judge(const T& value) {
  using namespace precall;
  if constexpr (Sweepable<T>) static_cast<void>(roc_auc_bounds(value));
  if constexpr (LabelledCounts<T>) static_cast<void>(f1(value, Average::macro));
  if constexpr (Matrix<T>) static_cast<void>(mcc(value));
  if constexpr (requires { hamming_loss(value); }) static_cast<void>(per_sample_average(f1, value));
  if constexpr (std::same_as<T, ProbabilityLoss>) static_cast<void>(log_loss(value) + brier_score(value));
  if constexpr (std::same_as<T, Calibration>) static_cast<void>(expected_calibration_error(calibration_curve(value)));
  if constexpr (std::same_as<T, TopK>) static_cast<void>(top_k_accuracy(value, value.most()));
  if constexpr (requires { mean_average_precision(value); }) static_cast<void>(average_precision_bounds(value));
  if constexpr (requires { value.pooled(); }) judge(value.pooled());
  if constexpr (std::invocable<NdcgAt, const T&>) static_cast<void>(AveragePrecisionAt()(value) + NdcgAt(3)(value));
  if constexpr (requires { coco_summary(value); }) {
    static_cast<void>(coco_summary(value));
    for (const auto& label : value.labels())
      static_cast<void>(best(detection_sweep(value, label, value.options().iou_levels[0]), f1));
  }
}

/// Whatever is accepted must be usable, and must save and load again.
template <class T>
void try_as(const Bytes& bytes) {
  bool reloading = false;
  try {
    const T value = precall::from_bytes<T>(bytes);
    reloading = true;
    if (!(precall::from_bytes<T>(precall::to_bytes(value)) == value)) std::abort();
    reloading = false;
    judge(value);
    static_cast<void>(value + value);
  } catch (const precall::Error&) {
    if (reloading) std::abort();  // elsewhere, a refusal is a right answer
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace precall::detail;
  static const auto readers = [] {
    std::vector<std::pair<TypeTag, void (*)(const Bytes&)>> all;
    test::for_each_specimen([&all]<class T>(const char*, const T&) { all.emplace_back(Codec<T>::tag, try_as<T>); });
    return all;
  }();
  const auto input = std::as_bytes(std::span(data, size));
  Bytes bytes(input.begin(), input.end());
  try_as<precall::Counts>(bytes);
  if (size < header_size + checksum_size) return 0;

  const std::uint64_t payload = size - header_size - checksum_size;
  std::memcpy(&bytes[header_size - sizeof payload], &payload, sizeof payload);
  const std::uint32_t checksum = crc32(std::span(bytes).first(size - checksum_size));
  std::memcpy(&bytes[size - checksum_size], &checksum, checksum_size);
  for (const auto& [tag, read] : readers) {
    if (tag == load<TypeTag>(&bytes[8])) read(bytes);
  }
  return 0;
}
