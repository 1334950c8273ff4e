/* Builds the overlay, and lays it over a copy of the mission's document. */
#include "analyze/advice/proposal.h"

#include "analyze/advice/scene.h"
#include "model/bind/bind.h"
#include "read/overlay.h"

#include <string.h>

const char *const KNOB_KEYS[KNOB_COUNT] = {"activation.distances.character",
                                           "activation.distances.vehicle",
                                           "activation.moving_multiplier",
                                           "activation.limit_to_view",
                                           "think.min_distance",
                                           "think.max_distance",
                                           "think.max_frames",
                                           "schedule_lod.full_distance",
                                           "schedule_lod.simplified_distance",
                                           "streaming.detail"};

static const Place NOWHERE = {0};

bool proposal_is_empty(const Proposal *proposal) {
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].reason != NULL) {
            return false;
        }
    }
    return proposal->flag_count + proposal->slow_thinker_count == 0;
}

bool proposal_mends(const Proposal *proposal) {
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].mends) {
            return true;
        }
    }
    return proposal->slow_thinker_count > 0;
}

static void put(Arena *arena, Node *map, const char *path, Node *value) {
    for (size_t length = strcspn(path, "."); path[length] != '\0'; length = strcspn(path, ".")) {
        map = node_ensure(arena, map, arena_span(arena, path, length), NODE_MAP, NOWHERE);
        path += length + 1;
    }
    node_set(map, path, value);
}

/* `items` holds each subject's item once it has one: an id may be listed only once. */
static Node *item_of(Arena *arena, Node *overlay, Node **items, const Mission *mission,
                     Index subject) {
    if (items[subject] == NULL) {
        const char *key = subject < mission->group_count ? "groups" : "entities";
        items[subject] = node_append(node_ensure(arena, overlay, key, NODE_LIST, NOWHERE),
                                     node_new(arena, NODE_MAP, NOWHERE));
        node_add(items[subject], "id", node_new_text(arena, subject_id(mission, subject), NOWHERE));
    }
    return items[subject];
}

Node *proposal_overlay(Arena *arena, const Mission *mission, const Proposal *proposal) {
    Node *overlay = node_new(arena, NODE_MAP, NOWHERE);
    node_add(overlay, "lodlint", node_new_number(arena, 1, NOWHERE));
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        const KnobChange *change = &proposal->knobs[knob];
        if (change->reason != NULL) {
            put(arena, overlay, KNOB_KEYS[knob],
                knob_is_switch(knob) ? node_new_bool(arena, change->to != 0, NOWHERE)
                                     : node_new_number(arena, change->to, NOWHERE));
        }
    }
    Node **items =
        ARENA_NEW(arena, Node *, (size_t)mission->group_count + (size_t)mission->entity_count);
    for (size_t i = 0; i < proposal->flag_count; i++) {
        put(arena, item_of(arena, overlay, items, mission, proposal->flags[i]), "dynamic",
            node_new_bool(arena, true, NOWHERE));
    }
    for (size_t i = 0; i < proposal->slow_thinker_count; i++) {
        const Index subject = mission->group_count + proposal->slow_thinkers[i];
        put(arena, item_of(arena, overlay, items, mission, subject), KNOB_KEYS[KNOB_THINK_FRAMES],
            node_new_number(arena, MOST_THINK_FRAMES, NOWHERE));
    }
    return overlay;
}

const Mission *proposal_apply(Job *job, const Mission *mission, const Proposal *proposal) {
    Node *document = node_clone(&job->arena, mission->document);
    overlay_merge(document, proposal_overlay(&job->arena, mission, proposal));
    return bind_mission(job, document);
}
