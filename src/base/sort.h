/* A stable sort. qsort orders ties differently from one C library to the next. */
#ifndef LODLINT_BASE_SORT_H
#define LODLINT_BASE_SORT_H
#include "base/index.h"

#include <stddef.h>

typedef int (*SortOrder)(const void *left, const void *right, const void *context);

void sort_stable(void *items, size_t count, size_t size, SortOrder order, const void *context);

/* -1, 0 or 1, for writing a SortOrder. */
#define SORT_COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

void indexes_sort(Indexes indexes);

#endif
