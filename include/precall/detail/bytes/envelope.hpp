// Saves and loads accumulators: a header that says what follows, the payload, and a checksum.
#pragma once

#include <initializer_list>

#include "precall/detail/bytes/crc32.hpp"
#include "precall/detail/bytes/wire.hpp"

namespace precall::detail {

inline constexpr std::uint32_t magic = 0x4C43'5250;  // "PRCL"
inline constexpr std::size_t header_size = 20;
inline constexpr std::size_t checksum_size = 4;

/// The kind of accumulator, the kind and size of its labels or scores, and the kind of its counts.
using TypeTag = std::array<char, 4>;

/// Gives a `Codec` its tag.
template <char Kind, class Value, class Count>
struct Tagged {
  static constexpr TypeTag tag{Kind, letter_of<Value>(), size_digit<Value>, letter_of<Count>()};
};

PRECALL_COLD inline std::string name_of(const TypeTag& tag) {
  const auto look_up = [](char letter, std::initializer_list<std::string_view> entries) {
    for (const std::string_view entry : entries) {
      if (entry[0] == letter) return std::string(entry.substr(2));
    }
    return std::string("unknown");
  };
  std::string name =
      look_up(tag[0], {"N Counts", "M ConfusionMatrix", "L MultilabelCounts", "S ScoreCollector", "H ScoreHistogram",
                       "P ProbabilityLoss", "C Calibration", "U an accumulator of your own", "G Grouped", "K TopK",
                       "E PerClass", "R RankedList", "D DetectionCounts"});
  if (std::string_view("PCUGKE").find(tag[0]) != std::string_view::npos) return name;
  if (tag[0] != 'N') {
    name.append(" of ");
    if (tag[2] > '0' && tag[2] <= '8') name.append(1, tag[2]).append("-byte ");
    name += look_up(tag[1], {"b bool", "c char", "e enum", "f float", "i signed integer", "u unsigned integer",
                             "t text", "x user type"});
  }
  return name.append(tag[3] == 'f' ? " with weights" : "");
}

/// The payload of bytes that are whole, undamaged and of the wanted type.
inline Reader open_envelope(std::span<const std::byte> bytes, const TypeTag& wanted) {
  if (bytes.size() < header_size + checksum_size)
    fail(from_bytes_name, "the bytes are truncated: there are only ", bytes.size());
  Reader header(bytes);
  if (header.value<std::uint32_t>() != magic) fail(from_bytes_name, "the bytes were not written by to_bytes");
  const auto version = header.value<std::uint32_t>();
  if (version < 1 || version > format_version)
    fail(from_bytes_name, "the bytes are of format version ", version,
         ", which is newer than this precall or damaged; it reads versions 1 to ", format_version);
  const auto tag = load<TypeTag>(header.take(sizeof(TypeTag)).data());
  const auto promised = header.value<std::uint64_t>();
  const std::size_t present = bytes.size() - header_size - checksum_size;
  if (promised != present)
    fail(from_bytes_name, "the bytes are ", promised > present ? "truncated" : "followed by others",
         " or damaged: the payload should be ", promised, " bytes but is ", present);
  if (crc32(bytes.first(header_size + present)) != load<std::uint32_t>(bytes.last(checksum_size).data()))
    fail(from_bytes_name, "the bytes are damaged: the checksum does not match");
  if (tag != wanted) fail(from_bytes_name, "the bytes hold another type: ", name_of(tag), ", not ", name_of(wanted));
  return Reader(bytes.subspan(header_size, present), version);
}

}  // namespace precall::detail
