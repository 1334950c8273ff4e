/* The players' near future, laid out for testing watches against it.
 *
 * Time is cut into windows: a block of frames at level 0, and four times as many at each level
 * above. For the current window of each level there is a box round each probe's path, and within
 * the current block each probe's poses, as far as they are asked for. Memory does not depend on the
 * replay's length. */
#ifndef LODLINT_SIM_FORECAST_H
#define LODLINT_SIM_FORECAST_H

#include "sim/probe.h"
#include "sim/watch.h"

enum {
    SPAN_FRAMES = 16,
    BLOCK_SPANS = 32,
    BLOCK_FRAMES = BLOCK_SPANS * SPAN_FRAMES,
    WINDOW_LEVELS = 8,
    MOST_LANES = 8
};

static inline FrameIndex window_frames(int level) {
    return BLOCK_FRAMES << (2 * level);
}

/* The first frame of the next window. */
static inline FrameIndex window_end(int level, FrameIndex frame) {
    return (frame | (window_frames(level) - 1)) + 1;
}

/* The boxes of MOST_LANES probes. A probe that is absent throughout has an empty one. */
typedef struct {
    float low[3][MOST_LANES];
    float high[3][MOST_LANES];
    float least_zoom[MOST_LANES];
    float most_zoom[MOST_LANES];
    bool always_present[MOST_LANES];
    uint32_t ever_present; /* a bit for each */
    uint32_t ever_facing;  /* present with a heading */
} Boxes;

/* One probe on each frame of the block, and after those, on the middle frame of each span. While it
 * is absent its x is infinite. */
typedef struct {
    FrameIndex block_start; /* of the block that its spans are for */
    uint32_t framed;        /* a bit for each span whose frames are filled */
    uint32_t gentle;        /* and for each in which it is present, steady and turns little */
    float position[3][BLOCK_FRAMES + BLOCK_SPANS];
    float facing[2][BLOCK_FRAMES + BLOCK_SPANS]; /* zero when it has no cone */
    float zoom[BLOCK_FRAMES + BLOCK_SPANS];
    float spread[BLOCK_SPANS]; /* the furthest that its position gets from the middle one */
    float swing[BLOCK_SPANS];  /* likewise its facing */
    size_t first_samples[BLOCK_SPANS];
    Cursor cursor;
} Lanes;

typedef struct {
    const Timeline *timeline;
    Index camera;
    Index player_count; /* also the number of the look-ahead probe */
    size_t box_count;   /* at each level */
    Vec3 origin;        /* subtracted before narrowing to single precision */
    float sight;
    bool flat;   /* heights do not count; they are all stored as zero */
    bool square; /* the shape of GAUGE_WAKER */
    FrameIndex block_start;
    int level_count;                /* the last has the whole replay, if any level has */
    Boxes *boxes[WINDOW_LEVELS];    /* they also hold the frame before their window */
    uint32_t *members[GAUGE_COUNT]; /* for each Boxes, which of its probes the gauge reads */
    Lanes *lanes;
    Cursor *cursors; /* for each probe, at the start of the block */
    double times[BLOCK_FRAMES];
    FrameIndex areas_hold_until[BLOCK_FRAMES]; /* when a player next changes area, at the soonest */
} Forecast;

Forecast *forecast_new(Arena *arena, const Timeline *timeline, Index camera);
/* Call on the first frame of each block, in order. */
void forecast_enter_block(Forecast *forecast, FrameIndex frame);
/* Returns whether that is a change. */
bool forecast_set_member(Forecast *forecast, Gauge gauge, Index probe, bool member);
/* Empties the watch and anchors it at the entity's position on this frame. */
void forecast_start_watch(const Forecast *forecast, Watch *watch, Vec3 position, FrameIndex frame);

static inline void forecast_narrow(const Forecast *forecast, Vec3 position, float out[3]) {
    out[0] = (float)(position.x - forecast->origin.x);
    out[1] = (float)(position.y - forecast->origin.y);
    out[2] = forecast->flat ? 0 : (float)(position.z - forecast->origin.z);
}

/* lanes.c. The spans come first. */
void lanes_fill_spans(const Forecast *forecast, Lanes *lanes);
void lanes_fill_frames(const Forecast *forecast, Lanes *lanes, FrameIndex span);

#endif
