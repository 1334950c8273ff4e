/* The frame loop. Each phase of the model runs over the entities that are due, in the model's
 * order; then each of them is entered in the ledger and given a new watch. */
#include "sim/sim.h"

#include "base/memory.h"
#include "model/subject.h"
#include "sim/systems.h"

#include <assert.h>

static void add_entities(Sim *sim) {
    sim->entities = ARENA_NEW(&sim->arena, SimEntity, (size_t)sim->mission->entity_count);
    sim->subjects = ARENA_NEW(&sim->arena, Subject, (size_t)subject_total(sim->mission));
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        const Entity *entity = &sim->mission->entities[i];
        const bool has_levels =
            entity->detail.level_count > 0 || !isinf(entity->detail.hide_distance);
        sim->entities[i] = (SimEntity){
            .position = entity->position,
            .think = entity->think,
            .positioned_at = -1,
            .looked_at = -1,
            .switched_at = -1,
            .teleported_at = -1,
            .block = NONE,
            .target = NONE,
            .role.holder = NONE,
            .entry = {.band = NONE, .block = NONE, .heading_for = NONE},
            .via = entity->location,
            .level = has_levels ? 0 : LEVEL_NONE,
            .detailed = has_levels || streaming_streams(sim, i),
        };
    }
}

Sim *sim_new(const Mission *mission, const Recording *recording, SimOptions options) {
    Sim *sim = memory_alloc(1, sizeof *sim);
    sim->mission = mission;
    sim->settings = &mission->settings;
    sim->now = -1;
    sim->camera = options.camera;
    sim->slow_interval = options.slow_interval;
    sim->player_count = recording->track_count;
    sim->timeline = timeline_new(&sim->arena, mission, recording);
    sim->forecast = forecast_new(&sim->arena, &sim->timeline, options.camera);
    const Index anchors = holders_init(sim);
    sim->agenda =
        agenda_new(&sim->arena, sim->forecast, mission->entity_count + anchors, options.portable);
    sim->network = mission->schedule_count > 0 ? network_new(mission) : NULL;
    sim->world = world_new(mission, recording);
    add_entities(sim);
    sight_init(sim);
    ledger_init(sim, options.count_updates);
    movement_init(sim);
    cues_init(sim);
    rivals_init(sim);
    residency_init(sim);
    if (options.track_closest) {
        closest_init(sim);
    }
    return sim;
}

void sim_free(Sim *sim) {
    if (sim == NULL) {
        return;
    }
    residency_free(sim);
    holders_free(sim);
    rivals_forget_positions(sim);
    world_free(sim->world);
    agenda_free(sim->agenda);
    network_free(sim->network);

    void *const lists[] = {sim->due.items,     sim->recounted.items, sim->suspects.items,
                           sim->changes.items, sim->teleports.items, sim->exposures.items,
                           sim->results.items, sim->rebanded.items,  sim->band_changes.items,
                           sim->firings.items, sim->reweighed.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free(lists[i]);
    }
    arena_release(&sim->arena);
    free(sim);
}

int64_t sim_frame_count(const Sim *sim) {
    return sim->timeline.frame_count;
}

static void take_role(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    Role role = world_role(sim->world, entity);
    if (sim->holders != NULL) {
        role = holders_enrol(sim, entity, role);
    }
    if (role.can_freeze != state->role.can_freeze || role.simulated != state->role.simulated ||
        (role.can_freeze && role.subject != state->role.subject)) {
        state->flag_changed_at = sim->now;
    }
    activation_withdraw(sim, entity);
    state->jumped |= role_runs(&role) != role_runs(&state->role);
    state->role = role;
    state->door = !role.present || role.motion == MOTION_SCHEDULE ? state->door : NULL;
}

/* Returns whether any player began or ceased to wake things. */
static bool take_wakers(Sim *sim) {
    bool changed = false;
    for (Index i = 0; i < sim->player_count && sim->new_roles.count > 0; i++) {
        changed |= forecast_set_member(sim->forecast, GAUGE_WAKER, i, sim->world->players[i].wakes);
        (void)forecast_set_member(sim->forecast, GAUGE_VIEWER, i, sim->world->players[i].wakes);
    }
    return changed;
}

/* A large world's states are seldom in the cache, and the next frame's looks are known by now. */
static void prefetch_next_looks(const Sim *sim) {
    enum {
        CACHE_LINE = 64,
        MOST_PREFETCHED = 16
    };
    const Indexes *soon = &sim->agenda->by_frame[(sim->now + 1) % BLOCK_FRAMES];
    for (size_t i = 0; i < soon->count && i < MOST_PREFETCHED; i++) {
        const Index entity = soon->items[i];
        for (size_t at = 0; at < sizeof(SimEntity) && entity < sim->mission->entity_count;
             at += CACHE_LINE) {
            __builtin_prefetch((const char *)&sim->entities[entity] + at);
        }
        __builtin_prefetch(&sim->agenda->watches[entity]);
        __builtin_prefetch(&sim->agenda->watches[entity].rings[GAUGE_WAKER]);
    }
}

