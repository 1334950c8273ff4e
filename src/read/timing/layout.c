/* Names are compared as words: see column_word. */
#include "read/timing/layout.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_MARKS = 3,
    MOST_INTERVALS = 3,
    MOST_CLOCKS = 4
};

static const double MILLISECOND = 1e-3;
static const TimingColumn NO_COLUMN = {NONE, 0, false};

typedef struct {
    const char *word;
    double seconds;
} ToolClock;

/* Each list is in order of preference, and may end early with NULL. */
typedef struct {
    const char *name;
    const char *marks[MOST_MARKS]; /* its header has them all */
    const char *intervals[MOST_INTERVALS];
    ToolClock clocks[MOST_CLOCKS];
    const char *part; /* a part of the frame that is nearer to the mission's work, or NULL */
    bool grows;
} Tool;

/* PresentMon's CPUStartTime is in seconds or milliseconds by version, and its QPC columns do not
 * state their rate, so they are not read. */
static const Tool TOOLS[] = {
    {"PresentMon",
     {"application"},
     {"msbetweenpresents", "frametime", "msbetweenappstart"},
     {{"timeinseconds", 1},
      {"timeinms", 1e-3},
      {"cpustarttimeinseconds", 1},
      {"cpustarttimeinms", 1e-3}},
     NULL,
     false},
    {"MangoHud", {"fps", "elapsed"}, {"frametime"}, {{"elapsed", 1e-9}}, NULL, false},
    {"Unreal's CSV profiler", {"events"}, {"frametime"}, {{0}}, "gamethreadtime", true},
    {"Unreal's CSV profiler", {"gamethreadtime"}, {"frametime"}, {{0}}, "gamethreadtime", true},
    {"Unity's Profile Analyzer",
     {"timefromfirstframems"},
     {"frametimems"},
     {{"timefromfirstframems", 1e-3}},
     NULL,
     false}};

/* A plain table's names for its measure, in order of preference. A unit may follow. */
static const struct {
    const char *stem;
    bool needs_unit;
} MEASURES[] = {
    {"frame", true},           {"frametime", false}, {"frameduration", false}, {"ticktime", false},
    {"gamethreadtime", false}, {"deltatime", true},  {"delta", true},          {"dt", true}};

typedef struct {
    const char *const *names;
    ColumnWord *words;
    Index count;
} Names;

static Index find_word(const Names *names, const char *word) {
    for (Index i = 0; word != NULL && i < names->count; i++) {
        if (text_equal(names->words[i].text, word)) {
            return i;
        }
    }
    return NONE;
}

/* NAN for what is no unit of time, nor "fps". */
static double unit_seconds(const char *name) {
    const Unit *unit = column_unit(FIELD_TIME, name, strlen(name));
    if (unit == NULL || unit->times == 0) {
        return text_equal_caseless(name, "fps") ? 0 : NAN;
    }
    return unit->times / unit->over;
}

static TimingColumn in_unit(Index index, double seconds) {
    return (TimingColumn){index, isnan(seconds) ? MILLISECOND : seconds, isnan(seconds)};
}

static TimingColumn find_interval(const Names *names, const Tool *tool) {
    Index index = NONE;
    for (size_t i = 0; i < MOST_INTERVALS && index == NONE; i++) {
        index = find_word(names, tool->intervals[i]);
    }
    return in_unit(index, NAN);
}

static const Tool *find_tool(const Names *names) {
    for (const Tool *tool = TOOLS; tool < TOOLS + COUNT_OF(TOOLS); tool++) {
        bool marked = find_interval(names, tool).index != NONE;
        for (size_t i = 0; i < MOST_MARKS && tool->marks[i] != NULL; i++) {
            marked &= find_word(names, tool->marks[i]) != NONE;
        }
        if (marked) {
            return tool;
        }
    }
    return NULL;
}

static void lay_out_tool(const Names *names, const Tool *tool, TimingLayout *layout) {
    const Index part = find_word(names, tool->part);
    layout->tool = tool->name;
    layout->grows = tool->grows;
    layout->interval = find_interval(names, tool);
    layout->measure = part != NONE ? in_unit(part, MILLISECOND) : layout->interval;
    for (size_t i = 0; i < MOST_CLOCKS && layout->clock.index == NONE; i++) {
        layout->clock = in_unit(find_word(names, tool->clocks[i].word), tool->clocks[i].seconds);
    }
    layout->application = find_word(names, "application");
    layout->process = find_word(names, "processid");
    layout->swap_chain = find_word(names, "swapchainaddress");
}

