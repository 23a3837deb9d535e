// The CRC-32 of zlib and PNG, sixteen bytes at a step.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

inline constexpr std::size_t crc_step = 16;

/// Entry [k][b] is what byte b adds to the remainder when k more bytes follow it.
inline constexpr auto crc_tables = [] {
  constexpr std::uint32_t polynomial = 0xEDB8'8320;
  std::array<std::array<std::uint32_t, 256>, crc_step> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1U) ^ ((remainder & 1U) * polynomial);
    tables[0][byte] = remainder;
  }
  // A byte at a time, since bits would take more steps than MSVC allows a constant expression.
  for (std::size_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = tables[0][byte];
    for (std::size_t k = 1; k < crc_step; ++k)
      tables[k][byte] = remainder = (remainder >> 8U) ^ tables[0][remainder & 0xFFU];
  }
  return tables;
}();

inline std::uint32_t crc32(std::span<const std::byte> bytes) {
  std::uint32_t remainder = ~std::uint32_t{0};
  for (; bytes.size() >= crc_step; bytes = bytes.subspan(crc_step)) {
    const auto term = [&](std::size_t i, std::uint32_t carried) {
      return crc_tables[crc_step - 1 - i][std::to_integer<std::uint32_t>(bytes[i]) ^ (carried & 0xFFU)];
    };
    const auto four = [&](std::size_t i, std::uint32_t carried) {
      return term(i, carried) ^ term(i + 1, carried >> 8U) ^ term(i + 2, carried >> 16U) ^ term(i + 3, carried >> 24U);
    };
    remainder = four(12, 0) ^ four(8, 0) ^ four(4, 0) ^ four(0, remainder);
  }
  for (const std::byte byte : bytes)
    remainder = (remainder >> 8U) ^ crc_tables[0][(remainder ^ std::to_integer<std::uint32_t>(byte)) & 0xFFU];
  return ~remainder;
}

}  // namespace precall::detail
