/* The page can put the players at a few chosen positions, its "viewpoints". Each is one frame of
 * its history. */
#include "report/map/survey_page.h"

#include "model/subject.h"
#include "report/advice/figures.h"
#include "report/map/history.h"
#include "report/map/packed.h"
#include "report/map/page.h"
#include "sim/sim.h"

enum {
    MOST_CELLS = 160000,
    OTHER_VIEWPOINTS = 3
};

static const double LOAD_QUANTUM = 0.001;

typedef struct {
    const char *kind;
    const Vec3 *positions;
    size_t position_count;
    Index nearest_ai;
    size_t moment;
} Viewpoint;

static size_t list_viewpoints(const Survey *survey, Viewpoint *viewpoints) {
    size_t count = 0;
    if (survey->players > 1) {
        viewpoints[count++] = (Viewpoint){"party", survey->party.positions,
                                          survey->party.position_count, NONE, survey->party.moment};
    }
    for (size_t i = 0; i < survey->spot_count; i++) {
        viewpoints[count++] = (Viewpoint){"spot", survey->spots[i].positions, 1,
                                          survey->spots[i].nearest_ai, survey->spots[i].moment};
    }
    if (survey->has_start) {
        viewpoints[count++] = (Viewpoint){"start", survey->steady->snapshot->starts, 1, NONE, 0};
    }
    viewpoints[count++] = (Viewpoint){"far", NULL, 0, NONE, survey->worst_moment};
    return count;
}

static ShownState shown_state(const SteadyState *state) {
    if (!role_is_listed(&state->role) || state->role.played) {
        return SHOWN_ABSENT;
    }
    return state->awake ? SHOWN_AWAKE : SHOWN_FROZEN;
}

/* As they are in the steady load that was last asked for. */
static void note_entities(History *history, DrawnSet *drawn, const Steady *steady,
                          int64_t viewpoint) {
    for (Index row = 0; row < drawn->count; row++) {
        const SteadyState state = steady_state(steady, drawn->entities[row]);
        const SnapshotEntity *entity = state.entity;
        const int32_t values[CHANNEL_COUNT] = {
            [CHANNEL_STATE] = (int32_t)shown_state(&state),
            [CHANNEL_KIND] = (int32_t)entity->role.kind,
            [CHANNEL_GROUP] = drawn_add_group(
                drawn, subject_is_group(drawn->mission, entity->role.subject) ? entity->role.subject
                                                                              : NONE),
            [CHANNEL_RIDES] = entity->rides != NONE ? drawn->rows[entity->rides] : NONE,
            [CHANNEL_LEVEL] = LEVEL_NONE};
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            history_set(history, row, channel, viewpoint, values[channel]);
        }
    }
}

static void write_viewpoint(JsonWriter *json, const DrawnSet *drawn, const Viewpoint *viewpoint,
                            SteadyLoad load, const char *when) {
    json_open_line_object(json, NULL);
    json_write_text(json, "kind", viewpoint->kind);
    json_open_list(json, "places");
    for (size_t i = 0; i < viewpoint->position_count; i++) {
        json_open_list(json, NULL);
        json_write_real(json, NULL, viewpoint->positions[i].x);
        json_write_real(json, NULL, viewpoint->positions[i].y);
        json_close(json);
    }
    json_close(json);
    figures_write_load(json, "load", load);
    json_write_text(json, "when", when);
    json_write_integer(json, "near",
                       viewpoint->nearest_ai != NONE ? drawn->rows[viewpoint->nearest_ai] : NONE);
    json_close(json);
}

