/* Every option: its name, its values and the commands that take it. The table feeds the parser,
 * --help and the configuration's `missions` entries. */
#ifndef LODLINT_CLI_OPTION_TABLE_H
#define LODLINT_CLI_OPTION_TABLE_H

#include "base/arena.h"
#include "cli/options.h"
#include "report/replay/rows.h"

/* Bits, so that an option can name several. */
typedef enum {
    FOR_CHECK = 1 << 0,
    FOR_SIMULATE = 1 << 1,
    FOR_DECIDE = 1 << 2,
    FOR_CONVERT = 1 << 3,
    FOR_SURVEY = 1 << 4,
    FOR_TUNE = 1 << 5,
    FOR_COMPARE = 1 << 6,
    FOR_EXPLAIN = 1 << 7,
    FOR_WHY = 1 << 8,
    FOR_CALIBRATE = 1 << 9
} CommandBit;

typedef enum {
    OPTION_FLAG,     /* a bool */
    OPTION_TEXT,     /* a const char *, one of `choices` if there are any */
    OPTION_ENCODING, /* a const char * */
    OPTION_LIST,     /* a TextList: it may be repeated */
    OPTION_CHOICE,   /* an int32_t: the index among `choices` */
    OPTION_INTEGER,  /* an int32_t from `least` to `most` */
    OPTION_NUMBER,   /* a double from `least` up */
    OPTION_POSITIVE,
    OPTION_PERCENT,
    OPTION_SYSTEMS, /* a SystemSet */
    OPTION_WHEN,    /* a const char * that when_parse takes */
    OPTION_POINT    /* a GivenPoint */
} OptionKind;

struct OptionSpec {
    const char *name;
    const char *value_name;
    const char *help;
    uint32_t commands; /* CommandBits */
    OptionKind kind;
    size_t offset; /* in Options */
    char letter;
    const char *const *choices; /* ends with NULL */
    double least;
    double most;
    const char *config_key; /* its key in a `missions` entry, or NULL */
    bool is_path;           /* there, relative to the configuration file */
};

extern const OptionSpec OPTION_TABLE[];
extern const size_t OPTION_COUNT;
extern const char *const FAIL_ON_NAMES[];

/* The report that `simulate` gives: the one named, or the one that the other options imply. */
RowsKind options_report(const Options *options);

/* NULL when there is none. */
const OptionSpec *option_find(const char *name);
/* Stores the value. Returns NULL, or what the value must be: "a number above 0". */
const char *option_apply(Arena *arena, Options *options, const OptionSpec *spec, const char *value);

#endif
