/* Goes once through the cycle, moving each schedule's NPCs. A load can rise only where somebody has
 * just arrived, so a moment is ranked by how crowded those locations are. */
#include "steady/moments.h"

#include "base/name_map.h"
#include "base/random.h"
#include "base/sort.h"
#include "model/day.h"
#include "steady/crowding.h"

enum {
    DAY_SECONDS = 86400,
    PREFETCH_AHEAD = 4
};

/* Of one schedule. */
typedef struct {
    int64_t changes_at; /* when its span ends: whole seconds into the cycle */
    Index span;
    Index location;
    Index next; /* in the same slot of the wheel */
} Progress;

typedef struct {
    Moment moment;
    uint64_t spread; /* a hash of where each schedule has its NPCs */
    SteadyLoad crowding;
    double rank;
} Candidate;

typedef struct {
    Index schedule;
    Index from;
    Index to;
} Relocation;

typedef struct {
    const Mission *mission;
    Crowding *crowding;
    Progress *progress;
    Index *wheel;        /* for each second of a day, the first schedule that changes then */
    int64_t *arrived_at; /* by location */
    Indexes arrivals;    /* the locations, at this moment */
    ARRAY(Relocation) relocations; /* likewise */
    Indexes changing;              /* the schedules, likewise */
    uint64_t spread;
    ARRAY(Candidate) candidates;
} Sweep;

static uint64_t hash_of(Index schedule, Index location) {
    Random random = {(uint64_t)schedule << 32U | (uint32_t)location};
    return location != NONE ? random_next(&random) : 0;
}

static void file(Sweep *sweep, Index schedule) {
    Index *slot = &sweep->wheel[sweep->progress[schedule].changes_at % DAY_SECONDS];
    sweep->progress[schedule].next = *slot;
    *slot = schedule;
}

/* Sends the schedule's NPCs where its span has them. */
static void enter_span(Sweep *sweep, Index index) {
    const Schedule *schedule = &sweep->mission->schedules[index];
    Progress *progress = &sweep->progress[index];
    const Index to = schedule->blocks[day_block_in_force(schedule, progress->span)].location;
    if (to != progress->location) {
        ARRAY_PUSH(&sweep->relocations, (Relocation){index, progress->location, to});
        progress->location = to;
    }
}

/* Each step is a loop of its own, so that a large town's misses of the cache overlap. */
static void relocate(Sweep *sweep, int64_t now) {
    for (size_t i = 0; i < sweep->relocations.count; i++) {
        if (i + PREFETCH_AHEAD < sweep->relocations.count) {
            const Relocation *soon = &sweep->relocations.items[i + PREFETCH_AHEAD];
            crowding_prefetch(sweep->crowding, soon->schedule, soon->from);
            crowding_prefetch(sweep->crowding, soon->schedule, soon->to);
        }
        const Relocation move = sweep->relocations.items[i];
        crowding_move(sweep->crowding, move.schedule, move.from, move.to);
        sweep->spread ^= hash_of(move.schedule, move.from) ^ hash_of(move.schedule, move.to);
        if (sweep->arrived_at[move.to] != now + 1) {
            sweep->arrived_at[move.to] = now + 1;
            ARRAY_PUSH(&sweep->arrivals, move.to);
        }
    }
    sweep->relocations.count = 0;
}

static void end_moment(Sweep *sweep, int64_t now) {
    relocate(sweep, now);
    if (sweep->arrivals.count == 0) {
        return;
    }
    Candidate candidate = {.moment.reading = (double)now, .spread = sweep->spread};
    Index fullest = sweep->arrivals.items[0];
    for (size_t i = 0; i < sweep->arrivals.count; i++) {
        const SteadyLoad load = crowding_at(sweep->crowding, sweep->arrivals.items[i]);
        if (load.of[MEASURE_COST_US] > candidate.crowding.of[MEASURE_COST_US] + LOAD_TOLERANCE) {
            fullest = sweep->arrivals.items[i];
        }
        steady_load_raise(&candidate.crowding, load);
    }
    candidate.moment.fullest = crowding_fullest_near(sweep->crowding, fullest);
    sweep->arrivals.count = 0;
    ARRAY_PUSH(&sweep->candidates, candidate);
}

