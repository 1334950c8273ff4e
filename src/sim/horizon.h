/* How long a watch is sure to hold, by the forecast. */
#ifndef LODLINT_SIM_HORIZON_H
#define LODLINT_SIM_HORIZON_H

#include "sim/forecast.h"

#if defined(__x86_64__) && !defined(_WIN32) /* GCC cannot align the Windows stack for AVX. */
#define HORIZON_HAS_AVX2 1
#endif

typedef struct {
    FrameIndex frame; /* the first on which it is not sure to hold */
    int level;        /* the window that ends there, or NONE when a condition may fail there */
} Horizon;

/* `from` is in the current block, or is the first frame of the next. */
typedef Horizon (*HorizonFinder)(const Forecast *forecast, const Watch *watch, FrameIndex from);

Horizon horizon_find_portable(const Forecast *forecast, const Watch *watch, FrameIndex from);
#ifdef HORIZON_HAS_AVX2
Horizon horizon_find_avx2(const Forecast *forecast, const Watch *watch, FrameIndex from);
#endif

#endif
