/* The program's entry point: reads the command line and hands it to a session. */
#include "cli/arguments.h"
#include "cli/command_table.h"
#include "cli/platform.h"
#include "cli/run.h"
#include "report/prose.h"

static ExitStatus print_mistake(const Invocation *invocation, bool with_help) {
    Output *err = output_open_stderr();
    if (with_help) {
        help_write(err, NULL);
    } else {
        const CommandSpec *command = invocation->command;
        prose_line(err, "lodlint: %s", invocation->mistake);
        prose_line(err, "Try \"lodlint %s%s--help\".", command != NULL ? command->name : "",
                   command != NULL ? " " : "");
    }
    (void)output_close(err);
    return STATUS_FAILED;
}

static ExitStatus print_about(const Invocation *invocation) {
    Output *out = output_open(NULL);
    if (invocation->wants_help) {
        help_write(out, invocation->command);
    } else {
        output_text(out, "lodlint " PACKAGE_VERSION "\n");
    }
    return run_close_output(out, NULL) ? STATUS_CLEAN : STATUS_FAILED;
}

static ExitStatus obey(const Invocation *invocation, bool has_arguments) {
    const bool helps_anyway = invocation->wants_help && invocation->command != NULL;
    if (invocation->mistake != NULL && !helps_anyway) {
        return print_mistake(invocation, !has_arguments);
    }
    if (invocation->wants_help || invocation->wants_version) {
        return print_about(invocation);
    }
    return run_command(invocation->command, &invocation->options);
}

int main(int argc, char **argv) {
    platform_prepare();
    Arena arena = {0};
    const size_t count = argc > 1 ? (size_t)argc - 1 : 0;
    Invocation invocation = arguments_parse(&arena, (const char *const *)argv + 1, count);
    const ExitStatus status = obey(&invocation, count > 0);
    options_release(&invocation.options);
    arena_release(&arena);
    return (int)status;
}
