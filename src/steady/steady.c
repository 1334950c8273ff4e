/* Players fire the triggers that they stand in, so each set of triggers has a steady of its own.
 * The last few are kept. */
#include "steady/steady.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/text.h"
#include "steady/reading.h"
#include <string.h>

enum {
    FEWEST_KEPT = 4,
    MOST_KEPT = 256,
    KEPT_ENTITIES = 400000, /* over all that are kept, past the fewest */
    WORK_TO_PREPARE = 4,    /* for each entity */
    MOST_COMBINED = 3       /* triggers of which a bound tries every set */
};

typedef struct {
    Arena *arena;
    Steady *steady; /* or NULL */
    Indexes fired;
    int64_t used_at;
} Variant;

struct Variants {
    PointTree areas;
    Indexes found;     /* by the last search, rising */
    int64_t *found_in; /* for each trigger, the last search that found it */
    int64_t searches;
    Variant *kept;
    size_t kept_count;
};

Steady *steady_new(Arena *arena, const Mission *mission) {
    Steady *untriggered = reading_prepare(arena, mission, (Indexes){0});
    TreePoints points = {0};
    for (Index i = 0; i < mission->trigger_count && untriggered->snapshot->player.present; i++) {
        const Trigger *trigger = &mission->triggers[i];
        if (trigger->area != NULL && trigger->event_count > 0 && !trigger->fired) {
            ARRAY_PUSH(&points,
                       (TreePoint){trigger->area->center, zone_radius(trigger->area) + 1, i});
        }
    }
    if (points.count == 0) {
        return untriggered;
    }
    Steady *steady = arena_copy(arena, untriggered, 1, sizeof *steady);
    Variants *variants = steady->variants = ARENA_NEW(arena, Variants, 1);
    for (size_t i = 0; i < points.count; i++) {
        /* Some cover the whole map, and say nothing of where players go. */
        const double reach = smaller(points.items[i].radius, sight_distance(&mission->settings));
        steady->influence = larger(steady->influence, reach);
    }
    variants->found.items = ARENA_NEW(arena, Index, points.count);
    variants->found_in = ARENA_NEW(arena, int64_t, (size_t)mission->trigger_count);
    variants->areas = point_tree_build(arena, &points, NORM_GROUND);
    variants->kept_count = (size_t)smaller(
        MOST_KEPT, larger(FEWEST_KEPT, KEPT_ENTITIES / (mission->entity_count + 1.0)));
    variants->kept = ARENA_NEW(arena, Variant, variants->kept_count);
    for (size_t i = 0; i < variants->kept_count; i++) {
        variants->kept[i].arena = arena_child(arena);
    }
    return steady;
}

typedef struct {
    const Mission *mission;
    Variants *variants;
    Vec3 position;
    double radius;
} Visit;

static bool note_trigger(void *context, const TreePoint *point) {
    const Visit *visit = context;
    const Zone *area = visit->mission->triggers[point->item].area;
    const bool fires = visit->radius > 0
                           ? zone_may_touch(area, visit->position, visit->position, visit->radius)
                           : zone_holds(area, visit->position);
    Variants *variants = visit->variants;
    if (fires && variants->found_in[point->item] != variants->searches) {
        variants->found_in[point->item] = variants->searches;
        variants->found.items[variants->found.count++] = point->item;
    }
    return fires;
}

/* Valid until the next call. */
static Indexes find_triggers(const Steady *steady, const Vec3 *players, size_t count,
                             double radius) {
    Variants *variants = steady->variants;
    variants->found.count = 0;
    variants->searches++;
    for (size_t i = 0; i < count; i++) {
        Visit visit = {steady->snapshot->mission, variants, players[i], radius};
        point_tree_search(&variants->areas, &(TreeSearch){players[i], radius, variants->searches,
                                                          note_trigger, &visit});
    }
    indexes_sort(variants->found);
    return variants->found;
}

Indexes steady_triggers(const Steady *steady, const Vec3 *players, size_t count) {
    return steady->variants != NULL ? find_triggers(steady, players, count, 0) : (Indexes){0};
}

