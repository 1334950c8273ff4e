/* What memory holds: the queue of parts that wait for the disk, the bytes that entities of one
 * asset share, and what is dropped to keep to the budget. */
#include "sim/systems.h"

#include <assert.h>

/* The bytes of one part of an asset, or of an entity that has none. */
typedef struct {
    int64_t bytes; /* the most that any entity of the asset states */
    Index holders;
} Store;

/* Parts are numbered so that the lowest is the first to be dropped in a tie: full meshes before
 * coarse parts, and later entities first. */
typedef struct {
    Store *store;
    Index listed_at; /* in `spare` while resident and in `queue` while not; or NONE */
    bool resident;
} PartState;

struct Residency {
    PartState *parts;
    Index entity_count;
    Indexes queue;
    Indexes spare;
    Heap order;
    double credit; /* bytes read toward the head of the queue */
    bool started;  /* the camera's first frame, behind a loading screen, is over */
};

static Index part_number(const Residency *residency, Index entity, Part part) {
    return ((Index)part + 1) * residency->entity_count - 1 - entity;
}

static Index entity_of(const Residency *residency, Index number) {
    return residency->entity_count - 1 - number % residency->entity_count;
}

static int64_t stated_bytes(const Detail *detail, Part part) {
    int64_t bytes = part == PART_FULL ? detail->memory : 0;
    for (Index i = 0; part == PART_COARSE && i < detail->level_count; i++) {
        bytes += detail->levels[i].memory;
    }
    return bytes;
}

void residency_init(Sim *sim) {
    const Mission *mission = sim->mission;
    Index first = 0;
    while (first < mission->entity_count && !streaming_streams(sim, first)) {
        first++;
    }
    if (first == mission->entity_count) {
        return;
    }
    Residency *residency = sim->residency = ARENA_NEW(&sim->arena, Residency, 1);
    residency->entity_count = mission->entity_count;
    residency->parts =
        ARENA_NEW(&sim->arena, PartState, PART_COUNT * (size_t)mission->entity_count);
    for (Part part = 0; part < PART_COUNT; part++) {
        Store *stores = ARENA_NEW(&sim->arena, Store,
                                  (size_t)mission->asset_count + (size_t)mission->entity_count);
        for (Index i = first; i < mission->entity_count; i++) {
            const Detail *detail = &mission->entities[i].detail;
            Store *store =
                &stores[detail->asset != NONE ? detail->asset : mission->asset_count + i];
            const int64_t bytes = streaming_streams(sim, i) ? stated_bytes(detail, part) : 0;
            store->bytes = bytes > store->bytes ? bytes : store->bytes;
            residency->parts[part_number(residency, i, part)] = (PartState){store, NONE, false};
        }
    }
}

void residency_free(Sim *sim) {
    if (sim->residency != NULL) {
        ARRAY_FREE(&sim->residency->queue);
        ARRAY_FREE(&sim->residency->spare);
        ARRAY_FREE(&sim->residency->order);
    }
}

static void set_listed(Residency *residency, Index number, bool listed) {
    PartState *part = &residency->parts[number];
    Indexes *list = part->resident ? &residency->spare : &residency->queue;
    if (listed && part->listed_at == NONE) {
        part->listed_at = (Index)list->count;
        ARRAY_PUSH(list, number);
    } else if (!listed && part->listed_at != NONE) {
        const Index last = list->items[--list->count];
        list->items[part->listed_at] = last;
        residency->parts[last].listed_at = part->listed_at;
        part->listed_at = NONE;
    }
}

static void set_resident(Sim *sim, Index number, bool resident) {
    PartState *part = &sim->residency->parts[number];
    Store *store = part->store;
    set_listed(sim->residency, number, false);
    if (part->resident == resident) {
        return;
    }
    part->resident = resident;
    sim->frame.resident_bytes -= store->holders > 0 ? store->bytes : 0;
    store->holders += resident ? 1 : -1;
    assert(store->holders >= 0);
    sim->frame.resident_bytes += store->holders > 0 ? store->bytes : 0;
    due_mark(sim, entity_of(sim->residency, number));
}

void residency_note(Sim *sim, Index entity, Part part, Need need) {
    Residency *residency = sim->residency;
    const Index number = part_number(residency, entity, part);
    const bool resident = residency->parts[number].resident;
    if (!resident && need == NEED_NOW &&
        (!residency->started || isinf(sim->settings->streaming.load_rate))) {
        set_resident(sim, number, true);
    } else {
        set_listed(residency, number, need == (resident ? NEED_NONE : NEED_NOW));
    }
}

