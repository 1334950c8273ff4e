/* Collects the samples of a timing log, and checks what every format has in common. */
#ifndef LODLINT_READ_TIMING_DRAFT_H
#define LODLINT_READ_TIMING_DRAFT_H

#include "read/recording/builder.h"
#include "read/timing/timing.h"

typedef struct {
    RecordingBuilder file; /* takes the refusals and the assumptions; it gets no tracks */
    const TimingOptions *options;
    ARRAY(TimingSample) samples;
    size_t skipped_count;
    const char *measure;
    bool own_clock;
} TimingDraft;

/* Adds the sample that was found at `offset`. False once the log is refused. */
bool timing_draft_add(TimingDraft *draft, TimingSample sample, size_t offset);
/* Counts a frame that has no length. It returns the same. */
bool timing_draft_skip(TimingDraft *draft, size_t offset);
/* Releases the draft. NULL when the log was refused or is empty. */
const Timing *timing_draft_finish(TimingDraft *draft);

#endif
