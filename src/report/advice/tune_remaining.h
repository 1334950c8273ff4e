/* The part of tune's report on what it leaves: what still costs time, what is not flagged and why,
 * and what a range would save. */
#ifndef LODLINT_REPORT_ADVICE_TUNE_REMAINING_H
#define LODLINT_REPORT_ADVICE_TUNE_REMAINING_H

#include "report/json_writer.h"
#include "tune/tune.h"

void tune_write_remaining(Output *out, Arena *arena, const Tuning *tuning);
void tune_write_remaining_json(JsonWriter *json, Arena *arena, const Tuning *tuning);

#endif
