#include "report/replay/rows.h"

#include "base/memory.h"
#include "report/table.h"

/* Most entities stand still, so their coordinates are spelled once. */
typedef struct {
    TableCell id;
    TableCell start[3];
    Vec3 position;
    Index entity;
} EntityCells;

/* Words that recur are spelled once, in the table's own format. */
struct ReplayRows {
    RowsKind kind;
    SystemSet systems;
    RowFilter filter;
    const Mission *mission;
    const Recording *recording;
    Table table;
    Arena arena;
    ARRAY(EntityCells) entities; /* those that are kept */
    TableCell *locations;        /* from index NONE */
    TableCell *machines;
    TableCell modes[MODE_COUNT];
    TableCell commands[COMMAND_COUNT];
    TableCell loads[MESH_COUNT];
    TableCell frame;
    TableCell time;
    TableCell clock;
    TableCell day;
};

static void prepare_words(Table *table, TableCell *cells, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cells[i] = table_prepare_text(table, words[i]);
    }
}

static void prepare_states(ReplayRows *rows) {
    const Mission *mission = rows->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Vec3 start = mission->entities[i].position;
        if (row_is_kept(rows->filter.entities, i)) {
            ARRAY_PUSH(&rows->entities,
                       (EntityCells){table_prepare_text(&rows->table, mission->entities[i].id),
                                     {table_prepare_real(&rows->table, start.x),
                                      table_prepare_real(&rows->table, start.y),
                                      table_prepare_real(&rows->table, start.z)},
                                     start,
                                     i});
        }
    }
    rows->locations = ARENA_NEW(&rows->arena, TableCell, (size_t)mission->location_count + 1) + 1;
    for (Index i = NONE; i < mission->location_count; i++) {
        rows->locations[i] =
            table_prepare_text(&rows->table, i != NONE ? mission->locations[i].id : NULL);
    }
    prepare_words(&rows->table, rows->modes, MODE_NAMES, MODE_COUNT);
    prepare_words(&rows->table, rows->commands, COMMAND_NAMES, COMMAND_COUNT);
    prepare_words(&rows->table, rows->loads, MESH_NAMES, MESH_COUNT);
}

static void prepare_frame(ReplayRows *rows, const Frame *frame) {
    if (rows->machines == NULL) {
        rows->machines = ARENA_NEW(&rows->arena, TableCell, (size_t)frame->machine_count);
        for (Index i = 0; i < frame->machine_count; i++) {
            rows->machines[i] = table_prepare_text(&rows->table, frame->machines[i].name);
        }
    }
    rows->frame = table_prepare_integer(&rows->table, frame->index);
    rows->time = table_prepare_real(&rows->table, frame->time);
    rows->clock = table_prepare_text(&rows->table, clock_digits(frame->clock).text);
    rows->day = table_prepare_text(&rows->table,
                                   clock_day_name(&rows->mission->settings.clock, frame->clock));
}

static const char *const FRAME_COLUMNS[] = {
    "frame", "time",       "active",    "frozen", "thinks",         "cost_us",
    "full",  "simplified", "teleports", "loaded", "resident_bytes", "transfers",
    "ai",    "ai_active",  "clock",     "day"};

static void write_frame(ReplayRows *rows, Sim *sim, const Frame *frame) {
    (void)sim;
    Table *table = &rows->table;
    table_integer(table, frame->index);
    table_real(table, frame->time);
    table_integer(table, frame->active);
    table_integer(table, frame->frozen);
    table_integer(table, frame->thinks);
    table_thousandths(table, frame->cost_ns);
    table_integer(table, frame->full);
    table_integer(table, frame->simplified);
    table_integer(table, frame->teleport_commands);
    table_integer(table, frame->loaded);
    table_integer(table, frame->resident_bytes);
    table_integer(table, frame->transfers);
    table_integer(table, frame->ai);
    table_integer(table, frame->ai_active);
    table_text(table, clock_digits(frame->clock).text);
    table_text(table, clock_day_name(&rows->mission->settings.clock, frame->clock));
    table_end_row(table);
}

static const char *const STATE_COLUMNS[] = {
    "frame",  "time",   "entity",        "x",       "y",     "z",       "distance", "in_view",
    "active", "thinks", "interval",      "cost_us", "mode",  "command", "target",   "load",
    "level",  "owner",  "load_distance", "band",    "clock", "day"};

