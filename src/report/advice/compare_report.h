/* A comparison as text, as Markdown for a pull request, and as JSON. */
#ifndef LODLINT_REPORT_ADVICE_COMPARE_REPORT_H
#define LODLINT_REPORT_ADVICE_COMPARE_REPORT_H

#include "report/format.h"
#include "report/json_writer.h"
#include "tune/compare.h"

/* FORMAT_TEXT or FORMAT_MARKDOWN. */
void compare_write_text(Output *out, Format format, const Comparison *comparison);
/* Everything but the new version's findings, in a report that is open. */
void compare_write_json(JsonWriter *json, const Comparison *comparison);

#endif
