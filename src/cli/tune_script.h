/* Tunes a mission within what a script can do to it. */
#ifndef LODLINT_CLI_TUNE_SCRIPT_H
#define LODLINT_CLI_TUNE_SCRIPT_H

#include "cli/session.h"
#include "tune/tune.h"

/* As tune_run, for the session's mission. */
Tuning tune_for_script(Session *session, const Mission *mission, TuneOptions options);

#endif
