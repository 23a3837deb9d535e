// An array that is not zeroed, because the first touch of fresh memory costs as much as a pass over it. All element
// types share one implementation, so it also compiles several times faster than std::vector.
#pragma once

#include <cstring>
#include <new>

#include "precall/detail/support/compiler.hpp"

namespace precall::detail {

/// An allocator keeps blocks of up to about this many bytes for reuse. Larger ones come fresh from the system each
/// time.
inline constexpr std::size_t kept_at_hand = std::size_t{24} << 20U;

/// Memory, of which the first `used` bytes matter.
class Storage {
 public:
  Storage() = default;
  PRECALL_NOINLINE Storage(const Storage& other) { take_copy(other, other.used); }
  Storage(Storage&& other) noexcept { take_over(other); }
  ~Storage() {
    if (bytes != nullptr) ::operator delete(bytes);
  }

  Storage& operator=(const Storage& other) { return *this = Storage(other); }
  PRECALL_NOINLINE Storage& operator=(Storage&& other) noexcept {
    if (this == &other) return *this;
    ::operator delete(bytes);
    take_over(other);
    return *this;
  }

  /// At least doubles, so that appending stays linear.
  PRECALL_NOINLINE void grow(std::size_t count, std::size_t bytes_each) {
    // A size that would overflow becomes one that no allocator grants.
    constexpr auto most = static_cast<std::size_t>(PTRDIFF_MAX);
    take_copy(*this, count > most / bytes_each ? most : (std::max)(count * bytes_each, 2 * capacity));
  }

  PRECALL_NOINLINE void release_idle() {
    if (used < capacity / 2) take_copy(*this, used);
  }

  void* bytes = nullptr;
  std::size_t used = 0;
  std::size_t capacity = 0;

 private:
  void take_copy(const Storage& source, std::size_t room) {
    void* const copy = room == 0 ? nullptr : ::operator new(room);
    if (copy != nullptr && source.used != 0) std::memcpy(copy, source.bytes, source.used);
    ::operator delete(bytes);
    bytes = copy;
    used = source.used;
    capacity = room;
  }

  void take_over(Storage& other) {
    bytes = other.bytes;
    used = other.used;
    capacity = other.capacity;
    other.bytes = nullptr;
    other.used = other.capacity = 0;
  }
};

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  /// Replaces the contents with `size` copies of `value`.
  void assign(std::size_t size, T value) {
    resize(size);
    std::fill_n(data(), size, value);
  }

  void reserve(std::size_t capacity) {
    if (capacity > storage_.capacity / sizeof(T)) storage_.grow(capacity, sizeof(T));
  }

  /// New elements are left for the caller to write. Shrinking never fails.
  void resize(std::size_t size) {
    reserve(size);
    storage_.used = size * sizeof(T);
  }

  /// Shrinks, and gives the memory back if most of it would lie idle.
  void trim(std::size_t size) {
    storage_.used = size * sizeof(T);
    storage_.release_idle();
  }

  PRECALL_INLINE void append(const T* values, std::size_t count) {
    resize(size() + count);
    if (count != 0) std::memcpy(end() - count, values, count * sizeof(T));
  }

  PRECALL_INLINE void push_back(T value) {
    resize(size() + 1);
    *(end() - 1) = value;
  }

  [[nodiscard]] std::size_t size() const { return storage_.used / sizeof(T); }
  [[nodiscard]] bool empty() const { return storage_.used == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(storage_.bytes); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size(); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(storage_.bytes); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  T& operator[](std::size_t i) { return static_cast<T*>(storage_.bytes)[i]; }
  const T& operator[](std::size_t i) const { return static_cast<const T*>(storage_.bytes)[i]; }

 private:
  Storage storage_;
};

/// Contiguous values of any type, `bool` included.
template <class T>
using Array = std::conditional_t<std::is_trivially_copyable_v<T>, Buffer<T>, std::vector<T>>;

}  // namespace precall::detail
