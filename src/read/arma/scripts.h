/* Evaluates a mission's scripts for what they change at its start. */
#ifndef LODLINT_READ_ARMA_SCRIPTS_H
#define LODLINT_READ_ARMA_SCRIPTS_H

#include "read/arma/scenario.h"
#include "read/arma/script_files.h"
#include "read/read.h"

/* Applies to the scenario what is sure to run at the start, and lists the rest as unread. With
 * `lint_source`, also reports what only the scripts show. False after a failure, or if a script in
 * a PBO is corrupt. */
bool scripts_apply(Scenario *scenario, ScriptFiles *files, const ReadOptions *options);

#endif