static void begin(Sweep *sweep, int64_t now) {
    const Mission *mission = sweep->mission;
    for (size_t i = 0; i < DAY_SECONDS; i++) {
        sweep->wheel[i] = NONE;
    }
    for (Index i = 0; i < mission->schedule_count; i++) {
        const Schedule *schedule = &mission->schedules[i];
        if (crowding_is_followed(sweep->crowding, i)) {
            sweep->progress[i] =
                (Progress){now + (int64_t)schedule_next_boundary(schedule, (double)now),
                           schedule_span_at(schedule, (double)now), NONE, NONE};
            enter_span(sweep, i);
            file(sweep, i);
        }
    }
    end_moment(sweep, now);
}

static void pass_second(Sweep *sweep, int64_t now) {
    const Schedule *schedules = sweep->mission->schedules;
    Index index = sweep->wheel[now % DAY_SECONDS];
    sweep->wheel[now % DAY_SECONDS] = NONE;
    sweep->changing.count = 0;
    while (index != NONE) {
        const Index next = sweep->progress[index].next;
        if (sweep->progress[index].changes_at == now) {
            __builtin_prefetch(&schedules[index]);
            ARRAY_PUSH(&sweep->changing, index);
        } else {
            file(sweep, index);
        }
        index = next;
    }
    for (size_t i = 0; i < sweep->changing.count; i++) {
        const Schedule *schedule = &schedules[sweep->changing.items[i]];
        Progress *progress = &sweep->progress[sweep->changing.items[i]];
        progress->span = progress->span + 1 < schedule->span_count ? progress->span + 1 : 0;
        const DaySpan *span = &schedule->spans[progress->span];
        progress->changes_at += (int64_t)(span->to - span->from);
        __builtin_prefetch(&schedule->blocks[span->block != NONE ? span->block : 0].location);
    }
    for (size_t i = 0; i < sweep->changing.count; i++) {
        enter_span(sweep, sweep->changing.items[i]);
        file(sweep, sweep->changing.items[i]);
    }
    end_moment(sweep, now);
}

static int by_spread(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Candidate *)left)->spread, ((const Candidate *)right)->spread);
}

static int by_rank(const void *left, const void *right, const void *context) {
    (void)context;
    const Candidate *a = left;
    const Candidate *b = right;
    return a->rank != b->rank ? SORT_COMPARE(b->rank, a->rank)
                              : SORT_COMPARE(a->moment.reading, b->moment.reading);
}

/* The fullest moment by any measure ranks 1, and the cost breaks ties. The last bits are noise from
 * adding and taking away. */
static double rank_of(SteadyLoad own, SteadyLoad most) {
    static const double COST_WEIGHT = 1e-3;
    double shares[MEASURE_COUNT] = {0};
    double best = 0;
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        shares[i] = most.of[i] > LOAD_TOLERANCE ? own.of[i] / most.of[i] : 0;
        best = larger(best, shares[i]);
    }
    return round((best + COST_WEIGHT * shares[MEASURE_COST_US]) / LOAD_TOLERANCE);
}

