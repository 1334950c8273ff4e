/* The command line, once parsed. Values have been checked for type and range. */
#ifndef LODLINT_CLI_OPTIONS_H
#define LODLINT_CLI_OPTIONS_H

#include "base/array.h"
#include "base/geometry.h"
#include "model/units.h"
#include "report/format.h"

#include <stdbool.h>
#include <stdint.h>

/* The first three are the values of Severity. */
typedef enum {
    FAIL_ON_NOTE,
    FAIL_ON_WARNING,
    FAIL_ON_ERROR,
    FAIL_ON_NEVER
} FailOn;

typedef enum {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER
} ColorChoice;

typedef struct OptionSpec OptionSpec;

/* One option as it was typed, or as the configuration gives it. */
typedef struct {
    const OptionSpec *spec;
    const char *value;
} GivenOption;

typedef struct {
    Vec3 written;
    bool has_three; /* numbers; two are east and north in any axes */
} GivenPoint;

static inline Vec3 given_position(GivenPoint point, UpAxis up) {
    return point.has_three ? axes_read(up, point.written) : point.written;
}

/* An option that was not given is NULL, NAN, -1 or empty. */
typedef struct {
    TextList operands; /* as many as the command takes */
    Format format;     /* always set, to one that the command has */
    const char *output;
    int32_t fail_on; /* a FailOn */
    int32_t color;   /* a ColorChoice */
    const char *config;
    bool no_config;
    bool quiet;

    TextList overlays;     /* --with */
    TextList new_overlays; /* --new-with */
    TextList settings;     /* --set */
    TextList fired;        /* --fire */
    TextList parameters;   /* --param */
    const char *game_dir;
    const char *map;
    int32_t difficulty;
    const char *encoding;

    /* At most one of `paths`, `at` and `tour` is given; `simulate` has exactly one. */
    TextList paths;
    GivenPoint at;
    double duration;
    double heading;
    bool tour;
    const char *camera;
    int32_t report;    /* a RowsKind */
    uint32_t systems;  /* a SystemSet; 0 when not given */
    TextList entities; /* --entity, or the second operand of `why` */
    const char *from;
    const char *to;

    int32_t decimal; /* each of these three is an index into its option's choices */
    int32_t yaw_zero;
    int32_t up;
    const char *time_unit;
    double time_step;
    double eye_height;
    TextList columns;

    int32_t players;
    double zoom;
    bool apply;
    double range;
    double step;
    const char *when;
    double max_increase; /* in percent: 10 for "10%" */

    const char *timing;
    double timing_offset;
    const char *timing_column;
    const char *process;
    double frame_cap;

    const char *baseline;
    const char *write_baseline;
    bool table;
    int32_t jobs;

    const char *format_name; /* --format, as typed */
    ARRAY(GivenOption) given;
} Options;

/* None given. */
Options options_new(void);
void options_release(Options *options);

#endif
