/* Reads the command line into a command and its options. */
#ifndef LODLINT_CLI_ARGUMENTS_H
#define LODLINT_CLI_ARGUMENTS_H

#include "cli/command_table.h"

typedef struct {
    const CommandSpec *command; /* or NULL */
    Options options;
    bool wants_help;
    bool wants_version;
    const char *mistake; /* why the command line cannot be used, or NULL */
} Invocation;

/* `words` leaves out the program's name. Release the result's options. */
Invocation arguments_parse(Arena *arena, const char *const *words, size_t count);

#endif
