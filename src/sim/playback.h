/* Moves `recorded` entities along their tracks. A track turns at every sample, far too often for a
 * look, so a watch covers a whole stretch of it by its fastest step. */
#ifndef LODLINT_SIM_PLAYBACK_H
#define LODLINT_SIM_PLAYBACK_H

#include "sim/timeline.h"

typedef struct {
    const RecordedTrack *track;
    size_t passed;    /* the fixes at or before the last frame that was asked about */
    double top_speed; /* of the track, but for its leaps */
    /* Before `steady_until` it makes no leap and no longer step, and keeps moving or still. */
    FrameIndex steady_until;
    double step;
    FrameIndex leapt_at; /* the last frame on which it went faster than its top speed */
} Playback;

/* One for each of the recording's recorded tracks. */
Playback *playback_new(Arena *arena, const Timeline *timeline);

typedef struct {
    Vec3 from; /* the same as `to` on the frame on which it appears */
    Vec3 to;
} PlaybackStep;

/* The track is present on the frame, which is not before the last one asked about. */
PlaybackStep playback_step(Playback *playback, const Timeline *timeline, FrameIndex frame);
/* Brings `steady_until` and `step` up to date, after playback_step for that frame. */
void playback_look_ahead(Playback *playback, const Timeline *timeline, FrameIndex now, bool moving);

/* For the frames from one look to the next. `passed` is as it was at the first of them. */
Vec3 playback_position(const RecordedTrack *track, size_t passed, const Timeline *timeline,
                       FrameIndex frame);
/* The first frame after `frame`, and at most `until`, by which it may have turned. */
FrameIndex playback_straight_until(const RecordedTrack *track, size_t passed,
                                   const Timeline *timeline, FrameIndex frame, FrameIndex until);
Bounds playback_bounds(const RecordedTrack *track, size_t passed, const Timeline *timeline,
                       FrameIndex first, FrameIndex last);

#endif
