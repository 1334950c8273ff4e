/* The verdict and the table come first, so each mission's part waits in a buffer until the end. */
#include "report/advice/folders_report.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/advice/sheet.h"
#include "report/findings_report.h"

#include <stdlib.h>

static const struct {
    const char *key;
    const char *words;
} STATUSES[PAIR_STATUS_COUNT] = {[PAIR_COMPARED] = {"compared", "compared"},
                                 [PAIR_ADDED] = {"added", "added"},
                                 [PAIR_REMOVED] = {"removed", "removed"},
                                 [PAIR_OLD_STOPPED] = {"old_stopped", "old does not load"},
                                 [PAIR_NEW_STOPPED] = {"new_stopped", "new does not load"}};

/* Costs are NAN for a version that was not measured. */
typedef struct {
    const char *path;
    PairStatus status;
    bool passed;
    double mean[VERSION_COUNT];
    double peak[VERSION_COUNT];
} Row;

struct FoldersReport {
    Format format;
    const char *folders[VERSION_COUNT];
    size_t counts[PAIR_STATUS_COUNT];
    size_t accepted;
    ARRAY(Row) rows; /* of what changed or failed */
    TextList failures;
    Buffer parts;
    JsonWriter json; /* its output is the buffer's, in every format */
    Arena arena;
};

FoldersReport *folders_report_new(Format format, const char *old_folder, const char *new_folder) {
    FoldersReport *report = memory_alloc(1, sizeof *report);
    *report = (FoldersReport){.format = format, .folders = {old_folder, new_folder}};
    report->json = json_writer(output_open_buffer(&report->parts));
    if (format == FORMAT_JSON) {
        json_open_report(&report->json, "compare_folders");
        json_open_list(&report->json, "missions");
    }
    return report;
}

static bool is_measured(PairStatus status, Version version) {
    return status == PAIR_COMPARED ||
           (version == VERSION_NEW && (status == PAIR_ADDED || status == PAIR_OLD_STOPPED));
}

static bool has_changed(const Comparison *comparison, const Row *row) {
    return comparison->entities.count > 0 || comparison->findings.count > 0 ||
           comparison->changed_spawners.count > 0 ||
           comparison->headcounts[VERSION_OLD].most != comparison->headcounts[VERSION_NEW].most ||
           fabs(row->peak[VERSION_NEW] - row->peak[VERSION_OLD]) > LOAD_TOLERANCE;
}

static void add_json(JsonWriter *json, const Row *row, const Comparison *comparison,
                     const CompareVerdict *verdict) {
    json_open_object(json, NULL);
    json_write_text(json, "path", row->path);
    json_write_text(json, "status", STATUSES[row->status].key);
    if (row->status == PAIR_COMPARED) {
        compare_write_json(json, comparison);
    } else if (is_measured(row->status, VERSION_NEW)) {
        figures_write_trial(json, "new", &comparison->trials[VERSION_NEW]);
    }
    compare_verdict_write_json(json, verdict);
    json_close(json);
}

static void note_verdict(FoldersReport *report, const char *path, const CompareVerdict *verdict) {
    report->accepted += verdict->accepted;
    if (!compare_verdict_passed(verdict)) {
        ARRAY_PUSH(&report->failures,
                   arena_format(&report->arena, "%s: %s", path,
                                compare_verdict_failures(&report->arena, verdict)));
    }
}

void folders_report_add(FoldersReport *report, const char *path, PairStatus status,
                        const Comparison *comparison, const CompareVerdict *verdict) {
    Row row = {path, status, compare_verdict_passed(verdict), {NAN, NAN}, {NAN, NAN}};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        if (is_measured(status, version)) {
            row.mean[version] = comparison->trials[version].mean.of[MEASURE_COST_US];
            row.peak[version] = comparison->trials[version].peak.of[MEASURE_COST_US];
        }
    }
    report->counts[status]++;
    note_verdict(report, path, verdict);
    const bool has_part = status == PAIR_COMPARED && has_changed(comparison, &row);
    if (has_part || status != PAIR_COMPARED || !row.passed) {
        ARRAY_PUSH(&report->rows, row);
    }
    if (report->format == FORMAT_JSON) {
        add_json(&report->json, &row, comparison, verdict);
    } else if (has_part) {
        output_char(report->json.out, '\n');
        compare_write_text(report->json.out, report->format, comparison, verdict);
    }
}

