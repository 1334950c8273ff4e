/* What each system offers the frame loop, which alone runs them. One system may ask another a
 * question, and their calls make no circle. `X_update` makes the system's
 * decisions for an entity that is due; `X_watch` says what they rest on. */
#ifndef LODLINT_SIM_SYSTEMS_H
#define LODLINT_SIM_SYSTEMS_H

#include "sim/state.h"

/* triggers.c. It also notes, in the timeline, the players whom a trigger disconnects. */
const Firing *triggers_find_firings(Arena *arena, Timeline *timeline);

/* cues.c: tells the world what the recording and the events do, frame by frame. */
void cues_init(Sim *sim);
/* Returns whether the camera has just become present. */
bool cues_apply(Sim *sim, FrameIndex frame);

/* movement.c */

/* Where an entity is on each frame from one look to the next. */
typedef struct {
    const Walk *walk; /* NULL: it stands at `origin` */
    Vec3 origin;
    FrameIndex step_shift;      /* added to a frame, gives the steps taken by then */
    const RecordedTrack *track; /* in place of all that, for one that follows a track; or NULL */
    size_t passed;
} Trail;

void movement_init(Sim *sim);
void movement_advance(Sim *sim, Index entity);
void movement_watch(const Sim *sim, Index entity, Watch *watch);
Trail movement_trail(const Sim *sim, Index entity);
Vec3 trail_position(const Sim *sim, const Trail *trail, FrameIndex frame);
/* The fastest that it can glide, awake or not. Jumps are announced through SimEntity.jumped. */
double movement_top_speed(const Sim *sim, Index entity);

/* Brings the entity's position up to this frame. */
static inline Vec3 movement_position(Sim *sim, Index entity) {
    if (sim->entities[entity].positioned_at != sim->now) {
        movement_advance(sim, entity);
    }
    return sim->entities[entity].position;
}

/* sight.c: the players, as seen from a point. */
void sight_init(Sim *sim);
void sight_pose_probe(const Sim *sim, Probe *probe);

static inline const Pose *sight_pose(const Sim *sim, Index probe) {
    if (sim->probes[probe].posed_at != sim->now) {
        sight_pose_probe(sim, &sim->probes[probe]);
    }
    return &sim->probes[probe].pose;
}

static inline Reading sight_from(const Sim *sim, Index probe, Vec3 point) {
    return (Reading){vec_distance(sim->settings->metric, sight_pose(sim, probe)->position, point),
                     probe};
}

/* Parts of a pose, for less work. The position holds only if the player is present. */
bool sight_locate(const Sim *sim, Index player, Vec3 *position);
const char *sight_mount(const Sim *sim, Index player);

Reading sight_nearest(const Sim *sim, Vec3 point);
/* The same, and the quicker the nearer the guessed player is. */
Reading sight_nearest_with(const Sim *sim, Vec3 point, Index guess);
/* The distance on the previous frame. */
double sight_nearest_before(const Sim *sim, Vec3 point, Index guess);
/* By distance over zoom. It may find nobody beyond the radius. */
Reading sight_nearest_zoomed(const Sim *sim, Vec3 point, double radius);
Index sight_area(const Sim *sim, Vec3 point);
/* A track that has the point in view, or NONE. The guess, which may be NONE, is tried first. */
Index sight_viewer(const Sim *sim, Vec3 point, Index guess);
/* The nearest player who could see the entity at the point. */
Reading sight_witness(const Sim *sim, Index entity, Vec3 point);
void sight_watch(const Sim *sim, Vec3 point, Index viewer, Watch *watch);

/* Policies. holders.c: who is under which. */
/* Returns how many anchors need a watch. */
Index holders_init(Sim *sim);
void holders_free(Sim *sim);
/* Makes the entity a member of the role's holder and of no other, and applies that one's band. */
Role holders_enrol(Sim *sim, Index entity, Role role);
/* The role's band as band_number gives it, or NONE. */
int32_t holders_band_number(const Sim *sim, const Role *role);
/* Why the holder's band last changed. */
Cause holders_cause(const Sim *sim, Index subject);

