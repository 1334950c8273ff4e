/* `lodlint decide`: answers a contract's schedule requests, a row for each. */
#include "cli/commands.h"
#include "report/table.h"
#include "rules/requests.h"

static const char *const COLUMNS[] = {"request", "mode", "command", "target", "activity",
                                      "block",   "path", "issues",  "x",      "y",
                                      "z",       "from", "to"};

static void write_row(Table *table, const Decision *row) {
    table_text(table, row->request);
    table_text(table, row->mode != MODE_NONE ? MODE_NAMES[row->mode] : NULL);
    table_text(table, row->command != COMMAND_NONE ? COMMAND_NAMES[row->command] : NULL);
    table_text(table, row->target);
    table_text(table, row->activity);
    if (row->block != NONE) {
        table_integer(table, row->block);
    } else {
        table_empty(table);
    }
    table_texts(table, row->path, (size_t)row->path_count);
    table_texts(table, row->issues, (size_t)row->issue_count);
    const double axes[] = {row->position.x, row->position.y, row->position.z};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        table_real(table, row->target != NULL ? axes[i] : (double)NAN);
    }
    table_text(table, row->from);
    table_text(table, row->to);
    table_end_row(table);
}

static void write_rows(Table table, Decisions decisions) {
    for (Index i = 0; i < decisions.count; i++) {
        write_row(&table, &decisions.rows[i]);
    }
    table_close(&table);
}

static void write_document(Session *session, const Mission *mission, Decisions decisions) {
    Index blocked = 0;
    for (Index i = 0; i < decisions.count; i++) {
        blocked += decisions.rows[i].mode == MODE_NONE ? 1 : 0;
    }
    JsonWriter json = json_writer(session_output(session));
    json_open_report(&json, "decide");
    write_rows(table_open_json(&json, "rows", COLUMNS, COUNT_OF(COLUMNS)), decisions);
    json_open_line_object(&json, "summary");
    json_write_integer(&json, "requests", decisions.count);
    json_write_integer(&json, "blocked", blocked);
    json_close(&json);
    session_write_findings(session, &json);
    json_write_texts(&json, "assumptions", mission_assumption_texts(&session->job.arena, mission),
                     (size_t)mission->assumption_count);
    json_close(&json);
}

void command_decide(Session *session) {
    const char *path = session->options->operands.items[0];
    const Mission *mission = session_open_mission(session, &session->job, path);
    if (mission == NULL) {
        return;
    }
    const Decisions decisions = decide_requests(&session->job, mission);
    session->keep_output = true;
    const Format format = session->options->format;
    if (format == FORMAT_JSON) {
        write_document(session, mission, decisions);
    } else if (format == FORMAT_TEXT && decisions.count == 0) {
        output_text(session_output(session), "The contract has no \"requests\" to decide.\n");
    } else {
        write_rows(table_open(session_output(session), format, COLUMNS, COUNT_OF(COLUMNS)),
                   decisions);
    }
}
