// An array that is not zeroed, because the first touch of fresh memory costs as much as a pass over it. It also
// compiles several times faster than std::vector, which is why the kernels use it throughout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "precall/core/compiler.hpp"

namespace precall::detail {

template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  PRECALL_NOINLINE explicit Buffer(std::size_t size)
      : data_(size == 0 ? nullptr : new T[size]), size_(size), capacity_(size) {}
  Buffer(std::size_t size, const T& value) : Buffer(size) {
    for (T& element : *this) element = value;
  }
  Buffer(const Buffer& other) : Buffer(other.size_) { copy(other.data_, size_, data_); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  ~Buffer() { delete[] data_; }

  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }

  /// Grows geometrically, so that appending stays linear.
  void reserve(std::size_t capacity) {
    if (capacity > capacity_) grow(capacity);
  }

  /// New elements are left for the caller to write. Shrinking never fails.
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  /// Shrinks, and gives the memory back if most of it would lie idle.
  PRECALL_NOINLINE void trim(std::size_t size) {
    size_ = size;
    if (size < capacity_ / 2) *this = Buffer(*this);
  }

  void append(const T* values, std::size_t count) {
    resize(size_ + count);
    copy(values, count, end() - count);
  }

  void push_back(T value) {
    resize(size_ + 1);
    data_[size_ - 1] = value;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] T* begin() { return data_; }
  [[nodiscard]] T* end() { return data_ + size_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  [[nodiscard]] const T& back() const { return data_[size_ - 1]; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }

  friend bool operator==(const Buffer& a, const Buffer& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  static void copy(const T* from, std::size_t count, T* to) {
    if (count != 0) std::memcpy(to, from, count * sizeof(T));
  }

  PRECALL_NOINLINE void grow(std::size_t capacity) {
    Buffer larger((std::max)(capacity, 2 * capacity_));
    copy(data_, size_, larger.data_);
    larger.size_ = size_;
    swap(larger);
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace precall::detail
