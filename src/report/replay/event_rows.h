/* The `events` report: a row for each change of a frame. */
#ifndef LODLINT_REPORT_REPLAY_EVENT_ROWS_H
#define LODLINT_REPORT_REPLAY_EVENT_ROWS_H

#include "report/replay/row_filter.h"
#include "report/table.h"
#include "sim/sim.h"

/* A bit for each System. */
typedef uint32_t SystemSet;

enum {
    SYSTEMS_ALL = (1U << SYSTEM_COUNT) - 1,
    SYSTEMS_USUAL =
        SYSTEMS_ALL & ~(1U << SYSTEM_PRESENCE | 1U << SYSTEM_TELEPORT | 1U << SYSTEM_BLOCK),
    EVENT_COLUMN_COUNT = 11
};

/* Ends with NULL. */
extern const char *const SYSTEM_NAMES[SYSTEM_COUNT + 1];
extern const char *const MESH_NAMES[MESH_COUNT];
extern const char *const EVENT_COLUMNS[EVENT_COLUMN_COUNT];

typedef struct {
    Table *table;
    const Mission *mission;
    const Recording *recording;
    SystemSet systems;
    const RowFilter *filter;
    Sim *sim;
    const Frame *frame;
} EventRows;

/* As the column `by` has it. */
const char *cause_name(const Mission *mission, const Recording *recording, Cause cause);
void event_rows_write(const EventRows *rows);
void event_rows_put_level(Table *table, int32_t level);

#endif
