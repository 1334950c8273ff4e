#include "report/map/stops.h"

void stops_pin(Stops *stops, int64_t frame) {
    size_t at = stops->pinned.count;
    ARRAY_PUSH(&stops->pinned, frame);
    for (; at > 0 && stops->pinned.items[at - 1] > frame; at--) {
        stops->pinned.items[at] = stops->pinned.items[at - 1];
    }
    stops->pinned.items[at] = frame;
}

int64_t stops_next(const Stops *stops, int64_t frame) {
    int64_t next = (frame + stops->stride - 1) / stops->stride * stops->stride;
    size_t low = 0;
    for (size_t high = stops->pinned.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (stops->pinned.items[middle] < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < stops->pinned.count && stops->pinned.items[low] < next) {
        next = stops->pinned.items[low];
    }
    return next < stops->frames ? next : stops->frames - 1;
}
