/* Builds the overlay, and lays it over a copy of the mission's document. */
#include "tune/proposal.h"

#include "edit/difference.h"
#include "model/bind/bind.h"
#include "model/subject.h"
#include "read/overlay.h"

#include <string.h>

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

/* The entities that one item makes by its `count` are neighbours, and share its keys. */
static bool shares_item(const Mission *mission, Index subject, Index other) {
    return other >= 0 && other < subject_total(mission) &&
           subject_node(mission, subject) == subject_node(mission, other);
}

void proposal_drop_split_items(Arena *arena, const Mission *mission, Proposal *proposal) {
    const Index *flags = proposal->flags;
    Index *kept = ARENA_NEW(arena, Index, proposal->flag_count);
    size_t count = 0;
    for (size_t first = 0, end = 0; first < proposal->flag_count; first = end) {
        while (end < proposal->flag_count && flags[end] - flags[first] == (Index)(end - first) &&
               shares_item(mission, flags[first], flags[end])) {
            end++;
        }
        if (!shares_item(mission, flags[first], flags[first] - 1) &&
            !shares_item(mission, flags[first], flags[end - 1] + 1)) {
            memcpy(kept + count, flags + first, (end - first) * sizeof *kept);
            count += end - first;
        }
    }
    proposal->flags = kept;
    proposal->flag_count = count;
}

/* `items` holds each subject's item once it has one: an id may be listed only once. */
static Node *item_of(Arena *arena, Node *overlay, Node **items, const Mission *mission,
                     Index subject) {
    if (items[subject] == NULL && shares_item(mission, subject, subject - 1)) {
        items[subject] = items[subject - 1];
    }
    if (items[subject] == NULL) {
        const char *key = subject_is_group(mission, subject) ? "groups" : "entities";
        items[subject] = node_append(node_ensure(arena, overlay, key, NODE_LIST, NO_PLACE),
                                     node_new(arena, NODE_MAP, NO_PLACE));
        const char *written = difference_item_id(subject_node(mission, subject));
        node_add(items[subject], "id",
                 node_new_text(arena, written != NULL ? written : subject_id(mission, subject),
                               NO_PLACE));
    }
    return items[subject];
}

Node *proposal_overlay(Arena *arena, const Mission *mission, const Proposal *proposal) {
    Node *overlay = node_new(arena, NODE_MAP, NO_PLACE);
    node_add(overlay, "lodlint", node_new_number(arena, 1, NO_PLACE));
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        const KnobChange *change = &proposal->knobs[knob];
        if (change->reason != NULL) {
            node_set_path(arena, overlay, knob_key(knob),
                          knob_is_switch(knob) ? node_new_bool(arena, change->to != 0, NO_PLACE)
                                               : node_new_number(arena, change->to, NO_PLACE));
        }
    }
    Node **items = ARENA_NEW(arena, Node *, (size_t)subject_total(mission));
    for (size_t i = 0; i < proposal->flag_count; i++) {
        node_set_path(arena, item_of(arena, overlay, items, mission, proposal->flags[i]), "dynamic",
                      node_new_bool(arena, true, NO_PLACE));
    }
    for (size_t i = 0; i < proposal->slow_thinker_count; i++) {
        const Index subject = subject_of_entity(mission, proposal->slow_thinkers[i]);
        node_set_path(arena, item_of(arena, overlay, items, mission, subject),
                      knob_key(KNOB_MAX_FRAMES),
                      node_new_number(arena, MOST_THINK_FRAMES, NO_PLACE));
    }
    return overlay;
}

Node *proposal_document(Arena *arena, const Mission *mission, const Proposal *proposal) {
    Node *document = node_clone(arena, mission->document);
    overlay_merge(document, proposal_overlay(arena, mission, proposal));
    return document;
}

const Mission *proposal_apply(Job *job, const Mission *mission, const Proposal *proposal) {
    return bind_mission(job, proposal_document(&job->arena, mission, proposal));
}
