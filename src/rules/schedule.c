/* schedule-overlap and schedule-gap: times that two blocks hold, or none. */
#include "base/buffer.h"
#include "base/sort.h"
#include "model/day.h"
#include "rules/each_rule.h"

enum {
    MOST_LISTED = 8
};

static int by_priority_and_start(const void *left, const void *right, const void *context) {
    const Block *blocks = context;
    const DaySpan *a = left;
    const DaySpan *b = right;
    const int order = SORT_COMPARE(blocks[a->block].priority, blocks[b->block].priority);
    return order != 0 ? order : SORT_COMPARE(a->from, b->from);
}

static const char *times_text(Arena *arena, double from, double to) {
    return arena_format(arena, "%s to %s", clock_text(arena, from), clock_text(arena, to));
}

/* The finding stands at whichever block is written later. */
static void report_overlap(Linter *linter, const Schedule *schedule, DaySpan open, DaySpan span) {
    const Block *earlier = &schedule->blocks[open.block < span.block ? open.block : span.block];
    const Block *later = &schedule->blocks[open.block < span.block ? span.block : open.block];
    const char *cause = linter_cause_at(linter, RULE_SCHEDULE_OVERLAP, node_place(later->node));
    if (linter_repeats(linter, cause, NULL)) {
        return;
    }
    Arena *arena = linter->arena;
    Finding *finding = findings_add(
        linter->findings, RULE_SCHEDULE_OVERLAP, node_place(later->node),
        "in schedule \"%s\", the blocks %s and %s have the same priority and both hold %s",
        schedule->id, times_text(arena, earlier->from, earlier->to),
        times_text(arena, later->from, later->to), clock_text(arena, span.from));
    linter_remember(linter, cause, finding, schedule->id);
}

/* Returns whether every block's times could be trusted. */
static bool check_overlaps(Linter *linter, const Schedule *schedule) {
    DaySpans spans = {0};
    ARRAY_RESERVE(&spans, 1);
    Index trusted = 0;
    for (Index i = 0; i < schedule->block_count; i++) {
        if (linter_trusts_times(linter, &schedule->blocks[i])) {
            day_add_block(&spans, schedule, i);
            trusted++;
        }
    }
    sort_stable(spans.items, spans.count, sizeof(DaySpan), by_priority_and_start, schedule->blocks);
    for (size_t i = 1, furthest = 0; i < spans.count; i++) {
        const DaySpan open = spans.items[furthest];
        const DaySpan span = spans.items[i];
        const bool rivals =
            schedule->blocks[open.block].priority == schedule->blocks[span.block].priority;
        if (rivals && span.from < open.to) {
            report_overlap(linter, schedule, open, span);
        }
        furthest = !rivals || span.to > open.to ? i : furthest;
    }
    ARRAY_FREE(&spans);
    return trusted == schedule->block_count;
}

static void check_gaps(Linter *linter, const Schedule *schedule) {
    Buffer gaps = {0};
    Index before_first = NONE;
    int64_t count = 0;
    for (Index i = 0; i < schedule->span_count; i++) {
        const DaySpan span = schedule->spans[i];
        if (span.block != NONE) {
            continue;
        }
        if (++count == 1) {
            before_first = day_block_in_force(schedule, i);
        }
        if (count <= MOST_LISTED) {
            buffer_format(&gaps, "%s%s", count > 1 ? ", " : "",
                          times_text(linter->arena, span.from, span.to));
        }
    }
    if (before_first != NONE) {
        Finding *finding =
            findings_add(linter->findings, RULE_SCHEDULE_GAP,
                         node_place_of(schedule->blocks[before_first].node, "to"),
                         "schedule \"%s\" has no block for %s%s; the block before runs on",
                         schedule->id, buffer_text(&gaps), count > MOST_LISTED ? " and more" : "");
        findings_add_member(linter->findings, finding, schedule->id);
        finding->count = count;
    }
    buffer_free(&gaps);
}

void lint_schedule_times(Linter *linter) {

    for (Index i = 0; i < linter->mission->schedule_count; i++) {
        const Schedule *schedule = &linter->mission->schedules[i];
        if (check_overlaps(linter, schedule)) {
            check_gaps(linter, schedule);
        }
    }
}
