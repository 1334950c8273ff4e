/* What memory holds: the queue of parts that wait for the disk, the bytes that entities of one
 * asset share, and what is dropped to keep to the budget. */
#include "sim/part_list.h"
#include "sim/systems.h"

#include <assert.h>

enum {
    FIRST_BATCH = 3,
    BATCH_GROWTH = 8
};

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
    PartList queue;
    PartList spare;
    Indexes batch;            /* the next to be taken from one of those, the first of them last */
    size_t movers;            /* in both */
    double zoom;              /* that their load distances are for; NAN if they differ */
    double credit;            /* bytes read toward the head of the queue */
    bool may_need_no_reading; /* some part in the queue */
    bool started;             /* the camera's first frame, behind a loading screen, is over */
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
        ARRAY_FREE(&sim->residency->batch);
    }
}

static PartList *list_of(Residency *residency, const PartState *part) {
    return part->resident ? &residency->spare : &residency->queue;
}

static void unlist(Residency *residency, Index number) {
    PartState *part = &residency->parts[number];
    PartList *list = list_of(residency, part);
    if (part->listed_at != NONE) {
        const ListedPart last = list->items[--list->count];
        residency->movers -= list->items[part->listed_at].moves;
        list->items[part->listed_at] = last;
        residency->parts[last.number].listed_at = part->listed_at;
        part->listed_at = NONE;
    }
}

static double load_distance_of(const Sim *sim, Index number) {
    const Entity *entity = &sim->mission->entities[entity_of(sim->residency, number)];
    return residency_part_distance(sim, &entity->detail,
                                   (Part)(number / sim->residency->entity_count));
}

static double bytes_to_read(const Residency *residency, Index number) {
    const Store *store = residency->parts[number].store;
    return store->holders > 0 ? 0 : (double)store->bytes;
}

static void enlist(Sim *sim, Index number) {
    Residency *residency = sim->residency;
    const SimEntity *state = &sim->entities[entity_of(residency, number)];
    PartState *part = &residency->parts[number];
    PartList *list = list_of(residency, part);
    const bool moves = state->role.motion != MOTION_STILL;
    part->listed_at = (Index)list->count;
    ARRAY_PUSH(list, (ListedPart){state->position, load_distance_of(sim, number), number, moves});
    residency->movers += moves;
    if (sight_pose(sim, sim->camera)->zoom != residency->zoom) {
        residency->zoom = NAN;
    }
    residency->may_need_no_reading |= !part->resident && bytes_to_read(residency, number) == 0;
}

static void set_resident(Sim *sim, Index number, bool resident) {
    PartState *part = &sim->residency->parts[number];
    Store *store = part->store;
    unlist(sim->residency, number);
    if (part->resident == resident) {
        return;
    }
    part->resident = resident;
    sim->frame.resident_bytes -= store->holders > 0 ? store->bytes : 0;
    store->holders += resident ? 1 : -1;
    assert(store->holders >= 0);
    sim->frame.resident_bytes += store->holders > 0 ? store->bytes : 0;
    const Index entity = entity_of(sim->residency, number);
    sim->residency->may_need_no_reading |=
        resident && store->holders == 1 && sim->mission->entities[entity].detail.asset != NONE;
    due_mark(sim, entity);
}

void residency_note(Sim *sim, Index entity, Part part, Need need) {
    Residency *residency = sim->residency;
    const Index number = part_number(residency, entity, part);
    const bool resident = residency->parts[number].resident;
    if (!resident && need == NEED_NOW &&
        (!residency->started || isinf(sim->settings->streaming.load_rate))) {
        set_resident(sim, number, true);
        return;
    }
    unlist(residency, number);
    if (need == (resident ? NEED_NONE : NEED_NOW)) {
        enlist(sim, number);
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
    return smaller(load_distance(sim->settings, detail->size, sight_pose(sim, sim->camera)->zoom),
                   residency_part_cap(sim, detail, part));
}

static void refresh(Sim *sim, PartList *list, bool zoomed) {
    for (size_t i = 0; (zoomed || sim->residency->movers > 0) && i < list->count; i++) {
        ListedPart *part = &list->items[i];
        if (part->moves) {
            part->position = movement_position(sim, entity_of(sim->residency, part->number));
        }
        if (zoomed) {
            part->load_distance = load_distance_of(sim, part->number);
        }
    }
}

/* The list's first part: the most remote, or with `sign` -1 the most urgent. It is ranked anew, in
 * ever larger batches, whenever the last has been taken; `*size` is 0 before the first. */
static Index first_of(Sim *sim, PartList *list, Index sign, size_t *size) {
    Residency *residency = sim->residency;
    if (*size > 0 && residency->batch.count > 0) {
        return residency->batch.items[--residency->batch.count];
    }
    const Pose *camera = sight_pose(sim, sim->camera);
    if (camera->zoom != residency->zoom) {
        refresh(sim, &residency->queue, true);
        refresh(sim, &residency->spare, true);
        residency->zoom = camera->zoom;
    } else if (*size == 0) {
        refresh(sim, list, false);
    }
    const PartOrder order = {camera->position, sight_pose(sim, sim->player_count)->position,
                             sim->settings->metric, sign};
    *size = *size > 0 ? *size * BATCH_GROWTH : FIRST_BATCH;
    part_list_rank(list, &order, *size, &residency->batch);
    return residency->batch.items[--residency->batch.count];
}

/* Nothing overtakes the most urgent part, but for one that needs no reading. */
static void serve_queue(Sim *sim) {
    Residency *residency = sim->residency;
    PartList *queue = &residency->queue;
    residency->credit += sim->settings->streaming.load_rate / sim->timeline.rate;
    for (size_t size = 0; queue->count > 0;) {
        const Index number = first_of(sim, queue, -1, &size);
        if (bytes_to_read(residency, number) > residency->credit) {
            break;
        }
        residency->credit -= bytes_to_read(residency, number);
        set_resident(sim, number, true);
    }
    for (size_t i = queue->count; residency->may_need_no_reading && i-- > 0;) {
        if (bytes_to_read(residency, queue->items[i].number) == 0) {
            set_resident(sim, queue->items[i].number, true);
        }
    }
    residency->may_need_no_reading = false;
}

static bool is_over_budget(const Sim *sim) {
    return (double)sim->frame.resident_bytes > sim->settings->streaming.memory_budget;
}

void residency_update(Sim *sim) {
    Residency *residency = sim->residency;
    if (residency == NULL || !sight_pose(sim, sim->camera)->present) {
        return;
    }
    residency->started = true;
    if (residency->queue.count > 0) {
        serve_queue(sim);
    }
    if (residency->queue.count == 0) {
        residency->credit = 0;
    }
    for (size_t size = 0; residency->spare.count > 0 && is_over_budget(sim);) {
        set_resident(sim, first_of(sim, &residency->spare, 1, &size), false);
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
