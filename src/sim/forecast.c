#include "sim/forecast.h"

#include "base/sort.h"

#include <assert.h>

enum {
    ORIGIN_VOTERS = 31
};

bool forecast_set_member(Forecast *forecast, Gauge gauge, Index probe, bool member) {
    uint32_t *bits = &forecast->members[gauge][probe / MOST_LANES];
    const uint32_t bit = 1U << (uint32_t)(probe % MOST_LANES);
    const bool changes = ((*bits & bit) != 0) != member;
    *bits ^= changes ? bit : 0;
    return changes;
}

static void choose_members(Forecast *forecast) {
    for (Index i = 0; i < forecast->player_count; i++) {
        forecast_set_member(forecast, GAUGE_NEAREST, i, true);
        forecast_set_member(forecast, GAUGE_WAKER, i, true);
        forecast_set_member(forecast, GAUGE_VIEWER, i, true);
        forecast_set_member(forecast, GAUGE_ZOOMED, i, true);
    }
    forecast_set_member(forecast, GAUGE_CAMERA, forecast->camera, true);
    for (Gauge gauge = GAUGE_LOADING; gauge <= GAUGE_LOADING_ZOOMED; gauge++) {
        forecast_set_member(forecast, gauge, forecast->camera, true);
        forecast_set_member(forecast, gauge, forecast->player_count, true);
    }
}

static int by_value(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const double *)left, *(const double *)right);
}

/* Watches are the less exact, and fail the sooner, the further they are from it. A median is not
 * drawn off by a mistyped position. */
static Vec3 choose_origin(const Mission *mission) {
    double axes[3][ORIGIN_VOTERS] = {{0}};
    for (int64_t i = 0; i < ORIGIN_VOTERS && mission->entity_count > 0; i++) {
        const Vec3 at = mission->entities[i * mission->entity_count / ORIGIN_VOTERS].position;
        axes[0][i] = at.x;
        axes[1][i] = at.y;
        axes[2][i] = at.z;
    }
    for (size_t axis = 0; axis < COUNT_OF(axes); axis++) {
        sort_stable(axes[axis], ORIGIN_VOTERS, sizeof(double), by_value, NULL);
    }
    const size_t middle = ORIGIN_VOTERS / 2;
    return (Vec3){axes[0][middle], axes[1][middle], axes[2][middle]};
}

Forecast *forecast_new(Arena *arena, const Timeline *timeline, Index camera) {
    const Settings *settings = &timeline->mission->settings;
    const size_t probes = (size_t)timeline->recording->track_count + 1;
    Forecast *forecast = ARENA_NEW(arena, Forecast, 1);
    forecast->timeline = timeline;
    forecast->camera = camera;
    forecast->player_count = timeline->recording->track_count;
    forecast->box_count = (probes + MOST_LANES - 1) / MOST_LANES;
    forecast->origin = choose_origin(timeline->mission);
    forecast->sight = (float)sight_distance(settings);
    forecast->flat = settings->metric == METRIC_GROUND;
    forecast->square = settings->activation.shape == SHAPE_SQUARE;
    forecast->lanes = ARENA_NEW(arena, Lanes, probes);
    forecast->cursors = ARENA_NEW(arena, Cursor, probes);
    for (Index probe = 0; probe <= forecast->player_count; probe++) {
        forecast->lanes[probe].block_start = NONE;
        forecast->lanes[probe].cursor = forecast->cursors[probe] =
            cursor_new(timeline, probe, camera);
    }
    do {
        forecast->boxes[forecast->level_count++] = ARENA_NEW(arena, Boxes, forecast->box_count);
    } while (forecast->level_count < WINDOW_LEVELS &&
             window_frames(forecast->level_count - 1) < timeline->frame_count);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        forecast->members[gauge] = ARENA_NEW(arena, uint32_t, forecast->box_count);
    }
    choose_members(forecast);
    return forecast;
}

void forecast_start_watch(const Forecast *forecast, Watch *watch, Vec3 position, FrameIndex frame) {
    forecast_narrow(forecast, position, watch->anchor);
    watch->step = 0;
    watch->straight = false;
    watch->since = frame;
    watch->deadline = NEVER;
    watch->outside = watch->inside = 0;
}

/* Of one probe's path. */
typedef struct {
    Bounds bounds;
    double least_zoom;
    double most_zoom;
    bool ever_present;
    bool ever_facing;
    bool always_present;
} Hull;

static inline void enclose(Hull *hull, const Sample *from, Vec3 position, double zoom) {
    hull->always_present = hull->always_present && from->present;
    if (from->present) {
        bounds_widen(&hull->bounds, position);
        hull->least_zoom = smaller(hull->least_zoom, zoom);
        hull->most_zoom = larger(hull->most_zoom, zoom);
        hull->ever_present = true;
        hull->ever_facing = hull->ever_facing || !isnan(from->heading);
    }
}

static void enclose_at(Hull *hull, const Cursor *cursor, double time) {
    const Segment *segment = &cursor->segment;
    enclose(hull, segment->from, cursor_position(cursor, time),
            segment->zoom + segment->zoom_step * segment_fraction(segment, time));
}

/* Encloses the following segments that end by the time at a sample which is enclosed in its turn,
 * and returns the first other. */
