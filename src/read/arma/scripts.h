/* Reads a mission's scripts for the calls that change what is simulated. */
#ifndef LODLINT_READ_ARMA_SCRIPTS_H
#define LODLINT_READ_ARMA_SCRIPTS_H

#include "read/arma/scenario.h"
#include "read/arma/script_files.h"

/* Applies to the scenario what is sure to run at the start, and lists the rest in its assumptions.
 * With `lint`, also reports what only the scripts show. False if a script in a PBO is corrupt. */
bool scripts_apply(Scenario *scenario, ScriptFiles *files, bool lint);

#endif
