/* flicker between two levels of detail, or between shown and hidden. Each distance is one cause. */
#include "rules/each_rule.h"

#include "model/words.h"
#include "rules/common/streak.h"
#include "rules/common/tally.h"

/* Any further distance is counted with the last. */
enum {
    MOST_EDGES = 16
};

typedef struct {
    Tally tally;
    double distance;
    bool hides;
} Edge;

typedef struct {
    Streak *streaks; /* by entity; NULL until a level changes */
    Edge edges[MOST_EDGES];
    Index edge_count;
} Evidence;

static void *start(Judge *judge) {
    return ARENA_NEW(&judge->arena, Evidence, 1);
}

static Edge *edge_of(Evidence *evidence, const Detail *detail, const Change *change) {
    const bool hides = change->from == LEVEL_HIDDEN || change->to == LEVEL_HIDDEN;
    const int32_t nearer = change->from < change->to ? change->from : change->to;
    const double distance = hides ? detail->hide_distance : detail->levels[nearer].distance;
    for (Index i = 0; i < evidence->edge_count; i++) {
        if (i == MOST_EDGES - 1 ||
            (evidence->edges[i].distance == distance && evidence->edges[i].hides == hides)) {
            return &evidence->edges[i];
        }
    }
    evidence->edges[evidence->edge_count] = (Edge){.distance = distance, .hides = hides};
    return &evidence->edges[evidence->edge_count++];
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    const Mission *mission = judge->mission;
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        if (change->system != SYSTEM_LEVEL) {
            continue;
        }
        if (evidence->streaks == NULL) {
            evidence->streaks = ARENA_NEW(&judge->arena, Streak, (size_t)mission->entity_count);
        }
        const int32_t changes = streak_extend(judge, &evidence->streaks[change->entity], frame,
                                              change->from, change->to);
        if (changes > 0) {
            streak_tally(
                judge, &edge_of(evidence, &mission->entities[change->entity].detail, change)->tally,
                changes, frame, change->entity,
                (Occasion){subject_of_entity(mission, change->entity), change->cause,
                           change->distance});
        }
    }
}

/* The next distance of the entity's above this one, which a cure must not pass. */
static double next_distance(const Detail *detail, double distance) {
    double next = detail->hide_distance > distance ? detail->hide_distance : (double)INFINITY;
    for (Index i = 0; i < detail->level_count; i++) {
        next = detail->levels[i].distance > distance ? smaller(next, detail->levels[i].distance)
                                                     : next;
    }
    return next;
}

static void raise_edge(Judge *judge, const Edge *edge) {
    static const double WIDER[] = {1.1, 1.25, 1.5, 2};
    const Mission *mission = judge->mission;
    const Entity *first = subject_entity(mission, edge->tally.first.subject);
    const EntityList entities = tally_entities(judge, &edge->tally);
    /* The first entity names the cause, since a cure moves the distance. */
    Verdict *verdict = streak_raise(
        judge, &edge->tally, edge->hides ? "was hidden or shown" : "changed its level of detail",
        node_place_of(first->node, edge->hides ? "hide_distance" : "levels"),
        cause_in(FAMILY_LEVEL, entities.items[0]));
    double limit = INFINITY;
    for (size_t i = 0; i < entities.count; i++) {
        limit = smaller(
            limit, next_distance(&mission->entities[entities.items[i]].detail, edge->distance));
    }
    for (size_t i = 0; i < COUNT_OF(WIDER); i++) {
        const double distance = knob_round_up(edge->distance * WIDER[i]);
        if (edge->hides) {
            verdict_offer(verdict,
                          (Cure){.tweaks = {{KNOB_HIDE_DISTANCE, distance}}, .entities = entities});
        } else if (distance < limit) {
            verdict_offer(verdict,
                          (Cure){.entities = entities, .level = {edge->distance, distance}});
        }
    }
    findings_set_help(judge->findings, verdict->finding,
                      "The camera keeps crossing the distance of %s, which has no hysteresis.",
                      words_distance(&judge->arena, &mission->settings, edge->distance));
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (Index i = 0; i < evidence->edge_count; i++) {
        raise_edge(judge, &evidence->edges[i]);
    }
}

const ReplayRule LEVEL_FLICKER_RULE = {start, see, finish};
