// Every compiler extension that precall uses, each beside its portable meaning.
#pragma once

#include "precall/detail/support/prelude.hpp"

#if defined(__GNUC__)
#define PRECALL_COLD [[gnu::cold, gnu::noinline]]
#define PRECALL_NOINLINE [[gnu::noinline]]
#define PRECALL_INLINE [[gnu::always_inline]] inline
#else
#define PRECALL_COLD
#define PRECALL_NOINLINE
#define PRECALL_INLINE inline
#endif

// At -O2 GCC vectorises only loops that leave no remainder, so the kernels ask for the cost model of -O3. At -O3
// it would interleave the rounds of an outer loop, and halve the width of the inner one's vectors.
#if defined(__clang__)
#define PRECALL_KERNEL [[gnu::flatten]]
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define PRECALL_KERNEL \
  [[gnu::flatten, gnu::optimize("tree-vectorize", "vect-cost-model=dynamic", "no-loop-unroll-and-jam")]]
#else
#define PRECALL_KERNEL
#endif

// GCC would unroll a loop of one vector's length before it could see that it is one. nvcc warns of the pragma.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__NVCC__)
#define PRECALL_NO_UNROLL _Pragma("GCC unroll 1")
#else
#define PRECALL_NO_UNROLL
#endif

// Windows is left out because GCC does not align its stack for AVX there.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(PRECALL_PORTABLE_KERNELS)
#define PRECALL_CHOOSES_AVX2
#define PRECALL_TARGET [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#else
#define PRECALL_TARGET
#endif

// Linking precall::compiled leaves the kernels for the usual types to src/kernels.cpp. Its errors are exceptions.
#if !defined(PRECALL_ON_ERROR) && (defined(__cpp_exceptions) || defined(_CPPUNWIND))
#define PRECALL_THROWS
#if defined(PRECALL_COMPILED) && !defined(PRECALL_INSTANTIATE)
#define PRECALL_INSTANTIATE extern template
#endif
#endif

namespace precall::detail {

// The closure is copied inside the kernel, so that its captures live in registers. Passing it by value would instead
// cause a store-forwarding stall, since the caller writes its members one by one and the kernel loads them as vectors.
template <class Loop>
PRECALL_KERNEL PRECALL_TARGET auto run_kernel(const Loop& loop) {
  return Loop(loop)();
}

#if defined(PRECALL_CHOOSES_AVX2)
inline bool has_avx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

/// Processors this old are rare, so their copy of each loop is compiled for size, which takes far less time.
template <class Loop>
PRECALL_COLD auto run_without_avx2(const Loop& loop) {
  return loop();
}
#endif

/// Runs a plain loop, compiled for the widest vectors this processor has. The loop should capture by value, so
/// that the compiler can see that its stores change neither its pointers nor its bounds.
template <class Loop>
auto vectorised(const Loop& loop) {
#if defined(PRECALL_CHOOSES_AVX2)
  if (!has_avx2()) return run_without_avx2(loop);
#endif
  return run_kernel(loop);
}

template <class Step, std::size_t... Index>
PRECALL_INLINE void unrolled(const Step& step, std::index_sequence<Index...> /*indices*/) {
  (step(Index), ...);
}

/// Calls `step(0)` to `step(Count - 1)` with no loop, at any level of optimisation.
template <std::size_t Count, class Step>
PRECALL_INLINE void unrolled(const Step& step) {
  unrolled(step, std::make_index_sequence<Count>());
}

/// Calls `step(0)` to `step(count - 1)`, for a step so short that the loop around it would be much of its cost.
template <class Step>
PRECALL_INLINE void in_fours(std::size_t count, const Step& step) {
  std::size_t i = 0;
  for (; i < count % 4; ++i) step(i);
  for (; i < count; i += 4) {
    step(i);
    step(i + 1);
    step(i + 2);
    step(i + 3);
  }
}

/// Adds one at each place, in turns to four copies of a table that lie `apart`. In one copy, each increment of a run of
/// equal places would wait for the one before.
template <class Count>
void count_in_copies(const std::uint32_t* places, std::size_t size, Count* table, std::size_t apart) {
  const std::array copies{table, table + apart, table + (2 * apart), table + (3 * apart)};
  for (std::size_t i = 0; i < size % 4; ++i) ++table[places[i]];
  for (std::size_t i = size % 4; i < size; i += 4)
    unrolled<4>([&](std::size_t copy) { ++copies[copy][places[i + copy]]; });
}

inline constexpr std::size_t cache_line = 64;

/// Starts fetching the memory `ahead` bytes past `address`, which may lie beyond any array.
PRECALL_INLINE void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#if defined(__GNUC__)
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the same sum of pointers would be undefined
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + ahead));
#endif
}

/// For loops that alternate between reading `size` values and working on them, during which the processor would stop
/// fetching. It fetches as many, by default a page further on.
template <class T>
PRECALL_INLINE void prefetch_later(const T* values, std::size_t size, std::size_t ahead = 4096) {
  for (std::size_t at = 0; at < size * sizeof(T); at += cache_line) detail::prefetch(values, at + ahead);
}

}  // namespace precall::detail
