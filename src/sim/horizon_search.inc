/* The horizon search, written once for any number of lanes. The includer supplies ENTRY, KERNEL,
 * LANES, Floats, Mask, bits_of and most.
 *
 * A watch is first held against the boxes of a window, several probes at a time. Only for a probe
 * whose box is too near are the spans of the block tested, and then the frames of a span in doubt.
 * Every test asks "is it sure to hold?", so an overflow or a NaN means a look. */
#include <string.h>

/* Several times what single precision can lose, as a share of the sizes involved. */
static const float ROUNDING = 2e-6F;
static const float LANE_NUMBERS[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
enum {
    ALL_LANES = (1U << LANES) - 1
};

typedef struct {
    const Forecast *forecast;
    const Watch *watch;
    float slack;
    FrameIndex from; /* the frames still in question, counted from the start of the block */
    FrameIndex limit;
    bool straight; /* the watch's, as a constant */
} Search;

/* Holds the entity for some frames. */
typedef struct {
    float centre[3];
    float radius;
} Ball;

typedef struct {
    float radius;
    bool zoomed;
    bool square;
} Bound;

KERNEL Floats load(const float *values) {
    Floats lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

KERNEL Floats size_of(Floats lanes) {
    return (Floats)((Mask)lanes & INT32_MAX);
}

KERNEL Floats squared_length(const Floats offset[3], bool square) {
    const Floats east = offset[0] * offset[0];
    const Floats north = offset[1] * offset[1];
    return square ? most(east, north) : east + north + offset[2] * offset[2];
}

KERNEL Bound bound_of(const Search *search, uint32_t gauge, float radius) {
    if (gauge == GAUGE_VIEWER) {
        const uint32_t form = search->watch->viewer_form;
        return (Bound){radius, (form & VIEWER_ZOOMED) != 0, (form & VIEWER_SQUARE) != 0};
    }
    return (Bound){radius, gauge == GAUGE_ZOOMED || gauge == GAUGE_LOADING_ZOOMED,
                   gauge == GAUGE_WAKER && search->forecast->square};
}

KERNEL Bound inner_bound(const Search *search, uint32_t gauge) {
    const float radius =
        gauge == GAUGE_COUNT ? search->forecast->sight : search->watch->rings[gauge].inner;
    return bound_of(search, gauge, radius * (1 + ROUNDING));
}

KERNEL Bound outer_bound(const Search *search, uint32_t gauge) {
    const float radius =
        gauge == GAUGE_COUNT ? search->forecast->sight : search->watch->rings[gauge].outer;
    return bound_of(search, gauge, radius * (1 - ROUNDING));
}

/* How far in a frame the entity may get from its anchor, or from its place on a straight way. */
KERNEL float straying(const Search *search) {
    return search->straight ? search->watch->step * ROUNDING : search->watch->step;
}

KERNEL float drift_at(const Search *search, FrameIndex frame) {
    return search->slack + straying(search) * (float)(frame - search->watch->since);
}

KERNEL Ball ball_until(const Search *search, FrameIndex end) {
    const Watch *watch = search->watch;
    Ball ball = {{watch->anchor[0], watch->anchor[1], watch->anchor[2]}, drift_at(search, end)};
    if (search->straight) {
        const FrameIndex first = search->forecast->block_start + search->from;
        const float half = (float)(end - first) / 2;
        for (int axis = 0; axis < 3; axis++) {
            ball.centre[axis] += watch->stride[axis] * ((float)(first - watch->since) + half);
        }
        ball.radius += watch->step * half;
    }
    return ball;
}

/* Of the wanted probes, those whose box may come within the bound of the ball. */
KERNEL uint32_t near_boxes(const Boxes *boxes, uint32_t wanted, Bound bound, const Ball *ball) {
    const Floats zero = {0};
    uint32_t clear = 0;
#pragma GCC unroll 2
    for (uint32_t lane = 0; lane < MOST_LANES; lane += LANES) {
        Floats gap[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            gap[axis] = most(zero, most(load(boxes->low[axis] + lane) - ball->centre[axis],
                                        ball->centre[axis] - load(boxes->high[axis] + lane)));
        }
        const Floats radius =
            (bound.zoomed ? load(boxes->most_zoom + lane) : zero + 1) * bound.radius + ball->radius;
        clear |= bits_of(squared_length(gap, bound.square) > radius * radius) << lane;
    }
    return wanted & ~clear;
}

/* The probes of one Boxes that the gauge reads (GAUGE_COUNT: the cones) and that may come too near.
 */
KERNEL uint32_t near_probes(const Search *search, uint32_t gauge, int level, size_t index,
                            const Ball *ball) {
    const Boxes *boxes = &search->forecast->boxes[level][index];
    const uint32_t wanted =
        gauge == GAUGE_COUNT ? search->forecast->members[GAUGE_NEAREST][index] & boxes->ever_facing
                             : search->forecast->members[gauge][index] & boxes->ever_present;
    return wanted != 0 ? near_boxes(boxes, wanted, inner_bound(search, gauge), ball) : 0;
}

KERNEL bool box_stays_inside(const Search *search, uint32_t gauge, int level, const Ball *ball) {
    const Index keeper = search->watch->rings[gauge].keeper;
    const Boxes *boxes = &search->forecast->boxes[level][keeper / MOST_LANES];
    const Index lane = keeper % MOST_LANES;
    const Bound bound = outer_bound(search, gauge);
    float squares[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const float below = ball->centre[axis] - boxes->low[axis][lane];
        const float above = boxes->high[axis][lane] - ball->centre[axis];
        squares[axis] = below > above ? below * below : above * above;
    }
    const float radius = (bound.zoomed ? boxes->least_zoom[lane] : 1) * bound.radius - ball->radius;
    const float room = radius * radius;
    const bool fits = bound.square ? squares[0] < room && squares[1] < room
                                   : squares[0] + squares[1] + squares[2] < room;
    return fits && radius > 0 && boxes->always_present[lane];
}

KERNEL bool window_holds(const Search *search, int level) {
    const Watch *watch = search->watch;
    const FrameIndex end = window_end(level, search->forecast->block_start);
    if (end > watch->deadline || (watch->inside & WATCH_VIEW) != 0) {
        return false;
    }
    const Ball ball = ball_until(search, end);
    for (uint32_t left = watch->outside; left != 0; left &= left - 1) {
        for (size_t i = 0; i < search->forecast->box_count; i++) {
            if (near_probes(search, (uint32_t)__builtin_ctz(left), level, i, &ball) != 0) {
                return false;
            }
        }
    }
    for (uint32_t left = watch->inside; left != 0; left &= left - 1) {
        if (!box_stays_inside(search, (uint32_t)__builtin_ctz(left), level, &ball)) {
            return false;
        }
    }
    return true;
}

/* That one probe stays on one side of a bound, and with `cone`, that the entity stays in its view
 * or out of it. */
typedef struct {
    Lanes *lanes;
    Bound bound;
    bool inside;
    bool cone;
} Claim;

KERNEL Mask cone_holds(Claim claim, FrameIndex at, const Floats offset[3], Floats drift,
                       Floats swing) {
    const Floats east = load(claim.lanes->facing[0] + at);
    const Floats north = load(claim.lanes->facing[1] + at);
    const Floats zoom = load(claim.lanes->zoom + at);
    const Floats depth =
        offset[0] * east + offset[1] * north - size_of(offset[0] * north - offset[1] * east) * zoom;
    const Floats length = size_of(offset[0]) + size_of(offset[1]) + size_of(offset[2]);
    const Floats doubt = (zoom + 1) * (drift + length * (swing + 2 * ROUNDING));
    return claim.inside ? depth > doubt
                        : (depth < -doubt) | ((east == 0) & (north == 0) & (swing == 0));
}

/* Some spans or frames side by side. */
typedef struct {
    FrameIndex at; /* in the probe's lanes */
    Floats ages;   /* frames since the look */
    Floats drift;
    Floats swing;
} Moments;

/* A bit for each of the moments at which the claim is in doubt. */
KERNEL uint32_t doubts(const Search *search, Claim claim, Moments moments) {
    const FrameIndex at = moments.at;
    const Floats drift = moments.drift;
    const Floats zero = {0};
    Floats offset[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = search->watch->anchor[axis] - load(claim.lanes->position[axis] + at);
        if (search->straight) {
            offset[axis] += search->watch->stride[axis] * moments.ages;
        }
    }
    const Floats radius =
        (claim.bound.zoomed ? load(claim.lanes->zoom + at) : zero + 1) * claim.bound.radius;
    const Floats edge = claim.inside ? most(zero, radius - drift) : radius + drift;
    const Floats length = squared_length(offset, claim.bound.square);
    Mask holds = claim.inside ? length < edge * edge : length > edge * edge;
    if (claim.cone) {
        const Mask cone = cone_holds(claim, at, offset, drift, moments.swing);
        holds = claim.inside ? holds & cone : holds | cone;
    }
    return ALL_LANES & ~bits_of(holds);
}

/* As drift_at, for each of the frames since the look. */
KERNEL Floats drifts_at(const Search *search, Floats ages) {
    return search->slack + straying(search) * ages;
}

/* Of the LANES spans from this one on. */
KERNEL uint32_t doubted_spans(const Search *search, Claim claim, FrameIndex span) {
    const FrameIndex start = search->forecast->block_start;
    const float half = SPAN_FRAMES / 2.0F;
    const Floats ages = (load(LANE_NUMBERS) + (float)span) * SPAN_FRAMES + half +
                        (float)(start - search->watch->since);
    Floats drift =
        drifts_at(search, ages + half) + load(claim.lanes->spread + span) * (1 + ROUNDING);
    if (search->straight) {
        drift += search->watch->step * half;
    }
    const Floats swing = load(claim.lanes->swing + span) * (1 + ROUNDING);
    return doubts(search, claim, (Moments){BLOCK_FRAMES + span, ages, drift, swing});
}

KERNEL uint32_t doubted_frames(const Search *search, Claim claim, FrameIndex span) {
    const FrameIndex first = span * SPAN_FRAMES;
    const float age = (float)(search->forecast->block_start + first - search->watch->since);
    const Floats zero = {0};
    uint32_t doubted = 0;
    if ((claim.lanes->framed >> (uint32_t)span & 1U) == 0) {
        lanes_fill_frames(search->forecast, claim.lanes, span);
    }
#pragma GCC unroll 4
    for (FrameIndex i = 0; i < SPAN_FRAMES; i += LANES) {
        const Floats ages = load(LANE_NUMBERS) + (float)i + age;
        doubted |= doubts(search, claim, (Moments){first + i, ages, drifts_at(search, ages), zero})
                   << (uint32_t)i;
    }
    return search->from > first ? doubted & (UINT32_MAX << (uint32_t)(search->from - first))
                                : doubted;
}

/* Lowers the limit to the first frame on which the claim is in doubt. */
KERNEL void scan_frames(Search *search, Index probe, Bound bound, bool inside, bool cone) {
    const Claim claim = {&search->forecast->lanes[probe], bound, inside, cone};
    if (claim.lanes->block_start != search->forecast->block_start) {
        lanes_fill_spans(search->forecast, claim.lanes);
    }
    const FrameIndex first = search->from / SPAN_FRAMES;
    uint32_t spans = 0;
    for (FrameIndex span = first - first % LANES; span * SPAN_FRAMES < search->limit;
         span += LANES) {
        spans |= doubted_spans(search, claim, span) << (uint32_t)span;
    }
    for (spans &= (uint32_t)(UINT64_MAX << (uint32_t)first); spans != 0; spans &= spans - 1) {
        const FrameIndex span = __builtin_ctz(spans);
        if (span * SPAN_FRAMES >= search->limit) {
            return;
        }
        const uint32_t frames = doubted_frames(search, claim, span);
        if (frames != 0 && span * SPAN_FRAMES + __builtin_ctz(frames) < search->limit) {
            search->limit = span * SPAN_FRAMES + __builtin_ctz(frames);
        }
    }
}

/* Returns whether any probe was near enough to be scanned. */
KERNEL bool scan_outside(Search *search, uint32_t gauge, const Ball *ball) {
    bool scanned = false;
    for (size_t i = 0; i < search->forecast->box_count; i++) {
        for (uint32_t near = near_probes(search, gauge, 0, i, ball); near != 0; near &= near - 1) {
            const Index probe = (Index)i * MOST_LANES + __builtin_ctz(near);
            if (gauge == GAUGE_COUNT) {
                scan_frames(search, probe, inner_bound(search, GAUGE_COUNT), false, true);
            } else {
                scan_frames(search, probe, inner_bound(search, gauge), false, false);
            }
            scanned = true;
        }
    }
    return scanned;
}

/* Lowers the limit as far as it must. Returns whether the boxes alone were not enough. */
KERNEL bool scan_block(Search *search) {
    const Watch *watch = search->watch;
    const Ball ball = ball_until(search, search->forecast->block_start + search->limit);
    bool scanned = false;
    for (uint32_t left = watch->inside; left != 0; left &= left - 1) {
        const uint32_t gauge = (uint32_t)__builtin_ctz(left);
        if (gauge == GAUGE_COUNT) {
            scan_frames(search, watch->viewer, outer_bound(search, GAUGE_COUNT), true, true);
            scanned = true;
        } else if (!box_stays_inside(search, gauge, 0, &ball)) {
            scan_frames(search, watch->rings[gauge].keeper, outer_bound(search, gauge), true,
                        false);
            scanned = true;
        }
    }
    for (uint32_t left = watch->outside; left != 0; left &= left - 1) {
        scanned |= scan_outside(search, (uint32_t)__builtin_ctz(left), &ball);
    }
    return scanned;
}

/* For the rounding of a point, and of probes near it. */
KERNEL float slack_at(const float point[3]) {
    return ROUNDING * (1 + fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]));
}