void residency_forget(Sim *sim, Index entity) {
    for (Part part = 0; part < PART_COUNT; part++) {
        set_resident(sim, part_number(sim->residency, entity, part), false);
    }
}

Reading residency_reading(const Sim *sim, Vec3 point) {
    const Reading here = sight_from(sim, sim->camera, point);
    const Reading ahead = sight_from(sim, sim->player_count, point);
    return ahead.value < here.value ? ahead : here;
}

double residency_part_cap(const Sim *sim, const Detail *detail, Part part) {
    const double sight = sight_distance(sim->settings);
    return part == PART_FULL && detail->level_count > 0 ? smaller(sight, detail->levels[0].distance)
                                                        : sight;
}

double residency_part_distance(const Sim *sim, const Detail *detail, Part part) {
    return smaller(load_distance(sim->settings, detail->size, sim->poses[sim->camera].zoom),
                   residency_part_cap(sim, detail, part));
}

/* The look-ahead distance in load distances: the lower, the more urgent. */
static double remoteness_of(Sim *sim, Index entity, Part part) {
    const double distance = residency_reading(sim, movement_position(sim, entity)).value;
    return distance > 0
               ? distance /
                     residency_part_distance(sim, &sim->mission->entities[entity].detail, part)
               : 0;
}

/* Puts the list's parts in `order`: the most remote first, or with `sign` -1 the exact reverse. */
static void rank(Sim *sim, const Indexes *list, Index sign) {
    Residency *residency = sim->residency;
    residency->order.count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Index number = list->items[i];
        const double remoteness = remoteness_of(sim, entity_of(residency, number),
                                                (Part)(number / residency->entity_count));
        heap_push(&residency->order, -sign * remoteness, sign * number);
    }
}

static double bytes_to_read(const Residency *residency, Index number) {
    const Store *store = residency->parts[number].store;
    return store->holders > 0 ? 0 : (double)store->bytes;
}

/* Nothing overtakes the most urgent part, but for one that needs no reading. */
static void serve_queue(Sim *sim) {
    Residency *residency = sim->residency;
    residency->credit += sim->settings->streaming.load_rate / sim->timeline.rate;
    rank(sim, &residency->queue, -1);
    while (residency->order.count > 0 &&
           bytes_to_read(residency, -residency->order.items[0].index) <= residency->credit) {
        const Index number = -heap_pop(&residency->order).index;
        residency->credit -= bytes_to_read(residency, number);
        set_resident(sim, number, true);
    }
    for (size_t i = 0; i < residency->order.count; i++) {
        if (bytes_to_read(residency, -residency->order.items[i].index) == 0) {
            set_resident(sim, -residency->order.items[i].index, true);
        }
    }
}

static bool is_over_budget(const Sim *sim) {
    return (double)sim->frame.resident_bytes > sim->settings->streaming.memory_budget;
}

void residency_update(Sim *sim) {
    Residency *residency = sim->residency;
    if (residency == NULL || !sim->poses[sim->camera].present) {
        return;
    }
    residency->started = true;
    if (residency->queue.count > 0) {
        serve_queue(sim);
    }
    if (residency->queue.count == 0) {
        residency->credit = 0;
    }
    if (is_over_budget(sim)) {
        rank(sim, &residency->spare, 1);
        while (residency->order.count > 0 && is_over_budget(sim)) {
            set_resident(sim, heap_pop(&residency->order).index, false);
        }
    }
}

bool residency_holds(const Sim *sim, Index entity, Part part) {
    return sim->residency->parts[part_number(sim->residency, entity, part)].resident;
}

bool residency_awaits(const Sim *sim, Index entity) {
    bool awaits = false;
    for (Part part = 0; part < PART_COUNT; part++) {
        const PartState *state = &sim->residency->parts[part_number(sim->residency, entity, part)];
        awaits |= !state->resident && state->listed_at != NONE;
    }
    return awaits;
}

Mesh residency_mesh(const Sim *sim, Index entity) {
    if (!streaming_streams(sim, entity)) {
        return MESH_NONE;
    }
    if (residency_holds(sim, entity, PART_FULL)) {
        return MESH_FULL;
    }
    return residency_holds(sim, entity, PART_COARSE) ? MESH_COARSE : MESH_UNLOADED;
}