/* band_watch.c: which bands hold at each point of a holder. */
/* Makes every point due whose viewers changed their scale. */
void band_watch_begin_frame(Sim *sim, bool wakers_changed);
void band_watch_test(Sim *sim, Index entity);
void band_watch_member(Sim *sim, Index entity, Watch *watch);
/* The whole look at an anchor that is due. */
void band_watch_anchor(Sim *sim, Index index);

/* band_choice.c: once every due point has been tested. Fills `rebanded`. */
void band_choice_decide(Sim *sim);

/* activation.c */
double activation_reach_of(const Sim *sim, Index entity);
/* Among the players. */
Reading activation_nearest_waker(const Sim *sim, Index entity, Vec3 point);
void activation_test(Sim *sim, Index entity);
/* Wakes or freezes the subjects, once every due entity has been tested. */
void activation_settle(Sim *sim);
void activation_switch(Sim *sim, Index entity);
void activation_watch(const Sim *sim, Index entity, Watch *watch);
/* Takes the entity out of its subject's count, before its role changes. */
void activation_withdraw(Sim *sim, Index entity);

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

/* think.c */
Rhythm think_update(Sim *sim, Index index, Watch *watch);

static inline bool is_thinker(const SimEntity *state) {
    return state->active && !state->role.played && kind_is_ai(state->role.kind);
}

static inline bool thinks_always_in_view(const SimEntity *state) {
    return state->think.full_rate_in_view && !band_sets_interval(state->role.band);
}

static inline bool rhythm_beats_on(Rhythm rhythm, FrameIndex frame) {
    return rhythm.period > 0 && frame >= rhythm.first &&
           (rhythm.period == 1 || (frame - rhythm.first) % rhythm.period == 0);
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

static inline bool streaming_streams(const Sim *sim, Index entity) {
    return sim->settings->streaming.enabled && !isnan(sim->mission->entities[entity].detail.size);
}

void streaming_update(Sim *sim, Index entity);
void streaming_watch(const Sim *sim, Index entity, Watch *watch);
/* From the nearer of the camera and its look-ahead. */
Reading residency_reading(const Sim *sim, Vec3 point);
/* The most that a part's load distance can be, whatever the zoom; and what it is now. */
double residency_part_cap(const Sim *sim, const Detail *detail, Part part);
double residency_part_distance(const Sim *sim, const Detail *detail, Part part);

void residency_init(Sim *sim);
void residency_free(Sim *sim);
void residency_note(Sim *sim, Index entity, Part part, Need need);
void residency_forget(Sim *sim, Index entity);
/* Serves the queue and keeps to the budget, once every due entity has been noted. */
void residency_update(Sim *sim);
bool residency_holds(const Sim *sim, Index entity, Part part);
/* Whether a part of it waits to be read. */
bool residency_awaits(const Sim *sim, Index entity);
Mesh residency_mesh(const Sim *sim, Index entity);

/* exposure.c: what a player could see and should not. */
void exposure_update(Sim *sim, Index entity, Watch *watch);
void exposure_list(Sim *sim);

/* ledger.c: the frame's totals, kept by difference. */
enum {
    LONGEST_PERIOD = 64
};
void ledger_init(Sim *sim, bool count_updates);

/* Replaces the entity's entry, and has what differs listed as changes. */
void ledger_post(Sim *sim, Index entity, Rhythm rhythm);
void ledger_total(Sim *sim);
/* The costs that belong to no entity. */
int64_t ledger_overhead_ns(const Costs *costs, const Frame *frame);
/* The entity's totals over the frames before `frame`. */
EntityTotals ledger_entity_totals(const SimEntity *state, FrameIndex frame);

/* changes.c */
void changes_note(Sim *sim, Index entity, const Entry *before, const Entry *after);
void changes_sort(Sim *sim);

/* closest.c: each entity's closest approach, found without visiting every frame. */
void closest_init(Sim *sim);
void closest_update(Sim *sim, Index entity);
double closest_so_far(Sim *sim, Index entity);

#endif
