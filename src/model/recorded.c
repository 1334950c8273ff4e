#include "model/recorded.h"

#include "model/recording.h"

/* In metres a second. */
static const double FASTEST_VEHICLE = 400;
/* A parked vehicle slides and is nudged this far. */
static const double SETTLING_METERS = 10;

static bool is_same(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

void fixes_add(Fixes *fixes, double time, Vec3 position) {
    const size_t count = fixes->count;
    const bool stands = count > 0 && is_same(fixes->items[count - 1].position, position);
    if (stands && (fixes->items[count - 1].time == time ||
                   (count > 1 && is_same(fixes->items[count - 2].position, position)))) {
        fixes->items[count - 1].time = time;
    } else {
        ARRAY_PUSH(fixes, (Fix){time, position});
    }
}

void fixes_jump(Fixes *fixes, double time, Vec3 position) {
    if (fixes->count > 0 && fix_is_somewhere(&fixes->items[fixes->count - 1])) {
        fixes_add(fixes, time, fixes->items[fixes->count - 1].position);
    }
    fixes_add(fixes, time, position);
}

RecordedTrack recorded_track(const Settings *settings, Index entity, const Fix *fixes,
                             size_t count) {
    RecordedTrack track = {entity, fixes, count, 0, false};
    const double fastest = FASTEST_VEHICLE / settings->meters_per_unit;
    const Fix *first = NULL;
    for (const Fix *fix = fixes; fix < fixes + count; fix++) {
        if (!fix_is_somewhere(fix)) {
            continue;
        }
        first = first != NULL ? first : fix;
        track.moves = track.moves || vec_distance(METRIC_GROUND, first->position, fix->position) >
                                         SETTLING_METERS / settings->meters_per_unit;
        if (fix > first && fix_is_somewhere(fix - 1) && fix->time > fix[-1].time) {
            const double speed = vec_distance(settings->metric, fix[-1].position, fix->position) /
                                 (fix->time - fix[-1].time);
            track.top_speed = speed <= fastest ? larger(track.top_speed, speed) : track.top_speed;
        }
    }
    return track;
}

/* A replay moves on by a fix or two, so the search gallops before it halves. */
size_t recorded_seek(const RecordedTrack *track, size_t known, double time) {
    const double until = time + TIME_TOLERANCE;
    size_t most = known;
    for (size_t stride = 1; most < track->fix_count && track->fixes[most].time <= until;
         stride *= 2) {
        known = most + 1;
        most = track->fix_count - most > stride ? most + stride : track->fix_count;
    }
    while (known < most) {
        const size_t middle = known + (most - known) / 2;
        if (track->fixes[middle].time <= until) {
            known = middle + 1;
        } else {
            most = middle;
        }
    }
    return known;
}

bool recorded_position(const RecordedTrack *track, size_t passed, double time, Vec3 *position) {
    const Fix *from = &track->fixes[passed > 0 ? passed - 1 : 0];
    const bool is_last = passed == track->fix_count;
    if (passed == 0 || !fix_is_somewhere(from) || (is_last && time > from->time + TIME_TOLERANCE)) {
        return false;
    }
    *position = from->position;
    if (!is_last && time > from->time) {
        const double fraction = (time - from->time) / (from[1].time - from->time);
        const Vec3 step = vec_subtract(from[1].position, from->position);
        *position = vec_add(from->position, vec_scale(step, fraction));
    }
    return true;
}
