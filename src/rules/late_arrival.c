/* late-arrival and unreachable-location: is there time for the walks that schedules ask of their
 * NPCs, and is there a way? */
#include "base/number.h"
#include "base/sort.h"
#include "model/day.h"
#include "model/network.h"
#include "rules/common/way_tree.h"
#include "rules/each_rule.h"

enum {
    /* After this many, a walk that is late even in a straight line is not searched for. */
    MOST_SEARCHES_FOR_WORDING = 200,
    /* Locations that the searches may visit: this many, and more as the mission grows. */
    BASE_VISITS = 5000000,
    VISITS_PER_ITEM = 20,
    MOST_MEMBERS = 1000
};

typedef struct {
    Linter *linter;
    Network *network;
    const WayTreeNode *tree;
    size_t searches;
    double visits_left;
    NameMap cut_off;     /* each location and NPC that was reported */
    Finding *unmeasured; /* counts the walks that were left once those ran out */
} Travel;

/* The NPCs of one schedule, the slowest first. */
typedef struct {
    const Schedule *schedule;
    const Entity *const *npcs;
    size_t count;
} Followers;

static void report_cut_off(Travel *travel, const Node *item, Index location, Index anchor,
                           const Entity *npc) {
    Linter *linter = travel->linter;
    const Mission *mission = linter->mission;
    const char *cause = arena_format(linter->arena, "cut off %d", (int)location);
    const char *member = arena_format(linter->arena, "%s for %s", cause, npc->id);
    if (name_map_add(&travel->cut_off, member, 0) != NONE ||
        linter_repeats(linter, cause, npc->id)) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_UNREACHABLE_LOCATION, node_place_of(item, "location"),
        "the links give no way between \"%s\" and \"%s\", which %s needs for schedule \"%s\"",
        mission->locations[anchor].id, mission->locations[location].id,
        entity_label(linter->arena, npc), mission->schedules[npc->schedule].id);
    linter_remember(linter, cause, finding, npc->id);
}

/* The place that the others are judged from: a block's that the NPC can reach, if there is one. */
static Index find_anchor(const Travel *travel, const Schedule *schedule, const Entity *npc) {
    Index anchor = NONE;
    for (Index i = 0; i < schedule->block_count; i++) {
        const Index location = schedule->blocks[i].location;
        if (location != NONE && network_connects(travel->network, npc->location, location)) {
            return location;
        }
        anchor = anchor == NONE ? location : anchor;
    }
    return anchor;
}

static void check_connected(Travel *travel, const Followers *followers) {
    const Schedule *schedule = followers->schedule;
    const Index anchor = find_anchor(travel, schedule, followers->npcs[0]);
    if (anchor == NONE) {
        return;
    }
    for (Index i = 0; i < schedule->block_count; i++) {
        const Block *block = &schedule->blocks[i];
        if (block->location != NONE &&
            !network_connects(travel->network, anchor, block->location)) {
            report_cut_off(travel, block->node, block->location, anchor, followers->npcs[0]);
        }
    }
    for (size_t i = 0; i < followers->count; i++) {
        const Entity *npc = followers->npcs[i];
        if (!network_connects(travel->network, anchor, npc->location)) {
            report_cut_off(travel, npc->node, npc->location, anchor, npc);
        }
    }
}

typedef struct {
    Index from;
    const Block *block;
    double lasts; /* game seconds */
    double length;
    bool exact; /* else the length is that of a straight line */
} Trip;

static double game_seconds(const Travel *travel, double length, const Entity *npc) {
    return length / npc->speed * travel->linter->settings->clock.scale;
}

static bool is_late(const Travel *travel, const Trip *trip, double length, const Entity *npc) {
    return game_seconds(travel, length - ARRIVAL_DISTANCE, npc) > trip->lasts;
}

static size_t count_late(const Travel *travel, const Trip *trip, const Followers *followers) {
    size_t late = 0;
    size_t limit = followers->count;
    while (late < limit) {
        const size_t middle = late + (limit - late) / 2;
        if (is_late(travel, trip, trip->length, followers->npcs[middle])) {
            late = middle + 1;
        } else {
            limit = middle;
        }
    }
    return late;
}

static void search_trip(Travel *travel, Trip *trip) {
    const Way way = network_way(travel->network, trip->from, trip->block->location);
    /* On a map, a search covers an area about as wide as the way is long. */
    const double stops = way.count;
    travel->visits_left -= smaller(stops * stops, travel->linter->mission->location_count);
    travel->searches++;
    trip->length = way.length;
    trip->exact = true;
}

static void leave_unmeasured(Travel *travel, const Trip *trip) {
    if (travel->unmeasured != NULL) {
        travel->unmeasured->count++;
        return;
    }
    travel->unmeasured = findings_add(
        travel->linter->findings, RULE_LATE_ARRIVAL, node_place(trip->block->node),
        "there are too many long walks to search them all; from this block on, some were timed "
        "only as straight lines");
    travel->unmeasured->severity = SEVERITY_NOTE;
    travel->unmeasured->help = "Check the schedules a few at a time to have every walk searched.";
}

