/* A tuning as text for a designer, as JSON, as an overlay, and as a script for Arma 3. */
#ifndef LODLINT_REPORT_ADVICE_TUNE_REPORT_H
#define LODLINT_REPORT_ADVICE_TUNE_REPORT_H

#include "report/json_writer.h"
#include "tune/tune.h"

/* `outcome` says what became of the proposal; NULL if nothing did. */
void tune_write_text(Output *out, const Tuning *tuning, const char *path, const char *outcome);
/* Everything but the findings, in a report that is open. */
void tune_write_json(JsonWriter *json, const Tuning *tuning);
void tune_write_overlay(Output *out, const Tuning *tuning);
void tune_write_sqf(Output *out, const Tuning *tuning);
/* Whether the script has a command for the setting. */
bool tune_sqf_sets(Knob knob);
/* For each of the proposal's flags, whether the script has a way to that subject and to no other.
 */
const bool *tune_sqf_finds(Arena *arena, const Tuning *tuning);

/* The outcome in one sentence, which holds nothing that the mission's author wrote. */
const char *tune_verdict(Arena *arena, const Tuning *tuning);

#endif
