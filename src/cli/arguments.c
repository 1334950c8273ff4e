/* Options are never abbreviated, so that a new one cannot change what a script means. */
#include "cli/arguments.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/choices.h"
#include "replay/when.h"
#include "report/check_report.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *const *words;
    size_t count;
    size_t next;
    Invocation result;
} ArgumentParser;

PRINTF_LIKE(2, 3) static void refuse(ArgumentParser *parser, const char *format, ...) {
    if (parser->result.mistake == NULL) {
        va_list arguments;
        va_start(arguments, format);
        parser->result.mistake = arena_vformat(parser->arena, format, arguments);
        va_end(arguments);
    }
}

static void read_command(ArgumentParser *parser, const char *word) {
    parser->result.command = command_find(word);
    if (parser->result.command != NULL) {
        return;
    }
    const char *hint =
        choice_suggest(parser->arena, command_names(parser->arena, UINT32_MAX), word, "");
    if (hint[0] == '\0' && file_kind(word) != FILE_ABSENT) {
        hint = arena_format(parser->arena, "; did you mean \"lodlint check %s\"?", word);
    }
    refuse(parser, "there is no command \"%s\"%s", word, hint);
}

static void read_operand(ArgumentParser *parser, const char *word) {
    Invocation *result = &parser->result;
    if (result->command != NULL) {
        ARRAY_PUSH(&result->options.operands, word);
    } else if (text_equal(word, "help")) {
        result->wants_help = true;
    } else {
        read_command(parser, word);
    }
}

static void refuse_unknown_option(ArgumentParser *parser, const char *dashes, const char *name) {
    const char **names = ARENA_NEW(parser->arena, const char *, OPTION_COUNT + 3);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        names[i] = OPTION_TABLE[i].name;
    }
    names[OPTION_COUNT] = "help";
    names[OPTION_COUNT + 1] = "version";
    refuse(parser, "there is no option %s%s%s", dashes, name,
           choice_suggest(parser->arena, names, name, "--"));
}

/* `value` is what was attached to the option's name, or NULL. */
static void read_value(ArgumentParser *parser, const OptionSpec *spec, const char *value) {
    if (spec->kind == OPTION_FLAG) {
        if (value != NULL) {
            refuse(parser, "--%s takes no value", spec->name);
        }
        value = "true";
    } else if (value == NULL && parser->next < parser->count &&
               !text_starts_with(parser->words[parser->next], "--")) {
        value = parser->words[parser->next++];
    }
    if (value == NULL || value[0] == '\0') {
        refuse(parser, "--%s needs a value: --%s %s", spec->name, spec->name, spec->value_name);
        return;
    }
    const char *wanted = option_apply(parser->arena, &parser->result.options, spec, value);
    if (wanted != NULL) {
        refuse(parser, "--%s must be %s, not \"%s\"%s", spec->name, wanted, value,
               spec->choices != NULL ? choice_suggest(parser->arena, spec->choices, value, "")
                                     : "");
    }
}

static void read_long_option(ArgumentParser *parser, const char *word) {
    const size_t length = strcspn(word, "=");
    const char *name = arena_span(parser->arena, word, length);
    const OptionSpec *spec = option_find(name);
    if (spec == NULL) {
        refuse_unknown_option(parser, "--", name);
        return;
    }
    read_value(parser, spec, word[length] == '=' ? word + length + 1 : NULL);
}

static void read_short_option(ArgumentParser *parser, const char *word) {
    /* "-output" is a slip for the long name, not a file called "utput". */
    const bool is_long_name = option_find(word) != NULL;
    for (size_t i = 0; i < OPTION_COUNT && !is_long_name; i++) {
        if (OPTION_TABLE[i].letter == word[0]) {
            const char *attached = word + (word[1] == '=' ? 2 : 1);
            read_value(parser, &OPTION_TABLE[i], word[1] != '\0' ? attached : NULL);
            return;
        }
    }
    refuse_unknown_option(parser, "-", word);
}

static void read_words(ArgumentParser *parser) {
    bool options_ended = false;
    while (parser->next < parser->count) {
        const char *word = parser->words[parser->next++];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            read_operand(parser, word);
        } else if (text_equal(word, "--")) {
            options_ended = true;
        } else if (text_equal(word, "--help") || text_equal(word, "-h")) {
            parser->result.wants_help = true;
        } else if (text_equal(word, "--version") || text_equal(word, "-V")) {
            parser->result.wants_version = true;
        } else if (word[1] == '-') {
            read_long_option(parser, word + 2);
        } else {
            read_short_option(parser, word + 1);
        }
    }
}

static void check_options_belong(ArgumentParser *parser) {
    const Invocation *result = &parser->result;
    for (size_t i = 0; i < result->options.given.count; i++) {
        const OptionSpec *spec = result->options.given.items[i].spec;
        if ((spec->commands & result->command->bit) == 0) {
            refuse(parser, "%s has no option --%s; it goes with %s", result->command->name,
                   spec->name,
                   choice_list(parser->arena, command_names(parser->arena, spec->commands)));
        }
    }
}

static void check_operands(ArgumentParser *parser) {
    const CommandSpec *command = parser->result.command;
    const TextList *operands = &parser->result.options.operands;
    /* With --new-with, OLD may stand for NEW too. */
    const size_t implied = operands->count > 0 && parser->result.options.new_overlays.count > 0;
    if (operands->count + implied < command->least_operands) {
        refuse(parser, "%s needs more: lodlint %s %s", command->name, command->name,
               command->operands);
    } else if (operands->count > command->most_operands) {
        refuse(parser, "\"%s\" is one argument too many: lodlint %s %s",
               operands->items[command->most_operands], command->name, command->operands);
    }
}

