/* The frames of a replay, and where each player is on any of them. */
#ifndef LODLINT_SIM_TIMELINE_H
#define LODLINT_SIM_TIMELINE_H

#include "model/recording.h"

/* LIMIT_FRAMES keeps frame numbers well inside this. */
typedef int32_t FrameIndex;
enum {
    NEVER = INT32_MAX
};

/* When a trigger fires: frame_count if it never does. */
typedef struct {
    Index trigger;
    Index player; /* the first that is in its area, or NONE */
    FrameIndex frame;
    FrameIndex events_frame;
} Firing;

typedef struct {
    const Mission *mission;
    const Recording *recording;
    double start;
    double rate;
    FrameIndex frame_count;
    FrameIndex *leaves_at; /* for each track: the frame of its `disconnect` event, or NEVER */
} Timeline;

Timeline timeline_new(Arena *arena, const Mission *mission, const Recording *recording);
/* The track that the event, on that frame, makes leave sooner than is known; or NONE. */
Index timeline_leaver(const Timeline *timeline, const Event *event, FrameIndex frame);

static inline double timeline_time(const Timeline *timeline, FrameIndex frame) {
    return timeline->start + frame / timeline->rate;
}

/* The first frame at or after a time, and the first one past it; frame_count if there is none. */
FrameIndex timeline_frame_at(const Timeline *timeline, double time);
FrameIndex timeline_frame_after(const Timeline *timeline, double time);

/* The sample in force on a frame, found by halving. */
size_t timeline_sample(const Timeline *timeline, Index track, FrameIndex frame);
/* Its area is left as NONE. */
Pose timeline_pose(const Timeline *timeline, Index track, size_t sample, FrameIndex frame);

/* `frames` after `now`, rounded down, but at least the next frame. */
static inline FrameIndex frame_within(FrameIndex now, double frames) {
    if (frames >= NEVER - now) {
        return NEVER;
    }
    return frames >= 1 ? now + (FrameIndex)frames : now + 1;
}

#endif