/* Of candidates that spread the NPCs alike, the earliest stays. */
static Moments rank(Arena *arena, Candidate *candidates, size_t count, double cycle) {
    sort_stable(candidates, count, sizeof *candidates, by_spread, NULL);
    size_t kept = 0;
    SteadyLoad most = {{0}};
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || candidates[i].spread != candidates[kept - 1].spread) {
            candidates[kept++] = candidates[i];
        }
        Candidate *first = &candidates[kept - 1];
        if (candidates[i].crowding.of[MEASURE_COST_US] >
            first->crowding.of[MEASURE_COST_US] + LOAD_TOLERANCE) {
            first->moment.fullest = candidates[i].moment.fullest;
        }
        steady_load_raise(&first->crowding, candidates[i].crowding);
        steady_load_raise(&most, candidates[i].crowding);
    }
    for (size_t i = 0; i < kept; i++) {
        candidates[i].rank = rank_of(candidates[i].crowding, most);
    }
    sort_stable(candidates, kept, sizeof *candidates, by_rank, NULL);
    Moment *moments = ARENA_NEW(arena, Moment, kept);
    for (size_t i = 0; i < kept; i++) {
        moments[i] = candidates[i].moment;
        moments[i].reading = fmod(moments[i].reading, cycle);
    }
    return (Moments){moments, kept};
}

Moments moments_find(Arena *arena, const Steady *start) {
    const Mission *mission = start->snapshot->mission;
    if (mission->schedule_count == 0 || !mission->settings.schedule_lod.issue_commands) {
        return (Moments){0};
    }
    Arena scratch = {0};
    Sweep sweep = {.mission = mission,
                   .crowding = crowding_new(&scratch, start),
                   .progress = ARENA_NEW(&scratch, Progress, (size_t)mission->schedule_count),
                   .wheel = ARENA_NEW(&scratch, Index, DAY_SECONDS),
                   .arrived_at = ARENA_NEW(&scratch, int64_t, (size_t)mission->location_count)};
    const double cycle = clock_cycle(&mission->settings.clock);
    const int64_t first = (int64_t)start->snapshot->clock;
    begin(&sweep, first);
    for (int64_t now = first + 1; now < first + (int64_t)cycle; now++) {
        pass_second(&sweep, now);
    }
    const Moments moments = rank(arena, sweep.candidates.items, sweep.candidates.count, cycle);
    ARRAY_FREE(&sweep.candidates);
    ARRAY_FREE(&sweep.arrivals);
    ARRAY_FREE(&sweep.relocations);
    ARRAY_FREE(&sweep.changing);
    arena_release(&scratch);
    return moments;
}

Moments moments_join(Arena *arena, Moments first, Moments second) {
    Moment *moments = ARENA_NEW(arena, Moment, first.count + second.count);
    Arena scratch = {0};
    NameMap seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < 2 * first.count || i < 2 * second.count; i++) {
        const Moments *turn = i % 2 == 0 ? &first : &second;
        if (i / 2 < turn->count &&
            name_map_add(&seen, arena_format(&scratch, "%.0f", turn->items[i / 2].reading), 0) ==
                NONE) {
            moments[count++] = turn->items[i / 2];
        }
    }
    name_map_free(&seen);
    arena_release(&scratch);
    return (Moments){moments, count};
}

const Mission *moments_mission(Arena *arena, const Snapshot *start, double reading) {
    Mission *mission = arena_copy(arena, start->mission, 1, sizeof *mission);
    Entity *entities =
        arena_copy(arena, mission->entities, (size_t)mission->entity_count, sizeof *entities);
    for (Index i = 0; i < mission->entity_count; i++) {
        const Role *role = &start->entities[i].role;
        if (role->motion == MOTION_SCHEDULE && role->simulated) {
            entities[i].location = schedule_target_at(&mission->schedules[role->schedule], reading);
            entities[i].position = mission->locations[entities[i].location].position;
        }
    }
    Event *events = ARENA_NEW(arena, Event, (size_t)mission->event_count);
    mission->event_count = 0;
    for (Index i = 0; i < start->mission->event_count; i++) {
        if (mission->events[i].type != EVENT_SET_CLOCK) {
            events[mission->event_count++] = mission->events[i];
        }
    }
    mission->entities = entities;
    mission->events = events;
    mission->settings.clock = clock_started_at(&mission->settings.clock, reading);
    return mission;
}
