/* A schedule laid out over the day. Sorting keeps a schedule of many blocks from taking quadratic
 * time. */
#ifndef LODLINT_LINT_TIMELINE_H
#define LODLINT_LINT_TIMELINE_H

#include "base/array.h"
#include "model/schedule.h"

/* Seconds after midnight. Only a timeline's last span may end past SECONDS_PER_DAY. */
typedef struct {
    double from;
    double to;
    Index block; /* NONE for a gap */
} Span;

/* Release with ARRAY_FREE. */
typedef ARRAY(Span) Spans;

/* Adds the block as one span, or as two if it crosses midnight. */
void timeline_add_block(Spans *spans, const Schedule *schedule, Index block);
/* The winning block at each time, in order, once round the clock. Neighbours differ. */
Spans timeline_of(const Schedule *schedule);

double block_duration(const Block *block);
/* "06:20", or "06:20:15". */
const char *clock_text(Arena *arena, double seconds);

#endif
