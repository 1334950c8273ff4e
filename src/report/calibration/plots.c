/* Each point is the mean of a stretch of frames, so a page stays small however long the run is. */
#include "report/calibration/plots.h"

#include "base/number.h"

enum {
    MOST_POINTS = 360,
    LEFT = 56,
    TOP = 12,
    HEIGHT = 280,
    MARGIN = 48, /* to the right and below */
    TIMELINE_WIDTH = 840,
    MOST_TICKS = 6
};

typedef struct {
    double time;
    double measured_ms;
    double predicted_ms;
    double hitch_ms; /* the longest, or 0 */
    bool held_out;
} PlotPoint;

typedef struct {
    double from;
    double to;
    const char *label;
} Axis;

typedef struct {
    Output *out;
    Axis across;
    Axis up;
    int32_t width;
} Plot;

static PlotPoint make_point(const Calibration *calibration, size_t first, size_t end) {
    const Observations *observations = &calibration->observations;
    const bool has_fit = calibration_has_fit(calibration);
    PlotPoint point = {.time = observations->items[(first + end) / 2].time,
                       .held_out = has_fit && fit_is_held_out(observations, (first + end) / 2)};
    double count = 0;
    for (size_t i = first; i < end; i++) {
        const Observation *observation = &observations->items[i];
        if (has_fit && fit_is_hitch(&calibration->fit, calibration->cap, observation)) {
            point.hitch_ms = fmax(point.hitch_ms, observation->measured_us / 1000);
        } else {
            point.measured_ms += observation->measured_us / 1000;
            count++;
        }
        point.predicted_ms += predicted_us(&calibration->fit, calibration->cap, observation) / 1000;
    }
    point.measured_ms = count > 0 ? point.measured_ms / count : NAN;
    point.predicted_ms = has_fit ? point.predicted_ms / (double)(end - first) : NAN;
    return point;
}

static double share_of(Axis axis, double value) {
    return fmin((value - axis.from) / (axis.to - axis.from), 1);
}

static NumberText x_of(const Plot *plot, double value) {
    return number_text(floor(10 * (LEFT + plot->width * share_of(plot->across, value))) / 10);
}

static NumberText y_of(const Plot *plot, double value) {
    return number_text(floor(10 * (TOP + HEIGHT * (1 - share_of(plot->up, value)))) / 10);
}

/* 1, 2 or 5 times a power of ten. */
static double tick_step(Axis axis) {
    static const double FACTORS[] = {2, 2.5, 2};
    double step = 0.001;
    for (size_t i = 0; step * MOST_TICKS < axis.to - axis.from; i++) {
        step *= FACTORS[i % COUNT_OF(FACTORS)];
    }
    return step;
}

static void write_ticks(const Plot *plot) {
    const double rise = tick_step(plot->up);
    const double run = tick_step(plot->across);
    for (int32_t i = 0; i <= MOST_TICKS; i++) {
        const double height = i * rise;
        const double along = (ceil(plot->across.from / run) + i) * run;
        if (height <= plot->up.to) {
            const NumberText y = y_of(plot, height);
            output_format(plot->out,
                          "<path class=\"grid\" d=\"M%d %sh%d\"/>"
                          "<text x=\"%d\" y=\"%s\" dy=\"4\" text-anchor=\"end\">%s</text>\n",
                          LEFT, y.text, plot->width, LEFT - 6, y.text, number_text(height).text);
        }
        if (along <= plot->across.to) {
            output_format(plot->out, "<text x=\"%s\" y=\"%d\">%s</text>\n", x_of(plot, along).text,
                          TOP + HEIGHT + 18, number_text(along).text);
        }
    }
}

static void open_plot(const Plot *plot, const char *description) {
    const int32_t width = LEFT + plot->width + MARGIN;
    output_format(plot->out,
                  "<figure><svg role=\"img\" aria-label=\"%s\" width=\"%d\" viewBox=\"0 0 %d %d\" "
                  "text-anchor=\"middle\">\n"
                  "<text x=\"%d\" y=\"%d\">%s</text>\n"
                  "<text transform=\"translate(12 %d) rotate(-90)\">%s</text>\n",
                  description, width, width, TOP + HEIGHT + MARGIN, LEFT + plot->width / 2,
                  TOP + HEIGHT + 38, plot->across.label, TOP + HEIGHT / 2, plot->up.label);
    write_ticks(plot);
}

