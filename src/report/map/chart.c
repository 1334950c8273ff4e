#include "report/map/chart.h"

#include "report/map/packed.h"

enum {
    MOST_STRETCHES = 2000
};

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "cost_ns", "active", "thinks", "resident_bytes", "frozen", "ai", "ai_active"};

typedef struct {
    int64_t frame;
    int64_t figures[FIGURE_COUNT];
} FrameFigures;

struct Chart {
    const Stops *stops;
    FrameFigures *readings;
    size_t reading_count;
    int64_t stretch_frames;
    Stretch stretches[MOST_STRETCHES];
};

static FrameFigures read_frame(const Frame *frame) {
    return (FrameFigures){frame->index,
                          {frame->cost_ns, frame->active, frame->thinks, frame->resident_bytes,
                           frame->frozen, frame->ai, frame->ai_active}};
}

void stretch_add(Stretch *stretch, const Frame *frame) {
    const FrameFigures reading = read_frame(frame);
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        const double figure = (double)reading.figures[i];
        stretch->most[i] = larger(stretch->most[i], figure);
        stretch->sum[i] += figure;
    }
    stretch->frames++;
}

Chart *chart_new(Arena *arena, const Stops *stops) {
    Chart *chart = ARENA_NEW(arena, Chart, 1);
    chart->stops = stops;
    chart->readings = ARENA_NEW(arena, FrameFigures,
                                (size_t)(stops->frames / stops->stride) + stops->pinned.count + 2);
    chart->stretch_frames = (stops->frames + MOST_STRETCHES - 1) / MOST_STRETCHES;
    return chart;
}

void chart_add(Chart *chart, const Frame *frame) {
    stretch_add(&chart->stretches[frame->index / chart->stretch_frames], frame);
    if (stops_hold(chart->stops, frame->index)) {
        chart->readings[chart->reading_count++] = read_frame(frame);
    }
}

/* FIGURE_COUNT writes the frames themselves. */
static void write_readings(const Chart *chart, JsonWriter *json, const char *key, size_t figure,
                           int64_t unit) {
    Packed packed = packed_open(json, key);
    for (size_t i = 0; i < chart->reading_count; i++) {
        const FrameFigures *reading = &chart->readings[i];
        if (stops_hold(chart->stops, reading->frame)) {
            packed_add(&packed,
                       figure < FIGURE_COUNT ? reading->figures[figure] / unit : reading->frame);
        }
    }
    packed_close(&packed);
}

/* Costs are mostly whole microseconds, and are shorter without the common factor. */
static int64_t common_unit(const Chart *chart, size_t figure) {
    int64_t unit = 0;
    for (size_t i = 0; i < chart->reading_count && unit != 1; i++) {
        for (int64_t other = chart->readings[i].figures[figure]; other != 0;) {
            const int64_t rest = unit % other;
            unit = other;
            other = rest;
        }
    }
    return unit > 0 ? unit : 1;
}

static void write_stretches(const Chart *chart, JsonWriter *json, size_t figure) {
    static const char *const COLUMNS[] = {"mean", "most"};
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        json_open_line_list(json, COLUMNS[column]);
        for (size_t i = 0; i < MOST_STRETCHES && chart->stretches[i].frames > 0; i++) {
            const Stretch *stretch = &chart->stretches[i];
            const double cells[] = {stretch->sum[figure] / (double)stretch->frames,
                                    stretch->most[figure]};
            json_write_real(json, NULL, cells[column]);
        }
        json_close(json);
    }
}

void chart_write(const Chart *chart, JsonWriter *json) {
    write_readings(chart, json, "stops", FIGURE_COUNT, 1);
    json_write_integer(json, "stretch", chart->stretch_frames);
    json_open_object(json, "figures");
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++) {
        const int64_t unit = common_unit(chart, figure);
        json_open_object(json, FIGURE_NAMES[figure]);
        json_write_integer(json, "unit", unit);
        write_readings(chart, json, "values", figure, unit);
        write_stretches(chart, json, figure);
        json_close(json);
    }
    json_close(json);
}
