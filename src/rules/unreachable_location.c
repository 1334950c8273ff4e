/* unreachable-location: a place that no link joins to the rest of an NPC's day, or that only a
 * one-way link does, the wrong way round. */
#include "model/day.h"
#include "rules/common/days.h"
#include "rules/each_rule.h"

typedef struct {
    Linter *linter;
    Network *network;
    NameMap reported; /* each cause and NPC */
} Reach;

static bool repeats(Reach *reach, const char *cause, const Entity *npc) {
    const char *member = arena_format(reach->linter->arena, "%s for %s", cause, npc->id);
    return name_map_add(&reach->reported, member, 0) != NONE ||
           linter_repeats(reach->linter, cause, npc->id);
}

/* Those on which the schedule sends its NPCs from `from`, or from anywhere if NONE, to `to`. */
static const char *days_needed(const Linter *linter, const Schedule *schedule, Index from,
                               Index to) {
    DaySet days = {0};
    Move move;
    for (Index i = 0; i < schedule->span_count; i++) {
        if (day_move(schedule, i, &move) && move.block->location == to &&
            (from == NONE || move.from == from)) {
            days_add(&days, schedule, move.at);
        }
    }
    return days_text(linter->arena, &linter->settings->clock, schedule, &days);
}

static void report_cut_off(Reach *reach, Place place, Index location, Index anchor,
                           const Follower *follower) {
    Linter *linter = reach->linter;
    const Mission *mission = linter->mission;
    const Schedule *schedule = &mission->schedules[follower->schedule];
    const char *cause = arena_format(linter->arena, "cut off %d", (int)location);
    if (repeats(reach, cause, follower->npc)) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_UNREACHABLE_LOCATION, place,
        "the links give no way between \"%s\" and \"%s\", which %s needs for schedule \"%s\"%s",
        mission->locations[anchor].id, mission->locations[location].id,
        entity_label(linter->arena, follower->npc), schedule->id,
        days_needed(linter, schedule, NONE, location));
    linter_remember(linter, cause, finding, follower->npc->id);
}

/* The place that the others are judged from: a block's that the NPC can reach, if there is one. */
static Index find_anchor(const Reach *reach, const Schedule *schedule, Index start) {
    Index anchor = NONE;
    for (Index i = 0; i < schedule->block_count; i++) {
        const Index location = schedule->blocks[i].location;
        if (location != NONE && network_joins(reach->network, start, location)) {
            return location;
        }
        anchor = anchor == NONE ? location : anchor;
    }
    return anchor;
}

static void check_joined(Reach *reach, const Followers *followers) {
    const Schedule *schedule = followers->schedule;
    const Index anchor = find_anchor(reach, schedule, followers->items[0].start);
    for (Index i = 0; anchor != NONE && i < schedule->block_count; i++) {
        const Block *block = &schedule->blocks[i];
        if (block->location != NONE && !network_joins(reach->network, anchor, block->location)) {
            report_cut_off(reach, node_place_of(block->node, "location"), block->location, anchor,
                           &followers->items[0]);
        }
    }
    for (size_t i = 0; anchor != NONE && i < followers->count; i++) {
        const Follower *follower = &followers->items[i];
        if (!network_joins(reach->network, anchor, follower->start)) {
            report_cut_off(reach,
                           follower->given_by != NULL
                               ? follower->given_by->place
                               : node_place_of(follower->npc->node, "location"),
                           follower->start, anchor, follower);
        }
    }
}

static void check_direction(Reach *reach, Index from, Index to, const Follower *follower) {
    if (to == NONE || !network_joins(reach->network, from, to) ||
        network_connects(reach->network, from, to)) {
        return;
    }
    Linter *linter = reach->linter;
    const Location *locations = linter->mission->locations;
    const Schedule *schedule = &linter->mission->schedules[follower->schedule];
    const Link *link = network_barring_link(reach->network, from, to);
    const char *cause = arena_format(linter->arena, "barred by %p", (const void *)link);
    if (repeats(reach, cause, follower->npc)) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_UNREACHABLE_LOCATION, node_place_of(link->node, "one_way"),
        "there is no way from \"%s\" to \"%s\", which %s needs for schedule \"%s\"%s: the one-way "
        "link from \"%s\" to \"%s\" leads against it",
        locations[from].id, locations[to].id, entity_label(linter->arena, follower->npc),
        schedule->id, days_needed(linter, schedule, from, to), locations[link->from].id,
        locations[link->to].id);
    finding->help = "Let the link lead both ways, or add another for the way back.";
    linter_remember(linter, cause, finding, follower->npc->id);
}

/* The moves form a ring, so whoever gets to one of their places gets to all. */
static void check_directions(Reach *reach, const Followers *followers) {
    const Schedule *schedule = followers->schedule;
    Move move;
    for (Index i = 0; i < schedule->span_count; i++) {
        if (day_move(schedule, i, &move)) {
            check_direction(reach, move.from, move.block->location, &followers->items[0]);
        }
    }
    const Index first = schedule_target_at(schedule, clock_at(&reach->linter->settings->clock, 0));
    for (size_t i = 0; i < followers->count; i++) {
        check_direction(reach, followers->items[i].start, first, &followers->items[i]);
    }
}

void lint_unreachable_location(Linter *linter, Network *network, FollowersList list) {
    Reach reach = {.linter = linter, .network = network};
    for (size_t i = 0; i < list.count; i++) {
        check_joined(&reach, &list.items[i]);
        if (list.items[i].timed) {
            check_directions(&reach, &list.items[i]);
        }
    }
    name_map_free(&reach.reported);
}
