#include "sim/timeline.h"

#include "base/text.h"

typedef bool (*Reached)(double frame_time, double time);

static bool is_at(double frame_time, double time) {
    return time <= frame_time + TIME_TOLERANCE;
}

static bool is_after(double frame_time, double time) {
    return frame_time > time + TIME_TOLERANCE;
}

static inline FrameIndex first_frame(const Timeline *timeline, double time, Reached reached) {
    /* Arithmetic gets within a frame of it, unless the times are very large. */
    const FrameIndex guess = (FrameIndex)larger(
        0, smaller((time - timeline->start) * timeline->rate, timeline->frame_count));
    FrameIndex low = reached(timeline_time(timeline, guess - 1), time) ? 0 : guess;
    FrameIndex high =
        guess + 2 < timeline->frame_count && reached(timeline_time(timeline, guess + 2), time)
            ? guess + 2
            : timeline->frame_count;
    while (low < high) {
        const FrameIndex middle = low + (high - low) / 2;
        if (reached(timeline_time(timeline, middle), time)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

FrameIndex timeline_frame_at(const Timeline *timeline, double time) {
    return first_frame(timeline, time, is_at);
}

FrameIndex timeline_frame_after(const Timeline *timeline, double time) {
    return first_frame(timeline, time, is_after);
}

Index timeline_leaver(const Timeline *timeline, const Event *event, FrameIndex frame) {
    if (event->type != EVENT_DISCONNECT || text_equal(event->machine, timeline->mission->host)) {
        return NONE;
    }
    const Index track = recording_find_track(timeline->recording, event->machine);
    return track != NONE && frame < timeline->leaves_at[track] ? track : NONE;
}

static void note_disconnects(Timeline *timeline, const Event *events, Index count) {
    for (Index i = 0; i < count; i++) {
        const FrameIndex frame = timeline_frame_at(timeline, events[i].time);
        const Index track = timeline_leaver(timeline, &events[i], frame);
        if (track != NONE) {
            timeline->leaves_at[track] = frame;
        }
    }
}

Timeline timeline_new(Arena *arena, const Mission *mission, const Recording *recording) {
    const double rate = mission->settings.frame_rate;
    Timeline timeline = {mission,
                         recording,
                         recording_start(recording),
                         rate,
                         (FrameIndex)recording_frame_count(recording, rate),
                         ARENA_NEW(arena, FrameIndex, (size_t)recording->track_count)};
    for (Index i = 0; i < recording->track_count; i++) {
        timeline.leaves_at[i] = NEVER;
    }
    note_disconnects(&timeline, mission->events, mission->event_count);
    note_disconnects(&timeline, recording->events, recording->event_count);
    return timeline;
}

size_t timeline_sample(const Timeline *timeline, Index track, FrameIndex frame) {
    const Track *samples = &timeline->recording->tracks[track];
    const double time = timeline_time(timeline, frame);
    size_t low = 0;
    for (size_t high = samples->sample_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(is_at(time, samples->samples[middle].time) ? &low : &high) = middle;
    }
    return low;
}

Pose timeline_pose(const Timeline *timeline, Index track, size_t sample, FrameIndex frame) {
    const View *view = &timeline->mission->settings.view;
    Pose pose = track_pose(&timeline->recording->tracks[track], sample,
                           timeline_time(timeline, frame), view->zoom);
    pose.present = pose.present && frame < timeline->leaves_at[track];
    return pose;
}
