/* The reference simulator's recorded entities. */
#include "plain.h"

const RecordedTrack *plain_recorded_track(const Recording *recording, Index entity) {
    for (Index i = 0; i < recording->recorded_count; i++) {
        if (recording->recorded[i].entity == entity) {
            return &recording->recorded[i];
        }
    }
    return NULL;
}

/* NOWHERE while it is absent. */
static Vec3 position_at(const RecordedTrack *track, size_t *reached, double time) {
    const Fix *last = &track->fixes[track->fix_count - 1];
    if (track->fixes[0].time > time + TIME_TOLERANCE || time > last->time + TIME_TOLERANCE) {
        return NOWHERE;
    }
    while (&track->fixes[*reached] < last &&
           track->fixes[*reached + 1].time <= time + TIME_TOLERANCE) {
        ++*reached;
    }
    const Fix *fix = &track->fixes[*reached];
    if (fix == last || time <= fix->time) {
        return fix->position;
    }
    return vec_add(fix->position, vec_scale(vec_subtract(fix[1].position, fix->position),
                                            (time - fix->time) / (fix[1].time - fix->time)));
}

void plain_follow_tracks(Plain *plain) {
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        PlainEntity *entity = &plain->entities[i];
        if (entity->recorded == NULL) {
            continue;
        }
        const Vec3 position = position_at(entity->recorded, &entity->fix, plain->frame.time);
        if (isnan(position.x)) {
            plain_park(plain, i);
        }
        entity->recorded_from = entity->off_track ? position : entity->recorded_at;
        entity->recorded_at = position;
        entity->off_track = isnan(position.x);
    }
}
