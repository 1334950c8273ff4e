/* Decides whether text is valid JSON, and says what is wrong in a designer's words. */
#ifndef LODLINT_READ_NATIVE_JSON_CHECK_H
#define LODLINT_READ_NATIVE_JSON_CHECK_H

#include "base/job.h"

/* Checks the one value that starts at `value` in the source. Returns its end, or NULL after a
 * finding. Repeated keys are left to the caller. */
const char *json_check_value(Job *job, const Source *source, const char *value);

/* Checks that the source is one value and nothing more. */
bool json_check(Job *job, const Source *source);

#endif
