#include "analyze/replay/replay.h"

#include "analyze/replay/assumptions.h"
#include "analyze/replay/cure_trial.h"
#include "analyze/replay/totals.h"

enum {
    PROGRESS_INTERVAL = 1024
};

static bool tell_listeners(const ReplayOptions *options, Sim *sim, const Frame *frame) {
    if (options->progress != NULL && frame->index % PROGRESS_INTERVAL == 0) {
        options->progress(options->progress_context, frame->index, sim_frame_count(sim));
    }
    for (size_t i = 0; i < options->listener_count; i++) {
        if (!options->listeners[i].on_frame(options->listeners[i].context, sim, frame)) {
            return false;
        }
    }
    return true;
}

ReplaySummary replay_run(Arena *arena, const Mission *mission, const Recording *recording,
                         const ReplayOptions *options) {
    const Thresholds thresholds =
        options->thresholds != NULL ? *options->thresholds : thresholds_default();
    const bool judging = options->findings != NULL;
    Sim *sim = sim_new(mission, recording, options->sim);
    Totals totals = {0};
    Judge judge = {.mission = mission,
                   .recording = recording,
                   .thresholds = &thresholds,
                   .sim_options = options->sim,
                   .explain = options->explain,
                   .findings = options->findings};
    if (judging) {
        judge_start(&judge, sim);
    }
    bool stopped = false;
    for (const Frame *frame = sim_step(sim); frame != NULL;
         frame = stopped ? NULL : sim_step(sim)) {
        totals_add(&totals, arena, frame);
        judge_see(&judge, frame);
        stopped = !tell_listeners(options, sim, frame);
    }
    ReplaySummary summary = totals_finish(&totals, arena, mission, recording, sim);
    summary.stopped = stopped;
    replay_list_assumptions(&summary, arena, mission, recording);
    if (judging && !stopped) {
        judge_finish(&judge);
    }
    if (judging && options->explain) {
        trial_propose_cures(&judge);
    }
    judge_release(&judge);
    sim_free(sim);
    return summary;
}
