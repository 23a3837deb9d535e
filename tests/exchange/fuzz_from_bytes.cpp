// A libFuzzer target; tests/exchange/fuzz runs it. Each input is also tried with its length and checksum mended,
// since otherwise nearly none would reach a payload.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "specimens.hpp"

namespace {

using Bytes = std::vector<std::byte>;

/// Whatever is accepted must be usable, and must save and load again.
template <class T>
void try_as(const Bytes& bytes) {
  try {
    const T value = precall::from_bytes<T>(bytes);
    if (!(precall::from_bytes<T>(precall::to_bytes(value)) == value)) std::abort();
    if constexpr (requires { threshold_sweep(value); })
      static_cast<void>(precall::roc_auc_bounds(threshold_sweep(value)));
    static_cast<void>(value + value);
  } catch (const precall::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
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
