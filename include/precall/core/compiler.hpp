// Every compiler extension that precall uses, each beside its portable meaning.
#pragma once

#if defined(__GNUC__)
#define PRECALL_COLD [[gnu::cold, gnu::noinline]]
#define PRECALL_NOINLINE [[gnu::noinline]]
#define PRECALL_INLINE [[gnu::always_inline]] inline
#else
#define PRECALL_COLD
#define PRECALL_NOINLINE
#define PRECALL_INLINE inline
#endif

// At -O2 GCC vectorises only loops that leave no remainder, so the kernels ask for the cost model of -O3.
#if defined(__clang__)
#define PRECALL_KERNEL [[gnu::flatten]]
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define PRECALL_KERNEL [[gnu::flatten, gnu::optimize("tree-vectorize", "vect-cost-model=dynamic")]]
#else
#define PRECALL_KERNEL
#endif

// Windows is left out because GCC does not align its stack for AVX there.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(PRECALL_PORTABLE_KERNELS)
#define PRECALL_CHOOSES_AVX2
#endif

namespace precall::detail {

template <class Loop>
PRECALL_KERNEL auto run_portable(Loop loop) {
  return loop();
}

#if defined(PRECALL_CHOOSES_AVX2)
template <class Loop>
PRECALL_KERNEL [[gnu::target("avx2,bmi2")]] auto run_avx2(Loop loop) {
  return loop();
}
#endif

/// Runs a plain loop, compiled for the widest vectors this processor has. The loop should capture by value, so
/// that the compiler can see that its stores change neither its pointers nor its bounds.
template <class Loop>
auto vectorised(Loop loop) {
#if defined(PRECALL_CHOOSES_AVX2)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return run_avx2(loop);
#endif
  return run_portable(loop);
}

PRECALL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace precall::detail
