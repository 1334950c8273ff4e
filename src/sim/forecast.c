#include "sim/forecast.h"

#include <assert.h>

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

Forecast *forecast_new(Arena *arena, const Timeline *timeline, Index camera) {
    const Settings *settings = &timeline->mission->settings;
    const size_t probes = (size_t)timeline->recording->track_count + 1;
    Forecast *forecast = ARENA_NEW(arena, Forecast, 1);
    forecast->timeline = timeline;
    forecast->camera = camera;
    forecast->player_count = timeline->recording->track_count;
    forecast->box_count = (probes + MOST_LANES - 1) / MOST_LANES;
    forecast->origin = timeline->recording->tracks[0].samples[0].position;
    forecast->sight = (float)sight_distance(settings);
    forecast->flat = settings->metric == METRIC_GROUND;
    forecast->square = settings->activation.shape == SHAPE_SQUARE;
    forecast->lanes = ARENA_NEW(arena, Lanes, probes);
    forecast->poses = ARENA_NEW(arena, Pose, probes * BLOCK_FRAMES);
    for (int level = 0; level < WINDOW_LEVELS; level++) {
        forecast->boxes[level] = ARENA_NEW(arena, Boxes, forecast->box_count);
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        forecast->members[gauge] = ARENA_NEW(arena, uint32_t, forecast->box_count);
    }
    choose_members(forecast);
    return forecast;
}

static void narrow(const Forecast *forecast, Vec3 position, float out[3]) {
    out[0] = (float)(position.x - forecast->origin.x);
    out[1] = (float)(position.y - forecast->origin.y);
    out[2] = forecast->flat ? 0 : (float)(position.z - forecast->origin.z);
}

void forecast_start_watch(const Forecast *forecast, Watch *watch, Vec3 position, FrameIndex frame) {
    narrow(forecast, position, watch->anchor);
    watch->step = 0;
    watch->since = frame;
    watch->deadline = NEVER;
    watch->outside = watch->inside = 0;
}

static Index track_of(const Forecast *forecast, Index probe) {
    return probe < forecast->player_count ? probe : forecast->camera;
}

/* How far the probe is ahead of its player. */
static Vec3 lead_of(const Forecast *forecast, Index probe, size_t sample) {
    if (probe < forecast->player_count) {
        return (Vec3){0, 0, 0};
    }
    const Timeline *timeline = forecast->timeline;
    return vec_scale(track_velocity(&timeline->recording->tracks[forecast->camera], sample),
                     timeline->mission->settings.streaming.look_ahead);
}

