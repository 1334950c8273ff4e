/* The horizon search, written once for any number of lanes. The includer supplies KERNEL, LANES,
 * Floats, Mask, bits_of and most.
 *
 * A watch is first held against the boxes of a window, several probes at a time. Only for a probe
 * whose box is too near are the spans of the block tested, and then the frames of a span in doubt. Every test
 * asks "is it sure to hold?", so an overflow or a NaN means a look. */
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
    float slack;     /* for the rounding of the anchor, and of probes near it */
    FrameIndex from; /* the frames still in question, counted from the start of the block */
    FrameIndex limit;
} Search;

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

/* How far the entity may be from its anchor by this frame. */
KERNEL float drift_at(const Search *search, FrameIndex frame) {
    return search->slack + search->watch->step * (float)(frame - search->watch->since);
}

/* The probes of one Boxes that the gauge reads (GAUGE_COUNT: the cones) and that may come too near.
 */
KERNEL uint32_t near_probes(const Search *search, uint32_t gauge, int level, size_t index,
                            float drift) {
    const Boxes *boxes = &search->forecast->boxes[level][index];
    const uint32_t wanted =
        gauge == GAUGE_COUNT ? search->forecast->members[GAUGE_NEAREST][index] & boxes->ever_facing
                             : search->forecast->members[gauge][index] & boxes->ever_present;
    const Bound bound = inner_bound(search, gauge);
    const Floats zero = {0};
    uint32_t clear = 0;
    for (uint32_t lane = 0; lane < MOST_LANES && (wanted >> lane) != 0; lane += LANES) {
        Floats gap[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const float anchor = search->watch->anchor[axis];
            gap[axis] = most(zero, most(load(boxes->low[axis] + lane) - anchor,
                                        anchor - load(boxes->high[axis] + lane)));
        }
        const Floats radius =
            (bound.zoomed ? load(boxes->most_zoom + lane) : zero + 1) * bound.radius + drift;
        clear |= bits_of(squared_length(gap, bound.square) > radius * radius) << lane;
    }
    return wanted & ~clear;
}

KERNEL bool box_stays_inside(const Search *search, uint32_t gauge, int level, float drift) {
    const Index keeper = search->watch->rings[gauge].keeper;
    const Boxes *boxes = &search->forecast->boxes[level][keeper / MOST_LANES];
    const Index lane = keeper % MOST_LANES;
    const Bound bound = outer_bound(search, gauge);
    float squares[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const float below = search->watch->anchor[axis] - boxes->low[axis][lane];
        const float above = boxes->high[axis][lane] - search->watch->anchor[axis];
        squares[axis] = below > above ? below * below : above * above;
    }
    const float radius = (bound.zoomed ? boxes->least_zoom[lane] : 1) * bound.radius - drift;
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
    const float drift = drift_at(search, end);
    for (uint32_t left = watch->outside; left != 0; left &= left - 1) {
        for (size_t i = 0; i < search->forecast->box_count; i++) {
            if (near_probes(search, (uint32_t)__builtin_ctz(left), level, i, drift) != 0) {
                return false;
            }
        }
    }
    for (uint32_t left = watch->inside; left != 0; left &= left - 1) {
        if (!box_stays_inside(search, (uint32_t)__builtin_ctz(left), level, drift)) {
            return false;
        }
    }
    return true;
}

/* That one probe stays on one side of a bound, and with `cone`, that the entity stays in its view
 * or out of it. */
typedef struct {
    const Lanes *lanes;
    Bound bound;
    bool inside;
    bool cone;
} Claim;

KERNEL Mask cone_holds(Claim claim, FrameIndex at, const Floats offset[3], Floats drift, Floats swing) {
    const Floats east = load(claim.lanes->facing[0] + at);
    const Floats north = load(claim.lanes->facing[1] + at);
    const Floats zoom = load(claim.lanes->zoom + at);
    const Floats depth = offset[0] * east + offset[1] * north - size_of(offset[0] * north - offset[1] * east) * zoom;
    const Floats length = size_of(offset[0]) + size_of(offset[1]) + size_of(offset[2]);
    const Floats doubt = (zoom + 1) * (drift + length * (swing + 2 * ROUNDING));
    return claim.inside ? depth > doubt : (depth < -doubt) | ((east == 0) & (north == 0) & (swing == 0));
}

