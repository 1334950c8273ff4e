/* over-capacity: more NPCs are sent to a location at once than it holds. Walks take no time here.
 */
#include "base/number.h"
#include "base/sort.h"
#include "model/day.h"
#include "model/words.h"
#include "rules/each_rule.h"

typedef struct {
    Index location;
    double at;     /* the clock's reading */
    int64_t count; /* of those who come; negative for those who go */
} Passage;

typedef ARRAY(Passage) Passages;

static void pass(const Mission *mission, Passages *passages, Passage passage) {
    if (isfinite(mission->locations[passage.location].capacity)) {
        ARRAY_PUSH(passages, passage);
    }
}

static void add_schedule(const Mission *mission, Passages *passages, const Schedule *schedule,
                         int64_t count) {
    const Index repeats = (Index)(clock_cycle(&mission->settings.clock) / schedule->period);
    pass(mission, passages, (Passage){schedule_target_at(schedule, 0), 0, count});
    Move move;
    for (Index i = 0; i < schedule->span_count; i++) {
        for (Index n = day_move(schedule, i, &move) ? 0 : repeats; n < repeats; n++) {
            const double at = move.at + n * schedule->period;
            if (at > 0) {
                pass(mission, passages, (Passage){move.from, at, -count});
                pass(mission, passages, (Passage){move.block->location, at, count});
            }
        }
    }
}

static Passages list_passages(const Linter *linter) {
    const Mission *mission = linter->mission;
    int64_t *followers = ARENA_NEW(linter->arena, int64_t, (size_t)mission->schedule_count);
    Passages passages = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Role *role = &linter->snapshot->entities[i].role;
        const Entity *entity = &mission->entities[i];
        if (role_is_ai(role) && role->schedule != NONE) {
            followers[role->schedule]++;
        } else if (role_is_ai(role) && role->motion == MOTION_STILL && entity->location != NONE) {
            pass(mission, &passages, (Passage){entity->location, 0, 1});
        }
    }
    for (Index i = 0; i < mission->schedule_count; i++) {
        if (followers[i] > 0) {
            add_schedule(mission, &passages, &mission->schedules[i], followers[i]);
        }
    }
    return passages;
}

/* Those who go make room for those who come at the same time. */
static int by_location_and_time(const void *left, const void *right, const void *context) {
    (void)context;
    const Passage *a = left;
    const Passage *b = right;
    if (a->location != b->location) {
        return SORT_COMPARE(a->location, b->location);
    }
    return a->at != b->at ? SORT_COMPARE(a->at, b->at) : SORT_COMPARE(a->count, b->count);
}

static void report(Linter *linter, Passage fullest) {
    const Location *location = &linter->mission->locations[fullest.location];
    if ((double)fullest.count <= location->capacity) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_OVER_CAPACITY, node_place_of(location->node, "capacity"),
        "\"%s\" has a capacity of %s, but %s to be there at %s", location->id,
        number_grouped(location->capacity, 0).text,
        words_count(linter->arena, fullest.count, "NPC is", "NPCs are"),
        clock_reading_text(linter->arena, &linter->settings->clock, fullest.at));
    findings_add_member(linter->findings, finding, location->id);
    finding->count = fullest.count;
    finding->has_position = true;
    finding->position = location->position;
}

static bool has_capacities(const Mission *mission) {
    for (Index i = 0; i < mission->location_count; i++) {
        if (isfinite(mission->locations[i].capacity)) {
            return true;
        }
    }
    return false;
}

void lint_over_capacity(Linter *linter) {
    Passages passages = has_capacities(linter->mission) ? list_passages(linter) : (Passages){0};
    sort_stable(passages.items, passages.count, sizeof(Passage), by_location_and_time, NULL);
    for (size_t i = 0; i < passages.count;) {
        Passage fullest = {.location = passages.items[i].location};
        for (int64_t there = 0;
             i < passages.count && passages.items[i].location == fullest.location; i++) {
            there += passages.items[i].count;
            if (there > fullest.count) {
                fullest = (Passage){fullest.location, passages.items[i].at, there};
            }
        }
        report(linter, fullest);
    }
    ARRAY_FREE(&passages);
}
