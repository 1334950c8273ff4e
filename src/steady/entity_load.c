/* The mean of the simulator's thinking, schedule and cost steps for one entity. */
#include "steady/entity_load.h"

#include "model/distances.h"
#include "model/schedule.h"
#include "model/subject.h"

static const Nearness WITH_PLAYER = {.distances = {0, 0}};
const Nearness FAR_AWAY = {.distances = {INFINITY, INFINITY}};

static bool ever_skips(const Think *think) {
    return think_band(think, INFINITY) > 1;
}

SteadyLoad steady_base_load(const Snapshot *snapshot) {
    return (SteadyLoad){
        {[MEASURE_COST_US] = (double)cost_to_ns(snapshot->mission->settings.costs.frame) / 1000,
         [MEASURE_ACTIVE] = snapshot->played != NONE}};
}

SteadyEntity steady_entity(const Snapshot *snapshot, Index entity) {
    const Mission *mission = snapshot->mission;
    const Think *think = &mission->entities[entity].think;
    const SnapshotEntity *one = &snapshot->entities[entity];
    const SnapshotSubject *subject = &snapshot->subjects[one->role.subject];
    const bool is_ai = kind_is_ai(one->role.kind);
    SteadyEntity item = {.positions = {one->position, one->far_position},
                         .reach = one->reach,
                         .cost_us = (double)one->role.cost_ns / 1000,
                         .think = *think,
                         .role = &one->role,
                         .is_character = one->role.kind == KIND_CHARACTER,
                         .entity = entity,
                         .subject = one->role.subject,
                         .is_ai = is_ai,
                         .scheduled = is_ai && snapshot->entities[entity].role.schedule != NONE,
                         .heeds_areas = is_ai && mission->settings.view.test == VIEW_AREAS &&
                                        think->full_rate_in_view && ever_skips(think),
                         .with_player = one->with_player,
                         .could_freeze = is_ai && subject->flagged && !subject->has_slot};
    item.far_cost_us =
        item.scheduled
            ? (double)role_cost_ns(&one->role, &mission->settings, MODE_SIMPLIFIED) / 1000
            : item.cost_us;
    for (size_t at = 0; at < AT_COUNT && item.heeds_areas; at++) {
        item.areas[at] = areas_locate(mission->areas, item.positions[at]);
    }
    if (one->role.holder != NONE) {
        const Policy *policy = &mission->policies[subject_policy(mission, one->role.holder)];
        item.last_band = &policy->bands[policy_last_band(policy)];
    }
    return item;
}

double entity_attention(const Settings *settings, const SteadyEntity *item) {
    return larger(item->is_ai && ever_skips(&item->think) ? item->think.max_distance : -1,
                  item->scheduled ? settings->schedule_lod.simplified_distance : -1);
}

static SteadyLoad awake_load(const SteadyEntity *item, double thinks, double cost_us) {
    if (!item->is_ai) {
        return (SteadyLoad){{[MEASURE_ACTIVE] = 1, [MEASURE_COST_US] = cost_us}};
    }
    return (SteadyLoad){{[MEASURE_ACTIVE] = 1,
                         [MEASURE_COST_US] = cost_us * thinks,
                         [MEASURE_THINKS] = thinks,
                         [MEASURE_AI_ACTIVE] = item->is_character,
                         [MEASURE_FLAGGED_AI] = item->could_freeze}};
}

static double thinks_at(const Settings *settings, const SteadyEntity *item,
                        const Nearness *nearness, Whereabouts at) {
    return nearness->in_view[at]
               ? 1
               : 1.0 / think_interval(&item->think, settings->frame_rate, nearness->distances[at]);
}

static SteadyLoad banded_load(const Settings *settings, const SteadyEntity *item,
                              const Nearness *nearness, const Band *band) {
    if (!band_runs(band)) {
        return (SteadyLoad){{0}};
    }
    const Role role = role_in_band(*item->role, band);
    const Mode mode = item->scheduled ? schedule_band_mode(band) : MODE_NONE;
    const Whereabouts at = mode == MODE_SIMPLIFIED ? AT_FAR_POSITION : AT_START;
    const double thinks = band_sets_interval(band) ? 1.0 / band_interval(band, settings->frame_rate)
                                                   : thinks_at(settings, item, nearness, at);
    return awake_load(item, thinks, (double)role_cost_ns(&role, settings, mode) / 1000);
}

SteadyLoad entity_load(const Settings *settings, const SteadyEntity *item,
                       const Nearness *nearness) {
    const Band *band = entity_band(item, nearness);
    nearness = item->with_player ? &WITH_PLAYER : nearness;
    if (band != NULL) {
        return banded_load(settings, item, nearness, band);
    }
    const ScheduleLod *lod = &settings->schedule_lod;
    Whereabouts at = AT_START;
    double cost_us = item->cost_us;
    if (item->scheduled &&
        schedule_mode(lod, nearness->distances[AT_START], MODE_NONE) == MODE_SIMPLIFIED) {
        at = AT_FAR_POSITION;
        const Mode mode = schedule_mode(lod, nearness->distances[at], MODE_SIMPLIFIED);
        cost_us = mode == MODE_SIMPLIFIED ? item->far_cost_us : cost_us;
    }
    return awake_load(item, item->is_ai ? thinks_at(settings, item, nearness, at) : 0, cost_us);
}
