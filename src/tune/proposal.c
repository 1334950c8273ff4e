/* Builds the overlay, and lays it over a copy of the mission's document. */
#include "tune/proposal.h"

#include "base/sort.h"
#include "edit/difference.h"
#include "model/bind/bind.h"
#include "model/policy_edit.h"
#include "model/subject.h"
#include "read/overlay.h"

#include <string.h>

bool proposal_is_empty(const Proposal *proposal) {
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].reason != NULL) {
            return false;
        }
    }
    return proposal->flag_count + proposal->slow_thinker_count + proposal->policy_count +
               proposal->thinker_count ==
           0;
}

bool proposal_mends(const Proposal *proposal) {
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].mends) {
            return true;
        }
    }
    for (size_t i = 0, seen = 0; seen < proposal->policy_count; i++) {
        if (proposal->policies[i].mends) {
            return true;
        }
        seen += proposal->policies[i].policy != NULL ? 1 : 0;
    }
    return proposal->slow_thinker_count > 0;
}

static void add_knob(KnobChange *total, const KnobChange *later) {
    const double from = total->reason != NULL ? total->from : later->from;
    *total = (KnobChange){later->reason, from, later->to, total->mends || later->mends};
    if (from == later->to) {
        *total = (KnobChange){0};
    }
}

/* Each is rising, and neither has an item of the other. */
static const Index *join(Arena *arena, const Index *items, size_t *count, const Index *more,
                         size_t more_count) {
    const Indexes all = {ARENA_NEW(arena, Index, *count + more_count), *count + more_count, 0};
    for (size_t i = 0; i < all.count; i++) {
        all.items[i] = i < *count ? items[i] : more[i - *count];
    }
    indexes_sort(all);
    *count = all.count;
    return all.items;
}

static void add_policies(Arena *arena, const Mission *mission, Proposal *total,
                         const PolicyProposal *later) {
    PolicyProposal *all = ARENA_NEW(arena, PolicyProposal, (size_t)mission->policy_count);
    total->policy_count = 0;
    for (Index i = 0; i < mission->policy_count; i++) {
        const PolicyProposal earlier =
            total->policies != NULL ? total->policies[i] : (PolicyProposal){0};
        all[i] = later[i].policy != NULL ? later[i] : earlier;
        if (later[i].policy != NULL && earlier.policy != NULL) {
            all[i].mends |= earlier.mends;
            all[i].reason = strstr(earlier.reason, later[i].reason) != NULL
                                ? earlier.reason
                                : arena_format(arena, "%s; %s", earlier.reason, later[i].reason);
        }
        total->policy_count += all[i].policy != NULL ? 1 : 0;
    }
    total->policies = all;
}

void proposal_add(Arena *arena, const Mission *mission, Proposal *total, const Proposal *later) {
    /* They rest on the map alone, so only one pass finds any. */
    if (later->thinker_count > 0) {
        total->thinkers = later->thinkers;
        total->thinker_count = later->thinker_count;
    }
    if (proposal_is_empty(total)) {
        *total = *later;
        return;
    }
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        if (later->knobs[knob].reason != NULL) {
            add_knob(&total->knobs[knob], &later->knobs[knob]);
        }
    }
    total->flags = join(arena, total->flags, &total->flag_count, later->flags, later->flag_count);
    total->slow_thinkers = join(arena, total->slow_thinkers, &total->slow_thinker_count,
                                later->slow_thinkers, later->slow_thinker_count);
    if (later->policies != NULL) {
        add_policies(arena, mission, total, later->policies);
    }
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
    for (Index i = 0; proposal->policies != NULL && i < mission->policy_count; i++) {
        if (proposal->policies[i].policy != NULL) {
            node_append(
                node_ensure(arena, overlay, "policies", NODE_LIST, NO_PLACE),
                policy_overlay_item(arena, &mission->policies[i], proposal->policies[i].policy));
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
                      node_new_number(arena, safe_think_frames(mission->settings.game), NO_PLACE));
    }
    for (size_t i = 0; i < proposal->thinker_count; i++) {
        const ThinkerChange *change = &proposal->thinkers[i];
        Node *item =
            item_of(arena, overlay, items, mission, subject_of_entity(mission, change->entity));
        if (change->min_distance != mission->entities[change->entity].think.min_distance) {
            node_set_path(arena, item, knob_key(KNOB_THINK_MIN),
                          node_new_number(arena, change->min_distance, NO_PLACE));
        }
        node_set_path(arena, item, knob_key(KNOB_THINK_MAX),
                      node_new_number(arena, change->max_distance, NO_PLACE));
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
