/* `lodlint simulate`: replays a recording, a player who stands still or a made-up tour. */
#include "cli/commands.h"
#include "cli/session.h"
#include "replay/bounds.h"
#include "replay/replay.h"
#include "replay/tour.h"
#include "report/map/replay_page.h"
#include "report/map/trace.h"
#include "report/replay/rows.h"
#include "report/replay/summary.h"
#include "rules/judge.h"
#include "rules/rules.h"

/* What each output format is given. */
typedef struct {
    Session *session;
    const Mission *mission;
    const Recording *recording;
    SimOptions sim;
} Simulation;

/* Replays, and adds the explained findings to the session's. */
static ReplaySummary simulation_run(const Simulation *simulation, const ReplayListener *listeners,
                                    size_t listener_count) {
    Session *session = simulation->session;
    const ReplayOptions options = {
        .sim = simulation->sim, .listeners = listeners, .listener_count = listener_count};
    const ReplaySummary summary =
        judge_replay(&session->job.arena, simulation->mission, simulation->recording, options,
                     (JudgeOptions){&session->job.findings, &session->job.thresholds, true});
    return summary;
}

/* Without a map's visibility data, nothing in view gives the least load and everything the most. */
static const ReplaySummary *replay_all_in_view(const Simulation *simulation) {
    Mission open = *simulation->mission;
    if (!game_traits(open.settings.game)->map_has_visibility ||
        open.settings.view.test != VIEW_NONE) {
        return NULL;
    }
    open.settings.view.test = VIEW_AREAS;
    open.areas = NULL;
    Arena *arena = &simulation->session->job.arena;
    ReplaySummary *summary = ARENA_NEW(arena, ReplaySummary, 1);
    *summary = replay_run(arena, &open, simulation->recording,
                          &(ReplayOptions){.sim.camera = simulation->sim.camera});
    return summary;
}

static RowsKind chosen_report(const Options *options) {
    if (options->report >= 0) {
        return (RowsKind)options->report;
    }
    if (options->systems != 0) {
        return ROWS_EVENTS;
    }
    return options->format == FORMAT_TEXT ? ROWS_SUMMARY : ROWS_FRAMES;
}

static ReplaySummary run_with_rows(Simulation *simulation, JsonWriter *json) {
    const Options *options = simulation->session->options;
    const RowsKind kind = chosen_report(options);
    ReplayRows *rows = rows_open(kind, options->systems != 0 ? options->systems : SYSTEMS_USUAL,
                                 simulation->mission, simulation->recording,
                                 session_output(simulation->session), options->format, json);
    const ReplayListener listener = rows_listener(rows);
    simulation->sim.track_closest = kind == ROWS_ENTITIES;
    const ReplaySummary summary = simulation_run(simulation, &listener, 1);
    rows_close(rows, &summary);
    return summary;
}

static void write_rows(Simulation *simulation) {
    run_with_rows(simulation, NULL);
}

static void write_text(Simulation *simulation) {
    if (chosen_report(simulation->session->options) != ROWS_SUMMARY) {
        write_rows(simulation);
        return;
    }
    simulation->sim.track_closest = true;
    const ReplaySummary summary = simulation_run(simulation, NULL, 0);
    const Replayed replayed = {simulation->mission, simulation->recording, &summary,
                               replay_all_in_view(simulation)};
    summary_write_text(session_output(simulation->session), &replayed);
}

static void write_json(Simulation *simulation) {
    Session *session = simulation->session;
    JsonWriter json = json_writer(session_output(session));
    json_open_report(&json, ROWS_NAMES[chosen_report(session->options)]);
    const ReplaySummary summary = run_with_rows(simulation, &json);
    const Replayed replayed = {simulation->mission, simulation->recording, &summary,
                               summary.stopped ? NULL : replay_all_in_view(simulation)};
    summary_write_json(&json, &replayed);
    session_write_findings(session, &json);
    json_write_texts(&json, "assumptions", summary.assumptions, summary.assumption_count);
    json_close(&json);
}

static void write_html(Simulation *simulation) {
    Session *session = simulation->session;
    const ReplaySummary summary = simulation_run(simulation, NULL, 0);
    const Replayed replayed = {simulation->mission, simulation->recording, &summary, NULL};
    const ReplayOptions again = {.sim = simulation->sim};
    session_settle_findings(session, &session->job);
    replay_page_write(session_output(session), &replayed, again, &session->job.findings,
                      session->options->operands.items[0]);
}

static void write_trace(Simulation *simulation) {
    Session *session = simulation->session;
    Trace *trace = trace_open(session_output(session), simulation->mission, simulation->recording);
    const ReplayListener listener = trace_listener(trace);
    const ReplaySummary summary = simulation_run(simulation, &listener, 1);
    session_settle_findings(session, &session->job);
    trace_close(trace, &summary, &session->job.findings);
}

static void (*const WRITERS[FORMAT_COUNT])(Simulation *simulation) = {
    [FORMAT_TEXT] = write_text, [FORMAT_JSON] = write_json, [FORMAT_JSONL] = write_rows,
    [FORMAT_CSV] = write_rows,  [FORMAT_HTML] = write_html, [FORMAT_TRACE] = write_trace,
};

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

void command_simulate(Session *session) {
    const Format format = session->options->format;
    const Mission *mission =
        session_open_mission(session, &session->job, session->options->operands.items[0]);
    if (!names_player(session->options) && !session->job.has_own_recording) {
        job_fail(&session->job,
                 "simulate needs a player: --path FILE replays a recording, --at X,Y "
                 "stands still, and --tour makes up a walk");
        return;
    }
    const Recording *recording = mission != NULL ? open_recording(session, mission) : NULL;
    if (recording == NULL) {
        return;
    }
    Simulation simulation = {
        session, mission, recording, {.camera = find_camera(session, recording)}};
    if (simulation.sim.camera != NONE) {
        lint_optics(&session->job, mission, bound_zoom(&mission->settings, recording));
        WRITERS[format](&simulation);
    }
}