static size_t enclose_samples(Hull *hull, const Cursor *cursor, double time) {
    const Track *track = &cursor->timeline->recording->tracks[cursor->track];
    const double zoom = cursor->timeline->mission->settings.view.zoom;
    size_t i = cursor->sample + 1;
    for (; cursor->look_ahead == 0 && i + 1 < track->sample_count &&
           track->samples[i + 1].time <= time && track->samples[i + 1].present;
         i++) {
        const Sample *sample = &track->samples[i];
        enclose(hull, sample, sample->position, isnan(sample->zoom) ? zoom : sample->zoom);
    }
    return i;
}

/* A path is straight between samples, so the ends of its segments bound it. */
static Hull find_hull(Cursor cursor, FrameIndex first, FrameIndex last) {
    const double start = timeline_time(cursor.timeline, first);
    const double end = timeline_time(cursor.timeline, last);
    Hull hull = {.bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}},
                 .least_zoom = INFINITY,
                 .always_present = cursor_is_present(&cursor, start, first)};
    if (first >= *cursor.leaves_at || end + TIME_TOLERANCE < cursor.segment.from->time ||
        start > cursor.segment.track_end + TIME_TOLERANCE) {
        return hull;
    }
    enclose_at(&hull, &cursor, start);
    while (cursor_ends_by(&cursor, end)) {
        enclose_at(&hull, &cursor, cursor.until);
        cursor_jump(&cursor, enclose_samples(&hull, &cursor, end));
        enclose_at(&hull, &cursor, cursor.since);
    }
    enclose_at(&hull, &cursor, end);
    hull.always_present = hull.always_present && cursor_is_present(&cursor, end, last);
    return hull;
}

static uint32_t with_bit(uint32_t bits, uint32_t lane, bool set) {
    return (bits & ~(1U << lane)) | (uint32_t)set << lane;
}

static void store_hull(const Forecast *forecast, Boxes *boxes, uint32_t lane, const Hull *hull) {
    float low[3];
    float high[3];
    forecast_narrow(forecast, hull->bounds.low, low);
    forecast_narrow(forecast, hull->bounds.high, high);
    for (int axis = 0; axis < 3; axis++) {
        boxes->low[axis][lane] = low[axis];
        boxes->high[axis][lane] = high[axis];
    }
    boxes->least_zoom[lane] = (float)hull->least_zoom;
    boxes->most_zoom[lane] = (float)hull->most_zoom;
    boxes->always_present[lane] = hull->always_present;
    boxes->ever_present = with_bit(boxes->ever_present, lane, hull->ever_present);
    boxes->ever_facing = with_bit(boxes->ever_facing, lane, hull->ever_facing);
}

static void fill_boxes(Forecast *forecast, Index probe) {
    const FrameIndex start = forecast->block_start;
    const FrameIndex first = start > 0 ? start - 1 : 0;
    const FrameIndex left = forecast->timeline->frame_count - start;
    Cursor *cursor = &forecast->cursors[probe];
    cursor_seek(cursor, timeline_time(forecast->timeline, first));
    for (int level = 0; level < forecast->level_count && start % window_frames(level) == 0;
         level++) {
        const FrameIndex frames = left < window_frames(level) ? left : window_frames(level);
        const Hull hull = find_hull(*cursor, first, start + frames - 1);
        store_hull(forecast, &forecast->boxes[level][probe / MOST_LANES],
                   (uint32_t)(probe % MOST_LANES), &hull);
    }
}

/* Marks each frame of the block after which the player is in another area. */
static void note_area_changes(Forecast *forecast, Cursor cursor) {
    Index before = NONE;
    for (FrameIndex i = 0; i < BLOCK_FRAMES; i++) {
        const double time = forecast->times[i];
        cursor_seek(&cursor, time);
        const Index area =
            cursor_is_present(&cursor, time, forecast->block_start + i)
                ? areas_locate(forecast->timeline->mission->areas, cursor_position(&cursor, time))
                : NONE;
        if (i > 0 && area != before) {
            forecast->areas_hold_until[i - 1] = forecast->block_start + i;
        }
        before = area;
    }
}

static void fill_area_changes(Forecast *forecast) {
    FrameIndex *until = forecast->areas_hold_until;
    for (FrameIndex i = 0; i < BLOCK_FRAMES; i++) {
        until[i] = forecast->block_start + BLOCK_FRAMES;
    }
    for (Index i = 0; i < forecast->player_count; i++) {
        note_area_changes(forecast, forecast->cursors[i]);
    }
    for (FrameIndex i = BLOCK_FRAMES - 1; i > 0; i--) {
        until[i - 1] = until[i] < until[i - 1] ? until[i] : until[i - 1];
    }
}

void forecast_enter_block(Forecast *forecast, FrameIndex frame) {
    assert(frame == 0 || frame == forecast->block_start + BLOCK_FRAMES);
    forecast->block_start = frame;
    for (FrameIndex i = 0; i < BLOCK_FRAMES; i++) {
        forecast->times[i] = timeline_time(forecast->timeline, frame + i);
    }
    for (Index probe = 0; probe <= forecast->player_count; probe++) {
        fill_boxes(forecast, probe);
    }
    if (forecast->timeline->mission->settings.view.test == VIEW_AREAS) {
        fill_area_changes(forecast);
    }
}
