/* Quantiles of many values, from an even spread of them. A zeroed Quantiles is empty and ready. */
#ifndef LODLINT_TUNE_CALIBRATE_QUANTILES_H
#define LODLINT_TUNE_CALIBRATE_QUANTILES_H

#include "base/array.h"
#include "base/sort.h"

typedef ARRAY(double) Quantiles;

/* Of so many values, every nth is enough. It is odd, since loads repeat in even periods. */
static inline size_t quantiles_stride(size_t count) {
    const size_t enough = 10000;
    return count / enough / 2 * 2 + 1;
}

static inline int quantiles_order(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const double *)left, *(const double *)right);
}

static inline void quantiles_sort(Quantiles *values) {
    sort_stable(values->items, values->count, sizeof(double), quantiles_order, NULL);
}

/* 0 of no values. It frees them. */
static inline double quantiles_take_median(Quantiles *values) {
    quantiles_sort(values);
    const double median = values->count > 0 ? values->items[values->count / 2] : 0;
    ARRAY_FREE(values);
    return median;
}

#endif
