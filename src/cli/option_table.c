/* The options, in the order in which --help shows them, and how each kind of value is read. */
#include "cli/option_table.h"

#include "base/encoding.h"
#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/choices.h"
#include "replay/when.h"

#include <string.h>

enum {
    FOR_REPLAYS = FOR_SIMULATE | FOR_WHY,
    FOR_MISSIONS = FOR_CHECK | FOR_REPLAYS | FOR_DECIDE | FOR_CONVERT | FOR_SURVEY | FOR_TUNE |
                   FOR_COMPARE | FOR_CALIBRATE,
    FOR_GAMES = FOR_MISSIONS & ~FOR_DECIDE,
    FOR_RECORDINGS = FOR_CHECK | FOR_REPLAYS | FOR_TUNE | FOR_COMPARE | FOR_CALIBRATE,
    FOR_ALL = FOR_MISSIONS | FOR_EXPLAIN,
    MOST_JOBS = 1024
};

const char *const FAIL_ON_NAMES[] = {"note", "warning", "error", "never", NULL};
static const char *const COLOR_NAMES[] = {"auto", "always", "never", NULL};
static const char *const DECIMAL_NAMES[] = {"point", "comma", NULL};
static const char *const YAW_NAMES[] = {"north", "east", "godot", "unity", "unreal", NULL};
static const char *const UP_CHOICES[] = {"y", "y-right-handed", "z", NULL};
static const char *const TIME_UNITS[] = {"s", "ms", "us", "ns", "min", NULL};

#define OPTION(long_name, value, for_commands, option_kind, field, ...)                            \
    {                                                                                              \
        .name = (long_name), .value_name = (value), .commands = (for_commands),                    \
        .kind = (option_kind), .offset = offsetof(Options, field), __VA_ARGS__                     \
    }

