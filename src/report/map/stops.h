/* The frames that a page can show: every `stride`th, the pinned ones and the last. */
#ifndef LODLINT_REPORT_MAP_STOPS_H
#define LODLINT_REPORT_MAP_STOPS_H

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t frames;
    int64_t stride;
    ARRAY(int64_t) pinned; /* rising */
} Stops;

void stops_pin(Stops *stops, int64_t frame);
/* The first stop at or after the frame. */
int64_t stops_next(const Stops *stops, int64_t frame);

static inline bool stops_hold(const Stops *stops, int64_t frame) {
    return stops_next(stops, frame) == frame;
}

#endif