static bool same_triggers(Indexes a, Indexes b) {
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof(Index)) == 0;
}

static Steady *variant_for(Steady *steady, Indexes fired) {
    if (fired.count == 0) {
        return steady->untriggered;
    }
    const Variants *variants = steady->variants;
    Variant *oldest = variants->kept;
    for (Variant *variant = variants->kept; variant < variants->kept + variants->kept_count;
         variant++) {
        if (same_triggers(variant->fired, fired)) {
            variant->used_at = variants->searches;
            return variant->steady;
        }
        oldest = variant->used_at < oldest->used_at ? variant : oldest;
    }
    const Mission *mission = steady->snapshot->mission;
    arena_release(oldest->arena);
    fired.items = arena_copy(oldest->arena, fired.items, fired.count, sizeof(Index));
    *oldest = (Variant){oldest->arena, reading_prepare(oldest->arena, mission, fired), fired,
                        variants->searches};
    steady->work += (int64_t)WORK_TO_PREPARE * mission->entity_count;
    return oldest->steady;
}

/* A `radius` makes it a bound, for one player. */
static SteadyLoad read_variant(Steady *steady, Indexes fired, const Vec3 *players, size_t count,
                               const double *radius) {
    Steady *variant = steady->last = variant_for(steady, fired);
    const int64_t work = variant->work;
    const SteadyLoad load = radius != NULL ? reading_bound(variant, players[0], *radius)
                                           : reading_at(variant, players, count);
    steady->work += variant->work - work;
    return load;
}

SteadyLoad steady_at(Steady *steady, const Vec3 *players, size_t count) {
    if (steady->variants == NULL) {
        return reading_at(steady, players, count);
    }
    return read_variant(steady, find_triggers(steady, players, count, 0), players, count, NULL);
}

SteadyLoad steady_bound(Steady *steady, Vec3 centre, double radius) {
    if (steady->variants == NULL) {
        return reading_bound(steady, centre, radius);
    }
    const Indexes near = find_triggers(steady, &centre, 1, radius);
    SteadyLoad most = read_variant(steady, near, &centre, 1, &radius);
    const uint32_t sets = near.count <= MOST_COMBINED ? (1U << near.count) - 1 : 1;
    for (uint32_t set = 0; set < sets; set++) {
        Index chosen[MOST_COMBINED];
        Indexes some = {.items = chosen};
        for (uint32_t left = set; left != 0; left &= left - 1) {
            chosen[some.count++] = near.items[__builtin_ctz(left)];
        }
        steady_load_raise(&most, read_variant(steady, some, &centre, 1, &radius));
    }
    return most;
}

/* A position, and a hash of the triggers that it fires. */
typedef struct {
    uint32_t hash;
    size_t position;
} Turn;

static int by_hash(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Turn *)left)->hash, ((const Turn *)right)->hash);
}

/* Positions that fire the same triggers are read together. */
double *steady_at_each(Arena *arena, Steady *steady, const Vec3 *positions, size_t count,
                       SteadyLoad *loads) {
    CostSums sums = {ARENA_NEW(arena, double, (size_t)steady->snapshot->mission->entity_count),
                     ARENA_NEW(arena, double, (size_t)steady->snapshot->subject_count), 0};
    Turn *turns = memory_alloc(count, sizeof *turns);
    for (size_t i = 0; i < count; i++) {
        const Indexes fired = steady_triggers(steady, &positions[i], 1);
        turns[i] = (Turn){
            text_hash(TEXT_HASH_START, (const char *)fired.items, fired.count * sizeof(Index)), i};
    }
    sort_stable(turns, steady->variants != NULL ? count : 0, sizeof *turns, by_hash, NULL);
    for (size_t i = 0; i < count; i++) {
        /* The one before is the last used, so it is still kept. */
        const Steady *before = steady->last;
        loads[turns[i].position] = steady_at(steady, &positions[turns[i].position], 1);
        if (i > 0 && steady->last != before) {
            reading_settle_costs(before, &sums);
        }
        reading_add_costs(steady->last, &sums, 1 / (double)count);
    }
    reading_settle_costs(steady->last, &sums);
    free(turns);
    return sums.costs;
}
