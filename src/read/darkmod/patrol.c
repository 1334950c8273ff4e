/* Walks a patrol node by node. Without random draws it closes into an exact loop at the first
 * corner that it meets again. With them it is unrolled for a good while first. */
#include "read/darkmod/patrol.h"

#include "base/memory.h"

enum {
    UNROLLED_POINTS = 128,
    MOST_IDLE_VISITS = 256, /* to nodes met before, with no corner between: it never walks on */
    WORK_PER_POINT = 32,
    MOST_WORK = 1000000 * WORK_PER_POINT
};

static const double LONGEST_WAIT = 1e9;

struct TdmVisit {
    Index by;          /* one more than the number of the last AI that came */
    Index first_point; /* that this AI made here */
    int64_t draws;     /* that it had made when it last came */
};

typedef struct {
    Vec3 position;
    Place place;
    double wait;
    bool run;
} Stop;

typedef struct {
    TdmPatrols *patrols;
    const TdmSpawn *ai;
    Random random;
    int64_t draws;
    int32_t idle_visits;
    Index loop_to;
    ARRAY(Stop) stops;
    ARRAY(Index) candidates;
} Walker;

static double draw(Walker *walker) {
    walker->draws++;
    return random_fraction(&walker->random);
}

static void offer(Walker *walker, TdmSpan name) {
    const TdmPaths *paths = walker->patrols->paths;
    const Index node = tdm_paths_find(paths, name);
    walker->patrols->work++;
    if (node != NONE && paths->nodes.items[node].open) {
        ARRAY_PUSH(&walker->candidates, node);
    }
}

/* By chance where nodes have one; else evenly among those that have none; else the likeliest. */
static Index choose(Walker *walker) {
    Index *candidates = walker->candidates.items;
    const size_t count = walker->candidates.count;
    walker->candidates.count = 0;
    if (count <= 1) {
        return count == 0 ? NONE : candidates[0];
    }
    const TdmPathNode *nodes = walker->patrols->paths->nodes.items;
    const double drawn = draw(walker);
    double sum = 0;
    size_t plain_count = 0;
    Index likeliest = candidates[0];
    for (size_t i = 0; i < count; i++) {
        const Index node = candidates[i];
        sum += nodes[node].chance;
        if (nodes[node].chance == 0) {
            candidates[plain_count++] = node;
        } else if (sum > drawn) {
            return node;
        } else if (nodes[node].chance > nodes[likeliest].chance) {
            likeliest = node;
        }
    }
    return plain_count == 0 ? likeliest : candidates[(size_t)(draw(walker) * (double)plain_count)];
}

static Index next_after(Walker *walker, const TdmPathNode *node) {
    for (size_t i = 0; i < node->link_count; i++) {
        offer(walker, walker->patrols->paths->links.items[node->first_link + i]);
    }
    return choose(walker);
}

static double wait_at(Walker *walker, const TdmPathNode *node) {
    const double least = smaller(larger(node->wait, -LONGEST_WAIT), LONGEST_WAIT);
    const double most = smaller(node->wait_max, LONGEST_WAIT);
    const double wait = most > 0 && most != least ? least + (most - least) * draw(walker) : least;
    return larger(0, floor(wait * 1000 + 0.5) / 1000);
}

/* An AI waits where it stands, not where the node is. */
static void add_wait(Walker *walker, double wait) {
    if (wait > 0 && walker->stops.count == 0) {
        ARRAY_PUSH(&walker->stops,
                   (Stop){tdm_args_origin(&walker->ai->args), walker->ai->place, 0, false});
    }
    if (wait > 0) {
        walker->stops.items[walker->stops.count - 1].wait += wait;
    }
}

/* False when the route ends here, by closing or because the AI walks no further. */
static bool arrive(Walker *walker, Index index) {
    TdmVisit *visit = &walker->patrols->visits[index];
    const bool is_corner = walker->patrols->paths->nodes.items[index].role == TDM_ROLE_CORNER;
    const Index point = (Index)walker->stops.count;
    if (visit->by != walker->ai->number + 1) {
        *visit = (TdmVisit){walker->ai->number + 1, point, walker->draws};
        return true;
    }
    const bool repeats = visit->draws == walker->draws;
    visit->draws = walker->draws;
    if (!is_corner) {
        return ++walker->idle_visits < MOST_IDLE_VISITS;
    }
    if (repeats || point >= UNROLLED_POINTS) {
        walker->loop_to = visit->first_point;
    }
    return walker->loop_to == NONE;
}