static void choose_format(ArgumentParser *parser) {
    const CommandSpec *command = parser->result.command;
    Options *options = &parser->result.options;
    const char *const *names = command_format_names(parser->arena, command);
    const char *name = options->format_name;
    const Format implied = options->output != NULL ? format_of_path(options->output) : FORMAT_COUNT;
    if (name == NULL) {
        name = implied != FORMAT_COUNT && implied != FORMAT_TEXT ? FORMAT_NAMES[implied] : names[0];
    }
    const int32_t choice = choice_find(names, name);
    if (choice >= 0) {
        options->format = command->formats[choice];
        if (options->table &&
            (check_report_is_for_ci(options->format) || options->format == FORMAT_GCC)) {
            refuse(parser, "--table needs the format text, csv, json or jsonl, not %s", name);
        }
    } else if (options->format_name == NULL) {
        refuse(parser, "the name \"%s\" asks for %s, which %s does not write; add --format %s",
               options->output, name, command->name, choice_list(parser->arena, names));
    } else {
        refuse(parser, "--format must be %s for %s, not \"%s\"%s",
               choice_list(parser->arena, names), command->name, name,
               choice_suggest(parser->arena, names, name, ""));
    }
}

static void check_player_options(ArgumentParser *parser) {
    const Options *options = &parser->result.options;
    const bool stands = !isnan(options->at.written.x);
    const int ways = (options->paths.count > 0) + stands + options->tour;
    const bool simulates = (parser->result.command->bit & (FOR_SIMULATE | FOR_WHY)) != 0;
    const bool calibrates = parser->result.command->bit == FOR_CALIBRATE;
    if (ways > 1) {
        refuse(parser, "give only one of --path, --at and --tour");
    } else if (options->paths.count > 1 && (simulates || calibrates)) {
        refuse(parser, "%s replays one --path; a recording can hold several players",
               parser->result.command->name);
    } else if (calibrates && options->timing == NULL) {
        refuse(parser, "calibrate needs the frame times of a run: --timing FILE");
    } else if (simulates && !options->tour && !isnan(options->zoom)) {
        refuse(parser, "--zoom goes with --tour; otherwise use --set view.zoom=ZOOM");
    } else if (!stands && !(isnan(options->duration) && isnan(options->heading))) {
        refuse(parser, "--%s goes with --at", isnan(options->duration) ? "heading" : "duration");
    }
}

static void check_row_options(ArgumentParser *parser) {
    const Options *options = &parser->result.options;
    const RowsKind report = options_report(options);
    const bool has_span = options->from != NULL || options->to != NULL;
    const bool has_entities = options->entities.count > 0;
    if ((has_span || has_entities) &&
        (options->format == FORMAT_HTML || options->format == FORMAT_TRACE)) {
        refuse(parser, "--entity, --from and --to choose rows, and the format %s has none",
               FORMAT_NAMES[options->format]);
    } else if (has_entities && !rows_have_entities(report)) {
        refuse(parser, "--entity goes with --report states, events or entities");
    } else if (has_span && !rows_have_frames(report)) {
        refuse(parser, "--from and --to go with --report frames, states, events or machines");
    }
}

/* Every other operand is a file. */
static void take_subject_of_why(ArgumentParser *parser) {
    Options *options = &parser->result.options;
    if (options->operands.count == 2) {
        (void)option_apply(parser->arena, options, option_find("entity"),
                           options->operands.items[--options->operands.count]);
    }
    if (options->when != NULL && !when_parse(options->when, &(When){0})) {
        refuse(parser, "--when must be %s, not \"%s\"", WHEN_FORMS, options->when);
    }
}

static size_t count_standard_input(const TextList *paths) {
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++) {
        count += text_equal(paths->items[i], "-") ? 1 : 0;
    }
    return count;
}

static void check_conflicts(ArgumentParser *parser) {
    const Options *options = &parser->result.options;
    if (options->config != NULL && options->no_config) {
        refuse(parser, "give only one of --config and --no-config");
    }
    if (options->apply && (options->format == FORMAT_YAML || options->format == FORMAT_SQF)) {
        refuse(parser, "give only one of --apply and the format %s, which holds the same changes",
               FORMAT_NAMES[options->format]);
    }
    if (text_equal(options->write_baseline, "-")) {
        refuse(parser, "--write-baseline needs a file, since its paths are relative to it");
    }
    if (count_standard_input(&options->operands) + count_standard_input(&options->paths) +
            count_standard_input(&options->overlays) +
            count_standard_input(&options->new_overlays) +
            (text_equal(options->timing, "-") ? 1 : 0) >
        1) {
        refuse(parser, "standard input (\"-\") can be read only once");
    }
}

Invocation arguments_parse(Arena *arena, const char *const *words, size_t count) {
    ArgumentParser parser = {arena, words, count, 0, {.options = options_new()}};
    read_words(&parser);
    if (parser.result.wants_help || parser.result.wants_version) {
        return parser.result;
    }
    if (parser.result.command == NULL) {
        refuse(&parser, "a command is needed: %s",
               choice_list(arena, command_names(arena, UINT32_MAX)));
        return parser.result;
    }
    check_options_belong(&parser);
    check_operands(&parser);
    choose_format(&parser);
    check_player_options(&parser);
    check_row_options(&parser);
    if (parser.result.command->bit == FOR_WHY) {
        take_subject_of_why(&parser);
    }
    check_conflicts(&parser);
    return parser.result;
}
