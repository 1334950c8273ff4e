/* A comparison as text, as Markdown for a pull request, and as JSON. */
#ifndef LODLINT_REPORT_ADVICE_COMPARE_REPORT_H
#define LODLINT_REPORT_ADVICE_COMPARE_REPORT_H

#include "report/advice/compare_verdict.h"
#include "report/format.h"
#include "tune/compare.h"

/* FORMAT_TEXT or FORMAT_MARKDOWN. */
void compare_write_text(Output *out, Format format, const Comparison *comparison,
                        const CompareVerdict *verdict);
/* Everything but the verdict and the new version's findings, in an object that is open. */
void compare_write_json(JsonWriter *json, const Comparison *comparison);

#endif
