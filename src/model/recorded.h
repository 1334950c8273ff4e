/* The tracks of `recorded` entities. A battle has millions of their samples, so these hold no more
 * than a time and a position. */
#ifndef LODLINT_MODEL_RECORDED_H
#define LODLINT_MODEL_RECORDED_H

#include "base/index.h"
#include "model/settings.h"

/* The entity goes straight from each fix to the next. Of two at one time the later counts, which
 * makes a jump. One that is nowhere starts an absence, and shares its time with the one before
 * it, unless that is nowhere too. */
typedef struct {
    double time;
    Vec3 position;
} Fix;

#define NOWHERE ((Vec3){NAN, NAN, NAN})

typedef ARRAY(Fix) Fixes;

typedef struct {
    Index entity;
    const Fix *fixes; /* at least one; it is absent before the first and after the last */
    size_t fix_count;
    double top_speed; /* leaving out leaps: what is faster than any vehicle */
    bool moves;       /* away from where it starts */
} RecordedTrack;

static inline bool fix_is_somewhere(const Fix *fix) {
    return !isnan(fix->position.x);
}

/* Adds a fix, or moves the last one's time where that only stands still longer. */
void fixes_add(Fixes *fixes, double time, Vec3 position);
/* Stays at the last fix until `time`, and is then at `position`, which may be NOWHERE. */
void fixes_jump(Fixes *fixes, double time, Vec3 position);

/* Works out `top_speed` and `moves`. */
RecordedTrack recorded_track(const Settings *settings, Index entity, const Fix *fixes,
                             size_t count);

/* How many of the fixes are at or before `time`. At least `known` are. */
size_t recorded_seek(const RecordedTrack *track, size_t known, double time);
/* False when it is absent then. `passed` comes from recorded_seek. */
bool recorded_position(const RecordedTrack *track, size_t passed, double time, Vec3 *position);

#endif
