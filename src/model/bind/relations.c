/* What can be checked and worked out only once every entity is read. */
#include "model/bind/sections.h"

#include "base/memory.h"

static void check_ride(Binder *binder, const Entity *entities, Index rider, Index *drivers) {
    const Entity *entity = &entities[rider];
    const Entity *vehicle = &entities[entity->rides];
    names_enter(binder, LIST_ENTITIES, rider);
    if (vehicle == entity) {
        binder_reject_key(binder, entity->node, "rides", "names the entity itself");
    } else if (vehicle->rides != NONE && vehicle->rides != entity->rides) {
        binder_reject_key(binder, entity->node, "rides",
                          arena_format(binder->arena,
                                       "names \"%s\", which itself rides \"%s\"; a rider cannot "
                                       "carry a rider",
                                       vehicle->id, entities[vehicle->rides].id));
    } else if (entity->seat == SEAT_DRIVER && drivers[entity->rides] != NONE) {
        binder_reject_key(binder, entity->node, "seat",
                          arena_format(binder->arena, "is driver, but \"%s\" already drives \"%s\"",
                                       entities[drivers[entity->rides]].id, vehicle->id));
    } else if (entity->seat == SEAT_DRIVER) {
        drivers[entity->rides] = rider;
    }
}

static void position_entities(Binder *binder, Entity *entities) {
    const Mission *mission = binder->mission;
    Index *drivers = memory_alloc((size_t)mission->entity_count, sizeof *drivers);
    for (Index i = 0; i < mission->entity_count; i++) {
        drivers[i] = NONE;
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        if (entities[i].rides != NONE) {
            check_ride(binder, entities, i, drivers);
        }
        if (entities[i].rides != NONE &&
            !(entities[i].recorded && fields_given(entities[i].node, "position") != NULL)) {
            entities[i].position = entities[entities[i].rides].position;
        }
    }
    free(drivers);
}

static void list_members(Binder *binder, Group *groups) {
    const Mission *mission = binder->mission;
    Index *members = ARENA_NEW(binder->arena, Index, (size_t)mission->entity_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].group != NONE) {
            groups[mission->entities[i].group].member_count++;
        }
    }
    Index used = 0;
    for (Index i = 0; i < mission->group_count; i++) {
        groups[i].members = members + used;
        used += groups[i].member_count;
        groups[i].member_count = 0;
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].group != NONE) {
            Group *group = &groups[mission->entities[i].group];
            members[group->members - members + group->member_count++] = i;
        }
    }
}

/* One that starts empty is there for AI to join. */
static void flag_ai_groups(const Mission *mission, Group *groups) {
    for (Group *group = groups; group < groups + mission->group_count; group++) {
        group->dynamic = group->dynamic || group->member_count == 0;
        for (Index i = 0; i < group->member_count; i++) {
            const Entity *member = &mission->entities[group->members[i]];
            group->dynamic = group->dynamic || (kind_is_ai(member->kind) && !member->playable);
        }
    }
}

static void check_leader(Binder *binder, Group *groups, Index index) {
    Group *group = &groups[index];
    const Entity *leader = &binder->mission->entities[group->leader];
    if (leader->group == index) {
        return;
    }
    group->leader = NONE;
    const bool reported = (leader->group == NONE && fields_given(leader->node, "group") != NULL) ||
                          names_is_repeat(binder, LIST_GROUPS, index) || *group->id == '\0';
    if (!reported) {
        names_enter(binder, LIST_GROUPS, index);
        binder_reject_key(
            binder, group->node, "leader",
            arena_format(binder->arena, "names \"%s\", which is not in the group", leader->id));
    }
}

static double dearest_update(const Mission *mission, const Entity *entity) {
    const Costs *costs = &mission->settings.costs;
    double cost = costs->by_kind[entity->kind];
    if (!isnan(entity->cost)) {
        cost = entity->cost;
    } else if (entity->kind == KIND_EMPTY_VEHICLE) {
        cost = larger(cost, costs->by_kind[KIND_VEHICLE]);
    }
    return entity_may_follow_schedule(mission, entity) ? larger(cost, costs->simplified) : cost;
}

static double dearest_band(const Mission *mission) {
    double cost = 0;
    for (const Policy *policy = mission->policies;
         policy < mission->policies + mission->policy_count; policy++) {
        for (Index i = 0; i < policy->band_count; i++) {
            cost = policy->bands[i].cost > cost ? policy->bands[i].cost : cost;
        }
    }
    return cost;
}

/* The replay sums costs and bytes as integers, which these totals keep from overflowing. */
static void check_totals(Binder *binder) {
    const Mission *mission = binder->mission;
    const Costs *costs = &mission->settings.costs;
    const double in_band = dearest_band(mission);
    double cost = costs->frame;
    double bytes = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Detail *detail = &mission->entities[i].detail;
        cost += larger(in_band, dearest_update(mission, &mission->entities[i])) + costs->change +
                costs->teleport + costs->path;
        bytes += (double)detail->memory;
        for (Index level = 0; level < detail->level_count; level++) {
            bytes += (double)detail->levels[level].memory;
        }
    }
    binder_enter(binder, NULL, NULL, NULL);
    const Place place = node_place_of(mission->document, "entities");
    if (cost > MAX_FRAME_COST_US) {
        binder_reject(binder, RULE_LIMIT, place,
                      "has costs that add up to more than 90 seconds a frame, which is the limit");
    }
    if (bytes > MAX_TOTAL_BYTES) {
        binder_reject(binder, RULE_LIMIT, place,
                      "has memory that adds up to more than 9e15 bytes, which is the limit");
    }
}

void bind_relations(Binder *binder, Entity *entities, Group *groups) {
    position_entities(binder, entities);
    list_members(binder, groups);
    if (binder->mission->settings.activation.assume_flagged) {
        flag_ai_groups(binder->mission, groups);
    }
    for (Index i = 0; i < binder->mission->group_count; i++) {
        if (groups[i].leader != NONE) {
            check_leader(binder, groups, i);
        }
    }
    check_totals(binder);
}
