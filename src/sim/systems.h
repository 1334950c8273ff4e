/* What each system offers the frame loop, and the other systems. `X_update` makes the system's
 * decisions for an entity that is due; `X_watch` says what they rest on. */
#ifndef LODLINT_SIM_SYSTEMS_H
#define LODLINT_SIM_SYSTEMS_H

#include "sim/state.h"

/* cast.c: the facts at the start, and the roles that follow from them. */
void cast_init(Sim *sim);
bool cast_is_present(const Sim *sim, Index entity);
Index cast_driver(const Sim *sim, Index vehicle);
/* Call before changing a fact, while `now` is still the previous frame. */
void cast_touch(Sim *sim, Index entity, Cause cause);
void cast_touch_boarded(Sim *sim, Index vehicle, Seat seat, Cause cause);
void cast_touch_group(Sim *sim, Index group, Cause cause);
/* Call after a change to a group, which may be NONE: touches its members if it bears on them. */
void cast_review_group(Sim *sim, Index group, Cause cause);
void cast_update(Sim *sim);

/* roster.c */
void roster_join(Sim *sim, Index entity, Index group);
/* The rider must be in no vehicle. A new driver displaces the last, who stays aboard. */
void roster_board(Sim *sim, Index rider, Index vehicle, Seat seat);
void roster_alight(Sim *sim, Index rider);
/* Call when it has joined its group or been created. It leads if nobody does. */
void roster_offer_leader(Sim *sim, Index entity);
/* The group's first present character, or NONE. */
Index roster_heir(Sim *sim, Index group);
void roster_free(Sim *sim);

/* cues.c and events.c: what the recording and the events do, frame by frame. */
void cues_init(Sim *sim);
void cues_apply(Sim *sim, FrameIndex frame);
void events_apply(Sim *sim, const Event *event);
void events_disconnect(Sim *sim, Index machine);

/* locality.c */
void locality_init(Sim *sim);
void locality_free(Sim *sim);
Index locality_machine(const Sim *sim, const char *name);
Index locality_owner(const Sim *sim, Index entity);
Index locality_group_owner(const Sim *sim, Index group);
void locality_give(Sim *sim, Index entity, Index machine);
void locality_give_group(Sim *sim, Index group, Index machine);
/* Hands all that the machine owns to the server. */
void locality_reclaim(Sim *sim, Index machine, Cause cause);
/* Call before a rider stops riding or goes absent. */
void locality_rider_leaves(Sim *sim, Index rider);

/* movement.c */

/* Where an entity is on each frame from one look to the next. */
typedef struct {
    const Walk *walk; /* NULL: it stands at `origin` */
    Vec3 origin;
    FrameIndex step_shift; /* added to a frame, gives the steps taken by then */
} Trail;

void movement_advance(Sim *sim, Index entity);
void movement_watch(const Sim *sim, Index entity, Watch *watch);
Trail movement_trail(const Sim *sim, Index entity);
Vec3 trail_position(const Sim *sim, const Trail *trail, FrameIndex frame);
/* The fastest that it can glide, awake or not. Jumps are announced through Actor.jumped. */
double movement_top_speed(const Sim *sim, Index entity);

/* Brings the entity's position up to this frame. */
static inline Vec3 movement_position(Sim *sim, Index entity) {
    if (sim->actors[entity].positioned_at != sim->now) {
        movement_advance(sim, entity);
    }
    return sim->actors[entity].position;
}

/* sight.c: the players, as seen from a point. */
void sight_init(Sim *sim);
void sight_begin_frame(Sim *sim);
Reading sight_nearest(const Sim *sim, Vec3 point);
Index sight_area(const Sim *sim, Vec3 point);
/* A track that has the point in view, or NONE. */
Index sight_viewer(const Sim *sim, Vec3 point);
/* The nearest player who could see the entity at the point. */
Reading sight_witness(const Sim *sim, Index entity, Vec3 point);
void sight_watch(const Sim *sim, Vec3 point, Index viewer, Watch *watch);

