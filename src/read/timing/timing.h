/* From a path to a timing log: tells the format by content and calls its reader. */
#ifndef LODLINT_READ_TIMING_TIMING_H
#define LODLINT_READ_TIMING_TIMING_H

#include "model/timing.h"
#include "read/recording/recording.h"

typedef struct {
    RecordingOptions times; /* a plain table's times are read as a recording's are */
    const char *column;     /* --timing-column NAME[=UNIT], or NULL */
    const char *process;    /* --process, or NULL */
} TimingOptions;

/* "-" is standard input. NULL after a failure or a blocking finding. */
const Timing *timing_read(Job *job, const char *path, const Mission *mission,
                          const TimingOptions *options);
/* The same, for raw bytes that are already in memory. */
const Timing *timing_read_source(Job *job, Source *source, const Mission *mission,
                                 const TimingOptions *options);

#endif
