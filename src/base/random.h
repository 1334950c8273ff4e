/* A small seeded generator (SplitMix64) that gives the same numbers everywhere. */
#ifndef LODLINT_BASE_RANDOM_H
#define LODLINT_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* the seed */
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = (random->state += UINT64_C(0x9e3779b97f4a7c15));
    bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31U);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11U) * 0x1p-53;
}

#endif
