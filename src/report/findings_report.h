/* Findings as text, JSON and rows. */
#ifndef LODLINT_REPORT_FINDINGS_REPORT_H
#define LODLINT_REPORT_FINDINGS_REPORT_H

#include "base/findings.h"
#include "report/format.h"
#include "report/json_writer.h"

/* "file:line:column: severity: message [rule]", as compilers write it. */
void finding_write_line(Output *out, const Finding *finding);
/* Each with its source line, a caret, why it matters and what to change; or, `quiet`, one line. */
void findings_write_text(Output *out, const Findings *findings, bool quiet);
/* "2 errors, 1 warning", or "no findings". */
const char *findings_tally(Arena *arena, const Findings *findings);

void finding_write_json(JsonWriter *json, const char *key, const Finding *finding);
/* A list under `key`. */
void findings_write_json(JsonWriter *json, const char *key, const Findings *findings);
void findings_write_jsonl(Output *out, const Findings *findings);
void findings_write_csv(Output *out, const Findings *findings);

#endif
