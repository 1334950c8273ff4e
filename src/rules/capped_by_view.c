/* capped-by-view: the view distance cuts an activation distance short. */
#include "base/buffer.h"
#include "rules/each_rule.h"

static double uncapped_reach(const Linter *linter, const SnapshotEntity *entity) {
    const Activation *activation = &linter->settings->activation;
    const SnapshotEntity *mover =
        entity->rides != NONE ? &linter->snapshot->entities[entity->rides] : entity;
    const double factor =
        mover->role.motion != MOTION_STILL ? larger(activation->moving_multiplier, 1) : 1;
    return activation->distances[role_reach_kind(&entity->role)] * factor;
}

static const char *list_capped(Linter *linter, const double *longest) {
    Buffer text = {0};
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        if (longest[kind] > 0) {
            const bool moving = longest[kind] > linter->settings->activation.distances[kind];
            buffer_format(&text, "%s%s %s%s", text.length > 0 ? "; " : "", KIND_NAMES[kind],
                          linter_distance(linter, longest[kind]), moving ? " when moving" : "");
        }
    }
    return buffer_finish(&text, linter->arena);
}

/* An Arma mission does not hold the view distance, and `convert` records the reader's guess. */
static bool is_assumed(const Linter *linter, const Node *view) {
    const Node *guess = node_follow(linter->mission->document, "x-arma.assumed_view_distance");
    return view == NULL || view->source == NULL ||
           (guess != NULL && guess->kind == NODE_NUMBER &&
            guess->number == linter->settings->view.distance);
}

static void word_cap(Linter *linter, Finding *finding, const double *longest) {
    const Node *document = linter->mission->document;
    size_t kind = 0;
    while (kind + 1 < KIND_COUNT && longest[kind] == 0) {
        kind++;
    }
    const Node *view = node_follow(document, "view.distance");
    const bool assumed = is_assumed(linter, view);
    finding->place = assumed ? linter_either_place(document, knob_distance_key((Kind)kind),
                                                   "activation.moving_multiplier")
                             : node_place(view);
    finding->message = arena_format(
        &linter->findings->arena,
        "the %sview distance of %s cuts short the activation distance: %s",
        assumed ? "assumed " : "", linter_distance(linter, linter->settings->view.distance),
        list_capped(linter, longest));
    finding->count = (int64_t)finding->members.count;
    linter_point_to_editor(linter, finding, "activation.limit_to_view");
}

void lint_capped_by_view(Linter *linter) {
    const Mission *mission = linter->mission;
    double longest[KIND_COUNT] = {0};
    Finding *finding = NULL;
    for (Index i = 0; i < mission->entity_count && linter->settings->activation.limit_to_view;
         i++) {
        const SnapshotEntity *entity = &linter->snapshot->entities[i];
        const double reach = uncapped_reach(linter, entity);
        if (reach > linter->settings->view.distance && entity->role.can_freeze) {
            if (finding == NULL) {
                finding = findings_add(linter->findings, RULE_CAPPED_BY_VIEW, NO_PLACE, "capped");
            }
            const Kind kind = role_reach_kind(&entity->role);
            longest[kind] = larger(longest[kind], reach);
            findings_add_member(linter->findings, finding, mission->entities[i].id);
        }
    }
    if (finding != NULL) {
        word_cap(linter, finding, longest);
    }
}
