/* Where a player could stand, as far as a mission tells: at its landmarks, and between them at the
 * height of the nearest. */
#ifndef LODLINT_STEADY_TERRAIN_H
#define LODLINT_STEADY_TERRAIN_H

#include "model/positions.h"
#include "steady/steady.h"

typedef enum {
    LANDMARK_START,
    LANDMARK_AI,
    LANDMARK_ROUTE,   /* a route's point, or a location */
    LANDMARK_OBJECT,  /* a flagged one */
    LANDMARK_TRIGGER, /* in a trigger's area */
    LANDMARK_KIND_COUNT
} LandmarkKind;

typedef struct {
    const Mission *mission;
    Positions landmarks[LANDMARK_KIND_COUNT]; /* in a large mission, near ones are merged */
    Bounds bounds;                            /* of all of them */
    PointTree heights;
} Terrain;

/* The terrain that the missions of the steadies share. It lives in the arena. */
Terrain terrain_new(Arena *arena, Steady *const *steadies, size_t count);
/* The position at x and y, in the thousandths that reports print. False inside a wall. */
bool terrain_stand(const Terrain *terrain, double x, double y, Vec3 *position);

#endif
