/* What the header of a timing table says: which tool wrote it, and which columns to read. */
#ifndef LODLINT_READ_TIMING_LAYOUT_H
#define LODLINT_READ_TIMING_LAYOUT_H

#include "read/csv/cursor.h"
#include "read/recording/column.h"
#include "read/timing/timing.h"

/* A header's score. */
enum {
    TIMING_NAMES_TIME = 1,
    TIMING_NAMES_MEASURE = 2,
    TIMING_NAMES_BOTH = 3
};

/* A column of durations. */
typedef struct {
    Index index;    /* NONE if there is no such column */
    double seconds; /* in one of its units; 0 for frames a second */
    bool unit_assumed;
} TimingColumn;

typedef struct {
    const char *tool; /* NULL for a plain table, which has a recording's `time` or `frame` */
    TimingColumn measure;
    Index rival; /* another with as good a claim to be the measure, or NONE */
    TimingColumn interval;
    TimingColumn clock; /* without one, a tool's intervals are added up */
    Index application;  /* these three are PresentMon's */
    Index process;
    Index swap_chain;
    bool grows; /* rows gain cells, and the header and notes follow the last */
} TimingLayout;

/* False after a usage failure. */
bool timing_check_column_option(Job *job, const TimingOptions *options);
CsvHeader timing_find_header(const Source *source, const TimingOptions *options);
TimingLayout timing_layout(const char *const *names, size_t count, const TimingOptions *options);

#endif
