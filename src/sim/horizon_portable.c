/* The horizon search four lanes at a time, on any processor. */
#include "sim/horizon.h"

#define ENTRY static
#define KERNEL static inline __attribute__((always_inline))

enum {
    LANES = 4
};
typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Mask __attribute__((vector_size(16)));

KERNEL uint32_t bits_of(Mask mask) {
    const Mask bits = mask & (Mask){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

KERNEL Floats most(Floats a, Floats b) {
    const Mask first = a > b;
    return (Floats)(((Mask)a & first) | ((Mask)b & ~first));
}

#include "sim/horizon_search.inc"

const Searches *horizon_searches(bool portable) {
    static const Searches PORTABLE_SEARCHES = {find_horizon, list_near};
#ifdef HORIZON_HAS_AVX2
    if (!portable && __builtin_cpu_supports("avx2")) {
        return &AVX2_SEARCHES;
    }
#endif
    (void)portable;
    return &PORTABLE_SEARCHES;
}