static void write_costs(Table *table, Arena *arena, const double *costs) {
    for (Version version = 0; version < VERSION_COUNT; version++) {
        table_figure(table, isnan(costs[version]) ? "-" : words_amount(arena, costs[version]));
    }
    table_figure(table, isnan(costs[VERSION_OLD])
                            ? "-"
                            : figures_change(arena, costs[VERSION_OLD], costs[VERSION_NEW]));
}

static void write_table(Sheet *sheet, const FoldersReport *report) {
    static const char *const HEADINGS[] = {"mission", "status",   "verdict", "old mean", "new",
                                           "change",  "old peak", "new",     "change"};
    Table table = sheet_table(sheet, HEADINGS, COUNT_OF(HEADINGS));
    for (size_t i = 0; i < report->rows.count; i++) {
        const Row *row = &report->rows.items[i];
        table_text(&table, row->path);
        table_text(&table, STATUSES[row->status].words);
        table_text(&table, row->passed ? "passed" : "failed");
        write_costs(&table, &sheet->arena, row->mean);
        write_costs(&table, &sheet->arena, row->peak);
        table_end_row(&table);
    }
    table_close(&table);
}

static const char *describe_counts(Arena *arena, const FoldersReport *report) {
    const size_t *counts = report->counts;
    const size_t stopped = counts[PAIR_OLD_STOPPED] + counts[PAIR_NEW_STOPPED];
    return arena_format(
        arena, "%zu mission%s compared, %zu added and %zu removed%s. %s", counts[PAIR_COMPARED],
        text_plural(counts[PAIR_COMPARED]), counts[PAIR_ADDED], counts[PAIR_REMOVED],
        stopped > 0 ? arena_format(arena, "; %zu could not be compared", stopped) : "",
        report->rows.count > 0 ? "Costs are modelled or calibrated, in us a frame."
                               : "None changed.");
}

static void write_summary(const FoldersReport *report, Output *out, double max_increase) {
    Sheet sheet = {.out = out, .format = report->format};
    sheet_heading(&sheet, "###",
                  arena_format(&sheet.arena, "From %s to %s", report->folders[VERSION_OLD],
                               report->folders[VERSION_NEW]));
    sheet_line(&sheet, describe_counts(&sheet.arena, report));
    if (report->rows.count > 0) {
        write_table(&sheet, report);
    }
    output_char(out, '\n');
    const CompareVerdict passed = {.max_increase = max_increase, .accepted = report->accepted};
    sheet_line(&sheet, report->failures.count > 0 ? "Failed:"
                                                  : compare_verdict_text(&sheet.arena, &passed));
    for (size_t i = 0; i < report->failures.count; i++) {
        sheet_item(&sheet, report->failures.items[i]);
    }
    arena_release(&sheet.arena);
}

bool folders_report_write(FoldersReport *report, Output *out, const CompareVerdict *of_search,
                          const Findings *findings) {
    note_verdict(report, report->folders[VERSION_NEW], of_search);
    JsonWriter *json = &report->json;
    if (report->format == FORMAT_JSON) {
        json_close(json);
        json_write_bool(json, "passed", report->failures.count == 0);
        json_write_texts(json, "failures", report->failures.items, report->failures.count);
        findings_write_json(json, "findings", findings);
        json_write_texts(json, "assumptions", NULL, 0);
        json_close(json);
    } else {
        write_summary(report, out, of_search->max_increase);
    }
    output_flush(json->out);
    output_bytes(out, buffer_text(&report->parts), report->parts.length);
    return report->failures.count == 0;
}

void folders_report_free(FoldersReport *report) {
    (void)output_close(report->json.out);
    buffer_free(&report->parts);
    ARRAY_FREE(&report->rows);
    ARRAY_FREE(&report->failures);
    arena_release(&report->arena);
    free(report);
}
