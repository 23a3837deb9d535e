#include "heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

/// Each block keeps its size just before it.
constexpr std::size_t prefix = alignof(std::max_align_t);

std::size_t used_bytes = 0;
std::size_t peak_bytes = 0;
long countdown = -1;

}  // namespace

std::size_t test::heap::used() { return used_bytes; }
std::size_t test::heap::peak() { return peak_bytes; }
void test::heap::reset_peak() { peak_bytes = used_bytes; }
void test::heap::fail_after(long allocations) { countdown = allocations; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  const bool fails = countdown == 0;
  if (countdown >= 0) --countdown;
  auto* block = fails ? nullptr : static_cast<char*>(std::malloc(size + prefix));
  if (block == nullptr) return nullptr;
  std::memcpy(block, &size, sizeof size);
  used_bytes += size;
  peak_bytes = std::max(peak_bytes, used_bytes);
  return block + prefix;
}

void* operator new(std::size_t size) {
  void* const memory = operator new(size, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  char* const block = static_cast<char*>(memory) - prefix;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  used_bytes -= size;
  std::free(block);
}

// The sanitizers have their own of these, which would not come through the ones above.
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
