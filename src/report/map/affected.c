#include "report/map/affected.h"

/* Where an entity rides, and a linked list of its own riders. */
typedef struct {
    Index vehicle;
    Index first_rider;
    Index next_rider;
} Seating;

struct Affected {
    Index entity_count;
    Index track_count;
    Index *played;    /* for each track, its entity or NONE */
    bool *present;    /* for each track, on the previous frame */
    Seating *seating; /* for each entity, when it was last visited */
    Sim *sim;
    AffectedVisitor visitor;
    void *context;
};

Affected *affected_new(Arena *arena, const Mission *mission, const Recording *recording) {
    Affected *affected = ARENA_NEW(arena, Affected, 1);
    *affected = (Affected){.entity_count = mission->entity_count,
                           .track_count = recording->track_count,
                           .played = ARENA_NEW(arena, Index, (size_t)recording->track_count),
                           .present = ARENA_NEW(arena, bool, (size_t)recording->track_count),
                           .seating = ARENA_NEW(arena, Seating, (size_t)mission->entity_count)};
    NameMap tracks = {0};
    for (Index i = 0; i < recording->track_count; i++) {
        affected->played[i] = NONE;
        (void)name_map_add(&tracks, recording->tracks[i].name, i);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index track = name_map_find(&tracks, mission->entities[i].id);
        if (track != NONE) {
            affected->played[track] = i;
        }
        affected->seating[i] = (Seating){NONE, NONE, NONE};
    }
    name_map_free(&tracks);
    return affected;
}

static void reseat(Seating *seating, Index rider, Index vehicle) {
    if (seating[rider].vehicle != NONE) {
        Index *link = &seating[seating[rider].vehicle].first_rider;
        while (*link != rider) {
            link = &seating[*link].next_rider;
        }
        *link = seating[rider].next_rider;
    }
    seating[rider].vehicle = vehicle;
    if (vehicle != NONE) {
        seating[rider].next_rider = seating[vehicle].first_rider;
        seating[vehicle].first_rider = rider;
    }
}

static void visit(Affected *affected, Index entity, const Cause *cause) {
    if (entity == NONE) {
        return;
    }
    const EntityState state = sim_entity(affected->sim, entity);
    affected->visitor(affected->context, entity, &state, cause);
}

/* Also the vehicles that it left and entered, which may now count as another kind. */
static void visit_rider(Affected *affected, Index entity) {
    const EntityState state = sim_entity(affected->sim, entity);
    const Index left = affected->seating[entity].vehicle;
    const Index entered = state.present ? state.rides : NONE;
    affected->visitor(affected->context, entity, &state, NULL);
    if (left != entered) {
        reseat(affected->seating, entity, entered);
        visit(affected, left, NULL);
        visit(affected, entered, NULL);
    }
}

static void visit_with_riders(Affected *affected, Index entity) {
    if (entity == NONE) {
        return;
    }
    for (Index rider = affected->seating[entity].first_rider; rider != NONE;) {
        const Index next = affected->seating[rider].next_rider;
        visit_rider(affected, rider);
        rider = next;
    }
    visit_rider(affected, entity);
}

void affected_visit(Affected *affected, Sim *sim, const Frame *frame, AffectedVisitor visitor,
                    void *context) {
    affected->sim = sim;
    affected->visitor = visitor;
    affected->context = context;
    for (Index i = 0; frame->index == 0 && i < affected->entity_count; i++) {
        visit_rider(affected, i);
    }
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        visit(affected, change->entity,
              change->system == SYSTEM_ACTIVATION ? &change->cause : NULL);
    }
    for (size_t i = 0; i < frame->event_count; i++) {
        visit_with_riders(affected, frame->events[i].event->entity);
    }
    for (Index i = 0; i < affected->track_count; i++) {
        const bool present = sim_player(sim, i).present;
        if (present != affected->present[i]) {
            affected->present[i] = present;
            visit_with_riders(affected, affected->played[i]);
        }
    }
}