/* activation.c */
void activation_update(Sim *sim);
void activation_watch(const Sim *sim, Index entity, Watch *watch);
/* Takes the entity out of its subject's count, before its role changes. */
void activation_withdraw(Sim *sim, Index entity);
bool activation_was_active(const Sim *sim, Index entity);

/* rival_grid.c and rivals.c: AI that wake enemy AI. */
void rivals_init(Sim *sim);
/* Notes the position of an entity that is due; if it jumped, its enemies nearby become due. */
void rivals_track(Sim *sim, Index entity);
/* Call once entities may have moved or woken, and at the end. */
void rivals_forget_positions(Sim *sim);
bool rivals_in_reach(Sim *sim, Index entity, double reach);
Reading rivals_nearest(Sim *sim, Index entity, double reach);
void rivals_watch(const Sim *sim, Index entity, bool relied_on, Watch *watch);

/* schedule_lod.c */
void schedule_lod_decide(Sim *sim, Index entity);
void schedule_lod_act(Sim *sim, Index entity);
void schedule_lod_watch(const Sim *sim, Index entity, Watch *watch);
Vec3 schedule_lod_navigate(Sim *sim, Index entity);

/* think.c */
Rhythm think_update(Sim *sim, Index index, Watch *watch);

static inline bool actor_thinks(const Actor *actor) {
    return actor->active && !actor->role.played && kind_is_ai(actor->role.kind);
}

/* How many beats come before the frame. */
static inline FrameIndex rhythm_beats(Rhythm rhythm, FrameIndex frame) {
    return rhythm.period > 0 && frame > rhythm.first
               ? (frame - 1 - rhythm.first) / rhythm.period + 1
               : 0;
}

/* streaming.c and residency.c: what the camera wants, and what memory holds. */
typedef enum {
    PART_FULL,
    PART_COARSE,
    PART_COUNT
} Part;
typedef enum {
    NEED_NOW,
    NEED_SOON,
    NEED_NONE
} Need;

bool streaming_streams(const Sim *sim, Index entity);
void streaming_update(Sim *sim, Index entity);
void streaming_watch(const Sim *sim, Index entity, Watch *watch);
/* The look-ahead distance in load distances: the lower, the more urgent. */
double streaming_remoteness(Sim *sim, Index entity, Part part);

void residency_init(Sim *sim);
void residency_free(Sim *sim);
void residency_note(Sim *sim, Index entity, Part part, Need need);
void residency_forget(Sim *sim, Index entity);
/* Serves the queue and keeps to the budget, once every due entity has been noted. */
void residency_update(Sim *sim);
bool residency_holds(const Sim *sim, Index entity, Part part);
Mesh residency_mesh(const Sim *sim, Index entity);

/* exposure.c: what a player could see and should not. */
void exposure_update(Sim *sim, Index entity, Watch *watch);
void exposure_list(Sim *sim);

/* ledger.c: the frame's totals, kept by difference. */
enum {
    LONGEST_PERIOD = 64
};
void ledger_init(Sim *sim);
Index ledger_add_machine(Sim *sim, const char *name);
/* Replaces the entity's entry, and has what differs listed as changes. */
void ledger_post(Sim *sim, Index entity, Rhythm rhythm);
void ledger_total(Sim *sim);
/* The entity's totals over the frames before `frame`. */
EntityTotals ledger_entity_totals(const Actor *actor, FrameIndex frame);

/* changes.c */
void changes_note(Sim *sim, Index entity, const Entry *before, const Entry *after);
void changes_sort(Sim *sim);

/* closest.c: each entity's closest approach, found without visiting every frame. */
void closest_init(Sim *sim);
void closest_update(Sim *sim, Index entity);
double closest_so_far(Sim *sim, Index entity);

#endif
