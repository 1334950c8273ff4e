/* A schedule laid out over its days, so that neither a rule nor a decision goes through all of its
 * blocks. */
#ifndef LODLINT_MODEL_DAY_H
#define LODLINT_MODEL_DAY_H

#include "base/array.h"
#include "model/schedule.h"

/* Release with ARRAY_FREE. */
typedef ARRAY(DaySpan) DaySpans;

/* Adds a span for each day on which the block starts, or two where it crosses the period's end. */
void day_add_block(DaySpans *spans, const Schedule *schedule, Index block);
/* Fills in the schedule's period and spans from its blocks. */
void day_lay_out(Arena *arena, const Clock *clock, Schedule *schedule);
/* The block in force during a span: its own, or in a gap the one before, which runs on. */
Index day_block_in_force(const Schedule *schedule, Index span);
/* Another block of the same priority that asks for something else at the reading, or NONE. */
Index day_rival_block(const Schedule *schedule, double reading);

/* Where a schedule sends its NPCs from one location to another. */
typedef struct {
    Index from;
    const Block *block; /* which names the other */
    double at;          /* seconds into the period */
    double lasts;       /* game seconds until the next block takes over */
} Move;

/* Whether the span begins with a move. */
bool day_move(const Schedule *schedule, Index span, Move *move);

double block_duration(const Block *block);

#endif
