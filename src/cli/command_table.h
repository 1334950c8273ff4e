/* Every command: what it takes, the formats it writes and the function that runs it. */
#ifndef LODLINT_CLI_COMMAND_TABLE_H
#define LODLINT_CLI_COMMAND_TABLE_H

#include "cli/option_table.h"
#include "cli/session.h"

struct CommandSpec {
    const char *name;
    CommandBit bit;
    void (*run)(Session *session);
    const char *operands; /* as the usage line shows them */
    size_t least_operands;
    size_t most_operands;
    const Format *formats; /* the default first; ends with FORMAT_COUNT */
    const char *summary;
    const char *example;
};

extern const CommandSpec COMMAND_TABLE[];
extern const size_t COMMAND_TABLE_COUNT;

/* NULL when there is none. */
const CommandSpec *command_find(const char *name);
/* These lists end with NULL. */
const char *const *command_format_names(Arena *arena, const CommandSpec *command);
const char *const *command_names(Arena *arena, uint32_t bits);

/* Writes --help: for the whole program when `command` is NULL. */
void help_write(Output *out, const CommandSpec *command);

#endif
