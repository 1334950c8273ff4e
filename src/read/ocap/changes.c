/* Who joins which group and rides in what, as a mission's events. An event must find its entities
 * present, so one that falls in an absence waits for the return. */
#include "base/memory.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/ocap/mission.h"

/* The recorder meets a crew and its vehicle a frame or two apart. */
static const double FRAMES_TO_ARRIVE = 3;

typedef struct {
    Index rider;
    Index vehicle;
    int64_t frame;
    double from;
    double until;
} Trip;

typedef ARRAY(Trip) Trips;
typedef ARRAY(Node *) Events;

/* What the trips so far have made of a rider or a vehicle. */
typedef struct {
    bool has_travelled;
    double free_from;
    const char *group; /* of a vehicle */
} Traveller;

/* The first time from `time` on after which it stays a while; else INFINITY. */
static double next_present(const Ocap *ocap, Index entity, double time) {
    const RecordedTrack track = ocap_track(&ocap->entities.items[entity]);
    const size_t passed = recorded_seek(&track, 0, time);
    for (size_t i = passed > 0 ? passed - 1 : 0; i + 1 < track.fix_count; i++) {
        if (fix_is_somewhere(&track.fixes[i])) {
            return larger(time, track.fixes[i].time);
        }
    }
    return INFINITY;
}

static Node *add_event(const OcapMission *mission, Events *events, double time, EventType type,
                       Index entity) {
    Arena *arena = mission->arena;
    const Place place = mission->ocap->entities.items[entity].place;
    Node *event = node_new(arena, NODE_MAP, place);
    node_add(event, "time", node_new_number(arena, time, place));
    node_add(event, "type", node_new_text(arena, EVENT_NAMES[type], place));
    node_add(event, "entity", node_new_text(arena, mission->ids[entity], place));
    ARRAY_PUSH(events, event);
    return event;
}

static void add_name(const OcapMission *mission, Node *map, const char *key, const char *name) {
    node_add(map, key, node_new_text(mission->arena, name, node_place(map)));
}

static void add_joins(OcapMission *mission, Events *events, Index entity) {
    const Ocap *ocap = mission->ocap;
    const OcapEntity *unit = &ocap->entities.items[entity];
    for (size_t i = 1; i < unit->posting_count; i++) {
        const int64_t frame = unit->postings[i].frame;
        const double time = next_present(ocap, entity, ocap_time(ocap, frame));
        if (isfinite(time)) {
            add_name(mission, add_event(mission, events, time, EVENT_JOIN, entity), "group",
                     ocap_group_at(mission, entity, frame));
        }
    }
}

static int by_start(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Trip *)left)->from, ((const Trip *)right)->from);
}

/* The rides of AI, from when both they and the vehicle are there. */
static Trips find_trips(const OcapMission *mission) {
    const Ocap *ocap = mission->ocap;
    Trips trips = {0};
    for (size_t i = 0; i < ocap->rides.count; i++) {
        const OcapRide *ride = &ocap->rides.items[i];
        const Index rider = ocap->texts.items[ride->rider_id].entity;
        if (rider == NONE || ocap->entities.items[rider].is_vehicle ||
            mission->nodes[rider] == NULL || mission->nodes[ride->vehicle] == NULL) {
            continue;
        }
        const double from = next_present(
            ocap, rider, next_present(ocap, ride->vehicle, ocap_time(ocap, ride->from)));
        const double until = ocap_time(ocap, ride->to + 1);
        if (from < until && next_present(ocap, ride->vehicle, from) == from) {
            ARRAY_PUSH(&trips, (Trip){rider, ride->vehicle, ride->from, from, until});
        }
    }
    sort_stable(trips.items, trips.count, sizeof(Trip), by_start, NULL);
    return trips;
}

static bool is_on_arrival(const Ocap *ocap, const Traveller *travellers, Index entity,
                          double time) {
    return !travellers[entity].has_travelled &&
           time <= ocap->entities.items[entity].fixes[0].time + FRAMES_TO_ARRIVE * ocap->delay;
}

/* A vehicle goes with the group of whoever gets in while it is empty. */
static void take_vehicle(OcapMission *mission, Events *events, Traveller *travellers,
                         const Trip *trip) {
    Traveller *vehicle = &travellers[trip->vehicle];
    const char *group = ocap_group_at(mission, trip->rider, trip->frame);
    if (is_on_arrival(mission->ocap, travellers, trip->vehicle, trip->from)) {
        add_name(mission, mission->nodes[trip->vehicle], "group", group);
        vehicle->group = group;
    } else if (vehicle->free_from <= trip->from && !text_equal(vehicle->group, group)) {
        add_name(mission, add_event(mission, events, trip->from, EVENT_JOIN, trip->vehicle),
                 "group", group);
        vehicle->group = group;
    }
    vehicle->has_travelled = true;
    vehicle->free_from = larger(vehicle->free_from, trip->until);
}

/* Ends the rider's last trip, unless that lasts until `next`. */
static void get_out(const OcapMission *mission, Events *events, const Traveller *travellers,
                    Index rider, double next) {
    if (travellers[rider].has_travelled) {
        const double time = next_present(mission->ocap, rider, travellers[rider].free_from);
        if (time < next) {
            (void)add_event(mission, events, time, EVENT_GET_OUT, rider);
        }
    }
}

static void get_in(const OcapMission *mission, Events *events, Traveller *travellers,
                   const Trip *trip) {
    const char *vehicle = mission->ids[trip->vehicle];
    if (is_on_arrival(mission->ocap, travellers, trip->rider, trip->from)) {
        add_name(mission, mission->nodes[trip->rider], "rides", vehicle);
    } else {
        add_name(mission, add_event(mission, events, trip->from, EVENT_GET_IN, trip->rider),
                 "vehicle", vehicle);
    }
    travellers[trip->rider] = (Traveller){true, trip->until, NULL};
}

/* An event's first key is its time. */
static int by_time(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE((*(Node *const *)left)->first->number,
                        (*(Node *const *)right)->first->number);
}

Node *ocap_changes(OcapMission *mission) {
    const Ocap *ocap = mission->ocap;
    Events events = {0};
    Trips trips = find_trips(mission);
    Traveller *travellers = memory_alloc(ocap->entities.count, sizeof *travellers);
    for (size_t i = 0; i < trips.count; i++) {
        const Trip *trip = &trips.items[i];
        get_out(mission, &events, travellers, trip->rider, trip->from);
        get_in(mission, &events, travellers, trip);
        take_vehicle(mission, &events, travellers, trip);
    }
    for (Index i = 0; i < (Index)ocap->entities.count; i++) {
        if (mission->nodes[i] != NULL && !ocap->entities.items[i].is_vehicle) {
            get_out(mission, &events, travellers, i, INFINITY);
            add_joins(mission, &events, i);
        }
    }
    sort_stable((void *)events.items, events.count, sizeof(Node *), by_time, NULL);
    Node *list = node_new(mission->arena, NODE_LIST, place_of_file(ocap->source));
    for (size_t i = 0; i < events.count; i++) {
        node_append(list, events.items[i]);
    }
    free(travellers);
    ARRAY_FREE(&trips);
    ARRAY_FREE(&events);
    return list;
}
