/* The arithmetic that every knob shares. */
#include "tune/knobs.h"

#include "base/number.h"
#include "model/words.h"

/* A longer stride is a jump in the recording, which no distance could hide. */
static const double LONGEST_STRIDE_SHARE = 0.05;

bool knobs_want_range(const Tuner *tuner) {
    return tuner->range == 0 && game_traits(tuner->snapshot->mission->settings.game)->fights_unseen;
}

double knobs_clearance(const Tuner *tuner, double seen) {
    return seen + smaller(tuner->stride, seen * LONGEST_STRIDE_SHARE);
}

double knobs_distance(const Tuner *tuner, double clearance, double current) {
    const double rounded = knob_round_beyond(&tuner->snapshot->mission->settings, clearance);
    return current > clearance ? smaller(current, rounded) : rounded;
}

const char *knobs_seen_reason(const Tuner *tuner, const char *what, double seen) {
    return arena_format(tuner->arena, "%s can be seen from %s at zoom %s", what,
                        words_distance(tuner->arena, &tuner->snapshot->mission->settings, seen),
                        number_text(tuner->zoom).text);
}

void knobs_turn(const Tuner *tuner, Proposal *proposal, Knob knob, KnobChange change) {
    if (change.to != change.from && !tuner->pinned[knob]) {
        proposal->knobs[knob] = change;
    }
}