KERNEL Horizon search_windows(const Forecast *forecast, const Watch *watch, FrameIndex from,
                              bool straight) {
    const FrameIndex start = forecast->block_start;
    const FrameIndex left = watch->deadline - start;
    Search search = {forecast,
                     watch,
                     slack_at(watch->anchor),
                     from - start,
                     left < BLOCK_FRAMES ? left : BLOCK_FRAMES,
                     straight};
    int level = watch->level;
    while (level > 0 && !window_holds(&search, level)) {
        level--;
    }
    bool may_rise = level == watch->level;
    if (level == 0) {
        may_rise &= !scan_block(&search);
        if (search.limit < BLOCK_FRAMES) {
            return (Horizon){start + search.limit, NONE};
        }
    }
    while (may_rise && level + 1 < forecast->level_count && window_holds(&search, level + 1)) {
        level++;
    }
    return (Horizon){window_end(level, start), level};
}

ENTRY Horizon find_horizon(const Forecast *forecast, const Watch *watch, FrameIndex from) {
    if (watch->deadline <= from) {
        return (Horizon){from, NONE};
    }
    return watch->straight ? search_windows(forecast, watch, from, true)
                           : search_windows(forecast, watch, from, false);
}

ENTRY size_t list_near(const Forecast *forecast, const Vicinity *vicinity, Index *players) {
    const Bound bound = {(float)vicinity->radius * (1 + ROUNDING), vicinity->zoomed, false};
    Ball ball;
    forecast_narrow(forecast, vicinity->centre, ball.centre);
    ball.radius = slack_at(ball.centre);
    size_t count = 0;
    for (size_t i = 0; i < forecast->box_count; i++) {
        const Boxes *boxes = &forecast->boxes[0][i];
        const uint32_t wanted = forecast->members[GAUGE_NEAREST][i] & boxes->ever_present;
        for (uint32_t near = near_boxes(boxes, wanted, bound, &ball); near != 0; near &= near - 1) {
            players[count++] = (Index)i * MOST_LANES + __builtin_ctz(near);
        }
    }
    return count;
}
