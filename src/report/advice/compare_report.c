/* The figures and the verdict, then what accounts for them. */
#include "report/advice/compare_report.h"

#include "base/text.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/advice/sheet.h"

enum {
    ROWS_IN_TEXT = 10,
    FINDINGS_IN_TEXT = 30
};

typedef struct {
    Sheet sheet;
    const Comparison *comparison;
} CompareWriter;

static const char *describe_peak(CompareWriter *writer, Version version) {
    const Trial *trial = &writer->comparison->trials[version];
    if (isnan(trial->peak_time)) {
        return figures_peak_place(&writer->sheet.arena, writer->comparison->missions[version],
                                  trial);
    }
    return arena_format(&writer->sheet.arena, "%s s", number_grouped(trial->peak_time, 1).text);
}

static void write_figures(CompareWriter *writer) {
    static const char *const HEADINGS[] = {"a frame", "old", "new", "change"};
    const Comparison *comparison = writer->comparison;
    const Trial *before = &comparison->trials[VERSION_OLD];
    const Trial *after = &comparison->trials[VERSION_NEW];
    const Costs *costs = &comparison->missions[VERSION_NEW]->settings.costs;
    Arena *arena = &writer->sheet.arena;
    sheet_line(&writer->sheet,
               arena_format(arena, "%s load over %s %s of %s %s. The new peak is at %s.",
                            costs->calibrated != NULL ? "Calibrated" : "Modelled",
                            words_amount(arena, (double)after->samples),
                            isnan(after->peak_time) ? "places" : "frames",
                            text_equal(comparison->basis, "tour") ? "a made-up" : "the",
                            comparison->basis, describe_peak(writer, VERSION_NEW)));
    Table table = sheet_table(&writer->sheet, HEADINGS, COUNT_OF(HEADINGS));
    const Headcount *counts = comparison->headcounts;
    figures_compare_row(&table, arena, "ai at the start", (double)counts[VERSION_OLD].at_start,
                        (double)counts[VERSION_NEW].at_start);
    figures_compare_row(&table, arena, "ai at most", (double)counts[VERSION_OLD].most,
                        (double)counts[VERSION_NEW].most);
    figures_compare_trials(&table, arena, before, after);
    table_close(&table);
}

static const char *status_of(const CostChange *change) {
    if (change->index[VERSION_OLD] == NONE) {
        return "added";
    }
    return change->index[VERSION_NEW] == NONE ? "removed" : "changed";
}

static const char *label_of(CompareWriter *writer, const CostChange *change, bool is_group) {
    const Version version = change->index[VERSION_NEW] != NONE ? VERSION_NEW : VERSION_OLD;
    const Mission *mission = writer->comparison->missions[version];
    const Index index = change->index[version];
    return is_group ? group_label(&writer->sheet.arena, mission, &mission->groups[index])
                    : entity_label(&writer->sheet.arena, &mission->entities[index]);
}

static void write_cost_row(CompareWriter *writer, Table *table, const double *costs,
                           const char *status, const char *label) {
    const double change = costs[VERSION_NEW] - costs[VERSION_OLD];
    table_figure(table, arena_format(&writer->sheet.arena, "%c%s", change < 0 ? '-' : '+',
                                     words_amount(&writer->sheet.arena, fabs(change))));
    table_figure(table, words_amount(&writer->sheet.arena, costs[VERSION_OLD]));
    table_figure(table, words_amount(&writer->sheet.arena, costs[VERSION_NEW]));
    table_text(table, status);
    table_text(table, label);
    table_end_row(table);
}

static void write_costs(CompareWriter *writer, CostChanges changes, bool is_group) {
    const char *const headings[] = {"mean cost_us", "old", "new", "status",
                                    is_group ? "group" : "entity"};
    if (changes.count == 0) {
        return;
    }
    Table table = sheet_table(&writer->sheet, headings, COUNT_OF(headings));
    double rest[VERSION_COUNT] = {0, 0};
    for (size_t i = 0; i < changes.count; i++) {
        const CostChange *change = &changes.items[i];
        if (i < ROWS_IN_TEXT) {
            write_cost_row(writer, &table, change->cost_us, status_of(change),
                           label_of(writer, change, is_group));
        } else {
            rest[VERSION_OLD] += change->cost_us[VERSION_OLD];
            rest[VERSION_NEW] += change->cost_us[VERSION_NEW];
        }
    }
    if (changes.count > ROWS_IN_TEXT) {
        write_cost_row(
            writer, &table, rest, NULL,
            arena_format(&writer->sheet.arena, "%zu more", changes.count - ROWS_IN_TEXT));
    }
    table_close(&table);
}

