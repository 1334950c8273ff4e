/* The districts are found by Kosaraju's method: floods against the links, started in the reverse
 * of the order in which a depth-first walk along them is done with each location. */
#include "model/link_graph.h"

#include "base/memory.h"

double link_length(const Mission *mission, const Link *link) {
    return isnan(link->length)
               ? vec_distance(mission->settings.metric, mission->locations[link->from].position,
                              mission->locations[link->to].position)
               : link->length;
}

static void lay_edges(Arena *arena, const Mission *mission, Junction *junctions) {
    for (Index i = 0; i < mission->link_count; i++) {
        junctions[mission->links[i].from].edge_count++;
        junctions[mission->links[i].to].edge_count++;
    }
    Edge *room = ARENA_NEW(arena, Edge, 2 * (size_t)mission->link_count);
    for (Index i = 0; i < mission->location_count; i++) {
        const Index count = junctions[i].edge_count;
        junctions[i] = (Junction){.edges = room, .island = NONE, .district = NONE};
        room += count;
    }
    for (Index i = 0; i < mission->link_count; i++) {
        const Link *link = &mission->links[i];
        const double length = link_length(mission, link);
        Junction *from = &junctions[link->from];
        Junction *to = &junctions[link->to];
        from->edges[from->edge_count++] =
            (Edge){length, link->to, i, link->one_way ? EDGE_OUT : EDGE_EITHER};
        to->edges[to->edge_count++] =
            (Edge){length, link->from, i, link->one_way ? EDGE_IN : EDGE_EITHER};
    }
}

static Index *label_of(Junction *junction, EdgeDirection direction) {
    return direction == EDGE_EITHER ? &junction->island : &junction->district;
}

static void flood(Junction *junctions, Index *waiting, Index first, EdgeDirection direction) {
    if (*label_of(&junctions[first], direction) != NONE) {
        return;
    }
    Index count = 0;
    *label_of(&junctions[first], direction) = waiting[count++] = first;
    while (count > 0) {
        const Junction *junction = &junctions[waiting[--count]];
        for (Index i = 0; i < junction->edge_count; i++) {
            const Edge edge = junction->edges[i];
            Index *label = label_of(&junctions[edge.to], direction);
            if ((edge.direction & direction) != 0 && *label == NONE) {
                *label = first;
                waiting[count++] = edge.to;
            }
        }
    }
}

/* Release it with free. */
static Index *finishing_order(const Junction *junctions, Index count, Index *path) {
    Index *order = memory_alloc((size_t)count, sizeof *order);
    Index *tried = memory_alloc((size_t)count, sizeof *tried); /* edges, plus 1 once entered */
    Index finished = 0;
    for (Index root = 0; root < count; root++) {
        Index depth = 0;
        if (tried[root] == 0) {
            tried[path[depth++] = root] = 1;
        }
        while (depth > 0) {
            const Index at = path[depth - 1];
            if (tried[at] > junctions[at].edge_count) {
                order[finished++] = path[--depth];
                continue;
            }
            const Edge edge = junctions[at].edges[tried[at]++ - 1];
            if ((edge.direction & EDGE_OUT) != 0 && tried[edge.to] == 0) {
                tried[path[depth++] = edge.to] = 1;
            }
        }
    }
    free(tried);
    return order;
}

const Junction *link_graph_new(Arena *arena, const Mission *mission) {
    const Index count = mission->location_count;
    Junction *junctions = ARENA_NEW(arena, Junction, (size_t)count);
    lay_edges(arena, mission, junctions);
    Index *scratch = memory_alloc((size_t)count, sizeof *scratch);
    Index *order = finishing_order(junctions, count, scratch);
    for (Index i = count - 1; i >= 0; i--) {
        flood(junctions, scratch, i, EDGE_EITHER);
        flood(junctions, scratch, order[i], EDGE_IN);
    }
    free(order);
    free(scratch);
    return junctions;
}
