/* A probe is a player, or the point that the camera looks ahead to. Its cursor keeps the segment of
 * the track that was last asked about, so that a pose costs nothing until it is wanted. */
#ifndef LODLINT_SIM_PROBE_H
#define LODLINT_SIM_PROBE_H

#include "sim/timeline.h"

typedef struct {
    Segment segment;
    double since; /* the times between which the segment is in force */
    double until;
    Vec3 lead; /* how far the probe is ahead of its player */
    const FrameIndex *leaves_at;
    Index track;
    size_t sample;
    double look_ahead;
    const Timeline *timeline;
} Cursor;

/* The players are numbered as their tracks, and the look-ahead follows them. */
Cursor cursor_new(const Timeline *timeline, Index probe, Index camera);
void cursor_jump(Cursor *cursor, size_t sample);
void cursor_search(Cursor *cursor, double time);

/* The first frame after this one that has another segment, or on which the probe comes or goes;
 * else the frame count. */
FrameIndex cursor_turns_at(Cursor *cursor, FrameIndex frame);

static inline bool cursor_ends_by(const Cursor *cursor, double time) {
    return cursor->until <= time + TIME_TOLERANCE;
}

/* It takes a step for each sample on the way. The functions below need it done. */
static inline void cursor_seek(Cursor *cursor, double time) {
    if (cursor_ends_by(cursor, time) || cursor->since > time + TIME_TOLERANCE) {
        cursor_search(cursor, time);
    }
}

static inline bool cursor_is_present(const Cursor *cursor, double time, FrameIndex frame) {
    return segment_is_present(&cursor->segment, time) && frame < *cursor->leaves_at;
}

static inline Vec3 cursor_position(const Cursor *cursor, double time) {
    return vec_add(segment_position(&cursor->segment, segment_fraction(&cursor->segment, time)),
                   cursor->lead);
}

/* Its area is left as NONE. */
static inline void cursor_pose(const Cursor *cursor, double time, FrameIndex frame, Pose *pose) {
    segment_pose(&cursor->segment, time, pose);
    pose->position = vec_add(pose->position, cursor->lead);
    pose->present = pose->present && frame < *cursor->leaves_at;
}

#endif
