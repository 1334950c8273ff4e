/* A recording is read against its mission, since that decides which slots its players take. */
#include "cli/recordings.h"

#include "base/workers.h"

typedef struct {
    Session *session;
    const Mission *mission;
    const Recording **items;
} Reading;

static void read_one(Job *job, void *context, size_t index) {
    const Reading *reading = context;
    Session *session = reading->session;
    const TextList *paths = &session->options->paths;
    const Recording *recording = reading->items[index] = session_read_recording(
        session, job, reading->mission, paths->count > 0 ? paths->items[index] : NULL);
    if (recording != NULL) {
        (void)setup_find_camera(&session->setup, job, recording, recording->place.source->path);
    }
}

Recordings recordings_read(Session *session, Job *job, const Mission *mission) {
    const size_t count = session->options->paths.count > 0 ? session->options->paths.count : 1;
    Reading reading = {session, mission, ARENA_NEW(&job->arena, const Recording *, count)};
    workers_each_job(job, job_stopped(job) ? 0 : count, read_one, &reading);
    return (Recordings){reading.items, count, session->options->camera};
}

Recordings recordings_of_one(Job *job, const Mission *mission, const Recording *recording) {
    (void)recording_fits(job, mission, recording);
    return (Recordings){
        arena_copy(&job->arena, (const void *)&recording, 1, sizeof(const Recording *)), 1, NULL};
}
