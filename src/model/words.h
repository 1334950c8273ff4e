/* How findings and reports spell figures, and name the things of a mission. Texts live in the
 * arena. */
#ifndef LODLINT_MODEL_WORDS_H
#define LODLINT_MODEL_WORDS_H

#include "model/recording.h"

extern const char SEEING_IS_A_BOUND[];

/* "Costs are modelled, not measured", or what they are calibrated from; with no full stop. */
const char *words_cost_basis(Arena *arena, const Costs *costs);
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

/* With thousands separated, and with decimals only while it is small: "12,500", "6.9". */
const char *words_amount(Arena *arena, double value);
/* As `simulate --at` takes it. */
const char *words_position(Arena *arena, const Settings *settings, Vec3 position);
/* The same, with the location that it is at or near in a town: "30,0 (square)". */
const char *words_town_position(Arena *arena, const Mission *mission, Vec3 position);
/* "3 groups", "1 group and 2 entities". */
const char *words_tally(Arena *arena, const Mission *mission, const Index *subjects, size_t count);
/* The first few labels: "group a; group b; and 3 more". */
const char *words_subjects(Arena *arena, const Mission *mission, const Indexes *subjects,
                           size_t most);

enum {
    MOST_UNCERTAINTIES = 2
};

/* Writes a sentence on what lost its draw, and one on the triggers that nothing fires, where there
 * are any. Returns how many. */
size_t words_uncertainties(Arena *arena, const Mission *mission, const char **texts);

#endif