static void write_viewpoints(JsonWriter *json, Arena *arena, DrawnSet *drawn,
                             const Survey *survey) {
    Viewpoint *viewpoints = ARENA_NEW(arena, Viewpoint, survey->spot_count + OTHER_VIEWPOINTS);
    Stops stops = {.frames = (int64_t)list_viewpoints(survey, viewpoints), .stride = 1};
    History history = history_new(arena, &stops, drawn->count);
    json_open_list(json, "viewpoints");
    for (int64_t i = 0; i < stops.frames; i++) {
        stops_pin(&stops, i);
        Steady *steady = cycle_steady(&survey->cycle, viewpoints[i].moment);
        write_viewpoint(json, drawn, &viewpoints[i],
                        steady_at(steady, viewpoints[i].positions, viewpoints[i].position_count),
                        survey->cycle.timed
                            ? clock_reading_text(arena, &drawn->mission->settings.clock,
                                                 steady->snapshot->clock)
                            : NULL);
        note_entities(&history, drawn, steady, i);
    }
    json_close(json);
    history_finish(&history, json);
    ARRAY_FREE(&stops.pinned);
}

/* Each cell has the highest load among `merged` by `merged` positions of the grid. */
typedef struct {
    size_t merged;
    size_t columns;
    size_t rows;
    SteadyLoad *cells;
} Heat;

static Heat gather_heat(Arena *arena, const Survey *survey) {
    const Layout *layout = &survey->layout;
    const SurveyGrid *grid = &layout->grid;
    Heat heat = {0};
    do {
        heat.merged++;
        heat.columns = (grid->columns + heat.merged - 1) / heat.merged;
        heat.rows = (grid->rows + heat.merged - 1) / heat.merged;
    } while (heat.columns * heat.rows > MOST_CELLS);
    heat.cells = ARENA_NEW(arena, SteadyLoad, heat.columns * heat.rows);
    /* What stays negative is inside a wall. */
    for (size_t i = 0; i < heat.columns * heat.rows; i++) {
        heat.cells[i] = (SteadyLoad){{-1, -1, -1, -1, -1}};
    }
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->origins[i] == ORIGIN_GRID) {
            const size_t column = (size_t)round((layout->positions[i].x - grid->x) / grid->step);
            const size_t row = (size_t)round((layout->positions[i].y - grid->y) / grid->step);
            if (column < grid->columns && row < grid->rows) {
                steady_load_raise(
                    &heat.cells[row / heat.merged * heat.columns + column / heat.merged],
                    survey->loads[i]);
            }
        }
    }
    return heat;
}

static void write_heat(JsonWriter *json, Arena *arena, const Survey *survey) {
    const SurveyGrid *grid = &survey->layout.grid;
    const Heat heat = gather_heat(arena, survey);
    json_open_object(json, "heat");
    json_write_exact(json, "west", grid->x - grid->step / 2);
    json_write_exact(json, "south", grid->y - grid->step / 2);
    json_write_exact(json, "step", grid->step);
    json_write_integer(json, "merged", (int64_t)heat.merged);
    json_write_integer(json, "columns", (int64_t)heat.columns);
    json_write_integer(json, "rows", (int64_t)heat.rows);
    json_write_exact(json, "quantum", LOAD_QUANTUM);
    for (size_t measure = 0; measure < COUNT_OF(MEASURE_NAMES); measure++) {
        Packed packed = packed_open(json, MEASURE_NAMES[measure]);
        for (size_t i = 0; i < heat.columns * heat.rows; i++) {
            packed_add_real(&packed, heat.cells[i].of[measure], LOAD_QUANTUM);
        }
        packed_close(&packed);
    }
    json_close(json);
}

void survey_page_write(Output *out, const Survey *survey, const Findings *findings,
                       const char *path) {
    Arena arena = {0};
    DrawnSet drawn = drawn_new(&arena, survey->steady->snapshot->mission);
    JsonWriter json = page_open(out);
    json_open_object(&json, "survey");
    json_write_integer(&json, "places", (int64_t)survey->layout.count);
    json_write_integer(&json, "players", survey->players);
    figures_write_load(&json, "mean", survey->summary.mean);
    figures_write_load(&json, "max", survey->summary.max);
    figures_write_load(&json, "unoptimized", survey->unoptimized);
    write_viewpoints(&json, &arena, &drawn, survey);
    write_heat(&json, &arena, survey);
    json_close(&json);
    page_close(&json, &drawn,
               &(PageNotes){path, findings, survey->assumptions, survey->assumption_count});
    arena_release(&arena);
}
