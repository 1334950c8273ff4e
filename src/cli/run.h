/* One command from start to finish: its output file, what goes to standard error, its status. */
#ifndef LODLINT_CLI_RUN_H
#define LODLINT_CLI_RUN_H

#include "cli/command_table.h"

typedef enum {
    STATUS_CLEAN,
    STATUS_FINDINGS,
    STATUS_FAILED
} ExitStatus;

ExitStatus run_command(const CommandSpec *command, const Options *options);
/* False, after a message, when the data did not all arrive. A closed pipe is no failure. */
bool run_close_output(Output *out, const char *path);

#endif
