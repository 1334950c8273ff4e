/* late-arrival. Each late walk is put down to one cause: the clock if most walks are late, else a
 * slow NPC, else whichever end of the walk has more late walks. */
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"
#include "model/words.h"
#include "rules/common/days.h"
#include "rules/common/late_walks.h"
#include "rules/each_rule.h"

enum {
    MOST_MEMBERS = 1000,
    FEWEST_CAUSES_FOR_CLOCK = 3
};

typedef enum {
    BLAME_CLOCK,
    BLAME_NPC,
    BLAME_LOCATION
} BlameKind;

typedef struct {
    BlameKind kind;
    Index index; /* of the NPC or the location */
    const LateWalk *walk;
} Blame;

static const Entity *slowest(const LateWalk *walk) {
    return walk->followers->items[0].npc;
}

static bool is_late_at(const Settings *settings, const LateWalk *walk, double speed) {
    return late_walk_seconds(settings, walk->length, speed) > walk->move.lasts;
}

static Blame blame_walk(const Mission *mission, const LateWalk *walk, const size_t *late_at) {
    const Settings *settings = &mission->settings;
    if (walk->late == 1 && !is_late_at(settings, walk, settings_walking_speed(settings))) {
        return (Blame){BLAME_NPC, (Index)(slowest(walk) - mission->entities), walk};
    }
    const Index from = walk->move.from;
    const Index to = walk->move.block->location;
    const size_t at_start = late_at[from];
    const size_t at_end = late_at[to];
    const bool start = at_start != at_end ? at_start > at_end : from > to;
    return (Blame){BLAME_LOCATION, start ? from : to, walk};
}

static int by_cause(const void *left, const void *right, const void *context) {
    (void)context;
    const Blame *a = left;
    const Blame *b = right;
    return a->kind != b->kind ? SORT_COMPARE(a->kind, b->kind) : SORT_COMPARE(a->index, b->index);
}

static bool is_general(const LateWalks *walks, const Blame *blames) {
    size_t causes = 0;
    for (size_t i = 0; i < walks->late.count; i++) {
        causes += i == 0 || by_cause(&blames[i - 1], &blames[i], NULL) != 0;
    }
    return causes >= FEWEST_CAUSES_FOR_CLOCK ? 2 * walks->late.count >= walks->walk_count
                                             : causes > 1 && walks->late.count == walks->walk_count;
}

/* One for each late walk, sorted by cause. */
static const Blame *blame_walks(const Linter *linter, const LateWalks *walks) {
    const size_t count = walks->late.count;
    size_t *late_at = memory_alloc((size_t)linter->mission->location_count, sizeof *late_at);
    for (size_t i = 0; i < count; i++) {
        late_at[walks->late.items[i].move.from]++;
        late_at[walks->late.items[i].move.block->location]++;
    }
    Blame *blames = ARENA_NEW(linter->arena, Blame, count);
    for (size_t i = 0; i < count; i++) {
        blames[i] = blame_walk(linter->mission, &walks->late.items[i], late_at);
    }
    free(late_at);
    sort_stable(blames, count, sizeof *blames, by_cause, NULL);
    if (is_general(walks, blames)) {
        for (size_t i = 0; i < count; i++) {
            blames[i] = (Blame){BLAME_CLOCK, 0, &walks->late.items[i]};
        }
    }
    return blames;
}

static const char *days_late(const Linter *linter, const LateWalk *walk, double seconds) {
    const Schedule *schedule = walk->followers->schedule;
    DaySet days = {0};
    Move move;
    for (Index i = 0; i < schedule->span_count; i++) {
        if (day_move(schedule, i, &move) && move.block == walk->move.block &&
            move.from == walk->move.from && late_walk_allowance(&move) < seconds) {
            days_add(&days, schedule, move.at);
        }
    }
    return days_text(linter->arena, &linter->settings->clock, schedule, &days);
}

