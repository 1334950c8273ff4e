/* A sample belongs to the nearest frame. A game rarely runs at just the mission's frame rate: a
 * slower one meets the changes of several frames in one, and a faster one spreads them. */
#include "tune/calibrate/observations.h"

/* A sample this many intervals after the last has untimed frames before it. */
static const double GAP_INTERVALS = 1.5;

typedef struct {
    const Timing *timing;
    const Settings *settings;
    double shift; /* from the log's clock to the recording's */
    double start;
    size_t next;
    double unclaimed[COST_KEY_COUNT]; /* the changes of the frames since the last sample's */
    Observations result;
} Observer;

static double frame_of(const Observer *observer, size_t sample) {
    const double time = observer->timing->samples[sample].time + observer->shift;
    return floor((time - observer->start) * observer->settings->frame_rate + 0.5);
}

static bool follows_directly(const Observer *observer) {
    const TimingSample *sample = &observer->timing->samples[observer->next];
    return observer->result.count > 0 &&
           sample->time - sample[-1].time <=
               GAP_INTERVALS * fmax(sample->interval, sample[-1].interval);
}

static Observation observe(const Frame *frame, const Costs *costs) {
    Observation seen = {0};
    int64_t own_ns = frame->cost_ns;
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        const int64_t count = frame_charges(frame, key);
        seen.counts[key] = (float)count;
        own_ns -= count * cost_to_ns(costs_get(costs, key));
    }
    seen.own_us = (double)own_ns / 1000;
    return seen;
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    (void)sim;
    Observer *observer = context;
    const Timing *timing = observer->timing;
    Observation seen = observe(frame, &observer->settings->costs);
    observer->result.spans_machines |= frame->machines[SERVER].cost_ns != frame->cost_ns;
    size_t end = observer->next;
    while (end < timing->sample_count && frame_of(observer, end) <= (double)frame->index) {
        end++;
    }
    const size_t samples = end - observer->next;
    const bool direct = samples > 0 && follows_directly(observer);
    for (CostKey key = COST_UPDATE_KEYS; key < COST_FRAME; key++) {
        const double own = (double)seen.counts[key];
        const double all = observer->unclaimed[key] + own;
        observer->unclaimed[key] = samples > 0 ? 0 : all;
        seen.counts[key] = (float)((direct ? all : own) / fmax((double)samples, 1));
    }
    for (; observer->next < end; observer->next++) {
        seen.time = timing->samples[observer->next].time + observer->shift;
        seen.measured_us = timing->samples[observer->next].measured_us;
        observer->result.items[observer->result.count++] = seen;
    }
    return end < timing->sample_count;
}

static double clock_shift(const Timing *timing, const Recording *recording) {
    if (timing->epoch != 0 && recording->epoch != 0) {
        return timing->epoch - recording->epoch;
    }
    return timing->own_clock || timing->epoch != 0 ? recording_start(recording) : 0;
}

Observations observations_make(Arena *arena, const Mission *mission, const Recording *recording,
                               const Timing *timing, double offset, ReplayOptions replay) {
    Observer observer = {.timing = timing,
                         .settings = &mission->settings,
                         .shift = clock_shift(timing, recording) + offset,
                         .start = recording_start(recording),
                         .result.items = ARENA_NEW(arena, Observation, timing->sample_count)};
    observer.result.log_start = timing->samples[0].time + observer.shift;
    observer.result.log_end = timing->samples[timing->sample_count - 1].time + observer.shift;
    while (observer.next < timing->sample_count && frame_of(&observer, observer.next) < 0) {
        observer.next++;
    }
    replay.sim.count_updates = true;
    replay.listeners = &(ReplayListener){on_frame, &observer};
    replay.listener_count = 1;
    const ReplaySummary summary = replay_run(arena, mission, recording, &replay);
    observer.result.replay = summary;
    return observer.result;
}