/* No watch follows an absent camera or a player who wakes nothing, or foresees `set_clock`. */
static void mark_those_due(Sim *sim, bool camera_came) {
    const bool clock_was_set = sim->world->clock_since == sim->world->time;
    const bool all = take_wakers(sim) || clock_was_set;
    for (size_t i = 0; i < sim->new_roles.count; i++) {
        due_mark(sim, sim->new_roles.items[i]);
    }
    for (Index i = 0; (all || camera_came) && i < sim->mission->entity_count; i++) {
        if (all || sim->entities[i].detailed) {
            due_mark(sim, i);
        }
    }
    const Indexes *due = agenda_take(sim->agenda, sim->now);
    if (sim->holders != NULL) {
        band_watch_begin_frame(sim, all);
    }
    for (size_t i = 0; i < due->count; i++) {
        if (due->items[i] < sim->mission->entity_count) {
            due_mark(sim, due->items[i]);
        } else {
            band_watch_anchor(sim, due->items[i] - sim->mission->entity_count);
        }
    }
}

static void begin_frame(Sim *sim) {
    sim->due.count = sim->begun = sim->changes.count = sim->teleports.count = sim->results.count =
        0;

    sim->world->time = timeline_time(&sim->timeline, sim->now + 1);
    sim->rebanded.count = sim->reweighed.count = sim->band_changes.count = sim->firings.count = 0;
    sim->frame.transfers = sim->frame.switches = sim->frame.paths = 0;
    const bool camera_came = cues_apply(sim, sim->now + 1);
    sim->new_roles = world_settle(sim->world);
    /* The old role has the last word on the previous frame. */
    for (size_t i = 0; i < sim->new_roles.count; i++) {
        (void)movement_position(sim, sim->new_roles.items[i]);
    }
    sim->now++;
    sim->frame.clock = world_clock(sim->world);
    if (sim->now % BLOCK_FRAMES == 0) {
        forecast_enter_block(sim->forecast, sim->now);
    }
    for (size_t i = 0; i < sim->new_roles.count; i++) {
        take_role(sim, sim->new_roles.items[i]);
        sim->entities[sim->new_roles.items[i]].jumped = true;
    }
    mark_those_due(sim, camera_came);
    prefetch_next_looks(sim);
}

static void begin_looks(Sim *sim) {
    for (; sim->begun < sim->due.count; sim->begun++) {
        const Index entity = sim->due.items[sim->begun];
        Reading *nearest = &sim->entities[entity].nearest;
        *nearest = sight_nearest_with(sim, movement_position(sim, entity), nearest->probe);
    }
}

/* A phase may make more entities due; they take part in it too. */
static inline void run_phase(Sim *sim, void (*update)(Sim *, Index)) {
    for (size_t i = 0; i < sim->due.count; i++) {
        if (sim->begun < sim->due.count) {
            begin_looks(sim);
        }
        update(sim, sim->due.items[i]);
    }
}

static void decide_bands(Sim *sim) {
    run_phase(sim, band_watch_test);
    band_choice_decide(sim);
    for (size_t i = 0; i < sim->rebanded.count; i++) {
        due_mark(sim, sim->rebanded.items[i]);
        take_role(sim, sim->rebanded.items[i]);
    }
}

static void end_look(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    Watch *watch = &sim->agenda->watches[entity];
    assert(state->looked_at == sim->now && state->positioned_at == sim->now);
    forecast_start_watch(sim->forecast, watch, state->position, sim->now);
    if (state->role.present) {
        movement_watch(sim, entity, watch);
        activation_watch(sim, entity, watch);
        schedule_lod_watch(sim, entity, watch);
        streaming_watch(sim, entity, watch);
    }
    if (state->role.holder != NONE) {
        band_watch_member(sim, entity, watch);
    }
    const Rhythm rhythm = think_update(sim, entity, watch);
    exposure_update(sim, entity, watch);
    ledger_post(sim, entity, rhythm);
    if (sim->closest != NULL) {
        closest_update(sim, entity);
    }
    agenda_file(sim->agenda, entity, sim->now);
}

static void publish(Sim *sim) {
    Frame *frame = &sim->frame;
    frame->index = sim->now;
    frame->time = timeline_time(&sim->timeline, sim->now);

    frame->changes = sim->changes.items;
    frame->change_count = sim->changes.count;
    frame->teleports = sim->teleports.items;
    frame->teleport_count = sim->teleports.count;
    frame->exposures = sim->exposures.items;
    frame->exposure_count = sim->exposures.count;
    frame->new_roles = sim->new_roles.items;
    frame->new_role_count = sim->new_roles.count;
    frame->band_changes = sim->band_changes.items;
    frame->band_change_count = sim->band_changes.count;
    frame->firings = sim->firings.items;
    frame->firing_count = sim->firings.count;
    frame->events = sim->results.items;
    frame->event_count = sim->results.count;
}

const Frame *sim_step(Sim *sim) {
    if (sim->now + 1 >= sim->timeline.frame_count) {
        return NULL;
    }
    begin_frame(sim);
    if (sim->holders != NULL) {
        decide_bands(sim);
    }
    if (sim->rivals != NULL) {
        rivals_forget_positions(sim);
        run_phase(sim, rivals_track);
    }
    run_phase(sim, activation_test);
    activation_settle(sim);
    run_phase(sim, activation_switch);
    if (sim->network != NULL) {
        run_phase(sim, schedule_lod_decide);
        run_phase(sim, schedule_lod_act);
        rivals_forget_positions(sim);
    }
    run_phase(sim, streaming_update);
    residency_update(sim);
    run_phase(sim, end_look);
    ledger_total(sim);
    exposure_list(sim);
    changes_sort(sim);
    publish(sim);
    return &sim->frame;
}
