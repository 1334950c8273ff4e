/* The layout of --help. Each option starts a line, which the shell completions' test relies on. */
#include "cli/command_table.h"

#include "base/text.h"
#include "cli/choices.h"
#include "report/prose.h"

static void write_entry(Output *out, Arena *arena, const char *name, const char *help) {
    prose_paragraph(out, arena_format(arena, "  %-28s", name), "%s", help);
}

static void write_option(Output *out, Arena *arena, const CommandSpec *command,
                         const OptionSpec *spec) {
    const char *letter = spec->letter != '\0' ? arena_format(arena, "-%c, ", spec->letter) : "    ";
    const char *value =
        spec->value_name != NULL ? arena_format(arena, " %s", spec->value_name) : "";
    const char *const *choices =
        text_equal(spec->name, "format") ? command_format_names(arena, command) : spec->choices;
    const char *help = choices != NULL
                           ? arena_format(arena, "%s: %s", spec->help, choice_list(arena, choices))
                           : spec->help;
    write_entry(out, arena, arena_format(arena, "%s--%s%s", letter, spec->name, value), help);
}

static void write_command_help(Output *out, Arena *arena, const CommandSpec *command) {
    prose_line(out, "Usage: lodlint %s %s [OPTION...]", command->name, command->operands);
    output_format(out, "\n%c%s.\n\nOptions:\n", command->summary[0] - 'a' + 'A',
                  command->summary + 1);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if ((OPTION_TABLE[i].commands & command->bit) != 0) {
            write_option(out, arena, command, &OPTION_TABLE[i]);
        }
    }
    write_entry(out, arena, "-h, --help", "print this help");
    output_format(out, "\nExample:\n  lodlint %s %s\n", command->name, command->example);
}

static void write_program_help(Output *out, Arena *arena) {
    output_text(out, "Usage: lodlint COMMAND [ARGUMENT...] [OPTION...]\n\n"
                     "Checks and simulates a game mission's level-of-detail and activation "
                     "settings.\n\nCommands:\n");
    for (size_t i = 0; i < COMMAND_TABLE_COUNT; i++) {
        output_format(out, "  %-11s%s\n", COMMAND_TABLE[i].name, COMMAND_TABLE[i].summary);
    }
    output_text(out, "\nOptions:\n");
    write_entry(out, arena, "-h, --help", "print this help, or after a command, its options");
    write_entry(out, arena, "-V, --version", "print the version");
    output_text(out, "\nExit status: 0 clean, 1 a finding at or above the --fail-on level, 2 the "
                     "job could not be done.\n");
}

void help_write(Output *out, const CommandSpec *command) {
    Arena arena = {0};
    if (command != NULL) {
        write_command_help(out, &arena, command);
    } else {
        write_program_help(out, &arena);
    }
    arena_release(&arena);
}
