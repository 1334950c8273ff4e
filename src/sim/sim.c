/* The frame loop. Each phase of the model runs over the entities that are due, in the model's
 * order; then each of them is entered in the ledger and given a new watch. */
#include "sim/sim.h"

#include "base/memory.h"
#include "sim/systems.h"

Sim *sim_new(const Mission *mission, const Recording *recording, SimOptions options) {
    Sim *sim = memory_alloc(1, sizeof *sim);
    sim->mission = mission;
    sim->settings = &mission->settings;
    sim->now = -1;
    sim->camera = options.camera;
    sim->player_count = recording->track_count;
    sim->timeline = timeline_new(&sim->arena, mission, recording);
    sim->forecast = forecast_new(&sim->arena, &sim->timeline, options.camera);
    sim->agenda = agenda_new(&sim->arena, sim->forecast, mission->entity_count, options.portable);
    sim->network = mission->schedule_count > 0 ? network_new(mission) : NULL;
    sight_init(sim);
    ledger_init(sim);
    locality_init(sim);
    cast_init(sim);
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
    rivals_forget_positions(sim);
    roster_free(sim);
    locality_free(sim);
    agenda_free(sim->agenda);
    network_free(sim->network);
    name_map_free(&sim->machines);
    void *const lists[] = {sim->touched.items,   sim->due.items,     sim->stirred.items,
                           sim->suspects.items,  sim->changes.items, sim->teleports.items,
                           sim->exposures.items, sim->results.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free(lists[i]);
    }
    arena_release(&sim->arena);
    free(sim);
}

int64_t sim_frame_count(const Sim *sim) {
    return sim->timeline.frame_count;
}

static bool begin_look(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    if (actor->looked_at == sim->now) {
        return false;
    }
    actor->looked_at = sim->now;
    actor->nearest = sight_nearest(sim, movement_position(sim, entity));
    ARRAY_PUSH(&sim->due, entity);
    return true;
}

void sim_look_at(Sim *sim, Index entity) {
    if (begin_look(sim, entity) && sim->actors[entity].role.carries) {
        EACH_RIDER (rider, sim, entity) {
            (void)begin_look(sim, rider);
        }
    }
}

static void begin_frame(Sim *sim) {
    sim->due.count = sim->changes.count = sim->teleports.count = sim->results.count = 0;
    sim->frame.transfers = 0;
    cues_apply(sim, sim->now + 1);
    sim->now++;
    if (sim->now % BLOCK_FRAMES == 0) {
        forecast_enter_block(sim->forecast, sim->now);
    }
    sim->poses = forecast_poses(sim->forecast, sim->now);
    sight_begin_frame(sim);
    cast_update(sim);
    const Indexes *due = agenda_take(sim->agenda, sim->now);
    for (size_t i = 0; i < due->count; i++) {
        sim_look_at(sim, due->items[i]);
    }
}

/* A phase may make more entities due; they take part in it too. */
static inline void run_phase(Sim *sim, void (*update)(Sim *, Index)) {
    for (size_t i = 0; i < sim->due.count; i++) {
        update(sim, sim->due.items[i]);
    }
}

static void end_look(Sim *sim, Index entity) {
    const Actor *actor = &sim->actors[entity];
    Watch *watch = &sim->agenda->watches[entity];
    forecast_start_watch(sim->forecast, watch, actor->position, sim->now);
    if (actor->role.present) {
        movement_watch(sim, entity, watch);
        activation_watch(sim, entity, watch);
        schedule_lod_watch(sim, entity, watch);
        streaming_watch(sim, entity, watch);
    }
    exposure_update(sim, entity, watch);
    ledger_post(sim, entity, think_update(sim, entity, watch));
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
    frame->events = sim->results.items;
    frame->event_count = sim->results.count;
}

const Frame *sim_step(Sim *sim) {
    if (sim->now + 1 >= sim->timeline.frame_count) {
        return NULL;
    }
    begin_frame(sim);
    if (sim->rivals != NULL) {
        rivals_forget_positions(sim);
        run_phase(sim, rivals_track);
    }
    activation_update(sim);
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
