/* The commands, in the order in which --help shows them. */
#include "cli/command_table.h"

#include "base/text.h"
#include "cli/commands.h"

#define FORMATS(...) ((const Format[]){__VA_ARGS__, FORMAT_COUNT})
#define ROW_FORMATS FORMAT_TEXT, FORMAT_JSON, FORMAT_JSONL, FORMAT_CSV

const CommandSpec COMMAND_TABLE[] = {
    {"check", FOR_CHECK, command_check, "[PATH...]", 0, SIZE_MAX,
     FORMATS(ROW_FORMATS, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_GITLAB, FORMAT_JUNIT, FORMAT_GCC),
     "lint missions and contracts; folders are searched (default \".\")",
     "missions --fail-on warning"},
    {"simulate", FOR_SIMULATE, command_simulate, "MISSION (--path FILE | --at X,Y[,Z] | --tour)", 1,
     1, FORMATS(ROW_FORMATS, FORMAT_HTML, FORMAT_TRACE),
     "replay a recording and report the load on each frame",
     "mission.sqm --path walk.csv -o frames.csv"},
    {"why", FOR_WHY, command_why,
     "MISSION ENTITY --when WHEN (--path FILE | --at X,Y[,Z] | --tour)", 2, 2,
     FORMATS(FORMAT_TEXT, FORMAT_JSON),
     "each decision about an entity or group at one moment, and its reason",
     "mission.sqm guard --path walk.csv --when 14:02"},
    {"decide", FOR_DECIDE, command_decide, "CONTRACT", 1, 1, FORMATS(ROW_FORMATS),
     "answer a contract's schedule requests", "folk.contract.json --format json"},
    {"convert", FOR_CONVERT, command_convert, "MISSION", 1, 1, FORMATS(FORMAT_YAML, FORMAT_JSON),
     "print any mission in the native format", "mission.sqm -o mission.yaml"},
    {"survey", FOR_SURVEY, command_survey, "MISSION", 1, 1, FORMATS(ROW_FORMATS, FORMAT_HTML),
     "the load at every place where a player could stand", "mission.sqm --players 4"},
    {"tune", FOR_TUNE, command_tune, "MISSION", 1, 1,
     FORMATS(FORMAT_TEXT, FORMAT_JSON, FORMAT_YAML, FORMAT_SQF, FORMAT_PATCH),
     "propose cheaper settings whose changes stay out of sight",
     "mission.sqm --range 800 -o tuned.yaml"},
    {"compare", FOR_COMPARE, command_compare, "OLD NEW", 2, 2,
     FORMATS(FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN),
     "two versions of a mission, or of a folder of them, under the same players",
     "old.sqm new.sqm --path walk.csv --max-increase 10%"},
    {"calibrate", FOR_CALIBRATE, command_calibrate, "MISSION --path FILE --timing FILE", 1, 1,
     FORMATS(FORMAT_TEXT, FORMAT_JSON, FORMAT_YAML, FORMAT_HTML),
     "fit the costs to the frame times of a real run",
     "mission.yaml --path walk.csv --timing frames.csv -o costs.yaml"},
    {"explain", FOR_EXPLAIN, command_explain, "[RULE]", 0, 1,
     FORMATS(FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN), "list the rules, or explain one",
     "interleave-too-high"}};

const size_t COMMAND_TABLE_COUNT = COUNT_OF(COMMAND_TABLE);

const CommandSpec *command_find(const char *name) {
    for (size_t i = 0; i < COMMAND_TABLE_COUNT; i++) {
        if (text_equal(COMMAND_TABLE[i].name, name)) {
            return &COMMAND_TABLE[i];
        }
    }
    return NULL;
}

const char *const *command_format_names(Arena *arena, const CommandSpec *command) {
    const char **names = ARENA_NEW(arena, const char *, FORMAT_COUNT + 1);
    for (size_t i = 0; command->formats[i] != FORMAT_COUNT; i++) {
        names[i] = FORMAT_NAMES[command->formats[i]];
    }
    return names;
}

const char *const *command_names(Arena *arena, uint32_t bits) {
    const char **names = ARENA_NEW(arena, const char *, COMMAND_TABLE_COUNT + 1);
    size_t count = 0;
    for (size_t i = 0; i < COMMAND_TABLE_COUNT; i++) {
        if ((COMMAND_TABLE[i].bit & bits) != 0) {
            names[count++] = COMMAND_TABLE[i].name;
        }
    }
    return names;
}
