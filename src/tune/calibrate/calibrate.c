#include "tune/calibrate/calibrate.h"

#include "base/file.h"
#include "model/bind/values.h"
#include "model/words.h"
#include "tune/calibrate/remarks.h"

static bool load_varies(const Observations *observations) {
    for (size_t i = 1; i < observations->count; i++) {
        for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
            if (observations->items[i].counts[key] != observations->items[0].counts[key]) {
                return true;
            }
        }
    }
    return false;
}

/* To four digits, which is more than any fit knows, and to whole nanoseconds. */
static double round_cost(double us) {
    const int64_t ns = cost_to_ns(fmin(us, MAX_FRAME_COST_US));
    int64_t step = 1;
    while (ns / step >= 10000) {
        step *= 10;
    }
    const int64_t steps = (ns + step / 2) / step;
    return (double)(steps * step) / 1000;
}

static void count_hitches(Calibration *calibration) {
    const Observations *observations = &calibration->observations;
    double total = 0;
    double excess = 0;
    for (size_t i = 0; i < observations->count; i++) {
        const Observation *observation = &observations->items[i];
        total += observation->measured_us;
        if (fit_is_hitch(&calibration->fit, calibration->cap, observation)) {
            calibration->hitch_count++;
            excess += fmax(observation->measured_us -
                               predicted_us(&calibration->fit, calibration->cap, observation),
                           0);
        }
    }
    calibration->hitch_share = total > 0 ? excess / total : 0;
}

static CalibrationVerdict fit_and_test(Calibration *calibration) {
    const Observations *observations = &calibration->observations;
    FitInput input = {observations, &calibration->mission->settings.costs, calibration->cap, true};
    const Fit partial = fit_costs(&input);
    calibration->accuracy = accuracy_of(observations, &partial, calibration->cap);
    input.holds_out = false;
    calibration->fit = fit_costs(&input);
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        calibration->fit.costs.us[key] = round_cost(calibration->fit.costs.us[key]);
    }
    count_hitches(calibration);
    return calibration->accuracy.beats_constant &&
                   fit_is_significant(observations, &calibration->fit, calibration->cap)
               ? VERDICT_CALIBRATED
               : VERDICT_NO_BETTER;
}

static CalibrationVerdict judge(Calibration *calibration, double cap_rate) {
    const Observations *observations = &calibration->observations;
    if (observations->count < LEAST_CALIBRATED_FRAMES) {
        return VERDICT_TOO_FEW_FRAMES;
    }
    if (!load_varies(observations)) {
        return VERDICT_STEADY_LOAD;
    }
    calibration->cap = frame_cap_find(observations, cap_rate);
    for (size_t i = 0; i < observations->count; i++) {
        calibration->capped_count += frame_cap_holds(calibration->cap, &observations->items[i]);
    }
    return observations->count - calibration->capped_count < LEAST_CALIBRATED_FRAMES / 2
               ? VERDICT_CAPPED
               : fit_and_test(calibration);
}

/* Without folders, so that the overlay is the same wherever it is made. */
static const char *name_of(Place place) {
    return path_name(place.source->path);
}

Calibration calibrate(Job *job, const Mission *mission, const Recording *recording,
                      const Timing *timing, const CalibrateOptions *options) {
    Arena *arena = &job->arena;
    Calibration calibration = {.mission = mission,
                               .timing = timing,
                               .observations = observations_make(arena, mission, recording, timing,
                                                                 options->offset, options->replay)};
    calibration.verdict = judge(&calibration, options->cap_rate);
    calibration.source =
        arena_format(arena, "%s in %s, over %s of %s", timing->measure, name_of(timing->place),
                     words_count(arena, (int64_t)calibration.observations.count, "frame", "frames"),
                     name_of(recording->place));
    remarks_list_assumptions(arena, &calibration, recording, options);
    remarks_warn(job, &calibration, recording);
    return calibration;
}

Node *calibration_overlay(Arena *arena, const Calibration *calibration) {
    const Solution *solution = &calibration->fit.costs;
    Node *overlay = node_new(arena, NODE_MAP, NO_PLACE);
    node_add(overlay, "lodlint", node_new_number(arena, 1, NO_PLACE));
    if (calibration->verdict != VERDICT_CALIBRATED) {
        return overlay;
    }
    Node *costs = node_ensure(arena, overlay, "costs", NODE_MAP, NO_PLACE);
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        if (solution->basis[key] != BASIS_UNUSED) {
            node_add(costs, COST_KEY_NAMES[key],
                     node_new_number(arena, solution->us[key], NO_PLACE));
        }
    }
    node_add(costs, "calibrated", node_new_text(arena, calibration->source, NO_PLACE));
    return overlay;
}
