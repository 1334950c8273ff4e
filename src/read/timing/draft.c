#include "read/timing/draft.h"

#include "base/input_limits.h"
#include "base/number.h"

static const double LONGEST_FRAME_SECONDS = 86400;
static const double LATEST_TIME = 1e12;

static bool is_duration(double seconds) {
    return seconds >= 0 && seconds <= LONGEST_FRAME_SECONDS;
}

static bool check_count(TimingDraft *draft, size_t offset) {
    if (draft->samples.count + draft->skipped_count > LIMIT_TIMING_SAMPLES) {
        return builder_refuse(
            &draft->file, RULE_LIMIT, offset, "Keep a part of the log: a few minutes are enough.",
            "the timing log has more than %s frames", number_grouped(LIMIT_TIMING_SAMPLES, 0).text);
    }
    return true;
}

bool timing_draft_add(TimingDraft *draft, TimingSample sample, size_t offset) {
    const size_t count = draft->samples.count;
    if (!is_duration(sample.measured_us / 1e6) || !is_duration(sample.interval)) {
        return builder_refuse(&draft->file, RULE_BAD_VALUE, offset, "Correct the row or remove it.",
                              "this frame's time is not between 0 and a day");
    }
    if (!(fabs(sample.time) <= LATEST_TIME)) {
        return builder_refuse(&draft->file, RULE_BAD_VALUE, offset, "Correct the row or remove it.",
                              "the time of this row is too large");
    }
    if (count > 0 && sample.time < draft->samples.items[count - 1].time) {
        return builder_refuse(&draft->file, RULE_BAD_VALUE, offset,
                              "Sort the rows by time, and keep one run to a file.",
                              "the time goes back, from %s to %s s",
                              number_text(draft->samples.items[count - 1].time).text,
                              number_text(sample.time).text);
    }
    ARRAY_PUSH(&draft->samples, sample);
    return check_count(draft, offset);
}

bool timing_draft_skip(TimingDraft *draft, size_t offset) {
    draft->skipped_count++;
    return check_count(draft, offset);
}

const Timing *timing_draft_finish(TimingDraft *draft) {
    RecordingBuilder *file = &draft->file;
    Arena *arena = &file->job->arena;
    if (!job_stopped(file->job) && draft->samples.count == 0) {
        builder_refuse(file, RULE_BAD_VALUE, PLACE_WHOLE_FILE,
                       "Give a row for each frame, under a header such as time,frame_ms.",
                       "the timing log is empty: it has no frame times");
    }
    Timing *timing = ARENA_NEW(arena, Timing, 1);
    *timing = (Timing){.place = place_of_file(file->source),
                       .measure = draft->measure,
                       .samples = arena_adopt(arena, draft->samples.items),
                       .sample_count = draft->samples.count,
                       .own_clock = draft->own_clock,
                       .epoch = file->epoch,
                       .assumptions = arena_adopt(arena, (void *)file->assumptions.items),
                       .assumption_count = file->assumptions.count};
    return job_stopped(file->job) ? NULL : timing;
}
