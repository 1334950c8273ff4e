/* Seeded random missions and recordings that use every system. Half of them are laid out on a
 * coarse lattice, so that distances fall exactly on thresholds. */
#ifndef LODLINT_REFERENCE_RANDOM_WORLD_H
#define LODLINT_REFERENCE_RANDOM_WORLD_H

#include "model/recording.h"

typedef struct {
    const char *text; /* the mission, as YAML */
    Recording recording;
    Index camera;
} RandomWorld;

RandomWorld random_world(Arena *arena, uint64_t seed);

#endif
