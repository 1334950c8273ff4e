#include "model/day.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/text.h"

static Index start_count(const Schedule *schedule, const Block *block) {
    return block->day_count > 0 ? block->day_count : clock_day_of(schedule->period);
}

static double start_of(const Block *block, Index number) {
    return clock_reading(block->day_count > 0 ? block->days[number] : number, block->from);
}

void day_add_block(DaySpans *spans, const Schedule *schedule, Index block) {
    const Block *own = &schedule->blocks[block];
    for (Index i = 0; i < start_count(schedule, own); i++) {
        const double from = start_of(own, i);
        const double to = from + block_duration(own);
        ARRAY_PUSH(spans, (DaySpan){from, smaller(to, schedule->period), block});
        if (to > schedule->period) {
            ARRAY_PUSH(spans, (DaySpan){0, to - schedule->period, block});
        }
    }
}

static int by_start(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const DaySpan *)left)->from, ((const DaySpan *)right)->from);
}

static void extend(DaySpans *day, DaySpan span) {
    if (day->count > 0 && day->items[day->count - 1].block == span.block) {
        day->items[day->count - 1].to = span.to;
    } else {
        ARRAY_PUSH(day, span);
    }
}

/* The heap holds blocks, the highest priority and then the first written on top. */
static DaySpans sweep(const Schedule *schedule, const DaySpans *spans) {
    DaySpans day = {0};
    Heap open = {0};
    double *ends = memory_alloc((size_t)schedule->block_count, sizeof *ends);
    size_t next = 0;
    double now = 0;
    while (now < schedule->period) {
        for (; next < spans->count && spans->items[next].from <= now; next++) {
            const Index block = spans->items[next].block;
            ends[block] = spans->items[next].to;
            heap_push(&open, -schedule->blocks[block].priority, block);
        }
        while (open.count > 0 && ends[open.items[0].index] <= now) {
            heap_pop(&open);
        }
        DaySpan span = {now, next < spans->count ? spans->items[next].from : schedule->period,
                        NONE};
        if (open.count > 0) {
            span.block = open.items[0].index;
            span.to = smaller(span.to, ends[span.block]);
        }
        extend(&day, span);
        now = span.to;
    }
    free(ends);
    ARRAY_FREE(&open);
    return day;
}

static void join_ends(DaySpans *day) {
    if (day->count < 2 || day->items[0].block != day->items[day->count - 1].block) {
        return;
    }
    day->items[day->count - 1].to += day->items[0].to;
    day->count--;
    for (size_t i = 0; i < day->count; i++) {
        day->items[i] = day->items[i + 1];
    }
}

void day_lay_out(Arena *arena, const Clock *clock, Schedule *schedule) {
    schedule->period = SECONDS_PER_DAY;
    for (Index i = 0; i < schedule->block_count; i++) {
        if (schedule->blocks[i].day_count > 0) {
            schedule->period = clock_cycle(clock);
        }
    }
    DaySpans spans = {0};
    ARRAY_RESERVE(&spans, 1);
    for (Index i = 0; i < schedule->block_count; i++) {
        day_add_block(&spans, schedule, i);
    }
    sort_stable(spans.items, spans.count, sizeof(DaySpan), by_start, NULL);
    DaySpans day = sweep(schedule, &spans);
    ARRAY_FREE(&spans);
    join_ends(&day);
    schedule->spans = arena_copy(arena, day.items, day.count, sizeof(DaySpan));
    schedule->span_count = (Index)day.count;
    ARRAY_FREE(&day);
}

Index day_block_in_force(const Schedule *schedule, Index span) {
    const Index own = schedule->spans[span].block;
    return own != NONE ? own : schedule->spans[(span > 0 ? span : schedule->span_count) - 1].block;
}

static bool block_holds(const Schedule *schedule, const Block *block, double time) {
    for (Index i = 0; i < start_count(schedule, block); i++) {
        const double since = time - start_of(block, i);
        if ((since < 0 ? since + schedule->period : since) < block_duration(block)) {
            return true;
        }
    }
    return false;
}

Index day_rival_block(const Schedule *schedule, double reading) {
    const Index span = schedule_span_at(schedule, reading);
    const Block *winner = &schedule->blocks[day_block_in_force(schedule, span)];
    /* A gap goes to whichever block held the second before it. */
    const double time = fmod(schedule->spans[span].block != NONE
                                 ? reading
                                 : schedule->spans[span].from + schedule->period - 1,
                             schedule->period);
    for (Index i = 0; i < schedule->block_count; i++) {
        const Block *block = &schedule->blocks[i];
        if (block->priority == winner->priority && block_holds(schedule, block, time) &&
            (block->location != winner->location ||
             !text_equal(block->activity, winner->activity))) {
            return i;
        }
    }
    return NONE;
}

bool day_move(const Schedule *schedule, Index span, Move *move) {
    const Index count = schedule->span_count;
    const DaySpan own = schedule->spans[span];
    if (own.block == NONE || count < 2) {
        return false;
    }
    const DaySpan after = schedule->spans[(span + 1) % count];
    const Index before = day_block_in_force(schedule, (span + count - 1) % count);
    *move = (Move){.from = schedule->blocks[before].location,
                   .block = &schedule->blocks[own.block],
                   .at = own.from,
                   .lasts = own.to - own.from + (after.block == NONE ? after.to - after.from : 0)};
    return move->from != NONE && move->block->location != NONE &&
           move->from != move->block->location;
}

double block_duration(const Block *block) {
    return block->to - block->from + (block->to > block->from ? 0 : SECONDS_PER_DAY);
}