static void widen(float *low, float *high, float value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

static inline void enclose(const Forecast *forecast, Boxes *boxes, uint32_t lane,
                           const Pose *pose) {
    float position[3];
    narrow(forecast, pose->position, position);
    for (int axis = 0; axis < 3; axis++) {
        widen(&boxes->low[axis][lane], &boxes->high[axis][lane], position[axis]);
    }
    widen(&boxes->least_zoom[lane], &boxes->most_zoom[lane], (float)pose->zoom);
    boxes->ever_present |= 1U << lane;
    boxes->ever_facing |= isnan(pose->heading) ? 0 : 1U << lane;
}

static void empty_box(Boxes *boxes, uint32_t lane) {
    for (int axis = 0; axis < 3; axis++) {
        boxes->low[axis][lane] = INFINITY;
        boxes->high[axis][lane] = -INFINITY;
    }
    boxes->least_zoom[lane] = INFINITY;
    boxes->most_zoom[lane] = 0;
    boxes->ever_present &= ~(1U << lane);
    boxes->ever_facing &= ~(1U << lane);
}

/* A path is straight between samples, so the ends of its segments bound it. */
static void fill_box(const Forecast *forecast, Boxes *boxes, Index probe, FrameIndex first,
                     FrameIndex last) {
    const Timeline *timeline = forecast->timeline;
    const Index player = track_of(forecast, probe);
    const Track *track = &timeline->recording->tracks[player];
    const uint32_t lane = (uint32_t)(probe % MOST_LANES);
    const size_t from = timeline_sample(timeline, player, first);
    const size_t to = timeline_sample(timeline, player, last);
    bool always = timeline_pose(timeline, player, from, first).present &&
                  timeline_pose(timeline, player, to, last).present;
    const bool in_play = first < timeline->leaves_at[player] &&
                         timeline_time(timeline, last) + TIME_TOLERANCE >= track->samples[0].time &&
                         timeline_time(timeline, first) <=
                             track->samples[track->sample_count - 1].time + TIME_TOLERANCE;
    empty_box(boxes, lane);
    for (size_t i = from; i <= to && in_play; i++) {
        const double ends[] = {i == from ? timeline_time(timeline, first) : track->samples[i].time,
                               i == to ? timeline_time(timeline, last)
                                       : track->samples[i + 1].time};
        always = always && track->samples[i].present;
        const Segment segment = track_segment(track, i, timeline->mission->settings.view.zoom);
        for (int end = 0; end < 2 && track->samples[i].present; end++) {
            Pose pose;
            segment_pose(&segment, ends[end], &pose);
            pose.position = vec_add(pose.position, lead_of(forecast, probe, i));
            enclose(forecast, boxes, lane, &pose);
        }
    }
    boxes->always_present[lane] = always;
}

static void store_lane(const Forecast *forecast, Lanes *lanes, FrameIndex i, const Pose *pose) {
    float position[3];
    narrow(forecast, pose->position, position);
    lanes->position[0][i] = pose->present ? position[0] : INFINITY;
    lanes->position[1][i] = position[1];
    lanes->position[2][i] = position[2];
    lanes->facing[0][i] = pose->present ? (float)pose->facing.x : 0;
    lanes->facing[1][i] = pose->present ? (float)pose->facing.y : 0;
    lanes->zoom[i] = (float)pose->zoom;
}

static void fill_lanes(Forecast *forecast, Index probe, const double *times, FrameIndex count) {
    const Timeline *timeline = forecast->timeline;
    const Index player = track_of(forecast, probe);
    const Track *track = &timeline->recording->tracks[player];
    size_t sample = timeline_sample(timeline, player, forecast->block_start);
    for (FrameIndex i = 0; i < count;) {
        sample = track_seek(track, sample, times[i]);
        const Segment segment = track_segment(track, sample, timeline->mission->settings.view.zoom);
        const Vec3 lead = lead_of(forecast, probe, sample);
        const double next =
            sample + 1 < track->sample_count ? track->samples[sample + 1].time : (double)INFINITY;
        for (; i < count && next > times[i] + TIME_TOLERANCE; i++) {
            Pose *pose = &forecast->poses[i * (forecast->player_count + 1) + probe];
            segment_pose(&segment, times[i], pose);
            timeline_finish_pose(timeline, player, forecast->block_start + i, pose);
            pose->position = vec_add(pose->position, lead);
            store_lane(forecast, &forecast->lanes[probe], i, pose);
        }
    }
}

static float squared_change(const float *lane, FrameIndex frame, FrameIndex middle) {
    return lane[frame] == lane[middle]
               ? 0
               : (lane[frame] - lane[middle]) * (lane[frame] - lane[middle]);
}

/* Coming, going or zooming within a span leaves it to be tested frame by frame. */
static void measure_span(Lanes *lanes, FrameIndex span) {
    const FrameIndex middle = span * SPAN_FRAMES + SPAN_FRAMES / 2;
    float spread = 0;
    float swing = 0;
    for (FrameIndex i = span * SPAN_FRAMES; i < (span + 1) * SPAN_FRAMES; i++) {
        const float moved = squared_change(lanes->position[0], i, middle) +
                            squared_change(lanes->position[1], i, middle) +
                            squared_change(lanes->position[2], i, middle);
        const float turned = squared_change(lanes->facing[0], i, middle) +
                             squared_change(lanes->facing[1], i, middle);
        spread = moved > spread ? moved : spread;
        spread = lanes->zoom[i] == lanes->zoom[middle] ? spread : INFINITY;
        swing = turned > swing ? turned : swing;
    }
    float *const all[] = {lanes->position[0], lanes->position[1], lanes->position[2],
                          lanes->facing[0],   lanes->facing[1],   lanes->zoom};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i][BLOCK_FRAMES + span] = all[i][middle];
    }
    lanes->spread[span] = sqrtf(spread);
    lanes->swing[span] = sqrtf(swing);
}

static bool same_areas(const Forecast *forecast, FrameIndex frame) {
    const Pose *now = forecast_poses(forecast, frame);
    const Pose *next = forecast_poses(forecast, frame + 1);
    for (Index i = 0; i < forecast->player_count; i++) {
        if (now[i].area != next[i].area) {
            return false;
        }
    }
    return true;
}

static void fill_area_changes(Forecast *forecast, FrameIndex count) {
    for (FrameIndex i = count - 1; i >= 0; i--) {
        const FrameIndex frame = forecast->block_start + i;
        const bool holds = i + 1 < count && same_areas(forecast, frame);
        forecast->areas_hold_until[i] = holds ? forecast->areas_hold_until[i + 1] : frame + 1;
    }
}

static FrameIndex frames_in(const Forecast *forecast, int level) {
    const FrameIndex left = forecast->timeline->frame_count - forecast->block_start;
    return left < window_frames(level) ? left : window_frames(level);
}

void forecast_enter_block(Forecast *forecast, FrameIndex frame) {
    assert(frame == 0 || frame == forecast->block_start + BLOCK_FRAMES);
    forecast->block_start = frame;
    double times[BLOCK_FRAMES];
    for (FrameIndex i = 0; i < BLOCK_FRAMES; i++) {
        times[i] = timeline_time(forecast->timeline, frame + i);
    }
    for (Index probe = 0; probe <= forecast->player_count; probe++) {
        fill_lanes(forecast, probe, times, frames_in(forecast, 0));
        for (FrameIndex span = 0; span * SPAN_FRAMES < frames_in(forecast, 0); span++) {
            measure_span(&forecast->lanes[probe], span);
        }
        for (int level = 0; level < WINDOW_LEVELS && frame % window_frames(level) == 0; level++) {
            fill_box(forecast, &forecast->boxes[level][probe / MOST_LANES], probe, frame,
                     frame + frames_in(forecast, level) - 1);
        }
    }
    if (forecast->timeline->mission->settings.view.test == VIEW_AREAS) {
        fill_area_changes(forecast, frames_in(forecast, 0));
    }
}
