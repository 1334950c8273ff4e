/* Rules about activation distances: their order, the view's cap on them, and routes that are
 * longer than they are. */
#include "base/buffer.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/distances.h"
#include "model/knob.h"
#include "model/subject.h"
#include "rules/each_rule.h"

static const char *distance_text(const Linter *linter, double distance) {
    return arena_format(linter->arena, "%s %s", number_grouped(distance, 3).text,
                        settings_unit(linter->settings));
}

static void check_order(Linter *linter) {
    const double *distances = linter->settings->activation.distances;
    const char *vehicle_key = knob_distance_key(KIND_EMPTY_VEHICLE);
    if (distances[KIND_EMPTY_VEHICLE] > distances[KIND_PROP] ||
        !linter_trusts_setting(linter, vehicle_key) ||
        !linter_trusts_setting(linter, knob_distance_key(KIND_PROP))) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_DISTANCE_ORDER,
        linter_either_place(linter->mission->document, vehicle_key, knob_distance_key(KIND_PROP)),
        "the activation distance of empty vehicles (%s) is not above that of props (%s)",
        distance_text(linter, distances[KIND_EMPTY_VEHICLE]),
        distance_text(linter, distances[KIND_PROP]));
    linter_point_to_editor(linter, finding, vehicle_key);
}

static bool can_freeze(const Mission *mission, const Entity *entity) {
    return entity_is_flagged(mission, entity) && entity->simulated && !entity->playable;
}

static bool can_move(const Mission *mission, const Entity *entity) {
    const Entity *mover = entity->rides != NONE ? &mission->entities[entity->rides] : entity;
    return entity_route(mission, mover) != NULL || mover->schedule != NONE;
}

/* For each entity, the kind whose distance it has at the start. Release with free(). */
static Kind *find_reach_kinds(const Mission *mission) {
    Kind *kinds = memory_alloc((size_t)mission->entity_count, sizeof *kinds);
    for (Index i = 0; i < mission->entity_count; i++) {
        kinds[i] = reach_kind(mission->entities[i].kind, mission->entities[i].rides);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *rider = &mission->entities[i];
        if (rider->rides != NONE && !rider->playable && kinds[rider->rides] == KIND_EMPTY_VEHICLE) {
            kinds[rider->rides] = KIND_VEHICLE;
        }
    }
    return kinds;
}

static double uncapped_reach(const Linter *linter, const Entity *entity, Kind kind) {
    const Activation *activation = &linter->settings->activation;
    const bool moves = can_move(linter->mission, entity);
    return activation->distances[kind] * (moves ? larger(activation->moving_multiplier, 1) : 1);
}

static const char *list_capped(Linter *linter, const double *longest) {
    Buffer text = {0};
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        if (longest[kind] > 0) {
            const bool moving = longest[kind] > linter->settings->activation.distances[kind];
            buffer_format(&text, "%s%s %s%s", text.length > 0 ? "; " : "", KIND_NAMES[kind],
                          distance_text(linter, longest[kind]), moving ? " when moving" : "");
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
        assumed ? "assumed " : "", distance_text(linter, linter->settings->view.distance),
        list_capped(linter, longest));
    finding->count = (int64_t)finding->members.count;
    linter_point_to_editor(linter, finding, "activation.limit_to_view");
}

static void check_cap(Linter *linter, const Kind *kinds) {
    const Mission *mission = linter->mission;
    double longest[KIND_COUNT] = {0};
    Finding *finding = NULL;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        const double reach = uncapped_reach(linter, entity, kinds[i]);
        if (reach > linter->settings->view.distance && can_freeze(mission, entity)) {
            if (finding == NULL) {
                finding = findings_add(linter->findings, RULE_CAPPED_BY_VIEW, NO_PLACE, "capped");
            }
            longest[kinds[i]] = larger(longest[kinds[i]], reach);
            findings_add_member(linter->findings, finding, entity->id);
        }
    }
    if (finding != NULL) {
        word_cap(linter, finding, longest);
    }
}

/* A flagged group, or a flagged entity that is in none. */
typedef struct {
    Index subject;
    const Index *members;
    Index member_count;
} Flagged;

static double one_way_length(const Linter *linter, const Route *route, const Entity *walker) {
    const double length = route_one_way_length(route, walker->position, linter->settings->metric);
    return length > 0 && linter_trusts(linter, walker->node) ? length : 0;
}

static void report_route(Linter *linter, const Flagged *flagged, double length, double reach) {
    const Mission *mission = linter->mission;
    Finding *finding = findings_add(
        linter->findings, RULE_ROUTE_CAN_FREEZE,
        node_place_of(subject_node(mission, flagged->subject), "dynamic"),
        "%s has a one-way route of %s but freezes with no player within %s, so it may never "
        "arrive",
        subject_label(linter->arena, mission, flagged->subject),
        distance_text(linter, ceil(length)), distance_text(linter, reach));
    findings_add_member(linter->findings, finding, subject_id(mission, flagged->subject));
    finding->has_position = true;
    finding->position = mission->entities[flagged->members[0]].position;
    linter_point_to_editor(linter, finding, subject_flag_key(mission, flagged->subject));
}

static void check_route(Linter *linter, const Flagged *flagged, const Kind *kinds) {
    const Mission *mission = linter->mission;
    double reach = -1;
    double length = 0;
    for (Index i = 0; i < flagged->member_count; i++) {
        const Entity *member = &mission->entities[flagged->members[i]];
        if (member->playable) {
            return;
        }
        if (member->simulated) {
            reach =
                larger(reach, activation_reach(linter->settings, kinds[flagged->members[i]], true));
            if (member->rides == NONE && member->schedule == NONE) {
                length = larger(length, one_way_length(linter, member->route, member));
            }
        }
    }
    if (reach >= 0 && subject_is_group(mission, flagged->subject)) {
        const Group *group = &mission->groups[flagged->subject];
        length = larger(length, one_way_length(linter, group->route, group_leader(mission, group)));
    }
    if (reach >= 0 && length > reach) {
        report_route(linter, flagged, length, reach);
    }
}

static void check_routes(Linter *linter, const Kind *kinds) {
    const Mission *mission = linter->mission;
    for (Index i = 0; i < mission->group_count; i++) {
        const Group *group = &mission->groups[i];
        if (group->dynamic) {
            check_route(linter, &(Flagged){i, group->members, group->member_count}, kinds);
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].dynamic && mission->entities[i].group == NONE) {
            check_route(linter, &(Flagged){subject_of_entity(mission, i), &i, 1}, kinds);
        }
    }
}

void lint_reach(Linter *linter) {
    if (!linter->settings->activation.enabled) {
        return;
    }
    check_order(linter);
    if (!linter_trusts_setting(linter, "activation") ||
        !linter_trusts_setting(linter, "view.distance")) {
        return;
    }
    Kind *kinds = find_reach_kinds(linter->mission);
    if (linter->settings->activation.limit_to_view) {
        check_cap(linter, kinds);
    }
    check_routes(linter, kinds);
    free(kinds);
}