const OptionSpec OPTION_TABLE[] = {
    OPTION("path", "FILE", FOR_RECORDINGS, OPTION_LIST, paths,
           .help = "replay this recording; \"-\" is standard input", .config_key = "recordings",
           .is_path = true),
    OPTION("at", "X,Y[,Z]", FOR_REPLAYS | FOR_COMPARE, OPTION_POINT, at,
           .help = "in place of a recording, one player who stands there"),
    OPTION("duration", "SECONDS", FOR_REPLAYS | FOR_COMPARE, OPTION_NUMBER, duration,
           .help = "with --at: for how long (default 0, one frame)"),
    OPTION("heading", "DEGREES", FOR_REPLAYS | FOR_COMPARE, OPTION_NUMBER, heading,
           .help = "with --at: the way the player looks, clockwise from north", .least = -INFINITY),
    OPTION("tour", NULL, FOR_REPLAYS | FOR_COMPARE, OPTION_FLAG, tour,
           .help = "in place of a recording, a made-up walk from the start past the AI"),
    OPTION("camera", "PLAYER", FOR_RECORDINGS, OPTION_TEXT, camera,
           .help = "the player whom streaming follows (default: the first)",
           .config_key = "camera"),
    OPTION("report", "REPORT", FOR_SIMULATE, OPTION_CHOICE, report,
           .help = "what to print (default: summary as text, else frames)", .choices = ROWS_NAMES),
    OPTION("systems", "LIST", FOR_SIMULATE, OPTION_SYSTEMS, systems,
           .help = "with --report events: whose changes to list, joined by commas; or all"),
    OPTION("entity", "PATTERN", FOR_SIMULATE, OPTION_LIST, entities,
           .help = "only the rows of these ids, with * and ?, or of this group; may be repeated"),
    OPTION("from", "WHEN", FOR_SIMULATE, OPTION_WHEN, from,
           .help = "only the rows from then on, in seconds, as 14:02 or \"sat 14:02\", or as f900"),
    OPTION("to", "WHEN", FOR_SIMULATE, OPTION_WHEN, to, .help = "only the rows up to then"),
    OPTION("players", "N", FOR_SURVEY, OPTION_INTEGER, players,
           .help = "plan for this many players who split up", .least = 1, .most = LIMIT_PLAYERS),
    OPTION("zoom", "ZOOM", FOR_REPLAYS | FOR_TUNE, OPTION_POSITIVE, zoom,
           .help =
               "the optics to tune for, or that --tour looks through; 1 sees 90 degrees across"),
    OPTION("range", "DISTANCE", FOR_TUNE, OPTION_POSITIVE, range,
           .help =
               "how far players fight: no AI is frozen nearer. Arma's distances need it to fall"),
    OPTION("apply", NULL, FOR_TUNE, OPTION_FLAG, apply,
           .help = "make the changes in the mission's own files, all of them or none"),
    OPTION("step", "DISTANCE", FOR_SURVEY, OPTION_POSITIVE, step,
           .help = "the spacing of the grid"),
    OPTION("when", "WHEN", FOR_SURVEY | FOR_WHY, OPTION_TEXT, when,
           .help = "a time of day, such as 12:00 or \"sat 12:00\"; why also takes seconds, or f900 "
                   "for a frame"),
    OPTION("max-increase", "PERCENT", FOR_COMPARE, OPTION_PERCENT, max_increase,
           .help = "exit 1 if the load rises by more than this, such as 10%"),
    OPTION("new-with", "FILE", FOR_COMPARE, OPTION_LIST, new_overlays,
           .help = "lay this file over NEW alone, which is OLD if left out; may be repeated",
           .is_path = true),
    OPTION("timing", "FILE", FOR_CALIBRATE, OPTION_TEXT, timing,
           .help = "the frame times of the same run, as CSV or a console log", .is_path = true),
    OPTION("timing-offset", "SECONDS", FOR_CALIBRATE, OPTION_NUMBER, timing_offset,
           .help = "add this to the timing's clock; 5 if it started 5 s after the recording",
           .least = -INFINITY),
    OPTION("timing-column", "NAME[=UNIT]", FOR_CALIBRATE, OPTION_TEXT, timing_column,
           .help = "the column of the timing to fit, such as MsCPUBusy or tick=us"),
    OPTION("process", "NAME", FOR_CALIBRATE, OPTION_TEXT, process,
           .help = "the game's name or process id in a log of PresentMon"),
    OPTION("frame-cap", "RATE", FOR_CALIBRATE, OPTION_NUMBER, frame_cap,
           .help = "the game's limit on frames a second, or 0 for none (default: looked for)"),
    OPTION("baseline", "FILE", FOR_CHECK | FOR_COMPARE, OPTION_TEXT, baseline,
           .help = "report only the findings that are not in this file"),
    OPTION("write-baseline", "FILE", FOR_CHECK, OPTION_TEXT, write_baseline,
           .help = "accept today's findings, by writing them to this file"),
    OPTION("table", NULL, FOR_CHECK, OPTION_FLAG, table,
           .help = "list the missions, with their AI, in place of the findings"),

    OPTION("format", "FORMAT", FOR_ALL, OPTION_TEXT, format_name, .help = "the output's format"),
    OPTION("output", "FILE", FOR_ALL, OPTION_TEXT, output,
           .help = "write there, all or nothing; the extension picks the format", .letter = 'o'),
    OPTION("with", "FILE", FOR_MISSIONS, OPTION_LIST, overlays,
           .help = "lay this file over the mission; may be repeated", .config_key = "with",
           .is_path = true),
    OPTION("set", "KEY=VALUE", FOR_MISSIONS, OPTION_LIST, settings,
           .help = "override a setting, as in think.max_frames=20; may be repeated",
           .config_key = "set"),
    OPTION("fire", "ID", FOR_GAMES, OPTION_LIST, fired,
           .help = "fire this trigger at the start, or all those with no area; may be repeated",
           .config_key = "fire"),
    OPTION("encoding", "NAME", FOR_MISSIONS, OPTION_ENCODING, encoding,
           .help = "the code page of text that is not Unicode (default windows-1252)",
           .config_key = "encoding"),
    OPTION("fail-on", "LEVEL", FOR_MISSIONS, OPTION_CHOICE, fail_on,
           .help = "exit 1 for a finding of this level or worse (default error)",
           .choices = FAIL_ON_NAMES),
    OPTION("quiet", NULL, FOR_MISSIONS, OPTION_FLAG, quiet,
           .help = "print one line for each finding", .letter = 'q'),
    OPTION("config", "FILE", FOR_MISSIONS, OPTION_TEXT, config,
           .help = "use this configuration in place of the nearest .lodlint.yaml"),
    OPTION("no-config", NULL, FOR_MISSIONS, OPTION_FLAG, no_config,
           .help = "use no configuration file"),
    OPTION("jobs", "N", FOR_MISSIONS, OPTION_INTEGER, jobs,
           .help = "the most threads to use (default or 0: one for each core)", .letter = 'j',
           .most = MOST_JOBS),
    OPTION("color", "WHEN", FOR_ALL, OPTION_CHOICE, color,
           .help = "colour the text (default auto: on a terminal, unless NO_COLOR is set)",
           .choices = COLOR_NAMES),

    OPTION("game-dir", "DIR", FOR_GAMES, OPTION_TEXT, game_dir,
           .help = "The Dark Mod: the installed game, for its definitions",
           .config_key = "game_dir", .is_path = true),
    OPTION("map", "NAME", FOR_GAMES, OPTION_TEXT, map,
           .help = "which map or mission of a campaign or an archive", .config_key = "map"),
    OPTION("difficulty", "0|1|2", FOR_GAMES, OPTION_INTEGER, difficulty,
           .help = "The Dark Mod: leave out what does not spawn at this level", .most = 2,
           .config_key = "difficulty"),
    OPTION("param", "NAME=NUMBER", FOR_GAMES, OPTION_LIST, parameters,
           .help = "Arma: the value of a lobby parameter; may be repeated", .config_key = "param"),

    OPTION("column", "NAME=FIELD", FOR_RECORDINGS, OPTION_LIST, columns,
           .help = "recording: read this column as that field; may be repeated",
           .config_key = "column"),
    OPTION("decimal", "MARK", FOR_RECORDINGS, OPTION_CHOICE, decimal,
           .help = "recording: its decimal mark", .choices = DECIMAL_NAMES,
           .config_key = "decimal"),
    OPTION("yaw-zero", "DIRECTION", FOR_RECORDINGS, OPTION_CHOICE, yaw_zero,
           .help = "recording: where a yaw of 0 looks, or whose yaw it is", .choices = YAW_NAMES,
           .config_key = "yaw_zero"),
    OPTION("up", "AXIS", FOR_RECORDINGS, OPTION_CHOICE, up,
           .help = "recording: the axis that points up", .choices = UP_CHOICES, .config_key = "up"),
    OPTION("time-unit", "UNIT", FOR_RECORDINGS, OPTION_TEXT, time_unit,
           .help = "recording: the unit of its times", .choices = TIME_UNITS,
           .config_key = "time_unit"),
    OPTION("time-step", "SECONDS", FOR_RECORDINGS, OPTION_POSITIVE, time_step,
           .help = "recording: the time between samples that have none", .config_key = "time_step"),
    OPTION("eye-height", "UNITS", FOR_RECORDINGS, OPTION_NUMBER, eye_height,
           .help = "recording: the eyes' height above the feet, in a console log",
           .config_key = "eye_height")};

