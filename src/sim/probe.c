#include "sim/probe.h"

Cursor cursor_new(const Timeline *timeline, Index probe, Index camera) {
    const bool is_player = probe < timeline->recording->track_count;
    Cursor cursor = {.timeline = timeline,
                     .track = is_player ? probe : camera,
                     .look_ahead =
                         is_player ? 0 : timeline->mission->settings.streaming.look_ahead};
    cursor.leaves_at = &timeline->leaves_at[cursor.track];
    cursor_jump(&cursor, 0);
    return cursor;
}

void cursor_jump(Cursor *cursor, size_t sample) {
    const Timeline *timeline = cursor->timeline;
    const Track *track = &timeline->recording->tracks[cursor->track];
    cursor->sample = sample;
    cursor->segment = track_segment(track, sample, timeline->mission->settings.view.zoom);
    cursor->since = sample > 0 ? track->samples[sample].time : -(double)INFINITY;
    cursor->until =
        sample + 1 < track->sample_count ? track->samples[sample + 1].time : (double)INFINITY;
    if (cursor->look_ahead != 0) {
        cursor->lead = vec_scale(track_velocity(track, sample), cursor->look_ahead);
    }
}

void cursor_search(Cursor *cursor, double time) {
    const Track *track = &cursor->timeline->recording->tracks[cursor->track];
    size_t sample = cursor->sample;
    while (sample > 0 && track->samples[sample].time > time + TIME_TOLERANCE) {
        sample--;
    }
    cursor_jump(cursor, track_seek(track, sample, time));
}

FrameIndex cursor_turns_at(Cursor *cursor, FrameIndex frame) {
    const Timeline *timeline = cursor->timeline;
    cursor_seek(cursor, timeline_time(timeline, frame));
    const FrameIndex turns[] = {timeline_frame_at(timeline, cursor->until),
                                timeline_frame_at(timeline, cursor->segment.from->time),
                                timeline_frame_after(timeline, cursor->segment.track_end),
                                *cursor->leaves_at};
    FrameIndex first = timeline->frame_count;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        first = turns[i] > frame && turns[i] < first ? turns[i] : first;
    }
    return first;
}
