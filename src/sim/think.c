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
    if (state->interval_lapses && state->entry.since < sim->now - 1) {
        const double distance = sight_nearest_before(sim, state->previous, state->nearest.probe);
        return sim->now - 1 +
               (int64_t)think_interval(&state->think, sim->settings->frame_rate, distance);
    }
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

/* In view it thinks on each frame whatever its interval, which is worked out when that ends. Only
 * the reason depends on the distance: whether it would skip frames out of view. */
static Rhythm rhythm_in_view(const Sim *sim, SimEntity *state, Index viewer, Watch *watch) {
    state->think_due = sim->now;
    state->interval_lapses =
        state->interval > 1 && think_band_interval(&state->think, sim->timeline.rate, 2) > 1;
    if (state->interval > 1) {
        sight_watch(sim, state->position, viewer, watch);
    }
    if (state->interval_lapses) {
        watch_outside(watch, GAUGE_NEAREST, think_band_end(&state->think, 1));
    } else {
        watch_interval(state, watch);
    }
    return (Rhythm){sim->now, 1};
}

static int64_t first_due_frame(const Sim *sim, Index index, int32_t interval) {
    const uint32_t phase = think_phase(sim->mission->entities[index].id, sim->settings->seed);
    return sim->now + (int64_t)(phase % (uint32_t)interval);
}

Rhythm think_update(Sim *sim, Index index, Watch *watch) {
    SimEntity *state = &sim->entities[index];
    if (!is_thinker(state)) {
        return (Rhythm){sim->now, state->active && !state->role.played ? 1 : 0};
    }
    const bool by_band = band_sets_interval(state->role.band);
    const double rate = sim->settings->frame_rate;
    const int32_t interval = by_band ? band_interval(state->role.band, rate)
                                     : think_interval(&state->think, rate, state->nearest.value);
    assert(interval >= 1);
    const bool was_skipping = state->entry.thinker && state->interval > 1;
    const bool waits = state->entry.thinker && state->think_due > state->entry.since;
    const bool heeds_view = thinks_always_in_view(state) && (interval > 1 || was_skipping || waits);
    const Index viewer = heeds_view ? sight_viewer(sim, state->position, watch->viewer) : NONE;
    if (viewer != NONE) {
        state->interval = interval;
        return rhythm_in_view(sim, state, viewer, watch);
    }
    state->think_due =
        state->entry.thinker ? due_frame(sim, state) : first_due_frame(sim, index, interval);
    assert(state->think_due >= sim->now);
    state->interval = interval;
    state->interval_lapses = false;
    if (!by_band) {
        watch_interval(state, watch);
    }
    if (heeds_view && (interval > 1 || state->think_due > sim->now)) {
        sight_watch(sim, state->position, NONE, watch);
    }
    return rhythm_until_due(sim, state, watch);
}
