/* A search for every walk would be quadratic, so bounds on the length settle what they can. */
#include "rules/common/late_walks.h"

#include "rules/common/way_tree.h"

enum {
    /* After this many, a walk that is late even at its least length is not searched for. */
    MOST_SEARCHES_FOR_WORDING = 200,
    /* Locations that the searches may visit: this many, and more as the mission grows. */
    BASE_VISITS = 5000000,
    VISITS_PER_ITEM = 20,
    MOVES_REMEMBERED = 64
};

typedef struct {
    const Mission *mission;
    Network *network;
    const WayTreeNode *tree;
    size_t searches;
    int64_t visits_left;
    LateWalks found;
} Travel;

double late_walk_seconds(const Settings *settings, double length, double speed) {
    return length / speed * settings->clock.scale;
}

double late_walk_allowance(const Move *move) {
    return larger(move->lasts, block_duration(move->block));
}

static size_t count_late(const Travel *travel, const LateWalk *walk, double length) {
    size_t late = 0;
    for (size_t limit = walk->followers->count; late < limit;) {
        const size_t middle = late + (limit - late) / 2;
        if (late_walk_seconds(&travel->mission->settings, length - ARRIVAL_DISTANCE,
                              walk->followers->items[middle].npc->speed) > walk->move.lasts) {
            late = middle + 1;
        } else {
            limit = middle;
        }
    }
    return late;
}

static void search(Travel *travel, LateWalk *walk) {
    const Way way = network_way(travel->network, walk->move.from, walk->move.block->location);
    travel->visits_left -= way.visits;
    travel->searches++;
    walk->length = way.length;
    walk->exact = true;
}

static void measure(Travel *travel, LateWalk *walk) {
    const Index from = walk->move.from;
    const Index to = walk->move.block->location;
    walk->length = network_least_length(travel->network, from, to);
    walk->exact = travel->mission->link_count == 0;
    const double most = walk->exact ? walk->length : way_tree_length(travel->tree, from, to);
    if (count_late(travel, walk, most) == 0) {
        return;
    }
    const bool settled =
        walk->exact || count_late(travel, walk, walk->length) == walk->followers->count;
    if (travel->visits_left > 0 && (!settled || travel->searches < MOST_SEARCHES_FOR_WORDING)) {
        search(travel, walk);
    } else if (!settled && travel->found.unsearched++ == 0) {
        travel->found.first_unsearched = walk->move.block;
    }
    walk->late = count_late(travel, walk, walk->length);
}

/* Most days bring the same moves as the day before. */
static bool was_timed(const Move *recent, size_t count, const Move *move) {
    for (size_t i = 0; i < count && i < MOVES_REMEMBERED; i++) {
        if (recent[i].block == move->block && recent[i].from == move->from &&
            recent[i].lasts <= move->lasts) {
            return true;
        }
    }
    return false;
}

static void time_schedule(Travel *travel, const Followers *followers) {
    const Schedule *schedule = followers->schedule;
    Move recent[MOVES_REMEMBERED];
    size_t count = 0;
    for (Index i = 0; i < schedule->span_count; i++) {
        LateWalk walk = {.followers = followers};
        if (!day_move(schedule, i, &walk.move)) {
            continue;
        }
        walk.move.lasts = late_walk_allowance(&walk.move);
        if (was_timed(recent, count, &walk.move) ||
            !network_connects(travel->network, walk.move.from, walk.move.block->location)) {
            continue;
        }
        recent[count++ % MOVES_REMEMBERED] = walk.move;
        measure(travel, &walk);
        if (walk.late > 0) {
            ARRAY_PUSH(&travel->found.late, walk);
        }
    }
    travel->found.walk_count += count;
}

LateWalks late_walks_find(Linter *linter, Network *network, FollowersList list) {
    const Mission *mission = linter->mission;
    const int64_t items = (int64_t)mission->location_count + mission->schedule_count;
    Travel travel = {.mission = mission,
                     .network = network,
                     .tree = way_tree_new(linter->arena, mission),
                     .visits_left = BASE_VISITS + VISITS_PER_ITEM * items};
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].timed) {
            time_schedule(&travel, &list.items[i]);
        }
    }
    return travel.found;
}
