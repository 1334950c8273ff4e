/* A survey as text for a person, as rows, and as JSON. */
#ifndef LODLINT_REPORT_ADVICE_SURVEY_REPORT_H
#define LODLINT_REPORT_ADVICE_SURVEY_REPORT_H

#include "report/format.h"
#include "report/json_writer.h"
#include "steady/survey.h"

void survey_write_text(Output *out, const Survey *survey, const char *path);
/* CSV or JSON Lines. */
void survey_write_rows(Output *out, Format format, const Survey *survey);
/* "rows", "summary" and "assumptions", in a report that is open. */
void survey_write_json(JsonWriter *json, const Survey *survey);

#endif
