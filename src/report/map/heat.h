/* A survey's grid as the cells of a heat map. */
#ifndef LODLINT_REPORT_MAP_HEAT_H
#define LODLINT_REPORT_MAP_HEAT_H

#include "report/json_writer.h"
#include "steady/survey.h"

#define LOAD_QUANTUM 0.001

/* Each cell has the highest load among `merged` by `merged` positions of the grid. */
typedef struct {
    size_t merged;
    size_t columns;
    size_t rows;
    SteadyLoad *cells; /* negative inside a wall */
    size_t *costliest; /* that cell's position in the layout */
} Heat;

Heat heat_gather(Arena *arena, const Survey *survey);
/* The object "heat". */
void heat_write(JsonWriter *json, const Heat *heat, const SurveyGrid *grid);

#endif
