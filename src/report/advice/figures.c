/* Small writers of loads and changes. */
#include "report/advice/figures.h"

#include "model/words.h"
#include "report/findings_report.h"

const char *const MEASURE_NAMES[MEASURE_AI_ACTIVE + 1] = {[MEASURE_COST_US] = "cost_us",
                                                          [MEASURE_ACTIVE] = "active",
                                                          [MEASURE_THINKS] = "thinks",
                                                          [MEASURE_AI] = "ai",
                                                          [MEASURE_AI_ACTIVE] = "ai_active"};

void figures_write_load(JsonWriter *json, const char *key, SteadyLoad load) {
    json_open_line_object(json, key);
    json_write_real(json, "active", load.of[MEASURE_ACTIVE]);
    json_write_real(json, "thinks", load.of[MEASURE_THINKS]);
    json_write_real(json, "cost_us", load.of[MEASURE_COST_US]);
    json_write_real(json, "ai", load.of[MEASURE_AI]);
    json_write_real(json, "ai_active", load.of[MEASURE_AI_ACTIVE]);
    json_close(json);
}

void figures_write_headcount(JsonWriter *json, const char *key, Headcount headcount) {
    json_open_line_object(json, key);
    json_write_integer(json, "ai", headcount.at_start);
    json_write_integer(json, "ai_most", headcount.most);
    json_close(json);
}

const char *figures_change(Arena *arena, double before, double after) {
    if (fabs(after - before) <= LOAD_TOLERANCE) {
        return "0%";
    }
    if (before <= LOAD_TOLERANCE) {
        return "from nothing";
    }
    return arena_format(arena, "%c%s%%", after > before ? '+' : '-',
                        words_amount(arena, fabs(after - before) / before * 100));
}

void figures_compare_row(Table *table, Arena *arena, const char *label, double before,
                         double after) {
    table_text(table, label);
    table_figure(table, words_amount(arena, before));
    table_figure(table, words_amount(arena, after));
    table_figure(table, figures_change(arena, before, after));
    table_end_row(table);
}

void figures_compare_trials(Table *table, Arena *arena, const Trial *before, const Trial *after) {
    static const Measure SHOWN[] = {MEASURE_AI_ACTIVE, MEASURE_COST_US, MEASURE_ACTIVE,
                                    MEASURE_THINKS};
    for (const Measure *shown = SHOWN; shown < SHOWN + COUNT_OF(SHOWN); shown++) {
        const Measure i = *shown;
        figures_compare_row(table, arena, arena_format(arena, "mean %s", MEASURE_NAMES[i]),
                            before->mean.of[i], after->mean.of[i]);
        figures_compare_row(table, arena, arena_format(arena, "peak %s", MEASURE_NAMES[i]),
                            before->peak.of[i], after->peak.of[i]);
    }
    if (before->peak_resident_bytes > 0 || after->peak_resident_bytes > 0) {
        figures_compare_row(table, arena, "peak resident_bytes",
                            (double)before->peak_resident_bytes,
                            (double)after->peak_resident_bytes);
    }
}

const char *figures_peak_place(Arena *arena, const Mission *mission, const Trial *trial) {
    const char *place = words_town_position(arena, mission, trial->peak_position);
    return trial->peak_clock != NULL ? arena_format(arena, "%s at %s", place, trial->peak_clock)
                                     : place;
}

void figures_write_trial(JsonWriter *json, const char *key, const Trial *trial) {
    if (trial == NULL) {
        json_write_null(json, key);
        return;
    }
    json_open_object(json, key);
    json_write_integer(json, "samples", trial->samples);
    figures_write_load(json, "mean", trial->mean);
    figures_write_load(json, "peak", trial->peak);
    if (isnan(trial->peak_time)) {
        json_write_point(json, "peak_place", trial->peak_position);
        json_write_text(json, "peak_clock", trial->peak_clock);
    } else {
        json_write_real(json, "peak_time", trial->peak_time);
        json_write_integer(json, "peak_resident_bytes", trial->peak_resident_bytes);
    }
    json_close(json);
}

const char *figures_finding_status(const FindingChange *change) {
    if (change->before == NULL) {
        return "new";
    }
    return change->after == NULL ? "gone" : "changed";
}

void figures_write_finding_changes(JsonWriter *json, const FindingsDiff *diff) {
    json_open_list(json, "finding_changes");
    for (size_t i = 0; i < diff->count; i++) {
        const FindingChange *change = &diff->changes[i];
        json_open_object(json, NULL);
        json_write_text(json, "status", figures_finding_status(change));
        finding_write_json(json, "finding", change->after != NULL ? change->after : change->before);
        json_close(json);
    }
    json_close(json);
}
