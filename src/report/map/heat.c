#include "report/map/heat.h"

#include "report/advice/figures.h"
#include "report/map/packed.h"

enum {
    MOST_CELLS = 160000
};

Heat heat_gather(Arena *arena, const Survey *survey) {
    const Layout *layout = &survey->layout;
    const SurveyGrid *grid = &layout->grid;
    Heat heat = {0};
    do {
        heat.merged++;
        heat.columns = (grid->columns + heat.merged - 1) / heat.merged;
        heat.rows = (grid->rows + heat.merged - 1) / heat.merged;
    } while (heat.columns * heat.rows > MOST_CELLS);
    heat.cells = ARENA_NEW(arena, SteadyLoad, heat.columns * heat.rows);
    heat.costliest = ARENA_NEW(arena, size_t, heat.columns * heat.rows);
    for (size_t i = 0; i < heat.columns * heat.rows; i++) {
        heat.cells[i] = (SteadyLoad){{-1, -1, -1, -1, -1}};
    }
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->origins[i] == ORIGIN_GRID) {
            const size_t column = (size_t)round((layout->positions[i].x - grid->x) / grid->step);
            const size_t row = (size_t)round((layout->positions[i].y - grid->y) / grid->step);
            if (column < grid->columns && row < grid->rows) {
                const size_t cell = row / heat.merged * heat.columns + column / heat.merged;
                if (survey->loads[i].of[MEASURE_COST_US] > heat.cells[cell].of[MEASURE_COST_US]) {
                    heat.costliest[cell] = i;
                }
                steady_load_raise(&heat.cells[cell], survey->loads[i]);
            }
        }
    }
    return heat;
}

void heat_write(JsonWriter *json, const Heat *heat, const SurveyGrid *grid) {
    json_open_object(json, "heat");
    json_write_exact(json, "west", grid->x - grid->step / 2);
    json_write_exact(json, "south", grid->y - grid->step / 2);
    json_write_exact(json, "step", grid->step);
    json_write_integer(json, "merged", (int64_t)heat->merged);
    json_write_integer(json, "columns", (int64_t)heat->columns);
    json_write_integer(json, "rows", (int64_t)heat->rows);
    json_write_exact(json, "quantum", LOAD_QUANTUM);
    for (size_t measure = 0; measure < COUNT_OF(MEASURE_NAMES); measure++) {
        Packed packed = packed_open(json, MEASURE_NAMES[measure]);
        for (size_t i = 0; i < heat->columns * heat->rows; i++) {
            packed_add_real(&packed, heat->cells[i].of[measure], LOAD_QUANTUM);
        }
        packed_close(&packed);
    }
    json_close(json);
}