const size_t OPTION_COUNT = COUNT_OF(OPTION_TABLE);

static void *field_of(Options *options, const OptionSpec *spec) {
    return (char *)options + spec->offset;
}

Options options_new(void) {
    Options options = {.at.written = {NAN, NAN, NAN}};
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const OptionKind kind = OPTION_TABLE[i].kind;
        if (kind == OPTION_CHOICE || kind == OPTION_INTEGER) {
            *(int32_t *)field_of(&options, &OPTION_TABLE[i]) = -1;
        } else if (kind == OPTION_NUMBER || kind == OPTION_POSITIVE || kind == OPTION_PERCENT) {
            *(double *)field_of(&options, &OPTION_TABLE[i]) = NAN;
        }
    }
    return options;
}

void options_release(Options *options) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (OPTION_TABLE[i].kind == OPTION_LIST) {
            TextList *list = field_of(options, &OPTION_TABLE[i]);
            ARRAY_FREE(list);
        }
    }
    ARRAY_FREE(&options->operands);
    ARRAY_FREE(&options->given);
}

RowsKind options_report(const Options *options) {
    if (options->report >= 0) {
        return (RowsKind)options->report;
    }
    if (options->systems != 0) {
        return ROWS_EVENTS;
    }
    if (options->entities.count > 0) {
        return ROWS_STATES;
    }
    const bool has_span = options->from != NULL || options->to != NULL;
    return options->format == FORMAT_TEXT && !has_span ? ROWS_SUMMARY : ROWS_FRAMES;
}

