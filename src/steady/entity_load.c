/* The mean of the simulator's thinking, schedule and cost steps for one entity. */
#include "steady/entity_load.h"

#include "model/distances.h"
#include "model/schedule.h"

static const Nearness WITH_PLAYER = {.distances = {0, 0}};
const Nearness FAR_AWAY = {.distances = {INFINITY, INFINITY}};

static bool ever_skips(const Think *think) {
    return think_band(think, INFINITY) > 1;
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
                         .entity = entity,
                         .subject = one->role.subject,
                         .is_ai = is_ai,
                         .scheduled = is_ai && snapshot->entities[entity].role.schedule != NONE,
                         .heeds_areas = is_ai && mission->settings.view.test == VIEW_AREAS &&
                                        think->full_rate_in_view && ever_skips(think),
                         .with_player = one->with_player,
                         .could_freeze = is_ai && subject->flagged && !subject->has_slot};
    for (size_t at = 0; at < AT_COUNT && item.heeds_areas; at++) {
        item.areas[at] = areas_locate(mission->areas, item.positions[at]);
    }
    return item;
}

double entity_attention(const Settings *settings, const SteadyEntity *item) {
    return larger(item->is_ai && ever_skips(&item->think) ? item->think.max_distance : -1,
                  item->scheduled ? settings->schedule_lod.simplified_distance : -1);
}

SteadyLoad entity_load(const Settings *settings, const SteadyEntity *item,
                       const Nearness *nearness) {
    SteadyLoad load = {{[MEASURE_ACTIVE] = 1, [MEASURE_COST_US] = item->cost_us}};
    if (!item->is_ai) {
        return load;
    }
    nearness = item->with_player ? &WITH_PLAYER : nearness;
    const ScheduleLod *lod = &settings->schedule_lod;
    Whereabouts at = AT_START;
    if (item->scheduled &&
        schedule_mode(lod, nearness->distances[AT_START], MODE_NONE) == MODE_SIMPLIFIED) {
        at = AT_FAR_POSITION;
        if (schedule_mode(lod, nearness->distances[at], MODE_SIMPLIFIED) == MODE_SIMPLIFIED) {
            load.of[MEASURE_COST_US] = (double)cost_to_ns(settings->costs.simplified) / 1000;
        }
    }
    load.of[MEASURE_THINKS] =
        nearness->in_view[at]
            ? 1
            : 1.0 / think_interval(&item->think, settings->frame_rate, nearness->distances[at]);
    load.of[MEASURE_COST_US] *= load.of[MEASURE_THINKS];
    load.of[MEASURE_FLAGGED_AI] = item->could_freeze ? 1 : 0;
    return load;
}
