/* The horizon search eight lanes at a time, for processors that turn out to have AVX2. */
#include "sim/horizon.h"

#ifdef HORIZON_HAS_AVX2

#include <immintrin.h>

#define ENTRY static __attribute__((target("avx2")))
#define KERNEL static inline __attribute__((always_inline, target("avx2")))

enum {
    LANES = 8
};
typedef float Floats __attribute__((vector_size(32)));
typedef int32_t Mask __attribute__((vector_size(32)));

KERNEL uint32_t bits_of(Mask mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

KERNEL Floats most(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

#include "sim/horizon_search.inc"

const Searches AVX2_SEARCHES = {find_horizon, list_near};

#endif