static const char *describe_walk(const Linter *linter, const LateWalk *walk) {
    Arena *arena = linter->arena;
    const Location *locations = linter->mission->locations;
    const Block *block = walk->move.block;
    const double seconds = late_walk_seconds(linter->settings, walk->length, slowest(walk)->speed);
    return arena_format(
        arena,
        "%s needs %s%s game minutes to walk from \"%s\" to \"%s\"%s, but the block at %s lasts %s",
        entity_label(arena, slowest(walk)), walk->exact ? "" : "at least ",
        number_grouped(seconds / 60, 1).text, locations[walk->move.from].id,
        locations[block->location].id, days_late(linter, walk, seconds),
        clock_text(arena, block->from), number_grouped(walk->move.lasts / 60, 1).text);
}

static const char *describe_cause(const Linter *linter, const Blame *blame, size_t count,
                                  size_t walk_count) {
    Arena *arena = linter->arena;
    const char *late = words_amount(arena, (double)count);
    if (count == 1) {
        return "";
    }
    if (blame->kind == BLAME_NPC) {
        return arena_format(arena, "; at a speed of %s, %s of its walks are late",
                            number_text(slowest(blame->walk)->speed).text, late);
    }
    if (blame->kind == BLAME_LOCATION) {
        return arena_format(arena, "; %s walks to or from \"%s\" are late", late,
                            linter->mission->locations[blame->index].id);
    }
    return arena_format(arena, "; with clock.scale at %s, %s of the mission's %s walks are late",
                        number_text(linter->settings->clock.scale).text, late,
                        words_amount(arena, (double)walk_count));
}

static Place place_cause(const Linter *linter, const Blame *blame, size_t count) {
    if (count > 1 && blame->kind == BLAME_NPC) {
        return node_place_of(slowest(blame->walk)->node, "speed");
    }
    return blame->kind == BLAME_CLOCK && linter->settings->clock.scale > 1
               ? node_place_of(linter->mission->document, "clock.scale")
               : node_place(blame->walk->move.block->node);
}

/* `counted_in` has, for each entity, the last finding that counted it. */
static void report(Linter *linter, const Blame *blames, size_t count, size_t walk_count,
                   const Finding **counted_in) {
    Finding *finding = findings_add(
        linter->findings, RULE_LATE_ARRIVAL, place_cause(linter, blames, count), "%s%s",
        describe_walk(linter, blames->walk), describe_cause(linter, blames, count, walk_count));
    finding->count = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < blames[i].walk->late; j++) {
            const Entity *npc = blames[i].walk->followers->items[j].npc;
            const Finding **counted = &counted_in[npc - linter->mission->entities];
            if (*counted != finding && finding->count++ < MOST_MEMBERS) {
                findings_add_member(linter->findings, finding, npc->id);
            }
            *counted = finding;
        }
    }
    findings_state_count(linter->findings, finding);
}

static void note_unsearched(Linter *linter, const LateWalks *walks) {
    Finding *finding = findings_add(
        linter->findings, RULE_LATE_ARRIVAL, node_place(walks->first_unsearched->node),
        "there are too many long walks to search them all; from this block on, some were timed "
        "only as straight lines");
    finding->severity = SEVERITY_NOTE;
    finding->count = walks->unsearched;
    finding->help = "Check the schedules a few at a time to have every walk searched.";
}

void lint_late_arrival(Linter *linter, Network *network, FollowersList list) {
    if (!linter_trusts_setting(linter, "locations") ||
        !linter_trusts_setting(linter, "clock.scale") || !linter_trusts_setting(linter, "unit")) {
        return;
    }
    LateWalks walks = late_walks_find(linter, network, list);
    const Blame *blames = blame_walks(linter, &walks);
    const Finding **counted_in =
        ARENA_NEW(linter->arena, const Finding *, (size_t)linter->mission->entity_count);
    for (size_t first = 0, end = 0; first < walks.late.count; first = end) {
        while (end < walks.late.count && by_cause(&blames[first], &blames[end], NULL) == 0) {
            end++;
        }
        report(linter, blames + first, end - first, walks.walk_count, counted_in);
    }
    if (walks.unsearched > 0) {
        note_unsearched(linter, &walks);
    }
    ARRAY_FREE(&walks.late);
}
