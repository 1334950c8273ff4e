/* What a tuning changes in policies, as text and as JSON. */
#ifndef LODLINT_REPORT_ADVICE_TUNE_POLICIES_H
#define LODLINT_REPORT_ADVICE_TUNE_POLICIES_H

#include "report/json_writer.h"
#include "tune/tune.h"

void tune_write_policies(Output *out, Arena *arena, const Tuning *tuning);
void tune_write_policies_json(JsonWriter *json, Arena *arena, const Tuning *tuning);

#endif
