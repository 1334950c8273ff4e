/* The positions at which a survey stands a player: a grid over the mission, its landmarks, and the
 * peaks that a search finds between them. */
#ifndef LODLINT_STEADY_LAYOUT_H
#define LODLINT_STEADY_LAYOUT_H

#include "base/job.h"
#include "steady/cycle.h"

/* Why a position is listed. The first five are the kinds of landmark. */
typedef enum {
    ORIGIN_START,
    ORIGIN_AI,
    ORIGIN_ROUTE,
    ORIGIN_OBJECT,
    ORIGIN_TRIGGER,
    ORIGIN_PEAK,
    ORIGIN_GRID,
    ORIGIN_COUNT
} Origin;

extern const char *const ORIGIN_NAMES[ORIGIN_COUNT];

/* Its positions are at x + column * step, y + row * step. Those inside walls are left out. */
typedef struct {
    double x;
    double y;
    double step;
    size_t columns;
    size_t rows;
} SurveyGrid;

/* In the order of their origins; the grid's go row by row from the south-west. */
typedef struct {
    SurveyGrid grid;
    const Vec3 *positions;
    const Origin *origins;
    size_t count;
} Layout;

/* One layout for all the cycles' missions. A `step` of NAN is chosen to suit them. After a job
 * failure (the step gives too many positions) it is empty. */
Layout layout_make(Job *job, const Cycle *cycles, size_t count, double step);

#endif
