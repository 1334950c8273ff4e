/* How findings and the summary name the things of a replay. Texts live in the arena. */
#ifndef LODLINT_ANALYZE_REPLAY_WORDS_H
#define LODLINT_ANALYZE_REPLAY_WORDS_H

#include "model/subject.h"
#include "sim/sim.h"

extern const char SEEING_IS_A_BOUND[];

/* "1 frame", "1,200 frames". */
const char *words_count(Arena *arena, int64_t count, const char *one, const char *many);
/* "once", "3 times". */
const char *words_times(Arena *arena, int64_t count);
/* "350 m", or "350 units" where the unit is not a metre. */
const char *words_distance(Arena *arena, const Settings *settings, double distance);
/* "12.5 s", "3 min 20 s", "1 h 5 min". */
const char *words_duration(Arena *arena, double seconds);
/* "12.5 s (frame 750)", on the recording's clock. */
const char *words_moment(Arena *arena, double time, int64_t frame);
/* "(120, -45)". */
const char *words_point(Arena *arena, Vec3 point);
/* "1.5 MiB". */
const char *words_bytes(Arena *arena, double bytes);
/* "player anna", or "the player" for one with the default name. */
const char *words_player(Arena *arena, const Recording *recording, Index track);
/* The player or the entity of a cause. NULL for any other kind. */
const char *words_waker(Arena *arena, const Mission *mission, const Recording *recording,
                        Cause cause);

#endif
