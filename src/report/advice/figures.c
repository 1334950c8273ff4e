/* Small writers of loads, changes and assumptions. */
#include "report/advice/figures.h"

#include "analyze/advice/phrase.h"
#include "report/prose.h"

void figures_write_load(JsonWriter *json, const char *key, SteadyLoad load) {
    json_open_line_object(json, key);
    json_write_real(json, "active", load.of[MEASURE_ACTIVE]);
    json_write_real(json, "thinks", load.of[MEASURE_THINKS]);
    json_write_real(json, "cost_us", load.of[MEASURE_COST_US]);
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
                        phrase_amount(arena, fabs(after - before) / before * 100));
}

void figures_compare_row(Table *table, Arena *arena, const char *label, double before,
                         double after) {
    table_text(table, label);
    table_figure(table, phrase_amount(arena, before));
    table_figure(table, phrase_amount(arena, after));
    table_figure(table, figures_change(arena, before, after));
    table_end_row(table);
}

void figures_write_assumptions(Output *out, const char *const *assumptions, size_t count) {
    output_char(out, '\n');
    prose_heading(out, "Assumptions");
    for (size_t i = 0; i < count; i++) {
        prose_paragraph(out, "  - ", "%s", assumptions[i]);
    }
}
