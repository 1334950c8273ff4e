/* An A* search runs from the target back to the start. The way is then read forwards, taking at
 * each stop the first id that still lies on a shortest way. */
#include "model/network.h"

#include "base/heap.h"
#include "base/memory.h"

#include <string.h>

/* Equal lengths that were summed in another order differ in their last bits. */
static const double EQUAL_LENGTH = 1e-9;

typedef struct {
    Index to;
    double length;
} Edge;

typedef struct {
    Edge *edges;
    Index edge_count;
    Index island;
    uint64_t search; /* the one that set the next two */
    double to_target;
    Index toward_target;
} Stop;

struct Network {
    const Mission *mission;
    Arena arena;
    Stop *stops;
    Index *way;
    Heap frontier;
    uint64_t search;
};

static double straight(const Network *network, Index from, Index to) {
    const Mission *mission = network->mission;
    return vec_distance(mission->settings.metric, mission->locations[from].position,
                        mission->locations[to].position);
}

static bool is_usable(Link link) {
    return link.from != NONE && link.to != NONE && link.from != link.to;
}

static void lay_edges(Network *network) {
    const Mission *mission = network->mission;
    Stop *stops = network->stops;
    for (Index i = 0; i < mission->link_count; i++) {
        if (is_usable(mission->links[i])) {
            stops[mission->links[i].from].edge_count++;
            stops[mission->links[i].to].edge_count++;
        }
    }
    Edge *room = ARENA_NEW(&network->arena, Edge, 2 * (size_t)mission->link_count);
    for (Index i = 0; i < mission->location_count; i++) {
        const Index count = stops[i].edge_count;
        stops[i] = (Stop){.edges = room, .island = NONE};
        room += count;
    }
    for (Index i = 0; i < mission->link_count; i++) {
        const Link link = mission->links[i];
        if (is_usable(link)) {
            const double length = straight(network, link.from, link.to);
            stops[link.from].edges[stops[link.from].edge_count++] = (Edge){link.to, length};
            stops[link.to].edges[stops[link.to].edge_count++] = (Edge){link.from, length};
        }
    }
}

static void flood_island(Network *network, Index first) {
    Index *waiting = network->way;
    Index count = 0;
    network->stops[first].island = first;
    waiting[count++] = first;
    while (count > 0) {
        const Stop *stop = &network->stops[waiting[--count]];
        for (Index i = 0; i < stop->edge_count; i++) {
            const Index next = stop->edges[i].to;
            if (network->stops[next].island == NONE) {
                network->stops[next].island = first;
                waiting[count++] = next;
            }
        }
    }
}

Network *network_new(const Mission *mission) {
    Network *network = memory_alloc(1, sizeof *network);
    network->mission = mission;
    network->stops = ARENA_NEW(&network->arena, Stop, (size_t)mission->location_count);
    network->way = ARENA_NEW(&network->arena, Index, (size_t)mission->location_count);
    lay_edges(network);
    for (Index i = 0; i < mission->location_count; i++) {
        if (network->stops[i].island == NONE) {
            flood_island(network, i);
        }
    }
    return network;
}

bool network_connects(const Network *network, Index from, Index to) {
    return network->mission->link_count == 0 ||
           network->stops[from].island == network->stops[to].island;
}

static void offer(Network *network, Index at, double to_target, Index toward_target, Index start) {
    Stop *stop = &network->stops[at];
    if (stop->search != network->search || to_target < stop->to_target - EQUAL_LENGTH) {
        stop->search = network->search;
        stop->to_target = to_target;
        stop->toward_target = toward_target;
        heap_push(&network->frontier, to_target + straight(network, at, start), at);
    }
}

/* Goes on until no stop is left that could lie on an equally short way. */
static void search(Network *network, Index start, Index target) {
    const Stop *goal = &network->stops[start];
    network->search++;
    network->frontier.count = 0;
    offer(network, target, 0, NONE, start);
    while (network->frontier.count > 0) {
        const HeapItem next = heap_pop(&network->frontier);
        if (goal->search == network->search && next.key > goal->to_target + 2 * EQUAL_LENGTH) {
            break;
        }
        const Stop *stop = &network->stops[next.index];
        for (Index i = 0; i < stop->edge_count; i++) {
            offer(network, stop->edges[i].to, stop->to_target + stop->edges[i].length, next.index,
                  start);
        }
    }
}

static Index next_stop(const Network *network, Index at) {
    const Location *locations = network->mission->locations;
    const Stop *stop = &network->stops[at];
    Index best = stop->toward_target;
    for (Index i = 0; i < stop->edge_count; i++) {
        const Edge edge = stop->edges[i];
        const Stop *next = &network->stops[edge.to];
        if (next->search == network->search && next->to_target < stop->to_target &&
            next->to_target + edge.length <= stop->to_target + EQUAL_LENGTH &&
            strcmp(locations[edge.to].id, locations[best].id) < 0) {
            best = edge.to;
        }
    }
    return best;
}

Way network_way(Network *network, Index from, Index to) {
    Way way = {network->way, 0, 0};
    if (!network_connects(network, from, to)) {
        return way;
    }
    const bool linked = network->mission->link_count > 0;
    if (linked && from != to) {
        search(network, from, to);
    }
    network->way[way.count++] = from;
    while (from != to) {
        const Index next = linked ? next_stop(network, from) : to;
        way.length += straight(network, from, next);
        network->way[way.count++] = from = next;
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
