/* schedule-overlap and schedule-gap: times that two blocks hold, or none. */
#include "base/buffer.h"
#include "base/sort.h"
#include "model/day.h"
#include "rules/common/days.h"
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
        times_text(arena, later->from, later->to),
        days_time_text(arena, &linter->settings->clock, schedule, span.from));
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

/* A gap, and the days on which it comes. */
typedef struct {
    DaySpan first;
    DaySet days;
} Gap;

static bool is_same_gap(DaySpan a, DaySpan b) {
    return clock_time_of_day(a.from) == clock_time_of_day(b.from) && a.to - a.from == b.to - b.from;
}

/* Returns how many there are. Only the first MOST_LISTED are kept, and told apart. */
static int64_t gather_gaps(const Schedule *schedule, Gap *gaps) {
    int64_t count = 0;
    for (Index i = 0; i < schedule->span_count; i++) {
        const DaySpan span = schedule->spans[i];
        if (span.block != NONE) {
            continue;
        }
        int64_t at = 0;
        while (at < count && at < MOST_LISTED && !is_same_gap(gaps[at].first, span)) {
            at++;
        }
        if (at == count && at < MOST_LISTED) {
            gaps[at] = (Gap){.first = span};
        }
        count += at == count || at == MOST_LISTED;
        if (at < MOST_LISTED) {
            days_add(&gaps[at].days, schedule, span.from);
        }
    }
    return count;
}

static const char *gap_text(const Linter *linter, const Schedule *schedule, const Gap *gap) {
    Arena *arena = linter->arena;
    const Clock *clock = &linter->settings->clock;
    const DaySpan span = gap->first;
    if (span.to - span.from >= SECONDS_PER_DAY) {
        return arena_format(arena, "%s to %s", clock_reading_text(arena, clock, span.from),
                            clock_reading_text(arena, clock, span.to));
    }
    return arena_format(arena, "%s%s", times_text(arena, clock_time_of_day(span.from), span.to),
                        days_text(arena, clock, schedule, &gap->days));
}

static void check_gaps(Linter *linter, const Schedule *schedule) {
    Gap gaps[MOST_LISTED];
    const int64_t count = gather_gaps(schedule, gaps);
    const Index before = count > 0 ? schedule_block_at(schedule, gaps[0].first.from) : NONE;
    if (before == NONE) {
        return;
    }
    Buffer text = {0};
    for (int64_t i = 0; i < count && i < MOST_LISTED; i++) {
        buffer_format(&text, "%s%s", i > 0 ? ", " : "", gap_text(linter, schedule, &gaps[i]));
    }
    Finding *finding = findings_add(
        linter->findings, RULE_SCHEDULE_GAP, node_place_of(schedule->blocks[before].node, "to"),
        "schedule \"%s\" has no block for %s%s; the block before runs on", schedule->id,
        buffer_text(&text), count > MOST_LISTED ? " and more" : "");
    findings_add_member(linter->findings, finding, schedule->id);
    finding->count = count;
    buffer_free(&text);
}

void lint_schedule_times(Linter *linter) {
    for (Index i = 0; i < linter->mission->schedule_count; i++) {
        const Schedule *schedule = &linter->mission->schedules[i];
        if (check_overlaps(linter, schedule)) {
            check_gaps(linter, schedule);
        }
    }
}
