#include "model/policy.h"

#include <assert.h>

#include "base/text.h"
#include "model/distances.h"

const char *const BAND_STATE_NAMES[BAND_STATE_COUNT] = {"active", "simplified", "frozen", "absent"};

const char *const OVERFLOW_NAMES[OVERFLOW_REFUSE + 1] = {"demote", "refuse"};

static const double LONGEST_INTERVAL = 1e9;
static const double HALF_CUBE_DIAGONAL = 0.8660254037844387;

int32_t band_interval(const Band *band, double frame_rate) {
    return (int32_t)larger(1, smaller(floor(band->every * frame_rate + 0.5), LONGEST_INTERVAL));
}

static double cell_centre(double coordinate, double origin, double cell) {
    return origin + (floor((coordinate - origin) / cell) + 0.5) * cell;
}

Vec3 policy_snap(const Policy *policy, Vec3 position) {
    if (policy->cell == 0) {
        return position;
    }
    return (Vec3){cell_centre(position.x, policy->cell_origin.x, policy->cell),
                  cell_centre(position.y, policy->cell_origin.y, policy->cell),
                  cell_centre(position.z, policy->cell_origin.z, policy->cell)};
}

double policy_snap_error(const Policy *policy) {
    return policy->cell * HALF_CUBE_DIAGONAL;
}

double policy_distance(const Policy *policy, Metric metric, Vec3 a, Vec3 b) {
    return shape_distance(policy->shape, metric, a, b);
}

double policy_mount_scale(const Policy *policy, const char *mount) {
    for (Index i = 0; mount != NULL && i < policy->viewer_count; i++) {
        if (text_equal_caseless(policy->viewers[i].mount, mount)) {
            return policy->viewers[i].scale;
        }
    }
    return 1;
}

double policy_view_reach(const Policy *policy) {
    double reach = -1;
    for (Index i = 0; i < policy_last_band(policy); i++) {
        reach = larger(reach, policy->bands[i].within_in_view);
    }
    return reach;
}

double policy_reach(const Policy *policy) {
    double reach = policy_view_reach(policy);
    for (Index i = 0; i < policy_last_band(policy); i++) {
        reach = larger(reach, policy->bands[i].leave);
    }
    return reach;
}

void policy_add_held(const Policy *policy, double distance, double scale, bool in_view,
                     HeldBands *held) {
    for (Index i = 0; i < policy_last_band(policy); i++) {
        const Band *band = &policy->bands[i];
        held->entered |= (BandSet)(distance <= scale * band->within) << i;
        held->kept |= (BandSet)(distance <= scale * band->leave) << i;
    }
    if (in_view) {
        policy_add_seen(policy, distance, scale, held);
    }
}

void policy_add_seen(const Policy *policy, double depth, double scale, HeldBands *held) {
    for (Index i = 0; i < policy_last_band(policy); i++) {
        const BandSet seen = (BandSet)(depth <= scale * policy->bands[i].within_in_view) << i;
        held->entered |= seen;
        held->kept |= seen;
    }
}

Index policy_wanted_band(const Policy *policy, HeldBands held, Index claim) {
    const BandSet nearer = ((BandSet)1 << claim) - 1;
    const BandSet last = (BandSet)1 << policy_last_band(policy);
    return __builtin_ctz((held.entered & nearer) | (held.kept & ~nearer) | last);
}

Index policy_fitting_band(const Policy *policy, const int64_t *used, Index members, Index claim,
                          Index reserved) {
    Index band = claim;
    while (band != reserved && (double)(used[band] + members) > policy->bands[band].cap) {
        band++;
    }
    assert(band < policy->band_count);
    return band;
}

Index policy_last_capped_band(const Policy *policy) {
    Index band = policy_last_band(policy);
    while (band != NONE && isinf(policy->bands[band].cap)) {
        band--;
    }
    return band;
}

Index policy_running_band_before(const Policy *policy, Index band) {
    do {
        band--;
    } while (band != NONE && !band_runs(&policy->bands[band]));
    return band;
}

bool policy_replaces_think(const Policy *policy) {
    bool sets_any = false;
    for (const Band *band = policy->bands; band < policy->bands + policy->band_count; band++) {
        if (band_runs(band) && !band_sets_interval(band)) {
            return false;
        }
        sets_any = sets_any || band_runs(band);
    }
    return sets_any;
}

bool policy_ever_stops(const Policy *policy) {
    for (Index i = 0; i < policy->band_count; i++) {
        if (!band_runs(&policy->bands[i])) {
            return true;
        }
    }
    return false;
}