static void write_dot(const Plot *plot, const char *style, double across, double up) {
    output_format(plot->out, "<circle class=\"%s\" cx=\"%s\" cy=\"%s\" r=\"2.5\"/>\n", style,
                  x_of(plot, across).text, y_of(plot, up).text);
}

static void write_line(const Plot *plot, const PlotPoint *points, size_t count, bool predicted) {
    output_format(plot->out, "<polyline class=\"%s\" points=\"",
                  predicted ? "predicted" : "measured");
    for (size_t i = 0; i < count; i++) {
        const double value = predicted ? points[i].predicted_ms : points[i].measured_ms;
        if (!isnan(value)) {
            output_format(plot->out, "%s,%s ", x_of(plot, points[i].time).text,
                          y_of(plot, value).text);
        }
    }
    output_text(plot->out, "\"/>\n");
}

static void write_timeline(const Plot *plot, const PlotPoint *points, size_t count) {
    open_plot(plot, "Measured and predicted frame times over the run");
    for (size_t i = 0, first = 0; i < count; i++) {
        first = points[i].held_out ? first : i + 1;
        if (points[i].held_out && (i + 1 == count || !points[i + 1].held_out)) {
            output_format(plot->out, "<path class=\"held\" d=\"M%s %dv%dH%sV%dz\"/>\n",
                          x_of(plot, points[first].time).text, TOP, HEIGHT,
                          x_of(plot, points[i].time).text, TOP);
        }
    }
    write_line(plot, points, count, false);
    write_line(plot, points, count, true);
    for (size_t i = 0; i < count; i++) {
        if (points[i].hitch_ms > 0) {
            write_dot(plot, "hitch", points[i].time, points[i].hitch_ms);
        }
    }
    output_text(plot->out,
                "</svg><figcaption><b class=\"measured\">Measured</b> and "
                "<b class=\"predicted\">predicted</b> frames, as means of short stretches. "
                "<b class=\"hitch\">Dots</b> are hitches, at the top edge if they are beyond it. "
                "The shaded parts were held out of the trial fit.</figcaption></figure>\n");
}

static void write_scatter(const Plot *plot, const PlotPoint *points, size_t count) {
    open_plot(plot, "Measured against predicted frame times");
    output_format(plot->out, "<path class=\"predicted\" d=\"M%d %dl%d %d\"/>\n", LEFT, TOP + HEIGHT,
                  HEIGHT, -HEIGHT);
    for (size_t i = 0; i < count; i++) {
        if (!isnan(points[i].measured_ms)) {
            write_dot(plot, "measured", points[i].predicted_ms, points[i].measured_ms);
        }
    }
    output_text(plot->out, "</svg><figcaption>The same stretches. A perfect fit would put them all "
                           "on the line.</figcaption></figure>\n");
}

void calibration_write_plots(Output *out, const Calibration *calibration) {
    const Observations *observations = &calibration->observations;
    const size_t count = observations->count < MOST_POINTS ? observations->count : MOST_POINTS;
    PlotPoint points[MOST_POINTS];
    double most = 0.01;
    for (size_t i = 0; i < count; i++) {
        points[i] = make_point(calibration, i * observations->count / count,
                               (i + 1) * observations->count / count);
        most = fmax(most, fmax(points[i].measured_ms, points[i].predicted_ms));
    }
    const double start = observations->items[0].time;
    const double end = fmax(observations->items[observations->count - 1].time, start + 1);
    const double top = 1.1 * most;
    write_timeline(&(Plot){out, {start, end, "time, s"}, {0, top, "a frame, ms"}, TIMELINE_WIDTH},
                   points, count);
    if (calibration_has_fit(calibration)) {
        write_scatter(&(Plot){out, {0, top, "predicted, ms"}, {0, top, "measured, ms"}, HEIGHT},
                      points, count);
    }
}
