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

/* A place, and a distance from it that with `zoomed` grows with each player's zoom. */
typedef struct {
    Vec3 centre;
    double radius;
    bool zoomed;
} Vicinity;

typedef struct {
    /* `from` is in the current block, or is the first frame of the next. */
    Horizon (*find)(const Forecast *forecast, const Watch *watch, FrameIndex from);
    /* Lists, rising, the players who may be in it during the block, and returns their number. */
    size_t (*list_near)(const Forecast *forecast, const Vicinity *vicinity, Index *players);
} Searches;

/* The widest that the processor has. */
const Searches *horizon_searches(bool portable);

#ifdef HORIZON_HAS_AVX2
extern const Searches AVX2_SEARCHES;
#endif

#endif
