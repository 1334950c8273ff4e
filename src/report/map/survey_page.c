/* The page can put the players at chosen positions, its "viewpoints", and on cells of the heat map,
 * its "stands". Each is one frame of its history. */
#include "report/map/survey_page.h"

#include "model/subject.h"
#include "report/advice/figures.h"
#include "report/map/heat.h"
#include "report/map/history.h"
#include "report/map/lexicon.h"
#include "report/map/packed.h"
#include "report/map/page.h"

enum {
    MOST_STANDS = 20000,
    MOST_READINGS = 20000000, /* of an entity at a stand */
    MOST_TIME_BYTES = 120
};

typedef struct {
    const char *kind; /* NULL for a stand */
    const Vec3 *positions;
    size_t position_count;
    size_t moment;
    Index nearest_ai;
    Index finding; /* among those that the page lists, or NONE */
    SteadyLoad load;
} Viewpoint;

typedef ARRAY(Viewpoint) Viewpoints;

static void add_viewpoint(Viewpoints *viewpoints, const char *kind, const Vec3 *positions,
                          size_t count, size_t moment) {
    ARRAY_PUSH(viewpoints, (Viewpoint){kind, positions, count, moment, NONE, NONE, {{0}}});
}

static void list_viewpoints(Viewpoints *viewpoints, const Survey *survey,
                            const Finding *const *findings) {
    if (survey->players > 1) {
        add_viewpoint(viewpoints, "party", survey->party.positions, survey->party.position_count,
                      survey->party.moment);
    }
    for (size_t i = 0; i < survey->spot_count; i++) {
        add_viewpoint(viewpoints, "spot", survey->spots[i].positions, 1, survey->spots[i].moment);
        viewpoints->items[viewpoints->count - 1].nearest_ai = survey->spots[i].nearest_ai;
    }
    if (survey->has_start) {
        add_viewpoint(viewpoints, "start", survey->steady->snapshot->starts, 1, 0);
    }
    add_viewpoint(viewpoints, "far", NULL, 0, survey->worst_moment);
    for (Index i = 0; findings[i] != NULL; i++) {
        if (findings[i]->has_position) {
            add_viewpoint(viewpoints, "finding", &findings[i]->position, 1, survey->worst_moment);
            viewpoints->items[viewpoints->count - 1].finding = i;
        }
    }
}

/* Rows are gone through to and fro, so that little changes from one stand to the next. Returns how
 * many cells apart they are. */
static size_t list_stands(Viewpoints *viewpoints, const Survey *survey, const Heat *heat,
                          Index entities) {
    const double most = smaller(MOST_STANDS, MOST_READINGS / (entities + 1.0));
    const size_t every = (size_t)larger(1, ceil(sqrt((double)(heat->columns * heat->rows) / most)));
    const size_t across = (heat->columns + every - 1) / every;
    for (size_t row = 0; row * every < heat->rows; row++) {
        for (size_t step = 0; step < across; step++) {
            const size_t column = row % 2 == 0 ? step : across - 1 - step;
            const size_t cell = every * (row * heat->columns + column);
            const size_t position = heat->costliest[cell];
            if (heat->cells[cell].of[MEASURE_COST_US] >= 0) {
                add_viewpoint(viewpoints, NULL, &survey->layout.positions[position], 1,
                              survey->alone.moments[position]);
            }
        }
    }
    return every;
}

static ShownState shown_state(const SteadyState *state) {
    if (!role_is_listed(&state->role) || state->role.played) {
        return SHOWN_ABSENT;
    }
    return state->awake ? SHOWN_AWAKE : SHOWN_FROZEN;
}

static ShownWaking shown_waking(const Steady *steady, Index entity, const SteadyState *state) {
    if (!role_runs(&steady->untriggered->snapshot->entities[entity].role)) {
        return WAKING_BY_TRIGGER;
    }
    if (awake_depends_on_players(steady, state->entity)) {
        return WAKING_BY_PLAYERS;
    }
    return state->role.can_freeze ? WAKING_BY_ENEMIES : WAKING_ALWAYS;
}

static int32_t quanta_between(const DrawnSet *drawn, double from, double to) {
    return (int32_t)larger(-INT32_MAX, smaller(round((to - from) / drawn->quantum), INT32_MAX));
}

/* As they are in the steady load that was last asked for. */
static void note_entities(History *history, DrawnSet *drawn, const Steady *steady,
                          int64_t viewpoint) {
    for (Index row = 0; row < drawn->count; row++) {
        const Index index = drawn->entities[row];
        const SteadyState state = steady_state(steady, index);
        const SnapshotEntity *entity = state.entity;
        const Index subject = entity->role.subject;
        const Vec3 start = drawn->mission->entities[index].position;
        int32_t values[SURVEY_CHANNEL_COUNT] = {
            [CHANNEL_STATE] = (int32_t)shown_state(&state),
            [CHANNEL_KIND] = (int32_t)entity->role.kind,
            [CHANNEL_GROUP] =
                drawn_add_group(drawn, subject_is_group(drawn->mission, subject) ? subject : NONE),
            [CHANNEL_RIDES] = entity->rides != NONE ? drawn->rows[entity->rides] : NONE,
            [CHANNEL_EAST] = quanta_between(drawn, start.x, entity->position.x),
            [CHANNEL_NORTH] = quanta_between(drawn, start.y, entity->position.y)};
        /* These two matter only while it is awake, and take no room while they stay. */
        values[CHANNEL_COST_NS] =
            state.awake ? history_cost(1000 * steady_entity_load(steady, index).of[MEASURE_COST_US])
                        : history_latest(history, row, CHANNEL_COST_NS);
        values[CHANNEL_WAKING] = state.awake ? (int32_t)shown_waking(steady, index, &state)
                                             : history_latest(history, row, CHANNEL_WAKING);
        for (int32_t channel = 0; channel < SURVEY_CHANNEL_COUNT; channel++) {
            history_set(history, row, channel, viewpoint, values[channel]);
        }
    }
}

