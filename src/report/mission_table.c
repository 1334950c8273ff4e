/* `check --table`: a row for each mission. */
#include "report/check_report.h"
#include "report/table.h"

static const char *const COLUMNS[] = {"mission", "ai",       "ai_worst", "ai_most", "cost_us_worst",
                                      "errors",  "warnings", "notes",    "unread"};

static void write_rows(Table table, const CheckReport *report) {
    for (size_t i = 0; i < report->missions.count; i++) {
        const CheckedMission *mission = &report->missions.items[i];
        table_text(&table, mission->path);
        table_integer(&table, mission->coverage->ai);
        table_real(&table, mission->figures->ai_worst);
        table_integer(&table, mission->coverage->ai_most);
        table_real(&table, mission->figures->cost_us_worst);
        table_integer(&table, mission->figures->findings[SEVERITY_ERROR]);
        table_integer(&table, mission->figures->findings[SEVERITY_WARNING]);
        table_integer(&table, mission->figures->findings[SEVERITY_NOTE]);
        table_integer(&table, (int64_t)mission->coverage->unread.count);
        table_end_row(&table);
    }
    table_close(&table);
}

void mission_table_write(Output *out, Format format, const CheckReport *report) {
    write_rows(table_open(out, format, COLUMNS, COUNT_OF(COLUMNS)), report);
}

void mission_table_write_json(JsonWriter *json, const CheckReport *report) {
    write_rows(table_open_json(json, "missions", COLUMNS, COUNT_OF(COLUMNS)), report);
}
