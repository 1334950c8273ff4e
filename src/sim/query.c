/* Answers about one entity or player on the current frame. */
#include "sim/systems.h"

#include "sim/holders.h"

/* A watch on the view holds until the next look. */
static bool is_in_view(const Sim *sim, Index entity, Vec3 position) {
    const Watch *watch = &sim->agenda->watches[entity];
    if (((watch->inside | watch->outside) & WATCH_VIEW) != 0) {
        return (watch->inside & WATCH_VIEW) != 0;
    }
    return sight_viewer(sim, position, watch->viewer) != NONE;
}

EntityState sim_entity(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    if (!role_is_listed(role)) {
        return (EntityState){0};
    }
    const Entity *source = &sim->mission->entities[entity];
    const EntityFacts *facts = &sim->world->entities[entity];
    const Pose *camera = sight_pose(sim, sim->camera);
    const Vec3 position = movement_position(sim, entity);
    const bool in_view = is_in_view(sim, entity, position);
    const bool charged = rhythm_beats_on(state->entry.rhythm, sim->now);
    const int32_t interval = in_view && thinks_always_in_view(state) ? 1 : state->interval;
    const bool measured = state->entry.mesh != MESH_NONE && camera->present;
    return (EntityState){
        .present = true,
        .played = role->played,
        .in_view = in_view,
        .active = state->active,
        .thinks = charged && state->entry.thinker,
        .moving = state->moving,
        .has_route = role->has_route,
        .can_freeze = role->can_freeze,
        .shows_freezing = role_shows_freezing(role),
        .is_ai_character = role_is_ai_character(role),
        .kind = role->kind,
        .reach_kind = role_reach_kind(role),
        .group = facts->group,
        .rides = role->riding ? facts->rides : NONE,
        .subject = role->subject,
        .holder = role->holder,
        .band = role->band,
        .position = position,
        .distance = state->looked_at == sim->now
                        ? state->nearest.value
                        : sight_nearest_with(sim, position, state->nearest.probe).value,
        .interval = state->entry.thinker ? interval : 0,
        .cost_ns = charged ? state->entry.cost_ns : 0,
        .mode = state->mode,
        .command = state->command,
        .target = state->target,
        .mesh = state->entry.mesh,
        .level = state->level,
        .owner = role->owner,
        .load_distance = measured ? load_distance(sim->settings, source->detail.size, camera->zoom)
                                  : (double)NAN,
    };
}

bool sim_is_active(const Sim *sim, Index entity) {
    return sim->entities[entity].active;
}

EntityTotals sim_entity_totals(Sim *sim, Index entity) {
    EntityTotals totals = ledger_entity_totals(&sim->entities[entity], sim->now + 1);
    totals.closest = sim->closest != NULL ? closest_so_far(sim, entity) : (double)INFINITY;
    return totals;
}

Pose sim_player(Sim *sim, Index track) {
    return *sight_pose(sim, track);
}

int64_t sim_player_turns_at(const Sim *sim, Index track) {
    return cursor_turns_at(&sim->probes[track].cursor, sim->now);
}

const World *sim_world(const Sim *sim) {
    return sim->world;
}

HolderState sim_holder(Sim *sim, Index subject) {
    const Holder *holder = &sim->holders->list[sim->holders->of_subject[subject]];
    const PolicyState *state = &sim->holders->policies[holder->policy];
    const Rank rank = holder_rank(sim, holder);
    const Reading nearest = rank.nearest;
    const double scale = nearest.probe != NONE ? state->viewers[nearest.probe].scale : 1;
    return (HolderState){.band = holder->band,
                         .claim = holder->claim,
                         .wanted = holder->wanted,
                         .members = holder->member_count,
                         .first = holder->member_count > 0 ? rank.first : NONE,
                         .viewer = nearest.probe,
                         .scale = scale,
                         .distance = nearest.value * scale,
                         .wanted_since = holder->wanted_since,
                         .next_decision = state->next_decision};
}

HolderBands sim_holder_bands(const Sim *sim, Index subject) {
    const Holder *holder = &sim->holders->list[sim->holders->of_subject[subject]];
    return (HolderBands){holder->band, holder->claim};
}

int32_t sim_band(const Sim *sim, Index entity) {
    return sim->entities[entity].entry.band;
}

Vec3 sim_position(Sim *sim, Index entity) {
    return movement_position(sim, entity);
}
