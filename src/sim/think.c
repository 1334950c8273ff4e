/* Interleaved thinking. While its interval and its being in view hold, an AI thinks in a fixed
 * rhythm, which the ledger counts without looking at it. */
#include "sim/systems.h"

static void watch_interval(const Actor *actor, Watch *watch) {
    const Think *think = &actor->think;
    if (think->max_frames <= 1 || think->min_distance > think->max_distance) {
        return;
    }
    const double width = (think->max_distance - think->min_distance) / think->max_frames;
    const int32_t band = think_band(think, actor->nearest.value);
    if (band > 1) {
        watch_outside(watch, GAUGE_NEAREST, think->min_distance + (band - 1) * width);
    }
    if (band < think->max_frames) {
        watch_inside(watch, GAUGE_NEAREST, think->min_distance + band * width,
                     actor->nearest.probe);
    }
}

/* The due frame, after the thinking done since the last look. */
static int64_t due_frame(const Sim *sim, const Actor *actor) {
    const Rhythm rhythm = actor->entry.rhythm;
    const int64_t beats = rhythm_beats(rhythm, sim->now);
    return beats > 0 ? rhythm.first + (beats - 1) * rhythm.period + actor->interval
                     : actor->think_due;
}

/* The ledger counts short periods whose first beat is within one period. Others take a look. */
static Rhythm rhythm_until_due(const Sim *sim, const Actor *actor, Watch *watch) {
    const int64_t wait = actor->think_due - sim->now;
    if (actor->interval <= LONGEST_PERIOD && wait < actor->interval) {
        return (Rhythm){(FrameIndex)actor->think_due, actor->interval};
    }
    watch_until(watch, frame_within(sim->now, (double)wait));
    return (Rhythm){sim->now, wait == 0 ? 1 : 0};
}

Rhythm think_update(Sim *sim, Index index, Watch *watch) {
    Actor *actor = &sim->actors[index];
    if (!actor_thinks(actor)) {
        return (Rhythm){sim->now, actor->active && !actor->role.played ? 1 : 0};
    }
    const Entity *entity = &sim->mission->entities[index];
    const int32_t interval =
        think_interval(&actor->think, sim->settings->frame_rate, actor->nearest.value);
    actor->think_due = actor->entry.thinker
                           ? due_frame(sim, actor)
                           : sim->now + (int64_t)(think_phase(entity->id, sim->settings->seed) %
                                                  (uint32_t)interval);
    actor->interval = interval;
    watch_interval(actor, watch);
    if (actor->think.full_rate_in_view && (interval > 1 || actor->think_due > sim->now)) {
        const Index viewer = sight_viewer(sim, actor->position);
        sight_watch(sim, actor->position, viewer, watch);
        if (viewer != NONE) {
            return (Rhythm){sim->now, 1};
        }
    }
    return rhythm_until_due(sim, actor, watch);
}
