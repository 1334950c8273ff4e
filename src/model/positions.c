/* Clusters are found with a hash table of cubes, so that the work is in step with the positions. */
#include "model/positions.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

/* Positions nearer than the extent over this are one spot. */
static const double FINEST_DIVISIONS = 1 << 20;

Bounds positions_bounds(const Positions *positions) {
    const Vec3 first = positions->count > 0 ? positions->items[0] : (Vec3){0, 0, 0};
    Bounds bounds = {first, first};
    for (size_t i = 1; i < positions->count; i++) {
        bounds_widen(&bounds, positions->items[i]);
    }
    return bounds;
}

double bounds_extent(Bounds bounds) {
    return larger(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
}

static uint64_t mix(uint64_t hash, double cube) {
    const double limit = 0x1p62;
    Random random = {hash ^ (uint64_t)(int64_t)larger(-limit, smaller(floor(cube), limit))};
    return random_next(&random);
}

/* 64 bits of hash stand for the cube: a clash would only merge two clusters. */
static uint64_t cube_key(Vec3 position, double cell) {
    return mix(mix(mix(0, position.x / cell), position.y / cell), position.z / cell);
}

static Clusters cluster_in_order(const Positions *positions, double cell) {
    typedef struct {
        uint64_t key;
        size_t cluster; /* from 1 */
    } Slot;
    size_t capacity = 16;
    while (capacity < positions->count * 2) {
        capacity *= 2;
    }
    Slot *slots = memory_alloc(capacity, sizeof(Slot));
    Clusters clusters = {memory_alloc(positions->count, sizeof(Cluster)), 0, positions->count};
    for (size_t i = 0; i < positions->count; i++) {
        const uint64_t key = cube_key(positions->items[i], cell);
        size_t at = (size_t)key & (capacity - 1);
        while (slots[at].cluster != 0 && slots[at].key != key) {
            at = (at + 1) & (capacity - 1);
        }
        if (slots[at].cluster == 0) {
            clusters.items[clusters.count++].position = positions->items[i];
            slots[at] = (Slot){key, clusters.count};
        }
        clusters.items[slots[at].cluster - 1].count++;
    }
    free(slots);
    return clusters;
}

static int fullest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Cluster *)right)->count, ((const Cluster *)left)->count);
}

Clusters positions_cluster(const Positions *positions, double cell) {
    const Clusters clusters = cluster_in_order(positions, cell);
    sort_stable(clusters.items, clusters.count, sizeof(Cluster), fullest_first, NULL);
    return clusters;
}

void positions_thin(Positions *positions, size_t most) {
    double cell = (1 + bounds_extent(positions_bounds(positions))) / FINEST_DIVISIONS;
    do {
        Clusters clusters = cluster_in_order(positions, cell);
        for (size_t i = 0; i < clusters.count; i++) {
            positions->items[i] = clusters.items[i].position;
        }
        const bool barely_helped = clusters.count * 10 > positions->count * 9;
        cell *= barely_helped && clusters.count > most * 4 ? 8 : 2;
        positions->count = clusters.count;
        ARRAY_FREE(&clusters);
    } while (positions->count > most && isfinite(cell));
}
