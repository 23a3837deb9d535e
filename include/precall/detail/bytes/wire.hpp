// Numbers, text and labels as little-endian bytes. docs/bytes.md describes the format.
#pragma once

#include <cstring>

#include "precall/core/concepts.hpp"

namespace precall::detail {

static_assert(std::endian::native == std::endian::little, "precall: bytes.hpp needs a little-endian machine");

/// What is written. Every earlier version is read too.
inline constexpr std::uint32_t format_version = 4;

/// The share by which rounding may part two sums of the same weights, over 10¹² rows.
inline constexpr double weight_drift = 1e-4;

inline constexpr const char* from_bytes_name = "from_bytes";

template <class T>
concept HasLabelBytes = requires(const T& label) {
  { LabelBytes<T>::decode(LabelBytes<T>::encode(label)) } -> std::same_as<T>;
};

template <class T>
concept Storable = FitsWord<T> || Text<T> || HasLabelBytes<T>;

/// A letter for the kind of a type.
template <class T>
constexpr char letter_of() {
  if constexpr (std::same_as<T, bool>) return 'b';
  else if constexpr (std::same_as<T, char>) return 'c';  // signed on some machines and not on others
  else if constexpr (std::is_enum_v<T>) return 'e';
  else if constexpr (std::floating_point<T>) return 'f';
  else if constexpr (std::integral<T>) return std::is_signed_v<T> ? 'i' : 'u';
  else return Text<T> ? 't' : 'x';
}

template <class T>
inline constexpr char size_digit = static_cast<char>('0' + (FitsWord<T> ? sizeof(T) : 0));

/// Writes and reads the payload of one kind of accumulator.
template <class T>
struct Codec;

/// With no destination it only measures, so that the bytes can be allocated once.
class Writer {
 public:
  explicit Writer(std::byte* out = nullptr) : out_(out) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  template <FitsWord T>
  void array(const T* values, std::size_t count) {
    if (out_ != nullptr && count != 0) std::memcpy(out_ + size_, values, count * sizeof(T));
    size_ += count * sizeof(T);
  }

  void length(std::size_t count) { value(std::uint64_t{count}); }

  template <Storable T>
  void value(const T& x) {
    if constexpr (FitsWord<T>) {
      array(&x, 1);
    } else if constexpr (Text<T>) {
      length(x.size());
      array(x.data(), x.size());
    } else {
      value(LabelBytes<T>::encode(x));
    }
  }

  template <class... T>
  void values(const T&... x) {
    (value(x), ...);
  }

  template <class Values>
  void list(const Values& all) {
    length(all.size());
    for (const typename Values::value_type& x : all) value(x);
  }

 private:
  std::byte* out_;
  std::size_t size_ = 0;
};

/// The checksum has passed by now, so what it refuses was not written by precall.
class Reader {
 public:
  explicit Reader(std::span<const std::byte> bytes, std::uint32_t version = format_version)
      : rest_(bytes), version_(version) {}

  [[nodiscard]] std::uint32_t version() const { return version_; }

  static void expect(bool holds, const char* fault) {
    if (!holds) fail(from_bytes_name, "the bytes are malformed: ", fault);
  }

  [[nodiscard]] bool finished() const { return rest_.empty(); }

  std::span<const std::byte> take(std::size_t size) {
    expect(size <= rest_.size(), "a field runs past the end");
    const auto taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  /// The length of a list, which the bytes left must be able to hold before anything is allocated for it.
  std::size_t length(std::size_t least_bytes_each) {
    const auto count = value<std::uint64_t>();
    expect(count <= rest_.size() / least_bytes_each, "a list is longer than the bytes left");
    return static_cast<std::size_t>(count);
  }

  template <Storable T>
  T value() {
    if constexpr (std::same_as<T, bool>) {
      const auto byte = value<std::uint8_t>();
      expect(byte <= 1, "a flag is neither 0 nor 1");
      return byte == 1;
    } else if constexpr (FitsWord<T>) {
      return load<T>(take(sizeof(T)).data());
    } else if constexpr (Text<T>) {
      const auto text = take(length(1));
      return T(reinterpret_cast<const char*>(text.data()), text.size());
    } else {
      return LabelBytes<T>::decode(value<std::string>());
    }
  }

  template <FitsWord T>
  Buffer<T> array(std::size_t count) {
    Buffer<T> all;
    all.resize(count);
    if constexpr (std::same_as<T, bool>) {
      for (bool& flag : all) flag = value<bool>();
    } else if (count != 0) {
      std::memcpy(all.data(), take(count * sizeof(T)).data(), count * sizeof(T));
    }
    return all;
  }

  template <CountType Count>
  Count amount() {
    return checked_amount<Count>(from_bytes_name, value<Count>());
  }

  template <Storable T>
  std::vector<T> list() {
    const std::size_t count = length(FitsWord<T> ? sizeof(T) : sizeof(std::uint64_t));
    std::vector<T> all;
    all.reserve(count);
    while (all.size() < count) all.push_back(value<T>());
    return all;
  }

 private:
  std::span<const std::byte> rest_;
  std::uint32_t version_;
};

}  // namespace precall::detail
