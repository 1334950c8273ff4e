/* --help, written from the command and option tables. */
#ifndef LODLINT_CLI_HELP_H
#define LODLINT_CLI_HELP_H

#include "cli/command_table.h"

/* For the whole program when `command` is NULL. */
void help_write(Output *out, const CommandSpec *command);

#endif
