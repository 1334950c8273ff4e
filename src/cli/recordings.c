/* A recording is read against its mission, since that decides which slots its players take. */
#include "cli/recordings.h"

Recordings recordings_read(Session *session, Job *job, const Mission *mission) {
    const TextList *paths = &session->options->paths;
    const size_t count = paths->count > 0 ? paths->count : 1;
    const Recording **items = ARENA_NEW(&job->arena, const Recording *, count);
    for (size_t i = 0; i < count && !job_stopped(job); i++) {
        const char *path = paths->count > 0 ? paths->items[i] : NULL;
        items[i] = session_read_recording(session, job, mission, path);
        if (items[i] != NULL) {
            (void)setup_find_camera(&session->setup, job, items[i], items[i]->place.source->path);
        }
    }
    return (Recordings){items, count, session->options->camera};
}

Recordings recordings_of_one(Job *job, const Mission *mission, const Recording *recording) {
    (void)recording_fits(job, mission, recording);
    return (Recordings){
        arena_copy(&job->arena, (const void *)&recording, 1, sizeof(const Recording *)), 1, NULL};
}
