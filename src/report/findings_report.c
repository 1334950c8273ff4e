/* The formats that every command has for findings. Those for CI services are in findings_ci.c. */
#include "report/findings_report.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/excerpt.h"
#include "report/table.h"

enum {
    MEMBERS_SHOWN = 8
};

static const Style SEVERITY_STYLES[] = {
    [SEVERITY_NOTE] = STYLE_CYAN, [SEVERITY_WARNING] = STYLE_YELLOW, [SEVERITY_ERROR] = STYLE_RED};

void finding_write_line(Output *out, const Finding *finding) {
    Arena arena = {0};
    const char *path = place_path(&arena, finding->place);
    const SourceLine where = place_line(finding->place);
    prose_style(out, STYLE_BOLD);
    escape_text(out, ESCAPE_TERMINAL, path != NULL ? path : "lodlint");
    if (where.line > 0) {
        output_format(out, ":%u:%u", (unsigned)where.line, (unsigned)where.column);
    }
    output_text(out, ": ");
    prose_style(out, SEVERITY_STYLES[finding->severity]);
    output_format(out, "%s: ", severity_name(finding->severity));
    prose_style(out, STYLE_BOLD);
    escape_text(out, ESCAPE_TERMINAL, finding->message);
    prose_style(out, STYLE_PLAIN);
    output_format(out, " [%s]\n", rule_get(finding->rule)->name);
    arena_release(&arena);
}

static void write_members(Output *out, const Finding *finding) {
    const size_t count = finding->members.count;
    Buffer names = {0};
    for (size_t i = 0; i < count && i < MEMBERS_SHOWN; i++) {
        buffer_format(&names, "%s%s", i > 0 ? ", " : "", finding->members.items[i]);
    }
    if (count > MEMBERS_SHOWN) {
        buffer_format(&names, " and %zu more (--format json lists them)", count - MEMBERS_SHOWN);
    }
    prose_paragraph(out, "  ids: ", "%s", buffer_text(&names));
    buffer_free(&names);
}

static void write_text(Output *out, const Finding *finding) {
    finding_write_line(out, finding);
    const SourceLine where = place_line(finding->place);
    if (where.line > 0 && finding->place.offset != PLACE_WHOLE_FILE &&
        finding->place.source->bytes != NULL) {
        excerpt_write(out, &where, SEVERITY_STYLES[finding->severity]);
    }
    if (finding->members.count > 1) {
        write_members(out, finding);
    }
    const char *why = rule_get(finding->rule)->why;
    if (why != NULL) {
        prose_paragraph(out, "  why: ", "%s", why);
    }
    if (finding->help != NULL) {
        prose_paragraph(out, "  fix: ", "%s", finding->help);
    }
    output_char(out, '\n');
}

void findings_write_text(Output *out, const Findings *findings, bool quiet) {
    for (size_t i = 0; i < findings->list.count && !output_stopped(out); i++) {
        (quiet ? finding_write_line : write_text)(out, findings->list.items[i]);
    }
}

const char *findings_tally(Arena *arena, const Findings *findings) {
    size_t counts[SEVERITY_ERROR + 1] = {0};
    for (size_t i = 0; i < findings->list.count; i++) {
        counts[findings->list.items[i]->severity]++;
    }
    Buffer tally = {0};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        if (counts[severity] > 0) {
            buffer_format(&tally, "%s%zu %s%s", tally.length > 0 ? ", " : "", counts[severity],
                          severity_name((Severity)severity), text_plural(counts[severity]));
        }
    }
    return tally.length > 0 ? buffer_finish(&tally, arena) : "no findings";
}

static void write_line_number(JsonWriter *json, const char *key, uint32_t number) {
    if (number > 0) {
        json_write_integer(json, key, number);
    } else {
        json_write_null(json, key);
    }
}

static void write_details(JsonWriter *json, const Finding *finding) {
    if (finding->members.count > 0) {
        json_write_texts(json, "members", finding->members.items, finding->members.count);
    }
    if (finding->fix_key != NULL) {
        json_open_object(json, "fix");
        json_write_text(json, "key", finding->fix_key);
        json_write_exact(json, "value", finding->fix_value);
        json_write_text(json, "entity", finding->fix_entity);
        json_close(json);
    }
    if (finding->has_time) {
        json_write_real(json, "time", finding->time);
        json_write_integer(json, "frame", finding->frame);
    }
    if (finding->has_position) {
        json_write_point(json, "position", finding->position);
    }
}

void finding_write_json(JsonWriter *json, const char *key, const Finding *finding) {
    Arena arena = {0};
    const SourceLine where = place_line(finding->place);
    json_open_line_object(json, key);
    json_write_text(json, "rule", rule_get(finding->rule)->name);
    json_write_text(json, "severity", severity_name(finding->severity));
    json_write_text(json, "message", finding->message);
    json_write_text(json, "file", place_path(&arena, finding->place));
    write_line_number(json, "line", where.line);
    write_line_number(json, "column", where.column);
    json_write_text(json, "entity", finding->entity);
    json_write_integer(json, "count", finding->count);
    json_write_text(json, "help", finding->help);
    write_details(json, finding);
    json_close(json);
    arena_release(&arena);
}

void findings_write_json(JsonWriter *json, const char *key, const Findings *findings) {
    json_open_list(json, key);
    for (size_t i = 0; i < findings->list.count; i++) {
        finding_write_json(json, NULL, findings->list.items[i]);
    }
    json_close(json);
}

void findings_write_jsonl(Output *out, const Findings *findings) {
    JsonWriter json = json_writer(out);
    for (size_t i = 0; i < findings->list.count; i++) {
        finding_write_json(&json, NULL, findings->list.items[i]);
    }
}

static void write_row(Table *table, const Finding *finding) {
    Arena arena = {0};
    const SourceLine where = place_line(finding->place);
    table_text(table, rule_get(finding->rule)->name);
    table_text(table, severity_name(finding->severity));
    table_text(table, finding->message);
    table_text(table, place_path(&arena, finding->place));
    table_real(table, where.line > 0 ? (double)where.line : (double)NAN);
    table_real(table, where.line > 0 ? (double)where.column : (double)NAN);
    table_text(table, finding->entity);
    table_integer(table, finding->count);
    table_text(table, finding->help);
    table_end_row(table);
    arena_release(&arena);
}

void findings_write_csv(Output *out, const Findings *findings) {
    static const char *const COLUMNS[] = {"rule",   "severity", "message", "file", "line",
                                          "column", "entity",   "count",   "help"};
    Table table = table_open(out, FORMAT_CSV, COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < findings->list.count; i++) {
        write_row(&table, findings->list.items[i]);
    }
    table_close(&table);
}
