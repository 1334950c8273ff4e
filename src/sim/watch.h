/* A watch answers "when could this next change?" for one entity, and is the only way in which the
 * simulator skips work.
 *
 * After a look at an entity, each system writes into its watch what its decision rests on: a
 * distance stays on one side of a threshold, the entity stays in or out of view, a frame is not
 * reached. The agenda then holds the watch against the players' recorded future and calls for the
 * next look on the first frame on which a condition could fail. A look that comes too early only
 * wastes time, so every test errs that way; decisions are made in looks alone, in double precision.
 */
#ifndef LODLINT_SIM_WATCH_H
#define LODLINT_SIM_WATCH_H

#include "sim/timeline.h"

/* A gauge is the distance from the entity to the nearest of a set of probes. The probes are the
 * players, numbered as their tracks, and then the point that the camera looks ahead to. */
typedef enum {
    GAUGE_NEAREST,        /* every player */
    GAUGE_WAKER,          /* the players who wake things, in the activation shape */
    GAUGE_ZOOMED,         /* every player, each distance divided by that player's zoom */
    GAUGE_CAMERA,         /* the camera */
    GAUGE_LOADING,        /* the camera and its look-ahead */
    GAUGE_LOADING_ZOOMED, /* the same, divided by the camera's zoom */
    GAUGE_VIEWER, /* the players who wake things, measured as the watch's `viewer_form` says */
    GAUGE_COUNT
} Gauge;

typedef struct {
    double value;
    Index probe; /* the nearest, or NONE */
} Reading;

/* Of two that are as near, the lower probe. */
static inline Reading reading_nearer(Reading a, Reading b) {
    return b.value < a.value || (b.value == a.value && b.probe < a.probe) ? b : a;
}

/* Every probe stays beyond `inner`, and `keeper` stays within `outer`. */
typedef struct {
    float inner;
    float outer;
    Index keeper;
} Ring;

/* In the masks of a watch, bit i is gauge i and this bit is the view cone. */
enum {
    WATCH_VIEW = 1U << GAUGE_COUNT
};

enum {
    VIEWER_SQUARE = 1U << 0U,
    VIEWER_ZOOMED = 1U << 1U
};

typedef struct {
    float anchor[3]; /* where the entity was, from the forecast's origin */
    float step;      /* the most that it moves in a frame */
    float stride[3]; /* with `straight`, how it moves in each frame */
    FrameIndex since;
    FrameIndex deadline;
    FrameIndex wakes_at; /* the agenda's own */
    uint8_t level;       /* likewise: the size of window that last held */
    uint8_t outside;     /* what must stay away */
    uint8_t inside;      /* what a keeper must stay within */
    uint8_t viewer_form;
    bool straight;
    Index viewer; /* the keeper of WATCH_VIEW */
    Ring rings[GAUGE_COUNT];
} Watch;

static inline void watch_until(Watch *watch, FrameIndex frame) {
    watch->deadline = frame < watch->deadline ? frame : watch->deadline;
}

static inline void watch_outside(Watch *watch, Gauge gauge, double radius) {
    Ring *ring = &watch->rings[gauge];
    if ((watch->outside & (1U << gauge)) == 0 || (float)radius > ring->inner) {
        ring->inner = (float)radius;
    }
    watch->outside |= (uint8_t)(1U << gauge);
}

static inline void watch_inside(Watch *watch, Gauge gauge, double radius, Index keeper) {
    Ring *ring = &watch->rings[gauge];
    if ((watch->inside & (1U << gauge)) == 0 || (float)radius < ring->outer) {
        ring->outer = (float)radius;
        ring->keeper = keeper;
    }
    watch->inside |= (uint8_t)(1U << gauge);
}

/* The reading stays on its side of the threshold. An infinite threshold is never crossed. */
static inline void watch_threshold(Watch *watch, Gauge gauge, Reading reading, double threshold) {
    if (isinf(threshold)) {
        return;
    }
    if (fabs(reading.value - threshold) <= 1e-9 * threshold) {
        /* Which side it was taken to be on depends on the system, and on rounding. */
        watch_until(watch, watch->since + 1);
    } else if (reading.value > threshold) {
        watch_outside(watch, gauge, threshold);
    } else {
        watch_inside(watch, gauge, threshold, reading.probe);
    }
}

/* It stays in the cone of `viewer`, or with NONE out of every cone. */
static inline void watch_view(Watch *watch, Index viewer) {
    *(viewer == NONE ? &watch->outside : &watch->inside) |= (uint8_t)WATCH_VIEW;
    watch->viewer = viewer;
}

#endif
