#include "base/job.h"

Job job_new(void) {
    return (Job){.thresholds = thresholds_default()};
}

Job job_new_beside(const Job *other) {
    Job job = job_new();
    job.overwrites = other->overwrites;
    job.encoding = other->encoding;
    return job;
}

void job_fail(Job *job, const char *format, ...) {
    if (job->failure == NULL) {
        va_list arguments;
        va_start(arguments, format);
        job->failure = arena_vformat(&job->arena, format, arguments);
        va_end(arguments);
    }
}

bool job_stopped(const Job *job) {
    return job->failure != NULL || findings_block(&job->findings);
}

void job_release(Job *job) {
    findings_release(&job->findings);
    arena_release(&job->arena);
    job->failure = NULL;
}
