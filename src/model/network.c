/* An A* search runs from the target back to the start. The way is then read forwards, taking at
 * each stop the first id that still lies on a shortest way. */
#include "model/network.h"

#include "base/heap.h"
#include "base/memory.h"
#include "model/link_graph.h"

#include <string.h>

/* Equal lengths that were summed in another order differ in their last bits. */
static const double EQUAL_LENGTH = 1e-9;

typedef struct {
    uint64_t search; /* the one that set `to_target` */
    uint64_t passed; /* the last search whose way was tried through here */
    uint64_t flood;  /* the last that got here */
    double to_target;
    const Edge *onward; /* on the way being read */
} Stop;

struct Network {
    const Mission *mission;
    Arena arena;
    const Junction *junctions;
    Stop *stops;
    Index *way;
    Index *waiting;
    Heap frontier;
    uint64_t search;
    uint64_t flood;
    Index flooded_from; /* a district, or NONE */
    double shortcut;    /* the least share of the distance between its ends that a link is long */
};

static double straight(const Network *network, Index from, Index to) {
    const Mission *mission = network->mission;
    return vec_distance(mission->settings.metric, mission->locations[from].position,
                        mission->locations[to].position);
}

Network *network_new(const Mission *mission) {
    Network *network = memory_alloc(1, sizeof *network);
    *network = (Network){.mission = mission, .flooded_from = NONE, .shortcut = 1};
    network->junctions = link_graph_new(&network->arena, mission);
    network->stops = ARENA_NEW(&network->arena, Stop, (size_t)mission->location_count);
    network->way = ARENA_NEW(&network->arena, Index, (size_t)mission->location_count);
    network->waiting = ARENA_NEW(&network->arena, Index, (size_t)mission->location_count);
    for (Index i = 0; i < mission->link_count; i++) {
        const Link *link = &mission->links[i];
        const double distance = straight(network, link->from, link->to);
        if (link->length < distance) {
            network->shortcut = smaller(network->shortcut, link->length / distance);
        }
    }
    return network;
}

double network_least_length(const Network *network, Index from, Index to) {
    return straight(network, from, to) * network->shortcut;
}

bool network_joins(const Network *network, Index from, Index to) {
    return network->mission->link_count == 0 ||
           network->junctions[from].island == network->junctions[to].island;
}

/* Marks every location that there is a way to. */
static void flood_from(Network *network, Index first) {
    if (network->flooded_from == network->junctions[first].district) {
        return;
    }
    network->flooded_from = network->junctions[first].district;
    network->stops[first].flood = ++network->flood;
    network->waiting[0] = first;
    for (Index count = 1; count > 0;) {
        const Junction *junction = &network->junctions[network->waiting[--count]];
        for (Index i = 0; i < junction->edge_count; i++) {
            const Edge edge = junction->edges[i];
            if ((edge.direction & EDGE_OUT) != 0 &&
                network->stops[edge.to].flood != network->flood) {
                network->stops[edge.to].flood = network->flood;
                network->waiting[count++] = edge.to;
            }
        }
    }
}

bool network_connects(Network *network, Index from, Index to) {
    if (network->mission->link_count == 0 ||
        network->junctions[from].district == network->junctions[to].district) {
        return true;
    }
    if (!network_joins(network, from, to)) {
        return false;
    }
    flood_from(network, from);
    return network->stops[to].flood == network->flood;
}

/* Of the links that lead into what can be reached, the one from the target's district is best. */
const Link *network_barring_link(Network *network, Index from, Index to) {
    const Mission *mission = network->mission;
    const Link *barring = NULL;
    flood_from(network, from);
    for (Index i = 0; i < mission->link_count; i++) {
        const Link *link = &mission->links[i];
        if (network->stops[link->to].flood != network->flood ||
            network->stops[link->from].flood == network->flood) {
            continue;
        }
        if (network->junctions[link->from].district == network->junctions[to].district) {
            return link;
        }
        barring = barring != NULL ? barring : link;
    }
    return barring;
}

static void offer(Network *network, Index at, double to_target, Index start) {
    Stop *stop = &network->stops[at];
    if (stop->search != network->search || to_target < stop->to_target - EQUAL_LENGTH) {
        stop->search = network->search;
        stop->to_target = to_target;
        heap_push(&network->frontier, to_target + network_least_length(network, at, start), at);
    }
}

/* Goes on until no stop is left that could lie on an equally short way. Returns its visits. */
static int64_t search(Network *network, Index start, Index target) {
    const Stop *goal = &network->stops[start];
    int64_t visits = 0;
    network->search++;
    network->frontier.count = 0;
    offer(network, target, 0, start);
    for (; network->frontier.count > 0; visits++) {
        const HeapItem next = heap_pop(&network->frontier);
        if (goal->search == network->search && next.key > goal->to_target + 2 * EQUAL_LENGTH) {
            break;
        }
        const Junction *junction = &network->junctions[next.index];
        for (Index i = 0; i < junction->edge_count; i++) {
            const Edge edge = junction->edges[i];
            if ((edge.direction & EDGE_IN) != 0) {
                offer(network, edge.to, network->stops[next.index].to_target + edge.length, start);
            }
        }
    }
    return visits;
}

/* The edge to the first id that lies on a shortest way and has not been tried; or NULL. */
static const Edge *next_edge(const Network *network, Index at) {
    const Location *locations = network->mission->locations;
    const Junction *junction = &network->junctions[at];
    const Edge *best = NULL;
    for (const Edge *edge = junction->edges; edge < junction->edges + junction->edge_count;
         edge++) {
        const Stop *next = &network->stops[edge->to];
        if ((edge->direction & EDGE_OUT) != 0 && next->search == network->search &&
            next->passed != network->search &&
            next->to_target + edge->length <= network->stops[at].to_target + EQUAL_LENGTH &&
            (best == NULL || strcmp(locations[edge->to].id, locations[best->to].id) < 0)) {
            best = edge;
        }
    }
    return best;
}

/* A link of no length can lead into a dead end, from which it steps back. */
static Index read_way(Network *network, Index from, Index to) {
    Index count = 0;
    network->way[count++] = from;
    while (count > 0 && network->way[count - 1] != to) {
        Stop *stop = &network->stops[network->way[count - 1]];
        stop->passed = network->search;
        stop->onward = next_edge(network, network->way[count - 1]);
        if (stop->onward != NULL) {
            network->way[count++] = stop->onward->to;
        } else {
            count--;
        }
    }
    return count;
}

Way network_way(Network *network, Index from, Index to) {
    Way way = {.stops = network->way};
    if (!network_connects(network, from, to)) {
        return way;
    }
    if (from == to || network->mission->link_count == 0) {
        network->way[way.count++] = from;
        if (from != to) {
            network->way[way.count++] = to;
        }
        way.length = straight(network, from, to);
        return way;
    }
    way.visits = search(network, from, to);
    way.count = read_way(network, from, to);
    for (Index i = 0; i + 1 < way.count; i++) {
        const Edge *edge = network->stops[way.stops[i]].onward;
        if (way.length <= EQUAL_LENGTH) {
            way.departure = i;
            way.first_link = &network->mission->links[edge->link];
        }
        way.length += edge->length;
    }
    return way;
}

void network_free(Network *network) {
    if (network != NULL) {
        ARRAY_FREE(&network->frontier);
        arena_release(&network->arena);
        free(network);
    }
}