const OptionSpec *option_find(const char *name) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (text_equal(OPTION_TABLE[i].name, name)) {
            return &OPTION_TABLE[i];
        }
    }
    return NULL;
}

static bool read_finite(const char *text, size_t length, double *number) {
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    return number_parse(text, length, number) && isfinite(*number);
}

static const char *read_point(const char *value, GivenPoint *point) {
    double parts[3] = {0};
    for (size_t count = 1; count <= COUNT_OF(parts); count++) {
        const size_t length = strcspn(value, ",");
        if (!read_finite(value, length, &parts[count - 1])) {
            break;
        }
        if (value[length] == '\0') {
            *point = (GivenPoint){{parts[0], parts[1], parts[2]}, count == COUNT_OF(parts)};
            return count > 1 ? NULL : "two or three numbers, such as 120,-40";
        }
        value += length + 1;
    }
    return "two or three numbers, such as 120,-40";
}

static const char *read_integer(Arena *arena, const OptionSpec *spec, const char *value,
                                int32_t *field) {
    double number = 0;
    if (!read_finite(value, strlen(value), &number) || number != floor(number) ||
        number < spec->least || number > spec->most) {
        return arena_format(arena, "a whole number from %.0f to %.0f", spec->least, spec->most);
    }
    *field = (int32_t)number;
    return NULL;
}

static const char *read_number(const OptionSpec *spec, const char *value, double *field) {
    const bool has_sign = spec->kind == OPTION_PERCENT && text_ends_with_caseless(value, "%");
    const bool is_number = read_finite(value, strlen(value) - (has_sign ? 1 : 0), field);
    if (spec->kind == OPTION_POSITIVE) {
        return is_number && *field > 0 ? NULL : "a number above 0";
    }
    if (spec->kind == OPTION_PERCENT) {
        /* Without the sign, 0.1 could mean a tenth. */
        const bool is_clear = has_sign || (is_number && (*field == 0 || *field >= 1));
        return is_number && *field >= 0 && is_clear ? NULL : "a percentage, such as 10%";
    }
    if (spec->least < 0) {
        return is_number ? NULL : "a number";
    }
    return is_number && *field >= 0 ? NULL : "a number, 0 or more";
}

static const char *read_systems(Arena *arena, const char *value, SystemSet *systems) {
    for (const char *word = value;; word++) {
        word += strspn(word, " ");
        const size_t length = strcspn(word, ", ");
        const char *name = arena_span(arena, word, length);
        const int32_t system = choice_find(SYSTEM_NAMES, name);
        if (system < 0 && !text_equal(name, "all")) {
            return arena_format(arena, "all, or any of %s", choice_list(arena, SYSTEM_NAMES));
        }
        *systems |= system < 0 ? SYSTEMS_ALL : 1U << (uint32_t)system;
        word += length;
        if (*word == '\0') {
            return NULL;
        }
    }
}

static const char *store(Arena *arena, const OptionSpec *spec, const char *value, void *field) {
    const int32_t choice = spec->choices != NULL ? choice_find(spec->choices, value) : 0;
    if (choice < 0) {
        return choice_list(arena, spec->choices);
    }
    switch (spec->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        return NULL;
    case OPTION_TEXT:
        *(const char **)field = value;
        return NULL;
    case OPTION_ENCODING:
        *(const char **)field = value;
        return encoding_is_known(value) ? NULL : "a code page that this system has, such as cp1251";
    case OPTION_WHEN:
        *(const char **)field = value;
        return when_parse(value, &(When){0}) ? NULL : WHEN_FORMS;
    case OPTION_LIST:
        ARRAY_PUSH((TextList *)field, value);
        return NULL;
    case OPTION_CHOICE:
        *(int32_t *)field = choice;
        return NULL;
    case OPTION_INTEGER:
        return read_integer(arena, spec, value, field);
    case OPTION_SYSTEMS:
        return read_systems(arena, value, field);
    case OPTION_POINT:
        return read_point(value, field);
    default:
        return read_number(spec, value, field);
    }
}

const char *option_apply(Arena *arena, Options *options, const OptionSpec *spec,
                         const char *value) {
    ARRAY_PUSH(&options->given, (GivenOption){spec, value});
    return store(arena, spec, value, field_of(options, spec));
}
