/* Who is awake. Each subject counts its members that have a waker within reach, so a member can be
 * looked at without the others until the count passes zero. */
#include "model/subject.h"
#include "sim/systems.h"

static double reach_of(const Sim *sim, const Actor *actor) {
    return activation_reach(sim->settings, actor->role.riding ? KIND_VEHICLE : actor->role.kind,
                            actor->moving);
}

/* Most often this is the plain distance to the nearest player, which other systems watch too. */
static Gauge waker_gauge(const Sim *sim) {
    return sim->quiet_players == 0 && sim->settings->activation.shape == SHAPE_ROUND ? GAUGE_NEAREST
                                                                                     : GAUGE_WAKER;
}

static Reading nearest_waker(const Sim *sim, Vec3 point) {
    Reading nearest = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        if (sim->poses[i].present && sim->players[i].wakes) {
            const double distance =
                activation_distance(sim->settings, sim->poses[i].position, point);
            nearest = distance < nearest.value ? (Reading){distance, i} : nearest;
        }
    }
    return nearest;
}

static Reading waker_of_due(const Sim *sim, const Actor *actor) {
    return waker_gauge(sim) == GAUGE_NEAREST ? actor->nearest : nearest_waker(sim, actor->position);
}

static void set_in_reach(Sim *sim, Actor *actor, bool in_reach) {
    if (in_reach != actor->in_reach) {
        actor->in_reach = in_reach;
        sim->subjects[actor->role.subject].in_reach += in_reach ? 1 : -1;
        ARRAY_PUSH(&sim->stirred, actor->role.subject);
    }
}

void activation_withdraw(Sim *sim, Index entity) {
    set_in_reach(sim, &sim->actors[entity], false);
}

bool activation_was_active(const Sim *sim, Index entity) {
    const Actor *actor = &sim->actors[entity];
    return actor->active != (actor->switched_at == sim->now);
}

typedef struct {
    Reading player;
    Reading rival;
} Wakers;

static Reading nearer(Reading a, Reading b) {
    return b.value < a.value || (b.value == a.value && b.probe < a.probe) ? b : a;
}

static void consider_member(Sim *sim, Index member, Wakers *wakers) {
    const Reading player = nearest_waker(sim, movement_position(sim, member));
    const double reach = reach_of(sim, &sim->actors[member]);
    if (player.value <= reach) {
        wakers->player = nearer(wakers->player, player);
    } else if (wakers->player.probe == NONE && sim->rivals != NULL) {
        wakers->rival =
            nearer(wakers->rival, rivals_nearest(sim, member, smaller(reach, wakers->rival.value)));
    }
}

static Cause waker_of_subject(Sim *sim, Index subject) {
    Wakers wakers = {{INFINITY, NONE}, {INFINITY, NONE}};
    if (!subject_is_group(sim->mission, subject)) {
        consider_member(sim, subject_entity_index(sim->mission, subject), &wakers);
    } else if (subject != NONE) {
        EACH_MEMBER (member, sim, subject) {
            if (sim->actors[member].in_reach) {
                consider_member(sim, member, &wakers);
            }
        }
    }
    if (wakers.player.probe != NONE) {
        return (Cause){CAUSE_PLAYER, wakers.player.probe};
    }
    return (Cause){wakers.rival.probe != NONE ? CAUSE_ENTITY : CAUSE_DISTANCE, wakers.rival.probe};
}

Cause sim_waker(Sim *sim, Index entity) {
    return waker_of_subject(sim, sim->actors[entity].role.subject);
}

static void test_reach(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    if (actor->role.subject != NONE) {
        const double reach = reach_of(sim, actor);
        set_in_reach(sim, actor,
                     waker_of_due(sim, actor).value <= reach ||
                         (sim->rivals != NULL && rivals_in_reach(sim, entity, reach)));
    }
}

static void settle_subject(Sim *sim, Index index) {
    Subject *subject = &sim->subjects[index];
    if (subject->awake == (subject->in_reach > 0)) {
        return;
    }
    subject->awake = !subject->awake;
    subject->cause = subject->awake && sim->now > 0 ? waker_of_subject(sim, index)
                                                    : (Cause){CAUSE_DISTANCE, NONE};
    if (subject_is_group(sim->mission, index)) {
        EACH_MEMBER (member, sim, index) {
            sim_look_at(sim, member);
        }
    }
}

static void switch_entity(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    const Role *role = &actor->role;
    const bool active = role->present && role->simulated &&
                        (role->subject == NONE || sim->subjects[role->subject].awake);
    if (active == actor->active) {
        return;
    }
    actor->steps += actor->active ? sim->now - actor->switched_at : 0;
    actor->switched_at = sim->now;
    actor->active = active;
    if (sim->rivals != NULL && !sim->settings->activation.frozen_units_wake) {
        actor->jumped = true;
    }
}

void activation_update(Sim *sim) {
    for (size_t i = 0; i < sim->due.count; i++) {
        test_reach(sim, sim->due.items[i]);
    }
    for (size_t i = 0; i < sim->stirred.count; i++) {
        settle_subject(sim, sim->stirred.items[i]);
    }
    sim->stirred.count = 0;
    for (size_t i = 0; i < sim->due.count; i++) {
        switch_entity(sim, sim->due.items[i]);
    }
}

void activation_watch(const Sim *sim, Index entity, Watch *watch) {
    const Actor *actor = &sim->actors[entity];
    bool relies_on_rivals = false;
    if (actor->role.subject != NONE) {
        const Reading player = waker_of_due(sim, actor);
        const double reach = reach_of(sim, actor);
        relies_on_rivals = player.value > reach;
        if (!relies_on_rivals || !actor->in_reach) {
            watch_threshold(watch, waker_gauge(sim), player, reach);
        }
    }
    if (sim->rivals != NULL) {
        rivals_watch(sim, entity, relies_on_rivals, watch);
    }
}
