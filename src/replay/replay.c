#include "replay/replay.h"

#include "base/activity.h"
#include "base/number.h"
#include "model/words.h"
#include "replay/totals.h"

enum {
    PROGRESS_INTERVAL = 64,
    MOST_OWN_ASSUMPTIONS = 3 + MOST_UNCERTAINTIES
};

static bool tell_listeners(const ReplayOptions *options, Sim *sim, const Frame *frame) {
    for (size_t i = 0; i < options->listener_count; i++) {
        if (!options->listeners[i].on_frame(options->listeners[i].context, sim, frame)) {
            return false;
        }
    }
    return true;
}

static const char *about_costs(Arena *arena, const Costs *costs) {
    return arena_format(arena,
                        "%s: %s. One update of a character counts as "
                        "%s us, a vehicle %s, an empty vehicle %s and a prop %s.",
                        words_cost_basis(arena, costs),
                        costs->calibrated != NULL ? "they predict means better than peaks"
                                                  : "use them to compare settings",
                        number_text(costs->by_kind[KIND_CHARACTER]).text,
                        number_text(costs->by_kind[KIND_VEHICLE]).text,
                        number_text(costs->by_kind[KIND_EMPTY_VEHICLE]).text,
                        number_text(costs->by_kind[KIND_PROP]).text);
}

static const char *about_view(const Settings *settings, const Recording *recording) {
    if (settings->view.test == VIEW_NONE) {
        return "With view.test: none nothing is ever in view, so no rule about what players see "
               "applies.";
    }
    if (settings->view.test == VIEW_AREAS) {
        return "Everything in an area that a player's area can see counts as in view, whatever the "
               "heading.";
    }
    if (!recording_has_headings(recording)) {
        return "The recording has no heading, so nothing is in view, and the rules about what "
               "players see look in every direction.";
    }
    return SEEING_IS_A_BOUND;
}

/* One that only marks the start was never meant to be there. */
static Index count_unplayed(const ReplaySummary *summary, const Mission *mission) {
    Index count = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        count += summary->left_out[i] && mission->entities[i].playable &&
                 (mission->entities[i].traits & TRAIT_PLAYER_START) == 0;
    }
    return count;
}

/* The mission's, the recording's, then the model's own. */
static void list_assumptions(ReplaySummary *summary, Arena *arena, const Mission *mission,
                             const Recording *recording) {
    const size_t most = (size_t)mission->assumption_count + (size_t)recording->assumption_count +
                        MOST_OWN_ASSUMPTIONS;
    const char **texts = ARENA_NEW(arena, const char *, most);
    size_t count = 0;
    for (Index i = 0; i < mission->assumption_count; i++) {
        texts[count++] = mission->assumptions[i].text;
    }
    for (Index i = 0; i < recording->assumption_count; i++) {
        texts[count++] = recording->assumptions[i];
    }
    const Index left_out = count_unplayed(summary, mission);
    if (left_out > 0) {
        texts[count++] = arena_format(
            arena,
            "%s left out: no player of the recording has %s id as a name; --set empty_slots=ai "
            "makes AI of %s.",
            words_count(arena, left_out, "playable entity is", "playable entities are"),
            left_out == 1 ? "its" : "their", left_out == 1 ? "it" : "them");
    }
    count += words_uncertainties(arena, mission, texts + count);
    texts[count++] = about_view(&mission->settings, recording);
    texts[count++] = about_costs(arena, &mission->settings.costs);
    summary->assumptions = texts;
    summary->assumption_count = count;
}

ReplaySummary replay_run(Arena *arena, const Mission *mission, const Recording *recording,
                         const ReplayOptions *options) {
    Sim *sim = sim_new(mission, recording, options->sim);
    Totals totals = {0};
    Activity activity;
    activity_begin(&activity, "replaying", sim_frame_count(sim));
    const Frame *frame = sim_step(sim);
    for (; frame != NULL; frame = sim_step(sim)) {
        if (frame->index % PROGRESS_INTERVAL == PROGRESS_INTERVAL - 1) {
            activity_advance(&activity, PROGRESS_INTERVAL);
        }
        totals_add(&totals, arena, frame);
        if (!tell_listeners(options, sim, frame)) {
            break;
        }
    }
    activity_end(&activity);
    ReplaySummary summary = totals_finish(&totals, arena, mission, sim);
    summary.stopped = frame != NULL;
    list_assumptions(&summary, arena, mission, recording);
    sim_free(sim);
    return summary;
}
