/* Answers about one entity or player on the current frame. */
#include "sim/systems.h"

static bool beats_now(const Sim *sim, Rhythm rhythm) {
    return rhythm.period > 0 && sim->now >= rhythm.first &&
           (rhythm.period == 1 || (sim->now - rhythm.first) % rhythm.period == 0);
}

EntityState sim_entity(Sim *sim, Index entity) {
    const Actor *actor = &sim->actors[entity];
    const Role *role = &actor->role;
    if (!role->present) {
        return (EntityState){0};
    }
    const Entity *source = &sim->mission->entities[entity];
    const Facts *facts = &sim->facts[entity];
    const Pose *camera = &sim->poses[sim->camera];
    const Vec3 position = movement_position(sim, entity);
    const bool in_view = sight_viewer(sim, position) != NONE;
    const bool charged = beats_now(sim, actor->entry.rhythm);
    const int32_t interval = in_view && actor->think.full_rate_in_view ? 1 : actor->interval;
    const bool measured = actor->entry.mesh != MESH_NONE && camera->present;
    return (EntityState){
        .present = true,
        .played = role->played,
        .in_view = in_view,
        .active = actor->active,
        .thinks = charged && actor->entry.thinker,
        .moving = actor->moving,
        .has_route = facts->walk != NULL,
        .kind = role->kind,
        .group = facts->group,
        .rides = role->riding ? facts->rides : NONE,
        .subject = role->subject,
        .position = position,
        .distance = sight_nearest(sim, position).value,
        .interval = actor->entry.thinker ? interval : 0,
        .cost_ns = charged ? actor->entry.cost_ns : 0,
        .mode = actor->mode,
        .command = actor->command,
        .target = actor->target,
        .mesh = actor->entry.mesh,
        .level = actor->level,
        .owner = role->owner,
        .load_distance = measured ? load_distance(sim->settings, source->detail.size, camera->zoom)
                                  : (double)NAN,
    };
}

EntityTotals sim_entity_totals(Sim *sim, Index entity) {
    EntityTotals totals = ledger_entity_totals(&sim->actors[entity], sim->now + 1);
    totals.closest = sim->closest != NULL ? closest_so_far(sim, entity) : (double)INFINITY;
    return totals;
}

Pose sim_player(Sim *sim, Index track) {
    return sim->poses[track];
}
