/* A schedule laid out over the day. */
#include "lint/timeline.h"

#include "base/heap.h"
#include "base/sort.h"

void timeline_add_block(Spans *spans, const Schedule *schedule, Index block) {
    const double from = schedule->blocks[block].from;
    const double to = schedule->blocks[block].to;
    ARRAY_PUSH(spans, (Span){from, to > from ? to : SECONDS_PER_DAY, block});
    if (to <= from && to > 0) {
        ARRAY_PUSH(spans, (Span){0, to, block});
    }
}

static int by_start(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Span *)left)->from, ((const Span *)right)->from);
}

static void extend(Spans *timeline, Span span) {
    if (timeline->count > 0 && timeline->items[timeline->count - 1].block == span.block) {
        timeline->items[timeline->count - 1].to = span.to;
    } else {
        ARRAY_PUSH(timeline, span);
    }
}

static Spans sweep(const Schedule *schedule, const Spans *spans) {
    Spans timeline = {0};
    Heap open = {0};
    size_t next = 0;
    double now = 0;
    while (now < SECONDS_PER_DAY) {
        for (; next < spans->count && spans->items[next].from <= now; next++) {
            heap_push(&open, -schedule->blocks[spans->items[next].block].priority, (Index)next);
        }
        while (open.count > 0 && spans->items[open.items[0].index].to <= now) {
            heap_pop(&open);
        }
        Span span = {now, next < spans->count ? spans->items[next].from : SECONDS_PER_DAY, NONE};
        if (open.count > 0) {
            span.block = spans->items[open.items[0].index].block;
            span.to = smaller(span.to, spans->items[open.items[0].index].to);
        }
        extend(&timeline, span);
        now = span.to;
    }
    ARRAY_FREE(&open);
    return timeline;
}

static void join_across_midnight(Spans *timeline) {
    if (timeline->count < 2 ||
        timeline->items[0].block != timeline->items[timeline->count - 1].block) {
        return;
    }
    timeline->items[timeline->count - 1].to += timeline->items[0].to;
    timeline->count--;
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->items[i] = timeline->items[i + 1];
    }
}

Spans timeline_of(const Schedule *schedule) {
    Spans spans = {0};
    ARRAY_RESERVE(&spans, 1);
    for (Index i = 0; i < schedule->block_count; i++) {
        timeline_add_block(&spans, schedule, i);
    }
    sort_stable(spans.items, spans.count, sizeof(Span), by_start, NULL);
    Spans timeline = sweep(schedule, &spans);
    ARRAY_FREE(&spans);
    join_across_midnight(&timeline);
    return timeline;
}

double block_duration(const Block *block) {
    return block->to - block->from + (block->to > block->from ? 0 : SECONDS_PER_DAY);
}

const char *clock_text(Arena *arena, double seconds) {
    const int whole = (int)(seconds > SECONDS_PER_DAY ? seconds - SECONDS_PER_DAY : seconds);
    if (whole % 60 != 0) {
        return arena_format(arena, "%02d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    }
    return arena_format(arena, "%02d:%02d", whole / 3600, whole / 60 % 60);
}
