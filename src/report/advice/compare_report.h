/* A comparison as text, as Markdown for a pull request, and as JSON. */
#ifndef LODLINT_REPORT_ADVICE_COMPARE_REPORT_H
#define LODLINT_REPORT_ADVICE_COMPARE_REPORT_H

#include "report/format.h"
#include "report/json_writer.h"
#include "tune/compare.h"

/* Whether a comparison passed; the report and the exit status both come from this. A failure is a
 * clause that says what failed, or NULL. */
typedef struct {
    const char *load_failure;
    const char *findings_failure;
    double max_increase; /* in percent, or NAN */
    size_t accepted;     /* findings that the baseline holds */
} CompareVerdict;

bool compare_verdict_passed(const CompareVerdict *verdict);
/* Its failures as one clause. */
const char *compare_verdict_failures(Arena *arena, const CompareVerdict *verdict);
/* "Passed: ..." or "Failed: ...". */
const char *compare_verdict_text(Arena *arena, const CompareVerdict *verdict);
/* "passed" and "failures", in an object that is open. */
void compare_verdict_write_json(JsonWriter *json, const CompareVerdict *verdict);

/* FORMAT_TEXT or FORMAT_MARKDOWN. */
void compare_write_text(Output *out, Format format, const Comparison *comparison,
                        const CompareVerdict *verdict);
/* Everything but the verdict and the new version's findings, in an object that is open. */
void compare_write_json(JsonWriter *json, const Comparison *comparison);

#endif