static inline void put_coordinate(Table *table, double value, double start, const TableCell *cell) {
    if (value == start) {
        table_cell(table, cell);
    } else {
        table_real(table, value);
    }
}

static void write_state(ReplayRows *rows, const EntityCells *cells, const EntityState *state) {
    Table *table = &rows->table;
    table_cell(table, &rows->frame);
    table_cell(table, &rows->time);
    table_cell(table, &cells->id);
    put_coordinate(table, state->position.x, cells->position.x, &cells->start[0]);
    put_coordinate(table, state->position.y, cells->position.y, &cells->start[1]);
    put_coordinate(table, state->position.z, cells->position.z, &cells->start[2]);
    table_real(table, state->distance);
    table_bool(table, state->in_view);
    table_bool(table, state->active);
    table_bool(table, state->thinks);
    if (state->interval > 0) {
        table_integer(table, state->interval);
    } else {
        table_empty(table);
    }
    table_thousandths(table, state->cost_ns);
    table_cell(table, &rows->modes[state->mode]);
    table_cell(table, &rows->commands[state->command]);
    table_cell(table, &rows->locations[state->target]);
    table_cell(table, &rows->loads[state->mesh]);
    event_rows_put_level(table, state->level);
    table_cell(table, &rows->machines[state->owner]);
    table_real(table, state->load_distance);
    if (state->band != NULL) {
        table_text(table, state->band->id);
    } else {
        table_empty(table);
    }
    table_cell(table, &rows->clock);
    table_cell(table, &rows->day);
    table_end_row(table);
}

static void write_states(ReplayRows *rows, Sim *sim, const Frame *frame) {
    prepare_frame(rows, frame);
    for (size_t i = 0; i < rows->entities.count; i++) {
        const EntityState state = sim_entity(sim, rows->entities.items[i].entity);
        if (state.present) {
            write_state(rows, &rows->entities.items[i], &state);
        }
    }
}

static void write_events(ReplayRows *rows, Sim *sim, const Frame *frame) {
    event_rows_write(&(EventRows){&rows->table, rows->mission, rows->recording, rows->systems,
                                  &rows->filter, sim, frame});
}

static const char *const MACHINE_COLUMNS[] = {"frame",  "time",   "machine", "owned",
                                              "active", "thinks", "cost_us"};

static void write_machines(ReplayRows *rows, Sim *sim, const Frame *frame) {
    (void)sim;
    Table *table = &rows->table;
    prepare_frame(rows, frame);
    for (Index i = 0; i < frame->machine_count; i++) {
        const MachineLoad *load = &frame->machines[i];
        table_cell(table, &rows->frame);
        table_cell(table, &rows->time);
        table_cell(table, &rows->machines[i]);
        table_integer(table, load->owned);
        table_integer(table, load->active);
        table_integer(table, load->thinks);
        table_thousandths(table, load->cost_ns);
        table_end_row(table);
    }
}

static const char *const ENTITY_COLUMNS[] = {"entity", "kind",    "group", "active_frames",
                                             "thinks", "cost_us", "wakes", "visible_changes",
                                             "closest"};

static void write_entities(ReplayRows *rows, const ReplaySummary *summary) {
    Table *table = &rows->table;
    const Mission *mission = rows->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        const EntityTotals *totals = &summary->entities[i];
        if (summary->left_out[i] || !row_is_kept(rows->filter.entities, i)) {
            continue;
        }
        table_text(table, entity->id);
        table_text(table, KIND_NAMES[entity->kind]);
        table_text(table, entity->group != NONE ? mission->groups[entity->group].id : NULL);
        table_integer(table, totals->active_frames);
        table_integer(table, totals->thinks);
        table_thousandths(table, totals->cost_ns);
        table_integer(table, totals->wakes);
        table_integer(table, totals->visible_changes);
        table_real(table, totals->closest);
        table_end_row(table);
    }
}

