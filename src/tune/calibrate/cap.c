/* A cap shows as a pile of frames of one length, with next to none shorter, whatever the load. */
#include "tune/calibrate/cap.h"

#include "tune/calibrate/quantiles.h"

static const double FASTEST_CAP = 500;
static const double SLOWEST_CAP = 9;
static const double JITTER = 0.04;          /* of a capped frame's length, each way */
static const double LEAST_SHARE = 0.05;     /* of the frames, in the pile */
static const double MOST_BELOW = 0.1;       /* of the pile's size: frames that catch up */
static const double LEAST_CONTRAST = 2;     /* to as wide a range above the pile */
static const double LEAST_LOAD_SPAN = 0.15; /* of the run's, within the pile */

static FrameCap cap_at(double frame_us) {
    return (FrameCap){frame_us, frame_us * (1 + JITTER)};
}

/* Of sorted lengths, from `at` on: the first past the limit. */
static size_t pass(const Quantiles *lengths, size_t at, double limit) {
    while (at < lengths->count && lengths->items[at] <= limit) {
        at++;
    }
    return at;
}

/* The middle of the fullest range that has few frames below it; or 0. */
static double find_pile(const Quantiles *lengths) {
    const double width = (1 + JITTER) / (1 - JITTER);
    size_t best = 0;
    size_t best_size = 0;
    for (size_t low = 0, high = 0; low < lengths->count; low++) {
        high = pass(lengths, high, lengths->items[low] * width);
        if (high - low > best_size && (double)low <= MOST_BELOW * (double)(high - low)) {
            best = low;
            best_size = high - low;
        }
    }
    const size_t end = best + best_size;
    const size_t above = pass(lengths, end, lengths->items[best] * width * width) - end;
    const bool stands_out = (double)best_size >= LEAST_SHARE * (double)lengths->count &&
                            (double)best_size >= LEAST_CONTRAST * (double)above;
    return stands_out ? lengths->items[best + best_size / 2] : 0;
}

/* Frames of one load are alike without any cap. */
static bool load_varies_under(const Observations *observations, FrameCap cap) {
    double least[2] = {INFINITY, INFINITY};
    double most[2] = {0, 0};
    for (size_t i = 0; i < observations->count; i++) {
        const Observation *observation = &observations->items[i];
        const bool capped = frame_cap_holds(cap, observation);
        double updates = 0;
        for (CostKey key = 0; key < COST_UPDATE_KEYS; key++) {
            updates += (double)observation->counts[key];
        }
        least[capped] = fmin(least[capped], updates);
        most[capped] = fmax(most[capped], updates);
    }
    return most[true] - least[true] >
           LEAST_LOAD_SPAN * (fmax(most[false], most[true]) - fmin(least[false], least[true]));
}

FrameCap frame_cap_find(const Observations *observations, double rate) {
    if (!isnan(rate) || observations->count == 0) {
        return cap_at(rate > 0 ? 1e6 / rate : 0);
    }
    Quantiles lengths = {0};
    for (size_t i = 0; i < observations->count; i += quantiles_stride(observations->count)) {
        ARRAY_PUSH(&lengths, observations->items[i].measured_us);
    }
    quantiles_sort(&lengths);
    const FrameCap cap = cap_at(find_pile(&lengths));
    ARRAY_FREE(&lengths);
    const bool likely = cap.frame_us >= 1e6 / FASTEST_CAP && cap.frame_us <= 1e6 / SLOWEST_CAP &&
                        load_varies_under(observations, cap);
    return likely ? cap : cap_at(0);
}
