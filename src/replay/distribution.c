#include "replay/distribution.h"

#include "base/memory.h"
#include "base/sort.h"

enum {
    FIRST_CAPACITY = 64
};

static ValueCount *find_slot(ValueCount *slots, size_t capacity, int64_t value) {
    size_t at = (size_t)(((uint64_t)value * UINT64_C(0x9E3779B97F4A7C15)) >> 32U) & (capacity - 1);
    while (slots[at].frames != 0 && slots[at].value != value) {
        at = (at + 1) & (capacity - 1);
    }
    return &slots[at];
}

static void grow(Distribution *distribution) {
    const size_t capacity =
        distribution->capacity > 0 ? distribution->capacity * 2 : FIRST_CAPACITY;
    ValueCount *slots = memory_alloc(capacity, sizeof *slots);
    for (size_t i = 0; i < distribution->capacity; i++) {
        if (distribution->slots[i].frames != 0) {
            *find_slot(slots, capacity, distribution->slots[i].value) = distribution->slots[i];
        }
    }
    free(distribution->slots);
    distribution->slots = slots;
    distribution->capacity = capacity;
}

static void end_run(Distribution *distribution) {
    if (distribution->run.frames == 0) {
        return;
    }
    if (distribution->used * 2 >= distribution->capacity) {
        grow(distribution);
    }
    ValueCount *slot =
        find_slot(distribution->slots, distribution->capacity, distribution->run.value);
    distribution->used += slot->frames == 0;
    slot->value = distribution->run.value;
    slot->frames += distribution->run.frames;
}

void distribution_add(Distribution *distribution, int64_t value) {
    if (value != distribution->run.value) {
        end_run(distribution);
        distribution->run = (ValueCount){value, 0};
    }
    if (value > distribution->max) {
        distribution->max = value;
        distribution->peak_frame = distribution->frames;
    }
    distribution->run.frames++;
    distribution->frames++;
}

static int by_value(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const ValueCount *)left)->value, ((const ValueCount *)right)->value);
}

static int64_t percentile(const Distribution *sorted, int64_t percent) {
    int64_t rank = (sorted->frames * percent + 99) / 100;
    for (size_t i = 0; i < sorted->used; i++) {
        rank -= sorted->slots[i].frames;
        if (rank <= 0) {
            return sorted->slots[i].value;
        }
    }
    return 0;
}

Statistic distribution_finish(Distribution *distribution) {
    end_run(distribution);
    size_t kept = 0;
    double sum = 0;
    for (size_t i = 0; i < distribution->capacity; i++) {
        const ValueCount count = distribution->slots[i];
        if (count.frames != 0) {
            distribution->slots[kept++] = count;
            sum += (double)count.value * (double)count.frames;
        }
    }
    sort_stable(distribution->slots, kept, sizeof(ValueCount), by_value, NULL);
    const Statistic statistic = {.mean = sum / larger(1, (double)distribution->frames),
                                 .median = percentile(distribution, 50),
                                 .p95 = percentile(distribution, 95),
                                 .max = distribution->max,
                                 .peak_frame = distribution->peak_frame};
    free(distribution->slots);
    *distribution = (Distribution){0};
    return statistic;
}
