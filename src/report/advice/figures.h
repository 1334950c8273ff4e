/* What the reports of survey, tune and compare have in common. */
#ifndef LODLINT_REPORT_ADVICE_FIGURES_H
#define LODLINT_REPORT_ADVICE_FIGURES_H

#include "report/table.h"
#include "tune/findings_diff.h"
#include "tune/trial.h"
#include "world/headcount.h"

/* Of the measures that reports show. */
extern const char *const MEASURE_NAMES[MEASURE_AI_ACTIVE + 1];

/* Each is an object on one line. */
void figures_write_load(JsonWriter *json, const char *key, SteadyLoad load);
void figures_write_headcount(JsonWriter *json, const char *key, Headcount headcount);
/* "+12.5%", "-40%", "0%", or "from nothing". */
const char *figures_change(Arena *arena, double before, double after);
/* A row of a label, the figure before and after, and the change. */
void figures_compare_row(Table *table, Arena *arena, const char *label, double before,
                         double after);
/* Such rows for the mean and the peak of each measure. */
void figures_compare_trials(Table *table, Arena *arena, const Trial *before, const Trial *after);
/* "120,40", or "120,40 at sat 12:00", of a survey's trial. */
const char *figures_peak_place(Arena *arena, const Mission *mission, const Trial *trial);
/* NULL is null. */
void figures_write_trial(JsonWriter *json, const char *key, const Trial *trial);
/* "new", "changed" or "gone". */
const char *figures_finding_status(const FindingChange *change);
/* A list under "finding_changes". */
void figures_write_finding_changes(JsonWriter *json, const FindingsDiff *diff);

#endif