/* NULL unless the load depends on the time. */
static const char *time_of(Arena *arena, const Survey *survey, const Viewpoint *viewpoint) {
    return survey->cycle.timed
               ? clock_reading_text(arena, &survey->mission->settings.clock,
                                    cycle_reading(&survey->cycle, viewpoint->moment))
               : NULL;
}

static void write_viewpoint(JsonWriter *json, const DrawnSet *drawn, const Viewpoint *viewpoint,
                            const char *when) {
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
    figures_write_load(json, "load", viewpoint->load);
    json_write_text(json, "when", when);
    json_write_integer(json, "near",
                       viewpoint->nearest_ai != NONE ? drawn->rows[viewpoint->nearest_ai] : NONE);
    json_write_integer(json, "finding", viewpoint->finding);
    json_close(json);
}

/* Only those that the history still holds. */
static void write_stands(JsonWriter *json, Arena *arena, const Survey *survey,
                         const Viewpoints *viewpoints, const Stops *stops) {
    static const char *const COLUMNS[] = {"frames", "when", "x", "y"};
    Lexicon times = {0};
    json_open_object(json, "stands");
    for (size_t column = 0; column < COUNT_OF(COLUMNS) + COUNT_OF(MEASURE_NAMES); column++) {
        const bool is_measure = column >= COUNT_OF(COLUMNS);
        const size_t measure = is_measure ? column - COUNT_OF(COLUMNS) : 0;
        Packed packed = packed_open(json, is_measure ? MEASURE_NAMES[measure] : COLUMNS[column]);
        for (size_t i = 0; i < viewpoints->count; i++) {
            const Viewpoint *stand = &viewpoints->items[i];
            if (stand->kind == NULL && stops_hold(stops, (int64_t)i)) {
                const double cells[] = {
                    (double)i,
                    column == 1 ? lexicon_number(&times, time_of(arena, survey, stand)) : 0,
                    stand->positions->x, stand->positions->y};
                packed_add_real(&packed, is_measure ? stand->load.of[measure] : cells[column],
                                column < 2 ? 1 : LOAD_QUANTUM);
            }
        }
        packed_close(&packed);
    }
    lexicon_finish(&times, json, MOST_TIME_BYTES);
    json_close(json);
}

static void write_viewpoints(JsonWriter *json, Arena *arena, DrawnSet *drawn, const Survey *survey,
                             Viewpoints *viewpoints) {
    Stops stops = {.frames = (int64_t)viewpoints->count, .stride = 1};
    History history = history_new(arena, &stops, drawn->count, SURVEY_CHANNEL_COUNT);
    json_open_list(json, "viewpoints");
    for (int64_t i = 0; i < stops.frames; i++) {
        Viewpoint *viewpoint = &viewpoints->items[i];
        Steady *steady = cycle_steady(&survey->cycle, viewpoint->moment);
        viewpoint->load = steady_at(steady, viewpoint->positions, viewpoint->position_count);
        if (viewpoint->kind != NULL) {
            stops_pin(&stops, i);
            write_viewpoint(json, drawn, viewpoint, time_of(arena, survey, viewpoint));
        }
        note_entities(&history, drawn, steady, i);
    }
    json_close(json);
    history_finish(&history, json);
    write_stands(json, arena, survey, viewpoints, &stops);
    json_write_integer(json, "stand_stride", stops.stride);
    ARRAY_FREE(&stops.pinned);
}

/* What the page needs to say what could be done at a place. */
static void write_means(JsonWriter *json, const Settings *settings) {
    const GameTraits *game = game_traits(settings->game);
    json_open_line_object(json, "means");
    json_write_bool(json, "freezes", game->freezes && settings->activation.enabled);
    json_write_bool(json, "interleaves", game->interleaves);
    json_write_bool(json, "needs_range", game->fights_unseen);
    json_write_text(json, "flag_where", editor_where(settings->game, "group.dynamic"));
    json_close(json);
}

void survey_page_write(Output *out, const Survey *survey, const Findings *findings,
                       const char *path) {
    Arena arena = {0};
    DrawnSet drawn = drawn_new(&arena, survey->steady->snapshot->mission);
    const Heat heat = heat_gather(&arena, survey);
    Viewpoints viewpoints = {0};
    list_viewpoints(&viewpoints, survey, page_findings(&arena, findings));
    const size_t stand_every = list_stands(&viewpoints, survey, &heat, drawn.count);

    JsonWriter json = page_open(out);
    json_open_object(&json, "survey");
    json_write_integer(&json, "places", (int64_t)survey->layout.count);
    json_write_integer(&json, "players", survey->players);
    json_write_integer(&json, "stand_every", (int64_t)stand_every);
    figures_write_load(&json, "mean", survey->summary.mean);
    figures_write_load(&json, "max", survey->summary.max);
    figures_write_load(&json, "unoptimized", survey->unoptimized);
    write_viewpoints(&json, &arena, &drawn, survey, &viewpoints);
    heat_write(&json, &heat, &survey->layout.grid);
    write_means(&json, &survey->mission->settings);
    json_close(&json);
    page_close(&json, &drawn,
               &(PageNotes){path, findings, survey->assumptions, survey->assumption_count,
                            survey->headcount});
    ARRAY_FREE(&viewpoints);
    arena_release(&arena);
}