/* False when the AI stays here. */
static bool act(Walker *walker, const TdmPathNode *node) {
    if (node->role == TDM_ROLE_CORNER) {
        ARRAY_PUSH(&walker->stops, (Stop){node->origin, node->origin_place, 0, node->run});
        walker->patrols->work += WORK_PER_POINT;
        walker->idle_visits = 0;
    } else if (node->role == TDM_ROLE_WAIT || node->role == TDM_ROLE_WAIT_OR_STAY) {
        const double wait = wait_at(walker, node);
        add_wait(walker, wait);
        return wait > 0 || node->role == TDM_ROLE_WAIT;
    } else if (node->role == TDM_ROLE_LOOK) {
        return node->wait != 0 || node->wait_max > 0;
    }
    return node->role != TDM_ROLE_STAY;
}

static void walk(Walker *walker) {
    TdmPatrols *patrols = walker->patrols;
    for (size_t i = 0; i < walker->ai->targets.count; i++) {
        offer(walker, walker->ai->targets.items[i]->value);
    }
    Index index = choose(walker);
    while (index != NONE && patrols->work <= MOST_WORK && arrive(walker, index) &&
           act(walker, &patrols->paths->nodes.items[index])) {
        index = next_after(walker, &patrols->paths->nodes.items[index]);
    }
}

static Node *point_node(Arena *arena, const Stop *stop) {
    Node *position = node_new_point(arena, stop->position, stop->place);
    if (stop->wait == 0 && !stop->run) {
        return position;
    }
    Node *point = node_new(arena, NODE_MAP, stop->place);
    node_add(point, "position", position);
    if (stop->wait > 0) {
        node_add(point, "wait", node_new_number(arena, stop->wait, stop->place));
    }
    if (stop->run) {
        node_add(point, "speed", node_new_number(arena, TDM_RUN_SPEED, stop->place));
    }
    return point;
}

static Node *route_node(Arena *arena, const Walker *walker) {
    const Place place = tdm_pair_place(walker->ai->targets.items[0]);
    Node *route = node_new(arena, NODE_MAP, place);
    node_add(route, "speed", node_new_number(arena, TDM_WALK_SPEED, place));
    if (walker->loop_to != NONE) {
        node_add(route, "loop", node_new_bool(arena, true, place));
        node_add(route, "loop_to", node_new_number(arena, walker->loop_to, place));
    }
    Node *points = node_add(route, "points", node_new(arena, NODE_LIST, place));
    for (size_t i = 0; i < walker->stops.count; i++) {
        node_append(points, point_node(arena, &walker->stops.items[i]));
    }
    return route;
}

bool tdm_patrol_exists(const TdmPaths *paths, const TdmSpawn *ai) {
    for (size_t i = 0; i < ai->targets.count; i++) {
        if (tdm_paths_find(paths, ai->targets.items[i]->value) != NONE) {
            return true;
        }
    }
    return false;
}

Node *tdm_patrol_route(TdmPatrols *patrols, const TdmSpawn *ai, Random random) {
    if (patrols->work > MOST_WORK || !tdm_args_flag(&ai->args, TDM_KEY_PATROL, true) ||
        tdm_args_flag(&ai->args, TDM_KEY_ANIMAL_PATROL, false)) {
        return NULL;
    }
    if (patrols->visits == NULL) {
        patrols->visits = memory_alloc(patrols->paths->nodes.count, sizeof(TdmVisit));
    }
    Walker walker = {.patrols = patrols, .ai = ai, .random = random, .loop_to = NONE};
    walk(&walker);
    Node *route = NULL;
    if (patrols->work > MOST_WORK) {
        findings_add(&patrols->job->findings, RULE_LIMIT, ai->place,
                     "the map's patrols come to more than 1,000,000 points, where 32 visits to "
                     "path nodes count as one");
    } else if (walker.stops.count > 0) {
        route = route_node(&patrols->job->arena, &walker);
        patrols->drawn_count += walker.draws > 0;
    }
    ARRAY_FREE(&walker.stops);
    ARRAY_FREE(&walker.candidates);
    return route;
}

void tdm_patrols_free(TdmPatrols *patrols) {
    free(patrols->visits);
}