/* A bit for each of the lanes from `at` on in which the claim is in doubt. */
KERNEL uint32_t doubts(const Search *search, Claim claim, FrameIndex at, Floats drift, Floats swing) {
    const float *anchor = search->watch->anchor;
    const Floats zero = {0};
    const Floats offset[3] = {anchor[0] - load(claim.lanes->position[0] + at), anchor[1] - load(claim.lanes->position[1] + at), anchor[2] - load(claim.lanes->position[2] + at)};
    const Floats radius = (claim.bound.zoomed ? load(claim.lanes->zoom + at) : zero + 1) * claim.bound.radius;
    const Floats edge = claim.inside ? most(zero, radius - drift) : radius + drift;
    const Floats length = squared_length(offset, claim.bound.square);
    Mask holds = claim.inside ? length < edge * edge : length > edge * edge;
    if (claim.cone) {
        const Mask cone = cone_holds(claim, at, offset, drift, swing);
        holds = claim.inside ? holds & cone : holds | cone;
    }
    return ALL_LANES & ~bits_of(holds);
}

KERNEL uint32_t doubted_spans(const Search *search, Claim claim) {
    const float step = search->watch->step * SPAN_FRAMES;
    const float drift = drift_at(search, search->forecast->block_start + SPAN_FRAMES);
    uint32_t doubted = 0;
#pragma GCC unroll 8
    for (uint32_t span = 0; span < BLOCK_SPANS; span += LANES) {
        const Floats spread = load(claim.lanes->spread + span) * (1 + ROUNDING);
        const Floats drifts = drift + (load(LANE_NUMBERS) + (float)span) * step + spread;
        doubted |= doubts(search, claim, BLOCK_FRAMES + (FrameIndex)span, drifts, load(claim.lanes->swing + span)) << span;
    }
    return doubted;
}

KERNEL uint32_t doubted_frames(const Search *search, Claim claim, FrameIndex first) {
    const float drift = drift_at(search, search->forecast->block_start + first);
    const Floats zero = {0};
    uint32_t doubted = 0;
    for (uint32_t i = 0; i < SPAN_FRAMES; i += LANES) {
        doubted |= doubts(search, claim, first + (FrameIndex)i, drift + load(LANE_NUMBERS + i) * search->watch->step, zero) << i;
    }
    return search->from > first ? doubted & (UINT32_MAX << (uint32_t)(search->from - first)) : doubted;
}

/* Lowers the limit to the first frame on which the claim is in doubt. */
KERNEL void scan_frames(Search *search, Index probe, Bound bound, bool inside, bool cone) {
    const Claim claim = {&search->forecast->lanes[probe], bound, inside, cone};
    const uint64_t past = (UINT64_C(1) << (uint32_t)(search->from / SPAN_FRAMES)) - 1;
    for (uint32_t spans = doubted_spans(search, claim) & (uint32_t)~past; spans != 0; spans &= spans - 1) {
        const FrameIndex first = __builtin_ctz(spans) * SPAN_FRAMES;
        if (first >= search->limit) {
            return;
        }
        const uint32_t frames = doubted_frames(search, claim, first);
        if (frames != 0 && first + __builtin_ctz(frames) < search->limit) {
            search->limit = first + __builtin_ctz(frames);
        }
    }
}

/* Returns whether any probe was near enough to be scanned. */
KERNEL bool scan_outside(Search *search, uint32_t gauge, float drift) {
    bool scanned = false;
    for (size_t i = 0; i < search->forecast->box_count; i++) {
        for (uint32_t near = near_probes(search, gauge, 0, i, drift); near != 0; near &= near - 1) {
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
    const float drift = drift_at(search, search->forecast->block_start + search->limit);
    bool scanned = false;
    for (uint32_t left = watch->inside; left != 0; left &= left - 1) {
        const uint32_t gauge = (uint32_t)__builtin_ctz(left);
        if (gauge == GAUGE_COUNT) {
            scan_frames(search, watch->viewer, outer_bound(search, GAUGE_COUNT), true, true);
            scanned = true;
        } else if (!box_stays_inside(search, gauge, 0, drift)) {
            scan_frames(search, watch->rings[gauge].keeper, outer_bound(search, gauge), true,
                        false);
            scanned = true;
        }
    }
    for (uint32_t left = watch->outside; left != 0; left &= left - 1) {
        scanned |= scan_outside(search, (uint32_t)__builtin_ctz(left), drift);
    }
    return scanned;
}

KERNEL Horizon find_horizon(const Forecast *forecast, const Watch *watch, FrameIndex from) {
    const FrameIndex start = forecast->block_start;
    if (watch->deadline <= from) {
        return (Horizon){from, NONE};
    }
    const float size = fabsf(watch->anchor[0]) + fabsf(watch->anchor[1]) + fabsf(watch->anchor[2]);
    Search search = {forecast, watch, ROUNDING * (1 + size), from - start,
                     watch->deadline - start < BLOCK_FRAMES ? watch->deadline - start
                                                            : BLOCK_FRAMES};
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
    while (may_rise && level + 1 < WINDOW_LEVELS && window_holds(&search, level + 1)) {
        level++;
    }
    return (Horizon){window_end(level, start), level};
}
