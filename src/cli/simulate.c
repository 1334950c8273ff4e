/* `lodlint simulate`: replays a recording, a player who stands still or a made-up tour. */
#include "cli/commands.h"
#include "cli/selection.h"
#include "cli/simulation.h"
#include "replay/bounds.h"
#include "replay/replay.h"
#include "report/map/replay_page.h"
#include "report/map/trace.h"
#include "report/replay/rows.h"
#include "report/replay/summary.h"
#include "rules/judge.h"
#include "rules/rules.h"
#include "rules/unsure.h"

/* Replays, and adds the explained findings to the session's. */
static ReplaySummary simulation_run(const Simulation *simulation, const ReplayListener *listeners,
                                    size_t listener_count) {
    Session *session = simulation->session;
    const ReplayOptions options = {
        .sim = simulation->sim, .listeners = listeners, .listener_count = listener_count};
    const ReplaySummary summary =
        judge_replay(&session->job.arena, simulation->mission, simulation->recording, options,
                     (JudgeOptions){&session->job.findings, &session->job.thresholds, true, NULL});
    unsure_lower(&session->job.findings, simulation->mission);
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

static ReplaySummary run_with_rows(Simulation *simulation, JsonWriter *json) {
    const Options *options = simulation->session->options;
    const RowsKind kind = options_report(options);
    ReplayRows *rows = rows_open(kind, options->systems != 0 ? options->systems : SYSTEMS_USUAL,
                                 simulation->filter, simulation->mission, simulation->recording,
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
    if (options_report(simulation->session->options) != ROWS_SUMMARY) {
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
    json_open_report(&json, ROWS_NAMES[options_report(session->options)]);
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

void command_simulate(Session *session) {
    Simulation simulation;
    if (!simulation_open(session, &simulation)) {
        return;
    }
    const Mission *mission = simulation.mission;
    simulation.filter = select_rows(&session->job, mission, simulation.recording, session->options);
    if (!job_stopped(&session->job)) {
        lint_optics(&session->job, mission, bound_zoom(&mission->settings, simulation.recording));
        WRITERS[session->options->format](&simulation);
    }
}
