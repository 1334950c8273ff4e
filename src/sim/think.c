/* Interleaved thinking. While its interval and its being in view hold, an AI thinks in a fixed
 * rhythm, which the ledger counts without looking at it. */
#include "sim/systems.h"

#include <assert.h>

static void watch_interval(const SimEntity *state, Watch *watch) {
    const Think *think = &state->think;
    if (think->max_frames <= 1 || think->min_distance > think->max_distance) {
        return;
    }
    const int32_t band = think_band(think, state->nearest.value);
    if (band > 1) {
        watch_outside(watch, GAUGE_NEAREST, think_band_end(think, band - 1));
    }
    if (band < think->max_frames) {
        watch_inside(watch, GAUGE_NEAREST, think_band_end(think, band), state->nearest.probe);
    }
}

/* The due frame, after the thinking done since the last look. */
static int64_t due_frame(const Sim *sim, const SimEntity *state) {
    const Rhythm rhythm = state->entry.rhythm;
    const int64_t beats = rhythm_beats(rhythm, sim->now);
    return beats > 0 ? rhythm.first + (beats - 1) * rhythm.period + state->interval
                     : state->think_due;
}

/* The ledger counts short periods whose first beat is within one period. Others take a look. */
static Rhythm rhythm_until_due(const Sim *sim, const SimEntity *state, Watch *watch) {
    const int64_t wait = state->think_due - sim->now;
    if (state->interval <= LONGEST_PERIOD && wait < state->interval) {
        return (Rhythm){(FrameIndex)state->think_due, state->interval};
    }
    watch_until(watch, frame_within(sim->now, (double)wait));
    return (Rhythm){sim->now, wait == 0 ? 1 : 0};
}

Rhythm think_update(Sim *sim, Index index, Watch *watch) {
    SimEntity *state = &sim->entities[index];
    if (!is_thinker(state)) {
        return (Rhythm){sim->now, state->active && !state->role.played ? 1 : 0};
    }
    const Entity *entity = &sim->mission->entities[index];
    const bool by_band = band_sets_interval(state->role.band);
    const double rate = sim->settings->frame_rate;
    const int32_t interval = by_band ? band_interval(state->role.band, rate)
                                     : think_interval(&state->think, rate, state->nearest.value);
    state->think_due = state->entry.thinker
                           ? due_frame(sim, state)
                           : sim->now + (int64_t)(think_phase(entity->id, sim->settings->seed) %
                                                  (uint32_t)interval);
    assert(interval >= 1 && state->think_due >= sim->now);
    state->interval = interval;
    if (!by_band) {
        watch_interval(state, watch);
    }
    if (thinks_always_in_view(state) && (interval > 1 || state->think_due > sim->now)) {
        const Index viewer = sight_viewer(sim, state->position);
        sight_watch(sim, state->position, viewer, watch);
        if (viewer != NONE) {
            return (Rhythm){sim->now, 1};
        }
    }
    return rhythm_until_due(sim, state, watch);
}
