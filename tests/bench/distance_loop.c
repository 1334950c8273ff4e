/* The baseline that only tests distances: each entity against the nearest of 16 players, in single
 * precision with AVX2. Prints entity-frames a second. */
#include "base/random.h"

#include <immintrin.h>
#include <stdio.h>
#include <time.h>

enum {
    ENTITIES = 100000,
    PLAYERS = 16,
    FRAMES = 4000,
    LANES = 8
};

static float east[ENTITIES];
static float north[ENTITIES];
static float height[ENTITIES];

__attribute__((target("avx2"))) static int count_near(float players[PLAYERS][3]) {
    int near = 0;
    for (int i = 0; i < ENTITIES; i += LANES) {
        __m256 nearest = _mm256_set1_ps(1e30F);
        for (int player = 0; player < PLAYERS; player++) {
            const __m256 x = _mm256_loadu_ps(east + i) - players[player][0];
            const __m256 y = _mm256_loadu_ps(north + i) - players[player][1];
            const __m256 z = _mm256_loadu_ps(height + i) - players[player][2];
            nearest = _mm256_min_ps(nearest, x * x + y * y + z * z);
        }
        const __m256 within = _mm256_cmp_ps(nearest, _mm256_set1_ps(500.0F * 500), _CMP_LE_OQ);
        near += __builtin_popcount((unsigned)_mm256_movemask_ps(within));
    }
    return near;
}

int main(void) {
    Random random = {1};
    float players[PLAYERS][3];
    for (int i = 0; i < ENTITIES; i++) {
        east[i] = players[i % PLAYERS][0] = (float)random_fraction(&random) * 20000;
        north[i] = players[i % PLAYERS][1] = (float)random_fraction(&random) * 20000;
        height[i] = players[i % PLAYERS][2] = (float)random_fraction(&random);
    }
    int64_t near = 0;
    const clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        players[frame % PLAYERS][0] += 1;
        near += count_near(players);
    }
    printf("%.0f\n", (double)ENTITIES * FRAMES * CLOCKS_PER_SEC / (double)(clock() - start));
    return near > 0 ? 0 : 1;
}
