#include "cli/simulation.h"

#include "cli/command_table.h"
#include "replay/tour.h"

static bool names_player(const Options *options) {
    return options->paths.count > 0 || options->tour || !isnan(options->at.written.x);
}

static const Recording *open_recording(Session *session, const Mission *mission) {
    const Options *options = session->options;
    Job *job = &session->job;
    if (options->paths.count > 0) {
        return session_read_recording(session, job, mission, options->paths.items[0]);
    }
    if (!names_player(options)) {
        return session_read_recording(session, job, mission, NULL);
    }
    const double duration = isnan(options->duration) ? 0 : options->duration;
    const Recording *recording =
        options->tour
            ? tour_make(&job->arena, mission, NULL, options->zoom)
            : recording_standing(&job->arena, given_position(options->at, mission->settings.up),
                                 options->heading, duration);
    return recording_fits(job, mission, recording) ? recording : NULL;
}

/* NONE, and a failure, when it names no player. */
static Index find_camera(Session *session, const Recording *recording) {
    const char *name = session->setup.options.camera;
    const Index camera = recording_find_camera(recording, name);
    if (camera == NONE) {
        job_fail(&session->job,
                 "the recording has no player \"%s\" to be the camera; its first is \"%s\"", name,
                 recording->tracks[0].name);
    }
    return camera;
}

bool simulation_open(Session *session, Simulation *simulation) {
    const Mission *mission =
        session_open_mission(session, &session->job, session->options->operands.items[0]);
    if (!names_player(session->options) && !session->job.has_own_recording) {
        job_fail(&session->job,
                 "%s needs a player: --path FILE replays a recording, --at X,Y "
                 "stands still, and --tour makes up a walk",
                 session->command->name);
        return false;
    }
    const Recording *recording = mission != NULL ? open_recording(session, mission) : NULL;
    if (recording == NULL) {
        return false;
    }
    *simulation = (Simulation){.session = session,
                               .mission = mission,
                               .recording = recording,
                               .sim.camera = find_camera(session, recording)};
    return simulation->sim.camera != NONE;
}
