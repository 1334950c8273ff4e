/* When each trigger fires. That rests on the players alone, so it is known before the first frame.
 */
#include "sim/systems.h"

enum {
    STRETCH_SAMPLES = 64,
    DEEPEST_HALVING = 64
};

/* A circle on the ground round some samples of a track, and the next one. */
typedef struct {
    Vec3 centre;
    double radius;
} Stretch;

typedef struct {
    FrameIndex first;
    FrameIndex end;
} FrameSpan;

static const Stretch *measure_stretches(Arena *arena, const Track *track) {
    Stretch *stretches = ARENA_NEW(arena, Stretch, track->sample_count / STRETCH_SAMPLES + 1);
    for (size_t first = 0; first < track->sample_count; first += STRETCH_SAMPLES) {
        Stretch *stretch = &stretches[first / STRETCH_SAMPLES];
        stretch->centre = track->samples[first].position;
        for (size_t i = first; i <= first + STRETCH_SAMPLES && i < track->sample_count; i++) {
            stretch->radius = larger(stretch->radius, vec_distance(METRIC_GROUND, stretch->centre,
                                                                   track->samples[i].position));
        }
    }
    return stretches;
}

/* The first frame of the span, which lies in one segment, on which the player is inside; or its
 * end. */
static FrameIndex enter_on_segment(const Timeline *timeline, const Zone *zone, Index track,
                                   size_t sample, FrameSpan whole) {
    FrameSpan waiting[DEEPEST_HALVING] = {whole};
    for (size_t count = whole.first<whole.end; count> 0;) {
        const FrameSpan span = waiting[--count];
        const Pose from = timeline_pose(timeline, track, sample, span.first);
        if (from.present && zone_holds(zone, from.position)) {
            return span.first;
        }
        const Vec3 to = timeline_pose(timeline, track, sample, span.end - 1).position;
        if (from.present && vec_distance_squared(METRIC_GROUND, from.position, to) > 0 &&
            zone_may_touch(zone, from.position, to, 0)) {
            const FrameIndex middle = span.first + (span.end - span.first) / 2;
            waiting[count++] = (FrameSpan){middle, span.end};
            waiting[count++] = (FrameSpan){span.first, middle};
        }
    }
    return whole.end;
}

/* Returns `before` if the player does not enter sooner. */
static FrameIndex enter_on_track(const Timeline *timeline, const Zone *zone, Index index,
                                 const Stretch *stretches, FrameIndex before) {
    const Track *track = &timeline->recording->tracks[index];
    const double end_time = timeline_time(timeline, before);
    for (size_t i = 0; i < track->sample_count && track->samples[i].time <= end_time; i++) {
        const Stretch *stretch = &stretches[i / STRETCH_SAMPLES];
        if (i % STRETCH_SAMPLES == 0 &&
            !zone_may_touch(zone, stretch->centre, stretch->centre, stretch->radius)) {
            i += STRETCH_SAMPLES - 1;
            continue;
        }
        const Sample *from = &track->samples[i];
        const Sample *to = i + 1 < track->sample_count ? from + 1 : from;
        if (!zone_may_touch(zone, from->position, to->position, 0)) {
            continue;
        }
        const FrameIndex end = to != from ? timeline_frame_at(timeline, to->time)
                                          : timeline_frame_after(timeline, to->time);
        const FrameSpan span = {timeline_frame_at(timeline, from->time),
                                end < before ? end : before};
        const FrameIndex frame = enter_on_segment(timeline, zone, index, i, span);
        if (frame < span.end) {
            return frame;
        }
    }
    return before;
}

static Firing find_firing(const Timeline *timeline, const Stretch *const *stretches, Index index) {
    const Trigger *trigger = &timeline->mission->triggers[index];
    Firing firing = {index, NONE, trigger->fired ? 0 : timeline->frame_count,
                     timeline->frame_count};
    for (Index i = 0; trigger->area != NULL && i < timeline->recording->track_count; i++) {
        const FrameIndex frame =
            enter_on_track(timeline, trigger->area, i, stretches[i], firing.frame);
        firing.player = frame < firing.frame ? i : firing.player;
        firing.frame = frame;
    }
    if (firing.frame < timeline->frame_count) {
        firing.events_frame =
            timeline_frame_at(timeline, timeline_time(timeline, firing.frame) + trigger->delay);
    }
    return firing;
}

/* Notes the soonest disconnect that a trigger brings. Returns its frame, or NEVER for no new one.
 */
static FrameIndex note_next_disconnect(Timeline *timeline, const Firing *firings) {
    const Event *soonest = NULL;
    FrameIndex frame = timeline->frame_count;
    for (Index i = 0; i < timeline->mission->trigger_count; i++) {
        const Trigger *trigger = &timeline->mission->triggers[i];
        for (Index j = 0; j < trigger->event_count && firings[i].events_frame < frame; j++) {
            if (timeline_leaver(timeline, &trigger->events[j], firings[i].events_frame) != NONE) {
                soonest = &trigger->events[j];
                frame = firings[i].events_frame;
            }
        }
    }
    if (soonest == NULL) {
        return NEVER;
    }
    timeline->leaves_at[timeline_leaver(timeline, soonest, frame)] = frame;
    return frame;
}

const Firing *triggers_find_firings(Arena *arena, Timeline *timeline) {
    const Index count = timeline->mission->trigger_count;
    const Recording *recording = timeline->recording;
    Firing *firings = ARENA_NEW(arena, Firing, (size_t)count);
    Arena scratch = {0};
    const Stretch **stretches =
        ARENA_NEW(&scratch, const Stretch *, (size_t)recording->track_count);
    for (Index i = 0; count > 0 && i < recording->track_count; i++) {
        stretches[i] = measure_stretches(&scratch, &recording->tracks[i]);
    }
    for (Index i = 0; i < count; i++) {
        firings[i] = find_firing(timeline, stretches, i);
    }
    for (FrameIndex left = note_next_disconnect(timeline, firings); left != NEVER;
         left = note_next_disconnect(timeline, firings)) {
        for (Index i = 0; i < count; i++) {
            if (firings[i].frame > left && firings[i].player != NONE &&
                firings[i].frame >= timeline->leaves_at[firings[i].player]) {
                firings[i] = find_firing(timeline, stretches, i);
            }
        }
    }
    arena_release(&scratch);
    return firings;
}
