#include "sim/playback.h"

#include <assert.h>

enum {
    LONGEST_STRETCH = 64 /* in fixes */
};

/* With shorter steps than this, rounding could decide whether it counts as moving. */
static const double SURE_STEP = 1e-4;
static const double STEP_SLACK = 1 + 1e-6;
/* A fix that is this near to a frame, in frames, is on it. */
static const double ON_FRAME = 1e-4;

Playback *playback_new(Arena *arena, const Timeline *timeline) {
    const Recording *recording = timeline->recording;
    Playback *playbacks = ARENA_NEW(arena, Playback, (size_t)recording->recorded_count);
    for (Index i = 0; i < recording->recorded_count; i++) {
        const RecordedTrack *track = &recording->recorded[i];
        playbacks[i] =
            (Playback){.track = track, .top_speed = track->top_speed * STEP_SLACK, .leapt_at = -1};
    }
    return playbacks;
}

PlaybackStep playback_step(Playback *playback, const Timeline *timeline, FrameIndex frame) {
    const RecordedTrack *track = playback->track;
    PlaybackStep step = {0};
    bool was_present = false;
    if (frame > 0) {
        const double before = timeline_time(timeline, frame - 1);
        playback->passed = recorded_seek(track, playback->passed, before);
        was_present = recorded_position(track, playback->passed, before, &step.from);
    }
    const double time = timeline_time(timeline, frame);
    playback->passed = recorded_seek(track, playback->passed, time);
    const bool is_present = recorded_position(track, playback->passed, time, &step.to);
    assert(is_present);
    (void)is_present;
    step.from = was_present ? step.from : step.to;
    const double longest = playback->top_speed / timeline->rate;
    if (vec_distance_squared(timeline->mission->settings.metric, step.from, step.to) >
        longest * longest) {
        playback->leapt_at = frame;
    }
    return step;
}

/* Whether the step that spans the fix is sure to be a move, given that those beside it are. */
static bool moves_through(const Timeline *timeline, const Fix *fix) {
    const double frames = (fix->time - timeline->start) * timeline->rate;
    if (fabs(frames - (double)(int64_t)(frames + 0.5)) < ON_FRAME) {
        return true;
    }
    const Metric metric = timeline->mission->settings.metric;
    const bool turns_back = vec_distance_squared(metric, fix[-1].position, fix[1].position) <
                            vec_distance_squared(metric, fix[-1].position, fix->position) +
                                vec_distance_squared(metric, fix->position, fix[1].position);
    return !turns_back &&
           smaller(fix->time - fix[-1].time, fix[1].time - fix->time) * timeline->rate > 1;
}

void playback_look_ahead(Playback *playback, const Timeline *timeline, FrameIndex now,
                         bool moving) {
    if (now < playback->steady_until) {
        return;
    }
    const RecordedTrack *track = playback->track;
    const Fix *first = &track->fixes[playback->passed - 1];
    const Fix *last = &track->fixes[track->fix_count - 1];
    const Fix *fix = first;
    playback->step = 0;
    for (; fix < last && fix < first + LONGEST_STRETCH && fix[1].time > fix->time; fix++) {
        const double speed =
            vec_distance(timeline->mission->settings.metric, fix->position, fix[1].position) /
            (fix[1].time - fix->time);
        const double step = speed / timeline->rate;
        const bool is_alike =
            moving ? step >= SURE_STEP && (fix == first || moves_through(timeline, fix))
                   : step == 0;
        if (!is_alike || speed > playback->top_speed) {
            break;
        }
        playback->step = larger(playback->step, step);
    }
    playback->steady_until = frame_within(now, (fix->time - timeline->start) * timeline->rate -
                                                   now + (1 - 10 * ON_FRAME));
}

Vec3 playback_position(const RecordedTrack *track, size_t passed, const Timeline *timeline,
                       FrameIndex frame) {
    const double time = timeline_time(timeline, frame);
    Vec3 position = NOWHERE;
    (void)recorded_position(track, recorded_seek(track, passed, time), time, &position);
    return position;
}

FrameIndex playback_straight_until(const RecordedTrack *track, size_t passed,
                                   const Timeline *timeline, FrameIndex frame, FrameIndex until) {
    passed = recorded_seek(track, passed, timeline_time(timeline, frame));
    if (passed == track->fix_count) {
        return until;
    }
    const double frames = (track->fixes[passed].time - timeline->start) * timeline->rate - frame;
    const FrameIndex turn = frame_within(frame, frames + (1 - 10 * ON_FRAME));
    return turn < until ? turn : until;
}

Bounds playback_bounds(const RecordedTrack *track, size_t passed, const Timeline *timeline,
                       FrameIndex first, FrameIndex last) {
    const Vec3 start = playback_position(track, passed, timeline, first);
    const Vec3 end = playback_position(track, passed, timeline, last);
    Bounds box = {vec_smaller(start, end), vec_larger(start, end)};
    const size_t until = recorded_seek(track, passed, timeline_time(timeline, last));
    for (size_t i = recorded_seek(track, passed, timeline_time(timeline, first)); i < until; i++) {
        box = (Bounds){vec_smaller(box.low, track->fixes[i].position),
                       vec_larger(box.high, track->fixes[i].position)};
    }
    return box;
}