static const char *const SUMMARY_COLUMNS[] = {"frames",
                                              "entities",
                                              "active_mean",
                                              "active_p95",
                                              "active_max",
                                              "active_peak_frame",
                                              "thinks_mean",
                                              "thinks_p95",
                                              "thinks_max",
                                              "thinks_peak_frame",
                                              "cost_us_mean",
                                              "cost_us_p95",
                                              "cost_us_max",
                                              "cost_us_peak_frame",
                                              "unoptimized_cost_us",
                                              "ai_mean",
                                              "ai_p95",
                                              "ai_max",
                                              "ai_peak_frame",
                                              "ai_active_mean",
                                              "ai_active_p95",
                                              "ai_active_max",
                                              "ai_active_peak_frame"};

static void put_statistic(Table *table, const Statistic *statistic, double unit) {
    table_real(table, statistic->mean / unit);
    table_real(table, (double)statistic->p95 / unit);
    table_real(table, (double)statistic->max / unit);
    table_integer(table, statistic->peak_frame);
}

static void write_summary(ReplayRows *rows, const ReplaySummary *summary) {
    Table *table = &rows->table;
    table_integer(table, summary->frames);
    table_integer(table, summary->entity_count);
    put_statistic(table, &summary->active, 1);
    put_statistic(table, &summary->thinks, 1);
    put_statistic(table, &summary->cost_ns, 1000);
    table_real(table, summary->unoptimized_ns / 1000);
    put_statistic(table, &summary->ai, 1);
    put_statistic(table, &summary->ai_active, 1);
    table_end_row(table);
}

const char *const ROWS_NAMES[ROWS_COUNT + 1] = {
    [ROWS_SUMMARY] = "summary", [ROWS_FRAMES] = "frames",     [ROWS_STATES] = "states",
    [ROWS_EVENTS] = "events",   [ROWS_ENTITIES] = "entities", [ROWS_MACHINES] = "machines"};

static const struct {
    const char *const *columns;
    size_t column_count;
    void (*on_frame)(ReplayRows *rows, Sim *sim, const Frame *frame);
    void (*at_end)(ReplayRows *rows, const ReplaySummary *summary);
} REPORTS[ROWS_COUNT] = {
    [ROWS_SUMMARY] = {SUMMARY_COLUMNS, COUNT_OF(SUMMARY_COLUMNS), NULL, write_summary},
    [ROWS_FRAMES] = {FRAME_COLUMNS, COUNT_OF(FRAME_COLUMNS), write_frame, NULL},
    [ROWS_STATES] = {STATE_COLUMNS, COUNT_OF(STATE_COLUMNS), write_states, NULL},
    [ROWS_EVENTS] = {EVENT_COLUMNS, COUNT_OF(EVENT_COLUMNS), write_events, NULL},
    [ROWS_ENTITIES] = {ENTITY_COLUMNS, COUNT_OF(ENTITY_COLUMNS), NULL, write_entities},
    [ROWS_MACHINES] = {MACHINE_COLUMNS, COUNT_OF(MACHINE_COLUMNS), write_machines, NULL},
};

ReplayRows *rows_open(RowsKind kind, SystemSet systems, RowFilter filter, const Mission *mission,
                      const Recording *recording, Output *out, Format format, JsonWriter *json) {
    ReplayRows *rows = memory_alloc(1, sizeof *rows);
    rows->kind = kind;
    rows->systems = systems;
    rows->filter = filter;
    rows->mission = mission;
    rows->recording = recording;
    rows->table =
        json != NULL
            ? table_open_json(json, "rows", REPORTS[kind].columns, REPORTS[kind].column_count)
            : table_open(out, format, REPORTS[kind].columns, REPORTS[kind].column_count);
    if (kind == ROWS_STATES) {
        prepare_states(rows);
    }
    return rows;
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    ReplayRows *rows = context;
    if (REPORTS[rows->kind].on_frame != NULL && frame->index >= rows->filter.first_frame &&
        frame->index <= rows->filter.last_frame) {
        REPORTS[rows->kind].on_frame(rows, sim, frame);
    }
    return !output_stopped(rows->table.out);
}

ReplayListener rows_listener(ReplayRows *rows) {
    return (ReplayListener){on_frame, rows};
}

void rows_close(ReplayRows *rows, const ReplaySummary *summary) {
    if (REPORTS[rows->kind].at_end != NULL) {
        REPORTS[rows->kind].at_end(rows, summary);
    }
    table_close(&rows->table);
    ARRAY_FREE(&rows->entities);
    arena_release(&rows->arena);
    free(rows);
}
