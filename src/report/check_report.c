/* The text and JSON forms of a check, and the choice among all of its formats. */
#include "report/check_report.h"

#include "base/text.h"
#include "report/findings_report.h"
#include "report/prose.h"

#include <assert.h>

bool check_report_is_for_ci(Format format) {
    return format == FORMAT_SARIF || format == FORMAT_GITHUB || format == FORMAT_GITLAB ||
           format == FORMAT_JUNIT;
}

void check_report_write_remarks(Output *out, const CheckReport *report) {
    if (report->missions.count == 0 && report->complete) {
        prose_line(out, "No missions were found.");
    }
    if (report->remark != NULL) {
        prose_paragraph(out, "", "%s", report->remark);
    }
}

/* With many missions these would bury the findings; the JSON form has them all. */
static void write_assumptions(Output *out, const CheckedMission *mission) {
    if (mission->assumption_count == 0) {
        return;
    }
    prose_heading(out, "Assumed:");
    for (size_t i = 0; i < mission->assumption_count; i++) {
        prose_paragraph(out, "  - ", "%s", mission->assumptions[i]);
    }
    output_char(out, '\n');
}

static void write_text(Output *out, const CheckReport *report) {
    if (report->as_table) {
        mission_table_write(out, FORMAT_TEXT, report);
    } else {
        findings_write_text(out, &report->findings, report->quiet);
    }
    if (report->quiet) {
        return;
    }
    const size_t count = report->missions.count;
    if (report->as_table) {
        output_char(out, '\n');
    } else {
        if (count == 1) {
            write_assumptions(out, &report->missions.items[0]);
        }
        coverage_write_text(out, report);
    }
    spawner_lines_write_text(out, report);
    if (count > 0) {
        Arena arena = {0};
        prose_heading(out, "Checked %zu mission%s: %s%s.", count, text_plural(count),
                      findings_tally(&arena, &report->findings),
                      report->only_new ? " beyond the baseline" : "");
        arena_release(&arena);
    }
    check_report_write_remarks(out, report);
}

static void write_json_assumptions(JsonWriter *json, const CheckReport *report) {
    Arena arena = {0};
    ARRAY(const char *) lines = {0};
    for (size_t i = 0; i < report->missions.count; i++) {
        const CheckedMission *mission = &report->missions.items[i];
        for (size_t line = 0; line < mission->assumption_count; line++) {
            ARRAY_PUSH(&lines,
                       arena_format(&arena, "%s: %s", mission->path, mission->assumptions[line]));
        }
    }
    if (lines.count > 0) {
        json_write_texts(json, "assumptions", lines.items, lines.count);
    }
    ARRAY_FREE(&lines);
    arena_release(&arena);
}

static void write_json(Output *out, const CheckReport *report) {
    JsonWriter json = json_writer(out);
    json_open_report(&json, NULL);
    findings_write_json(&json, "findings", &report->findings);
    write_json_assumptions(&json, report);
    coverage_write_json(&json, report);
    spawner_lines_write_json(&json, report);
    if (report->as_table) {
        mission_table_write_json(&json, report);
    }
    json_close(&json);
}

static void write_jsonl(Output *out, const CheckReport *report) {
    findings_write_jsonl(out, &report->findings);
}

static void write_csv(Output *out, const CheckReport *report) {
    findings_write_csv(out, &report->findings);
}

static void write_gcc(Output *out, const CheckReport *report) {
    for (size_t i = 0; i < report->findings.list.count; i++) {
        finding_write_line(out, report->findings.list.items[i]);
    }
}

void check_report_write(Output *out, Format format, const CheckReport *report) {
    static void (*const WRITERS[FORMAT_COUNT])(Output *, const CheckReport *) = {
        [FORMAT_TEXT] = write_text,        [FORMAT_JSON] = write_json,
        [FORMAT_JSONL] = write_jsonl,      [FORMAT_CSV] = write_csv,
        [FORMAT_GCC] = write_gcc,          [FORMAT_SARIF] = ci_write_sarif,
        [FORMAT_GITHUB] = ci_write_github, [FORMAT_GITLAB] = ci_write_gitlab,
        [FORMAT_JUNIT] = ci_write_junit};
    assert(WRITERS[format] != NULL);
    if (report->as_table && (format == FORMAT_CSV || format == FORMAT_JSONL)) {
        mission_table_write(out, format, report);
    } else {
        WRITERS[format](out, report);
    }
}
