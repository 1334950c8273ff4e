/* What the reports of survey, tune and compare have in common. */
#ifndef LODLINT_REPORT_ADVICE_FIGURES_H
#define LODLINT_REPORT_ADVICE_FIGURES_H

#include "analyze/advice/gauge.h"
#include "report/table.h"

/* {"active", "thinks", "cost_us"} on one line. */
void figures_write_load(JsonWriter *json, const char *key, SteadyLoad load);
/* "+12.5%", "-40%", "0%", or "from nothing". */
const char *figures_change(Arena *arena, double before, double after);
/* A row of a label, the figure before and after, and the change. */
void figures_compare_row(Table *table, Arena *arena, const char *label, double before, double after);
void figures_write_assumptions(Output *out, const char *const *assumptions, size_t count);

#endif
