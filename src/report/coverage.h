/* How much of each mission `check` could work out. */
#ifndef LODLINT_REPORT_COVERAGE_H
#define LODLINT_REPORT_COVERAGE_H

#include "model/mission.h"
#include "report/json_writer.h"

typedef struct {
    const char *what;
    const char *path;   /* of the file, or of its archive */
    const char *member; /* in that archive, or NULL */
    uint32_t line;      /* or 0 */
} UnreadLine;

/* A line for the configuration's `spawners`. */
typedef struct {
    const char *spawner;
    const char *text;
} SpawnerLine;

typedef struct {
    int64_t ai;
    int64_t ai_most;
    ARRAY(UnreadLine) unread;
    ARRAY(SpawnerLine) spawner_lines;
} Coverage;

typedef struct CheckReport CheckReport;

/* Adds a mission, or one more map of it. The texts are copied to the arena. */
void coverage_add(Coverage *coverage, Arena *arena, const Mission *mission);
void coverage_release(Coverage *coverage);
/* "path:line", with the member if there is one. */
const char *coverage_locate(Arena *arena, const UnreadLine *line);
void coverage_write_json(JsonWriter *json, const CheckReport *report);
/* The first lines of one mission, or the commonest of many. */
void coverage_write_text(Output *out, const CheckReport *report);
/* The lines to add to `spawners`: each once, the commonest first. */
void spawner_lines_write_text(Output *out, const CheckReport *report);
void spawner_lines_write_json(JsonWriter *json, const CheckReport *report);

#endif
