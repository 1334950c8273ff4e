#include "steady/cycle.h"

#include "base/number.h"
#include "base/workers.h"

enum {
    FEWEST_MOMENTS = 9,      /* with the start */
    ENTITY_MOMENTS = 60000,  /* that a cycle may lay out */
    SEARCH_EFFORT = 10000000 /* for one peak, past the fewest moments */
};

Cycle cycle_through(Arena *arena, Steady *start, Moments moments) {
    const size_t affordable = ENTITY_MOMENTS / ((size_t)start->snapshot->mission->entity_count + 1);
    const size_t most = affordable > FEWEST_MOMENTS ? affordable : FEWEST_MOMENTS;
    Cycle cycle = {.arena = arena,
                   .moments = moments,
                   .count = moments.count < most ? moments.count + 1 : most,
                   .timed = moments.count > 0};
    cycle.steadies = ARENA_NEW(arena, Steady *, cycle.count);
    cycle.steadies[0] = start;
    return cycle;
}

Cycle cycle_new(Arena *arena, Steady *start) {
    return cycle_through(arena, start, moments_find(arena, start));
}

typedef struct {
    const Mission *mission;
    Arena *arena;
    Steady *start;
    Moments moments;
} Opening;

static void open_version(void *context, size_t index) {
    Opening *opening = &((Opening *)context)[index];
    opening->start = steady_new(opening->arena, opening->mission);
    opening->moments = moments_find(opening->arena, opening->start);
}

void cycle_pair(Arena *arena, const Mission *first, const Mission *second, Cycle *cycles) {
    Opening own[] = {{.mission = first, .arena = arena_child(arena)},
                     {.mission = second, .arena = arena_child(arena)}};
    workers_each(COUNT_OF(own), open_version, own);
    const Moments both = moments_join(arena, own[0].moments, own[1].moments);
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        cycles[i] = cycle_through(own[i].arena, own[i].start,
                                  own[i].moments.count > 0 ? both : own[i].moments);
    }
}

static Steady *steady_at_reading(Arena *arena, const Steady *start, double reading) {
    const Mission *mission = start->snapshot->mission;
    if (!mission->settings.schedule_lod.issue_commands) {
        return steady_new(arena, mission);
    }
    return steady_new(arena, moments_mission(arena, start->snapshot,
                                             fmod(reading, clock_cycle(&mission->settings.clock))));
}

Cycle cycle_held(Arena *arena, const Steady *start, double reading) {
    Cycle cycle = cycle_through(arena, steady_at_reading(arena, start, reading), (Moments){0});
    cycle.timed = start->snapshot->mission->schedule_count > 0;
    return cycle;
}

Steady *cycle_steady(const Cycle *cycle, size_t moment) {
    if (moment > 0 && cycle->steadies[moment] == NULL) {
        cycle->steadies[moment] = steady_at_reading(cycle->arena, cycle->steadies[0],
                                                    cycle->moments.items[moment - 1].reading);
    }
    return cycle->steadies[moment];
}

double cycle_reading(const Cycle *cycle, size_t moment) {
    return cycle->timed ? cycle_steady(cycle, moment)->snapshot->clock : (double)NAN;
}

const char *cycle_assumption(Arena *arena, const Cycle *cycle) {
    if (!cycle->timed) {
        return NULL;
    }
    if (cycle->moments.count == 0) {
        const Snapshot *held = cycle->steadies[0]->snapshot;
        return arena_format(arena, "Each NPC stands where its schedule has it at %s.",
                            clock_reading_text(arena, &held->mission->settings.clock, held->clock));
    }
    const char *all = arena_text(arena, number_grouped((double)cycle->moments.count, 0).text);
    return arena_format(
        arena,
        "A place has the load of its worst time: the start, or %s moments at which schedules move "
        "NPCs. Walks take no time.",
        cycle->count > cycle->moments.count
            ? arena_format(arena, "one of the %s", all)
            : arena_format(arena, "one of the %zu that look fullest among the %s", cycle->count - 1,
                           all));
}

CyclePeak cycle_peak(const Cycle *cycle, const Terrain *terrain, Measure measure, double wanted) {
    CyclePeak best = {0};
    int64_t effort = 0;
    for (size_t i = 0; i < cycle->count && (i < FEWEST_MOMENTS || effort < SEARCH_EFFORT); i++) {
        Steady *steady = cycle_steady(cycle, i);
        const double beaten = i > 0 ? best.peak.load.of[measure] + LOAD_TOLERANCE : -INFINITY;
        effort -= steady->work;
        const Vec3 *hint = i > 0 ? &cycle->moments.items[i - 1].fullest : NULL;
        const Peak peak = peak_find(steady, terrain, measure, larger(wanted, beaten), hint);
        effort += steady->work;
        if (peak.load.of[measure] > beaten) {
            best = (CyclePeak){peak, i};
        }
    }
    return best;
}
