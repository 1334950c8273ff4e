/* A moment of a replay as a person names it: seconds, a time of day or a frame. */
#ifndef LODLINT_REPLAY_WHEN_H
#define LODLINT_REPLAY_WHEN_H

#include "sim/sim.h"

typedef enum {
    WHEN_SECONDS, /* on the recording's clock */
    WHEN_FRAME,
    WHEN_TIME_OF_DAY
} WhenKind;

typedef struct {
    WhenKind kind;
    double value;      /* for a time of day, the seconds after midnight */
    const char *day;   /* not NUL-terminated */
    size_t day_length; /* 0 for any day */
} When;

/* What a When may be, for a message. */
extern const char WHEN_FORMS[];

/* "12.5", "12.5s", "f900", "14:02" or "sat 14:02:30". False for anything else. */
bool when_parse(const char *text, When *moment);

/* The frames of a replay and their clock, known before it runs. */
typedef struct {
    Timeline timeline;
    const ClockRun *runs; /* worked out when first needed */
    size_t run_count;
    Arena *arena;
} Almanac;

Almanac almanac_new(Arena *arena, const Mission *mission, const Recording *recording);
/* The first frame at or past the moment; -1 if that is before the replay, and the count of frames
 * if it is after. A time of day is looked for from frame `from` on, and its day must exist. */
int64_t almanac_frame(Almanac *almanac, When moment, int64_t from);
double almanac_clock(Almanac *almanac, int64_t frame);

#endif
