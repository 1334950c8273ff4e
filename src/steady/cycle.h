/* A mission's steady load at each moment of its cycle of days that is worth reading: first its
 * start, and then the moments that promise the most. Without schedules there is only the start. */
#ifndef LODLINT_STEADY_CYCLE_H
#define LODLINT_STEADY_CYCLE_H

#include "steady/moments.h"
#include "steady/peak.h"

typedef struct {
    Arena *arena;
    Steady **steadies; /* made as they are needed */
    Moments moments;   /* those after the first steady, and any that a large mission leaves out */
    size_t count;
    bool timed; /* the load depends on the time */
} Cycle;

/* With the moments that it finds itself. */
Cycle cycle_new(Arena *arena, Steady *start);
/* With the moments of another version of the mission, so that the two are read alike. */
Cycle cycle_through(Arena *arena, Steady *start, Moments moments);
/* For two versions, with the moments of both. Each may then be read by a thread of its own. */
void cycle_pair(Arena *arena, const Mission *first, const Mission *second, Cycle *cycles);
/* Only that reading of the clock. */
Cycle cycle_held(Arena *arena, const Steady *start, double reading);

Steady *cycle_steady(const Cycle *cycle, size_t moment);
/* NAN unless the cycle is timed. */
double cycle_reading(const Cycle *cycle, size_t moment);
/* What the figures rest on; NULL unless the cycle is timed. */
const char *cycle_assumption(Arena *arena, const Cycle *cycle);

typedef struct {
    Peak peak;
    size_t moment;
} CyclePeak;

/* As peak_find, over the moments. */
CyclePeak cycle_peak(const Cycle *cycle, const Terrain *terrain, Measure measure, double wanted);

#endif
