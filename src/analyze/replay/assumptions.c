#include "analyze/replay/assumptions.h"

#include "analyze/replay/words.h"
#include "base/number.h"

enum {
    MOST_OF_OUR_OWN = 4
};

static const char *about_costs(Arena *arena, const Costs *costs) {
    return arena_format(arena,
                        "Costs are modelled, not measured: use them to compare settings. One "
                        "update of a character counts as "
                        "%s us, a vehicle %s, an empty vehicle %s and a prop %s.",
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
        count += summary->left_out[i] && (mission->entities[i].traits & TRAIT_PLAYER_START) == 0;
    }
    return count;
}

void replay_list_assumptions(ReplaySummary *summary, Arena *arena, const Mission *mission,
                             const Recording *recording) {
    const size_t most =
        (size_t)mission->assumption_count + (size_t)recording->assumption_count + MOST_OF_OUR_OWN;
    const char **texts = ARENA_NEW(arena, const char *, most);
    size_t count = 0;
    for (Index i = 0; i < mission->assumption_count; i++) {
        texts[count++] = mission->assumptions[i];
    }
    for (Index i = 0; i < recording->assumption_count; i++) {
        texts[count++] = recording->assumptions[i];
    }
    const Index left_out = count_unplayed(summary, mission);
    if (left_out > 0) {
        texts[count++] = arena_format(
            arena, "%s left out: no player of the recording has %s id as a name.",
            words_count(arena, left_out, "playable entity is", "playable entities are"),
            left_out == 1 ? "its" : "their");
    }
    texts[count++] = about_view(&mission->settings, recording);
    texts[count++] = about_costs(arena, &mission->settings.costs);
    summary->assumptions = texts;
    summary->assumption_count = count;
}