static void write_findings(CompareWriter *writer) {
    const FindingsDiff *diff = &writer->comparison->findings;
    output_char(writer->sheet.out, '\n');
    sheet_heading(&writer->sheet, "####", "Findings");
    for (size_t i = 0; i < diff->count && i < FINDINGS_IN_TEXT; i++) {
        const FindingChange *change = &diff->changes[i];
        const Finding *finding = change->after != NULL ? change->after : change->before;
        sheet_item(&writer->sheet,
                   arena_format(&writer->sheet.arena, "%s %s %s: %s",
                                figures_finding_status(change), severity_name(finding->severity),
                                rule_get(finding->rule)->name, finding->message));
    }
    if (diff->count > FINDINGS_IN_TEXT) {
        sheet_item(&writer->sheet,
                   arena_format(&writer->sheet.arena, "%zu more changes, which --format json lists",
                                diff->count - FINDINGS_IN_TEXT));
    }
    sheet_item(&writer->sheet,
               diff->count + diff->unchanged == 0
                   ? "none in either version"
                   : arena_format(&writer->sheet.arena, "%zu unchanged", diff->unchanged));
}

void compare_write_text(Output *out, Format format, const Comparison *comparison,
                        const CompareVerdict *verdict) {
    CompareWriter writer = {.sheet = {.out = out, .format = format}, .comparison = comparison};
    const Trial *after = &comparison->trials[VERSION_NEW];
    sheet_heading(&writer.sheet, "###",
                  arena_format(&writer.sheet.arena, "From %s to %s", comparison->paths[VERSION_OLD],
                               comparison->paths[VERSION_NEW]));
    write_figures(&writer);
    output_char(out, '\n');
    sheet_line(&writer.sheet, compare_verdict_text(&writer.sheet.arena, verdict));
    for (size_t i = 0; i < comparison->changed_spawners.count; i++) {
        sheet_line(
            &writer.sheet,
            arena_format(&writer.sheet.arena,
                         "The spawner %s has changed, and lodlint cannot weigh it: its AI may be "
                         "in no figure here. `lodlint check` gives its line for `spawners`.",
                         comparison->changed_spawners.names[i]));
    }
    write_costs(&writer, comparison->groups, true);
    write_costs(&writer, comparison->entities, false);
    write_findings(&writer);
    output_char(out, '\n');
    sheet_heading(&writer.sheet, "####", "Assumptions");
    for (size_t i = 0; i < after->assumption_count; i++) {
        sheet_item(&writer.sheet, after->assumptions[i]);
    }
    arena_release(&writer.sheet.arena);
}

static void write_costs_json(JsonWriter *json, const char *key, CostChanges changes) {
    json_open_list(json, key);
    for (size_t i = 0; i < changes.count; i++) {
        const CostChange *change = &changes.items[i];
        json_open_line_object(json, NULL);
        json_write_text(json, "id", change->id);
        json_write_text(json, "status", status_of(change));
        json_write_real(json, "old_cost_us", change->cost_us[VERSION_OLD]);
        json_write_real(json, "new_cost_us", change->cost_us[VERSION_NEW]);
        json_close(json);
    }
    json_close(json);
}

/* Null when there was nothing to rise from. */
static double percent_change(SteadyLoad before, SteadyLoad after) {
    const double rise = after.of[MEASURE_COST_US] - before.of[MEASURE_COST_US];
    if (fabs(rise) <= LOAD_TOLERANCE) {
        return 0;
    }
    return before.of[MEASURE_COST_US] > LOAD_TOLERANCE ? 100 * rise / before.of[MEASURE_COST_US]
                                                       : (double)NAN;
}

void compare_write_json(JsonWriter *json, const Comparison *comparison) {
    const Trial *before = &comparison->trials[VERSION_OLD];
    const Trial *after = &comparison->trials[VERSION_NEW];
    json_write_text(json, "basis", comparison->basis);
    figures_write_trial(json, "old", before);
    figures_write_trial(json, "new", after);
    figures_write_headcount(json, "old_headcount", comparison->headcounts[VERSION_OLD]);
    figures_write_headcount(json, "new_headcount", comparison->headcounts[VERSION_NEW]);
    json_open_line_object(json, "cost_change_percent");
    json_write_real(json, "mean", percent_change(before->mean, after->mean));
    json_write_real(json, "peak", percent_change(before->peak, after->peak));
    json_close(json);
    json_write_real(json, "max_increase", comparison->max_increase);
    json_write_bool(json, "over_limit", comparison->over_limit);
    json_write_texts(json, "changed_spawners", comparison->changed_spawners.names,
                     comparison->changed_spawners.count);
    write_costs_json(json, "groups", comparison->groups);
    write_costs_json(json, "entities", comparison->entities);
    figures_write_finding_changes(json, &comparison->findings);
    json_write_texts(json, "assumptions", after->assumptions, after->assumption_count);
}