/* A search for every walk would be quadratic, so bounds on the length settle what they can. */
static size_t measure_trip(Travel *travel, Trip *trip, const Followers *followers) {
    const Mission *mission = travel->linter->mission;
    const Index to = trip->block->location;
    trip->length = vec_distance(mission->settings.metric, mission->locations[trip->from].position,
                                mission->locations[to].position);
    trip->exact = mission->link_count == 0;
    const double most = trip->exact ? trip->length : way_tree_length(travel->tree, trip->from, to);
    if (!is_late(travel, trip, most, followers->npcs[0])) {
        return 0;
    }
    const bool settled = trip->exact || count_late(travel, trip, followers) == followers->count;
    if (travel->visits_left > 0 && (!settled || travel->searches < MOST_SEARCHES_FOR_WORDING)) {
        search_trip(travel, trip);
    } else if (!settled) {
        leave_unmeasured(travel, trip);
    }
    return count_late(travel, trip, followers);
}

static void check_trip(Travel *travel, Trip *trip, const Followers *followers) {
    Linter *linter = travel->linter;
    const Block *block = trip->block;
    if (trip->from == NONE || block->location == NONE || trip->from == block->location ||
        !network_connects(travel->network, trip->from, block->location)) {
        return;
    }
    const size_t late = measure_trip(travel, trip, followers);
    if (late == 0) {
        return;
    }
    const Entity *slowest = followers->npcs[0];
    const char *cause = arena_format(linter->arena, "late for %p", (const void *)block);
    if (linter_repeats(linter, cause, NULL)) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_LATE_ARRIVAL, node_place(block->node),
        "%s needs %s%s game minutes to walk from \"%s\" to \"%s\", but the block at %s lasts %s",
        entity_label(linter->arena, slowest), trip->exact ? "" : "at least ",
        number_grouped(game_seconds(travel, trip->length, slowest) / 60, 1).text,
        linter->mission->locations[trip->from].id, linter->mission->locations[block->location].id,
        clock_text(linter->arena, block->from), number_grouped(trip->lasts / 60, 1).text);
    linter_remember(linter, cause, finding, NULL);
    for (size_t i = 0; i < late && i < MOST_MEMBERS; i++) {
        findings_add_member(linter->findings, finding, followers->npcs[i]->id);
    }
    finding->count = (int64_t)late;
}

static void check_in_time(Travel *travel, const Followers *followers) {
    const Schedule *schedule = followers->schedule;
    const Block *blocks = schedule->blocks;
    const Index count = schedule->span_count;
    for (Index i = 0; count > 1 && i < count; i++) {
        const DaySpan span = schedule->spans[i];
        const DaySpan after = schedule->spans[(i + 1) % count];
        if (span.block == NONE) {
            continue;
        }
        /* A block runs on through the gap that follows it. */
        const double held = span.to - span.from + (after.block == NONE ? after.to - after.from : 0);
        Trip trip = {.from = blocks[day_block_in_force(schedule, (i + count - 1) % count)].location,
                     .block = &blocks[span.block],
                     .lasts = larger(held, block_duration(&blocks[span.block]))};
        check_trip(travel, &trip, followers);
    }
}

static bool trusts_schedule(const Linter *linter, const Schedule *schedule) {
    for (Index i = 0; i < schedule->block_count; i++) {
        if (!linter_trusts_times(linter, &schedule->blocks[i])) {
            return false;
        }
    }
    return true;
}

static int by_schedule_and_speed(const void *left, const void *right, const void *context) {
    (void)context;
    const Entity *a = *(const Entity *const *)left;
    const Entity *b = *(const Entity *const *)right;
    return a->schedule != b->schedule ? SORT_COMPARE(a->schedule, b->schedule)
                                      : SORT_COMPARE(a->speed, b->speed);
}

static void check_followers(Linter *linter, const Entity *const *npcs, size_t count) {
    const Mission *mission = linter->mission;
    const double items = (double)mission->location_count + mission->schedule_count;
    Travel travel = {.linter = linter,
                     .network = network_new(mission),
                     .tree = way_tree_new(linter->arena, mission),
                     .visits_left = BASE_VISITS + VISITS_PER_ITEM * items};
    const bool measurable =
        linter_trusts_setting(linter, "locations") && linter_trusts_setting(linter, "clock.scale");
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && npcs[end]->schedule == npcs[first]->schedule) {
            end++;
        }
        const Followers followers = {&mission->schedules[npcs[first]->schedule], npcs + first,
                                     end - first};
        check_connected(&travel, &followers);
        if (measurable && trusts_schedule(linter, followers.schedule)) {
            check_in_time(&travel, &followers);
        }
    }
    name_map_free(&travel.cut_off);
    network_free(travel.network);
}

void lint_late_arrival(Linter *linter) {
    const Mission *mission = linter->mission;
    ARRAY(const Entity *) npcs = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (entity->schedule != NONE && entity->location != NONE &&
            linter_trusts(linter, node_find(entity->node, "speed"))) {
            ARRAY_PUSH(&npcs, entity);
        }
    }
    if (npcs.count > 0 && linter_trusts_links(linter)) {
        sort_stable((void *)npcs.items, npcs.count, sizeof(const Entity *), by_schedule_and_speed,
                    NULL);
        check_followers(linter, npcs.items, npcs.count);
    }
    ARRAY_FREE(&npcs);
}
