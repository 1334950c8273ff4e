/* Who is awake. Each subject counts its members that have a waker within reach, so a member can be
 * looked at without the others until the count passes zero. */
#include "model/subject.h"
#include "sim/systems.h"

#include <assert.h>

static double reach_of(const Sim *sim, const SimEntity *state) {
    return activation_reach(sim->settings, role_reach_kind(&state->role), state->moving);
}

double activation_reach_of(const Sim *sim, Index entity) {
    return reach_of(sim, &sim->entities[entity]);
}

/* Most often this is the plain distance to the nearest player, which other systems watch too. */
static Gauge waker_gauge(const Sim *sim) {
    return sim->world->quiet_players == 0 && sim->settings->activation.shape == SHAPE_ROUND
               ? GAUGE_NEAREST
               : GAUGE_WAKER;
}

Reading activation_nearest_waker(const Sim *sim, Index entity, Vec3 point) {
    if (waker_gauge(sim) == GAUGE_NEAREST) {
        return sight_nearest_with(sim, point, sim->entities[entity].nearest.probe);
    }
    Reading nearest = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        Vec3 position;
        if (sim->world->players[i].wakes && sight_locate(sim, i, &position)) {
            const double distance = activation_distance(sim->settings, position, point);
            nearest = distance < nearest.value ? (Reading){distance, i} : nearest;
        }
    }
    return nearest;
}

static Reading waker_of_due(const Sim *sim, const SimEntity *state) {
    return waker_gauge(sim) == GAUGE_NEAREST
               ? state->nearest
               : activation_nearest_waker(sim, (Index)(state - sim->entities), state->position);
}

static void set_in_reach(Sim *sim, SimEntity *state, bool in_reach) {
    if (in_reach != state->in_reach) {
        state->in_reach = in_reach;
        sim->subjects[state->role.subject].in_reach += in_reach ? 1 : -1;
        assert(state->role.can_freeze && sim->subjects[state->role.subject].in_reach >= 0);
        ARRAY_PUSH(&sim->recounted, state->role.subject);
    }
}

void activation_withdraw(Sim *sim, Index entity) {
    set_in_reach(sim, &sim->entities[entity], false);
}

typedef struct {
    Reading player;
    Reading rival;
} Wakers;

static void consider_member(Sim *sim, Index member, Wakers *wakers) {
    const Reading player = activation_nearest_waker(sim, member, movement_position(sim, member));
    const double reach = reach_of(sim, &sim->entities[member]);
    if (player.value <= reach) {
        wakers->player = reading_nearer(wakers->player, player);
    } else if (wakers->player.probe == NONE && sim->rivals != NULL) {
        wakers->rival = reading_nearer(
            wakers->rival, rivals_nearest(sim, member, smaller(reach, wakers->rival.value)));
    }
}

static Cause waker_of_subject(Sim *sim, Index subject) {
    Wakers wakers = {{INFINITY, NONE}, {INFINITY, NONE}};
    if (!subject_is_group(sim->mission, subject)) {
        consider_member(sim, subject_entity_index(sim->mission, subject), &wakers);
    } else {
        EACH_MEMBER (member, sim->world, subject) {
            if (sim->entities[member].in_reach) {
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
    const Role *role = &sim->entities[entity].role;
    return role->can_freeze ? waker_of_subject(sim, role->subject) : (Cause){CAUSE_DISTANCE, NONE};
}

void activation_test(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    if (state->role.can_freeze) {
        const double reach = reach_of(sim, state);
        set_in_reach(sim, state,
                     waker_of_due(sim, state).value <= reach ||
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
        EACH_MEMBER (member, sim->world, index) {
            due_mark(sim, member);
        }
    }
}

void activation_switch(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    const bool active = role->present && role->simulated &&
                        (!role->can_freeze || sim->subjects[role->subject].awake);
    if (active == state->active) {
        return;
    }
    assert(state->positioned_at == sim->now); /* its last step depends on the old state */
    state->steps += state->active ? sim->now - state->switched_at : 0;
    state->switched_at = sim->now;
    state->active = active;
    if (sim->rivals != NULL && !sim->settings->activation.frozen_units_wake) {
        state->jumped = true;
    }
}

void activation_settle(Sim *sim) {
    for (size_t i = 0; i < sim->recounted.count; i++) {
        settle_subject(sim, sim->recounted.items[i]);
    }
    sim->recounted.count = 0;
}

void activation_watch(const Sim *sim, Index entity, Watch *watch) {
    const SimEntity *state = &sim->entities[entity];
    bool relies_on_rivals = false;
    if (state->role.can_freeze) {
        const Reading player = waker_of_due(sim, state);
        const double reach = reach_of(sim, state);
        relies_on_rivals = player.value > reach;
        if (!relies_on_rivals || !state->in_reach) {
            watch_threshold(watch, waker_gauge(sim), player, reach);
        }
    }
    if (sim->rivals != NULL) {
        rivals_watch(sim, entity, relies_on_rivals, watch);
    }
}
