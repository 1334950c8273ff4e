/* A recording is read against its mission, since that decides which slots its players take. */
#include "cli/recordings.h"

Recordings recordings_read(Session *session, Job *job, const Mission *mission) {
    const TextList *paths = &session->options->paths;
    const Recording **items = ARENA_NEW(&job->arena, const Recording *, paths->count);
    size_t count = 0;
    while (count < paths->count && !job_stopped(job)) {
        items[count] = session_read_recording(session, job, mission, paths->items[count]);
        count++;
    }
    return (Recordings){items, count};
}
