/* A recording is read against its mission, since that decides which slots its players take. */
#include "cli/recordings.h"

Recordings recordings_read(Session *session, Job *job, const Mission *mission) {
    const TextList *paths = &session->options->paths;
    const Recording **items = ARENA_NEW(&job->arena, const Recording *, paths->count);
    for (size_t i = 0; i < paths->count && !job_stopped(job); i++) {
        items[i] = session_read_recording(session, job, mission, paths->items[i]);
        if (items[i] != NULL) {
            (void)setup_find_camera(&session->setup, job, items[i], paths->items[i]);
        }
    }
    return (Recordings){items, paths->count, session->options->camera};
}

Recordings recordings_of_one(Job *job, const Mission *mission, const Recording *recording) {
    (void)recording_fits(job, mission, recording);
    return (Recordings){
        arena_copy(&job->arena, (const void *)&recording, 1, sizeof(const Recording *)), 1, NULL};
}
