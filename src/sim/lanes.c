/* A probe's poses within the block, in single precision. A span is filled from its middle pose and
 * the track's speeds, and its frames only once the search doubts it. */
#include "sim/forecast.h"

/* Up to this angle, in radians, a short series is as exact as single precision. */
static const float GENTLE_SWING = 0.3F;

/* How fast a probe moves and turns over some segments, at the most. */
typedef struct {
    double squared_speed;
    double turn_rate;
    bool steady; /* it does not jump, zoom, come or go, or gain or lose its heading */
} Pace;

static void add_pace(Pace *pace, const Segment *segment) {
    const double rate = 1 / segment->duration;
    pace->squared_speed =
        larger(pace->squared_speed,
               vec_distance_squared(METRIC_SPACE, vec_scale(segment->step, rate), (Vec3){0, 0, 0}));
    pace->turn_rate = larger(pace->turn_rate, fabs(segment->turn) * rate);
    pace->steady = pace->steady && segment->zoom_step == 0;
}

static void pace_until(Pace *pace, Cursor *cursor, double time) {
    while (cursor_ends_by(cursor, time)) {
        const Sample *from = cursor->segment.from;
        pace->steady = pace->steady && cursor->look_ahead == 0 && !from[1].cut &&
                       from[1].present == from->present &&
                       isnan(from[1].heading) == isnan(from->heading);
        cursor_jump(cursor, cursor->sample + 1);
        add_pace(pace, &cursor->segment);
    }
}

static void store_pose(const Forecast *forecast, Lanes *lanes, FrameIndex frame, FrameIndex at) {
    Pose pose;
    cursor_pose(&lanes->cursor, forecast->times[frame], forecast->block_start + frame, &pose);
    float position[3];
    forecast_narrow(forecast, pose.position, position);
    lanes->position[0][at] = pose.present ? position[0] : INFINITY;
    lanes->position[1][at] = position[1];
    lanes->position[2][at] = position[2];
    lanes->facing[0][at] = pose.present ? (float)pose.facing.x : 0;
    lanes->facing[1][at] = pose.present ? (float)pose.facing.y : 0;
    lanes->zoom[at] = (float)pose.zoom;
}

/* The frames of a span in which the probe is present and turns little, from its middle pose. */
static void fill_gently(const Forecast *forecast, Lanes *lanes, FrameIndex span) {
    Cursor *cursor = &lanes->cursor;
    const FrameIndex first = span * SPAN_FRAMES;
    const FrameIndex middle = BLOCK_FRAMES + span;
    float angles[SPAN_FRAMES];
    double turned = 0; /* by the start of the segment */
    for (FrameIndex i = 0; i < SPAN_FRAMES; i++) {
        const double time = forecast->times[first + i];
        while (cursor_ends_by(cursor, time)) {
            turned += cursor->segment.turn;
            cursor_jump(cursor, cursor->sample + 1);
        }
        const double fraction = segment_fraction(&cursor->segment, time);
        float position[3];
        forecast_narrow(forecast,
                        vec_add(segment_position(&cursor->segment, fraction), cursor->lead),
                        position);
        lanes->position[0][first + i] = position[0];
        lanes->position[1][first + i] = position[1];
        lanes->position[2][first + i] = position[2];
        turned -= i == 0 ? cursor->segment.turn * fraction : 0;
        angles[i] = (float)((turned + cursor->segment.turn * fraction) * RADIANS_PER_DEGREE);
    }
    const float east = lanes->facing[0][middle];
    const float north = lanes->facing[1][middle];
    const float zoom = lanes->zoom[middle];
    const float middle_angle = angles[SPAN_FRAMES / 2];
    for (FrameIndex i = 0; i < SPAN_FRAMES; i++) {
        const float angle = angles[i] - middle_angle;
        const float square = angle * angle;
        const float sine = angle * (1 - square * (1.0F / 6 - square * (1.0F / 120)));
        const float cosine = 1 - square * (0.5F - square * (1.0F / 24 - square * (1.0F / 720)));
        lanes->facing[0][first + i] = east * cosine + north * sine;
        lanes->facing[1][first + i] = north * cosine - east * sine;
        lanes->zoom[first + i] = zoom;
    }
}

void lanes_fill_frames(const Forecast *forecast, Lanes *lanes, FrameIndex span) {
    if (lanes->cursor.sample != lanes->first_samples[span]) {
        cursor_jump(&lanes->cursor, lanes->first_samples[span]);
    }
    lanes->framed |= 1U << (uint32_t)span;
    if ((lanes->gentle >> (uint32_t)span & 1U) != 0) {
        fill_gently(forecast, lanes, span);
        return;
    }
    for (FrameIndex frame = span * SPAN_FRAMES; frame < (span + 1) * SPAN_FRAMES; frame++) {
        cursor_seek(&lanes->cursor, forecast->times[frame]);
        store_pose(forecast, lanes, frame, frame);
    }
}

static float squared_change(const float *lane, FrameIndex frame, FrameIndex middle) {
    return lane[frame] == lane[middle]
               ? 0
               : (lane[frame] - lane[middle]) * (lane[frame] - lane[middle]);
}

/* Coming, going or zooming within a span leaves it to be tested frame by frame. */
static void measure_span(Lanes *lanes, FrameIndex span) {
    const FrameIndex middle = BLOCK_FRAMES + span;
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
    lanes->spread[span] = sqrtf(spread);
    lanes->swing[span] = sqrtf(swing);
}

static void fill_span(const Forecast *forecast, Lanes *lanes, FrameIndex span) {
    Cursor *cursor = &lanes->cursor;
    const FrameIndex first = span * SPAN_FRAMES;
    const FrameIndex middle = first + SPAN_FRAMES / 2;
    const FrameIndex last = first + SPAN_FRAMES - 1;
    const double *times = forecast->times;
    cursor_seek(cursor, times[first]);
    lanes->first_samples[span] = cursor->sample;
    const bool present = cursor_is_present(cursor, times[first], forecast->block_start + first);
    const double begins = cursor->segment.from->time;
    Pace pace = {.steady = begins <= times[first] + TIME_TOLERANCE ||
                           begins > times[last] + TIME_TOLERANCE};
    add_pace(&pace, &cursor->segment);
    pace_until(&pace, cursor, times[middle]);
    store_pose(forecast, lanes, middle, BLOCK_FRAMES + span);
    pace_until(&pace, cursor, times[last]);
    if (!pace.steady ||
        present != cursor_is_present(cursor, times[last], forecast->block_start + last)) {
        lanes_fill_frames(forecast, lanes, span);
        measure_span(lanes, span);
        return;
    }
    const double seconds =
        larger(times[middle] - times[first], times[last] - times[middle]) + 2 * TIME_TOLERANCE;
    lanes->spread[span] = present ? (float)(sqrt(pace.squared_speed) * seconds) : 0;
    lanes->swing[span] = present ? (float)(pace.turn_rate * seconds * RADIANS_PER_DEGREE) : 0;
    lanes->gentle |= (uint32_t)(present && lanes->swing[span] < GENTLE_SWING) << (uint32_t)span;
}

void lanes_fill_spans(const Forecast *forecast, Lanes *lanes) {
    lanes->framed = lanes->gentle = 0;
    for (FrameIndex span = 0; span < BLOCK_SPANS; span++) {
        fill_span(forecast, lanes, span);
    }
    lanes->block_start = forecast->block_start;
}