static void lay_out_plain(const Names *names, TimingLayout *layout) {
    for (size_t kind = 0; kind < COUNT_OF(MEASURES) && layout->measure.index == NONE; kind++) {
        for (Index i = 0; i < names->count; i++) {
            if (!text_starts_with(names->words[i].text, MEASURES[kind].stem)) {
                continue;
            }
            const char *unit = names->words[i].text + strlen(MEASURES[kind].stem);
            const double seconds = unit_seconds(unit + (text_starts_with(unit, "in") ? 2 : 0));
            if (isnan(seconds) && (unit[0] != '\0' || MEASURES[kind].needs_unit)) {
                continue;
            }
            layout->rival = layout->measure.index;
            layout->measure = in_unit(i, seconds);
        }
    }
    if (layout->measure.index == NONE) {
        layout->measure = in_unit(find_word(names, "fps"), 0);
    }
}

/* The unit that a name such as "tick_us" or "AI (ms)" ends with, or NAN. */
static double named_unit(const char *name) {
    size_t end = strlen(name);
    while (end > 0 && (name[end - 1] == ')' || name[end - 1] == ']')) {
        end--;
    }
    size_t start = end;
    while (start > 0 && strchr(" _-./([", name[start - 1]) == NULL) {
        start--;
    }
    const double seconds = unit_seconds(column_word(name + start, end - start).text);
    /* "min" here is a minimum. */
    return seconds <= 1 ? seconds : NAN;
}

static TimingColumn find_chosen(const Names *names, const char *option) {
    const char *equals = strrchr(option, '=');
    const size_t length = equals != NULL ? (size_t)(equals - option) : strlen(option);
    const Index index = find_word(names, column_word(option, length).text);
    if (index == NONE) {
        return NO_COLUMN;
    }
    return in_unit(index,
                   equals != NULL ? unit_seconds(equals + 1) : named_unit(names->names[index]));
}

TimingLayout timing_layout(const char *const *names, size_t count, const TimingOptions *options) {
    Arena scratch = {0};
    const Names header = {names, ARENA_NEW(&scratch, ColumnWord, count), (Index)count};
    for (size_t i = 0; i < count; i++) {
        header.words[i] = column_word(names[i], strlen(names[i]));
    }
    TimingLayout layout = {NULL, NO_COLUMN, NONE, NO_COLUMN, NO_COLUMN, NONE, NONE, NONE, false};
    const Tool *tool = find_tool(&header);
    if (tool != NULL) {
        lay_out_tool(&header, tool, &layout);
    } else {
        lay_out_plain(&header, &layout);
    }
    if (options->column != NULL) {
        layout.measure = find_chosen(&header, options->column);
        layout.rival = NONE;
    }
    if (tool == NULL || layout.interval.index == layout.measure.index) {
        layout.interval = layout.measure;
    }
    arena_release(&scratch);
    return layout;
}

static int32_t score_header(const char *const *names, size_t count, const void *context) {
    const TimingOptions *options = context;
    const TimingLayout layout = timing_layout(names, count, options);
    bool timed = layout.tool != NULL;
    for (size_t i = 0; i < count && !timed; i++) {
        timed = (Index)i != layout.measure.index &&
                column_named(names[i], &options->times).field <= FIELD_FRAME;
    }
    return (layout.measure.index != NONE ? TIMING_NAMES_MEASURE : 0) +
           (timed ? TIMING_NAMES_TIME : 0);
}

CsvHeader timing_find_header(const Source *source, const TimingOptions *options) {
    return csv_find_header(source,
                           &(CsvHeaderSearch){",;\t| ", score_header, options, TIMING_NAMES_BOTH});
}

bool timing_check_column_option(Job *job, const TimingOptions *options) {
    const char *equals = options->column != NULL ? strrchr(options->column, '=') : NULL;
    if (equals != NULL && isnan(unit_seconds(equals + 1))) {
        job_fail(job, "the unit in --timing-column must be s, ms, us, ns or fps, not '%s'",
                 equals + 1);
        return false;
    }
    return true;
}
