#include "base/sort.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size;
    SortOrder order;
    const void *context;
    char *spare;
} Sorter;

/* Merges two neighbouring sorted runs in place. */
static void merge(const Sorter *sorter, char *first, const char *second, const char *end) {
    const size_t size = sorter->size;
    if (sorter->order(second - size, second, sorter->context) <= 0) {
        return;
    }
    const char *left = memcpy(sorter->spare, first, (size_t)(second - first));
    const char *const left_end = left + (second - first);
    for (char *out = first; left < left_end; out += size) {
        if (second < end && sorter->order(left, second, sorter->context) > 0) {
            memcpy(out, second, size);
            second += size;
        } else {
            memcpy(out, left, size);
            left += size;
        }
    }
}

void sort_stable(void *items, size_t count, size_t size, SortOrder order, const void *context) {
    if (count < 2) {
        return;
    }
    const Sorter sorter = {size, order, context, memory_resize(NULL, count, size)};
    char *const bytes = items;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run) {
            const size_t end = start + 2 * run < count ? start + 2 * run : count;
            merge(&sorter, bytes + start * size, bytes + (start + run) * size, bytes + end * size);
        }
    }
    free(sorter.spare);
}

static int rising(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const Index *)left, *(const Index *)right);
}

void indexes_sort(Indexes indexes) {
    sort_stable(indexes.items, indexes.count, sizeof(Index), rising, NULL);
}
