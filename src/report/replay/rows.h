/* The reports of a replay that are tables. Most are written frame by frame, as a listener. */
#ifndef LODLINT_REPORT_REPLAY_ROWS_H
#define LODLINT_REPORT_REPLAY_ROWS_H

#include "replay/replay.h"
#include "report/format.h"
#include "report/json_writer.h"
#include "report/replay/event_rows.h"

typedef enum {
    ROWS_SUMMARY,
    ROWS_FRAMES,
    ROWS_STATES,
    ROWS_EVENTS,
    ROWS_ENTITIES,
    ROWS_MACHINES,
    ROWS_COUNT
} RowsKind;

typedef struct ReplayRows ReplayRows;

/* Ends with NULL. */
extern const char *const ROWS_NAMES[ROWS_COUNT + 1];

static inline bool rows_have_entities(RowsKind kind) {
    return kind == ROWS_STATES || kind == ROWS_EVENTS || kind == ROWS_ENTITIES;
}

static inline bool rows_have_frames(RowsKind kind) {
    return kind != ROWS_SUMMARY && kind != ROWS_ENTITIES;
}

/* With `json`, the rows are its list "rows"; otherwise they go to `out` in the format. */
ReplayRows *rows_open(RowsKind kind, SystemSet systems, RowFilter filter, const Mission *mission,
                      const Recording *recording, Output *out, Format format, JsonWriter *json);
/* It ends the replay when the output can take no more. */
ReplayListener rows_listener(ReplayRows *rows);
/* Writes the rows that come from the summary, and frees. */
void rows_close(ReplayRows *rows, const ReplaySummary *summary);

#endif
