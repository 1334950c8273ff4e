#include "model/policy_edit.h"

#include "base/number.h"
#include "base/text.h"
#include "model/knob.h"

#include <string.h>

typedef ARRAY(PolicyChange) ChangeList;

PolicyDraft *policy_draft(Arena *arena, const Policy *policy) {
    PolicyDraft *draft = ARENA_NEW(arena, PolicyDraft, 1);
    draft->policy = *policy;
    draft->policy.bands = draft->bands =
        arena_copy(arena, policy->bands, (size_t)policy->band_count, sizeof(Band));
    draft->policy.viewers =
        arena_copy(arena, policy->viewers, (size_t)policy->viewer_count, sizeof(MountScale));
    return draft;
}

void policy_draft_widen(PolicyDraft *draft, Index band, double within) {
    for (Band *edge = &draft->bands[band]; edge->within < within; edge++) {
        const double next = knob_round_up(within + (edge[1].within - edge->within));
        edge->leave = within + (edge->leave - edge->within);
        edge->within = within;
        within = edge[1].within <= within ? next : 0;
    }
}

void policy_draft_scale_mount(Arena *arena, PolicyDraft *draft, const char *mount, double scale) {
    Policy *policy = &draft->policy;
    MountScale *viewers = ARENA_NEW(arena, MountScale, (size_t)policy->viewer_count + 1);
    Index found = policy->viewer_count;
    for (Index i = 0; i < policy->viewer_count; i++) {
        viewers[i] = policy->viewers[i];
        found = text_equal_caseless(viewers[i].mount, mount) ? i : found;
    }
    if (found == policy->viewer_count) {
        viewers[policy->viewer_count++].mount = mount;
    }
    viewers[found].scale = scale;
    policy->viewers = viewers;
}

static const char *value_text(Arena *arena, double value) {
    return isfinite(value) ? arena_text(arena, number_text(value).text) : "null";
}

static void note_number(Arena *arena, ChangeList *changes, const Band *band, const char *key,
                        double before, double after) {
    if (before != after && !(isnan(before) && isnan(after))) {
        ARRAY_PUSH(changes,
                   (PolicyChange){band, key, value_text(arena, after), value_text(arena, before)});
    }
}

static void note_band(Arena *arena, ChangeList *changes, const Band *before, const Band *after) {
    note_number(arena, changes, before, "within", before->within, after->within);
    if (after->leave != after->within || node_find(before->node, "leave") != NULL) {
        note_number(arena, changes, before, "leave", before->leave, after->leave);
    }
    note_number(arena, changes, before, "within_in_view", before->within_in_view,
                after->within_in_view);
    note_number(arena, changes, before, "cap", before->cap, after->cap);
    note_number(arena, changes, before, "every", before->every, after->every);
}

PolicyChanges policy_changes(Arena *arena, const Policy *original, const Policy *changed) {
    ChangeList changes = {0};
    for (Index i = 0; i < original->band_count; i++) {
        note_band(arena, &changes, &original->bands[i], &changed->bands[i]);
    }
    note_number(arena, &changes, NULL, "poll", original->poll, changed->poll);
    note_number(arena, &changes, NULL, "enter_delay", original->enter_delay, changed->enter_delay);
    note_number(arena, &changes, NULL, "leave_delay", original->leave_delay, changed->leave_delay);
    if (original->overflow != changed->overflow) {
        ARRAY_PUSH(&changes, (PolicyChange){NULL, "overflow", OVERFLOW_NAMES[changed->overflow],
                                            OVERFLOW_NAMES[original->overflow]});
    }
    for (Index i = 0; i < changed->viewer_count; i++) {
        const MountScale *viewer = &changed->viewers[i];
        note_number(arena, &changes, NULL, arena_format(arena, "viewers.%s", viewer->mount),
                    policy_mount_scale(original, viewer->mount), viewer->scale);
    }
    return (PolicyChanges){arena_adopt(arena, changes.items), changes.count};
}

Node *policy_value_node(Arena *arena, const char *value) {
    double number = 0;
    if (number_parse(value, strlen(value), &number)) {
        return node_new_number(arena, number, NO_PLACE);
    }
    return text_equal(value, "null") ? node_new(arena, NODE_NULL, NO_PLACE)
                                     : node_new_text(arena, value, NO_PLACE);
}

static Node *band_node(Node *bands, size_t index) {
    Node *band = bands->first;
    for (; index > 0; index--) {
        band = band->next;
    }
    return band;
}

Node *policy_overlay_item(Arena *arena, const Policy *original, const Policy *changed) {
    Node *item = node_new(arena, NODE_MAP, NO_PLACE);
    Node *bands = NULL;
    node_add(item, "id", node_new_text(arena, original->id, NO_PLACE));
    const PolicyChanges changes = policy_changes(arena, original, changed);
    for (size_t i = 0; i < changes.count; i++) {
        const PolicyChange *one = &changes.items[i];
        if (one->band != NULL && bands == NULL) {
            bands = node_add(item, "bands", node_clone(arena, node_find(original->node, "bands")));
        }
        node_set_path(arena,
                      one->band != NULL ? band_node(bands, (size_t)(one->band - original->bands))
                                        : item,
                      one->key, policy_value_node(arena, one->value));
    }
    return item;
}

Place policy_change_place(const Policy *original, const PolicyChange *change) {
    return node_place_of(change->band != NULL ? change->band->node : original->node, change->key);
}
