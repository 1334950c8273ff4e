/* Does with a document what the commands would, and checks what must hold of every report. */
#ifndef LODLINT_TESTS_FUZZ_EXERCISE_H
#define LODLINT_TESTS_FUZZ_EXERCISE_H

#include "base/buffer.h"
#include "model/timing.h"

typedef struct {
    Job job;
    size_t choice; /* picks among the reports, since writing them all would slow the search */
    bool replayed;
} Exercise;

/* Prints the report and aborts, unless the promise holds. */
void exercise_require(bool holds, const char *promise, const Buffer *report);

/* Binds and lints. The document may be NULL; the result is NULL unless it can be replayed. */
const Mission *exercise_mission(Exercise *exercise, const Node *document);
/* Replays in a bounded number of frames. The recording may be NULL. */
void exercise_recording(Exercise *exercise, const Mission *mission, const Recording *recording);
/* For a mission that has no recording: runs the advice rules, and replays a tour. */
void exercise_tour(Exercise *exercise, const Mission *mission);
/* Fits the costs and writes one of the reports. The timing may be NULL. */
void exercise_calibration(Exercise *exercise, const Mission *mission, const Recording *recording,
                          const Timing *timing);
/* Writes the findings, and releases the job. */
void exercise_finish(Exercise *exercise);

#endif
