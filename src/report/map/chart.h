/* The figures of a replay's frames for a page: exact on each stop, and their mean and peak over
 * the stretches of frames that its chart draws. */
#ifndef LODLINT_REPORT_MAP_CHART_H
#define LODLINT_REPORT_MAP_CHART_H

#include "report/json_writer.h"
#include "report/map/stops.h"
#include "sim/sim.h"

typedef enum {
    FIGURE_COST_NS,
    FIGURE_ACTIVE,
    FIGURE_THINKS,
    FIGURE_RESIDENT_BYTES,
    FIGURE_FROZEN,
    FIGURE_AI,
    FIGURE_AI_ACTIVE,
    FIGURE_COUNT
} Figure;

/* Figures over consecutive frames. A zeroed Stretch is empty. */
typedef struct {
    int64_t frames;
    double most[FIGURE_COUNT];
    double sum[FIGURE_COUNT];
} Stretch;

void stretch_add(Stretch *stretch, const Frame *frame);

typedef struct Chart Chart;

/* The stride of the stops may only be multiplied from now on. */
Chart *chart_new(Arena *arena, const Stops *stops);
void chart_add(Chart *chart, const Frame *frame);
/* The keys "stops", "stretch" and "figures". */
void chart_write(const Chart *chart, JsonWriter *json);

#endif
