/* The moments of a mission's cycle at which its schedules send NPCs somewhere else. */
#ifndef LODLINT_STEADY_MOMENTS_H
#define LODLINT_STEADY_MOMENTS_H

#include "steady/steady.h"

typedef struct {
    double reading; /* of the clock */
    Vec3 fullest;   /* where the cost promises to be highest */
} Moment;

typedef struct {
    const Moment *items; /* those that promise the highest load come first */
    size_t count;
} Moments;

/* One for each way in which the NPCs are ever spread over the locations. There are none when no
 * schedule moves anybody. They live in the arena. */
Moments moments_find(Arena *arena, const Steady *start);
/* Those of both, by turns. */
Moments moments_join(Arena *arena, Moments first, Moments second);

/* The mission with the clock at the reading, and every NPC at its block's location. */
const Mission *moments_mission(Arena *arena, const Snapshot *start, double reading);

#endif
