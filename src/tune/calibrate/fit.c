/* Least absolute errors give a start that no hitch can move. Least squares then go on from it
 * without the hitches, since a median would miss the mean of skewed frame times. Longer frames vary
 * more, and weigh less. A capped frame is a censored value of a normal distribution. */
#include "tune/calibrate/fit.h"

#include "tune/calibrate/quantiles.h"

enum {
    STRETCHES = 24,
    START_ROUNDS = 10,
    MOST_ROUNDS = 30
};

static const double BASE_SHARE = 0.25; /* of the median frame */
static const double SMALLEST_BASE_US = 1;
static const double START_SMOOTHING = 0.01; /* of the median frame */
static const double MEDIAN_TO_DEVIATION = 1.4826;
static const double LEAST_NOISE = 1e-4;
static const double HITCH_DEVIATIONS = 5;
static const double LEAST_HITCH_MISS = 0.2;
static const double MOST_AUTOCORRELATION = 0.99;
static const double SETTLED = 2e-4;

typedef struct {
    Sums sums;
    double count;
    double squares; /* of the misses; for a capped frame, as expected */
    double slow_count;
    double slow_squares;  /* of the frames that took longer than predicted */
    double pair_products; /* of the misses of neighbours, and their squares */
    double pair_squares;
    double last_miss;
} Pass;

bool fit_is_held_out(const Observations *observations, size_t index) {
    return index * STRETCHES / observations->count % 3 == 1;
}

static bool is_used(const FitInput *input, size_t index) {
    return !input->holds_out || !fit_is_held_out(input->observations, index);
}

static bool is_exact(const FitInput *input, size_t index) {
    return is_used(input, index) &&
           !frame_cap_holds(input->cap, &input->observations->items[index]);
}

static double miss_of(const Fit *fit, double predicted_us, double measured_us) {
    return (measured_us - predicted_us) / (predicted_us + fit->base_us);
}

static bool is_hitch_at(const Fit *fit, FrameCap cap, const Observation *observation,
                        double predicted_us) {
    if (frame_cap_holds(cap, observation)) {
        return miss_of(fit, predicted_us, cap.bound_us) < -fit->hitch_miss;
    }
    return fabs(miss_of(fit, predicted_us, observation->measured_us)) > fit->hitch_miss;
}

bool fit_is_hitch(const Fit *fit, FrameCap cap, const Observation *observation) {
    return is_hitch_at(fit, cap, observation, observation_cost_us(observation, fit->costs.us));
}

/* Of the frames, or with a fit, of the sizes of their misses. */
static double median(const FitInput *input, const Fit *fit) {
    const Observations *observations = input->observations;
    Quantiles values = {0};
    for (size_t i = 0; i < observations->count; i += quantiles_stride(observations->count)) {
        const Observation *observation = &observations->items[i];
        const double measured = observation->measured_us;
        if (is_used(input, i) && fit == NULL) {
            ARRAY_PUSH(&values, measured);
        } else if (fit != NULL && is_exact(input, i)) {
            const double predicted = observation_cost_us(observation, fit->costs.us);
            ARRAY_PUSH(&values, fabs(miss_of(fit, predicted, measured)));
        }
    }
    return quantiles_take_median(&values);
}

/* Where the fit so far is above the cap, a capped frame counts as it stands, and elsewhere not at
 * all. Were they all left out, the few hitches among them would be taken for the rule. */
static Solution start_round(const FitInput *input, const Solution *so_far, double smoothing_us) {
    Sums sums = {0};
    for (size_t i = 0; i < input->observations->count; i++) {
        const Observation *observation = &input->observations->items[i];
        const double miss = observation->measured_us - observation_cost_us(observation, so_far->us);
        if (is_exact(input, i) || (is_used(input, i) && miss <= smoothing_us)) {
            sums_add(&sums, observation, observation->measured_us,
                     1 / fmax(fabs(miss), smoothing_us));
        }
    }
    return sums_solve(&sums, input->modelled, 0);
}

static Fit start(const FitInput *input) {
    const double typical_us = median(input, NULL);
    Fit fit = {.base_us = fmax(BASE_SHARE * typical_us, SMALLEST_BASE_US), .persistence = 1};
    fit.costs.us[COST_FRAME] = typical_us;
    for (int32_t round = 0; round < START_ROUNDS; round++) {
        /* It narrows, or the frames that happen to lie on the first guess would hold it there. */
        const double narrowing = (double)(START_ROUNDS - round);
        fit.costs =
            start_round(input, &fit.costs, START_SMOOTHING / BASE_SHARE * fit.base_us * narrowing);
    }
    fit.noise = fmax(MEDIAN_TO_DEVIATION * median(input, &fit), LEAST_NOISE);
    fit.hitch_miss = fmax(HITCH_DEVIATIONS * fit.noise, LEAST_HITCH_MISS);
    return fit;
}

/* How far below its mean a standard normal value lies on average, given that it is below `limit`.
 * Between whole and half limits it is taken as straight, which needs no exp or erf: their last
 * bits differ from one C library to the next. */
static double mean_shortfall(double limit) {
    static const double FROM = -3;
    static const double SHORTFALLS[] = {3.2831, 2.8227, 2.3732, 1.9387, 1.5251,
                                        1.1411, 0.7979, 0.5092, 0.2876, 0.1388,
                                        0.0552, 0.0176, 0.0044, 0.0009, 0};
    const double position = 2 * (limit - FROM);
    const size_t last = COUNT_OF(SHORTFALLS) - 1;
    if (position < 0) {
        return -limit - 0.85 / limit;
    }
    if (position >= (double)last) {
        return 0;
    }
    const size_t below = (size_t)position;
    return SHORTFALLS[below] +
           (SHORTFALLS[below + 1] - SHORTFALLS[below]) * (position - (double)below);
}

/* A step of Newton's method on the likelihood of the bound. */
static void add_capped(Pass *pass, const Fit *fit, const Observation *observation,
                       double predicted_us, double bound_us) {
    const double scale = predicted_us + fit->base_us;
    const double limit = miss_of(fit, predicted_us, bound_us) / fit->noise;
    const double shortfall = mean_shortfall(limit);
    if (shortfall == 0) {
        return;
    }
    const double information = fmin(shortfall * (shortfall + limit), 1);
    sums_add(&pass->sums, observation, predicted_us - scale * fit->noise * shortfall / information,
             information / (scale * scale));
    pass->count++;
    pass->squares += fit->noise * fit->noise * (1 - limit * shortfall);
}

static void add_exact(Pass *pass, const Fit *fit, const Observation *observation,
                      double predicted_us, double bound_us) {
    const double scale = predicted_us + fit->base_us;
    const double miss = miss_of(fit, predicted_us, observation->measured_us);
    sums_add(&pass->sums, observation, observation->measured_us, 1 / (scale * scale));
    pass->count++;
    pass->squares += miss * miss;
    if (miss > 0 && predicted_us > bound_us) {
        pass->slow_count++;
        pass->slow_squares += miss * miss;
    }
    pass->pair_products += miss * pass->last_miss;
    pass->pair_squares += miss * miss;
    pass->last_miss = miss;
}

static Pass run_pass(const FitInput *input, const Fit *fit) {
    Pass pass = {0};
    for (size_t i = 0; i < input->observations->count; i++) {
        const Observation *observation = &input->observations->items[i];
        const double predicted = observation_cost_us(observation, fit->costs.us);
        if (!is_used(input, i) || is_hitch_at(fit, input->cap, observation, predicted)) {
            continue;
        }
        if (frame_cap_holds(input->cap, observation)) {
            add_capped(&pass, fit, observation, predicted, input->cap.bound_us);
        } else {
            add_exact(&pass, fit, observation, predicted, input->cap.bound_us);
        }
    }
    return pass;
}

/* The line for hitches follows the slow side of the misses. A long tail that is part of the game
 * moves it outward, while hitches that stand apart from the rest stay beyond it. */
static Fit refine(const FitInput *input, const Fit *fit) {
    const Pass pass = run_pass(input, fit);
    if (pass.count == 0) {
        return *fit;
    }
    const double alike = pass.pair_squares > 0 ? pass.pair_products / pass.pair_squares : 0;
    const double autocorrelation = fmin(fmax(alike, 0), MOST_AUTOCORRELATION);
    Fit next = {.base_us = fit->base_us,
                .noise = fmax(sqrt(pass.squares / pass.count), LEAST_NOISE),
                .persistence = (1 + autocorrelation) / (1 - autocorrelation)};
    const double slow =
        pass.slow_count > 0 ? sqrt(pass.slow_squares / pass.slow_count) : next.noise;
    next.hitch_miss = fmax(HITCH_DEVIATIONS * slow, LEAST_HITCH_MISS);
    next.costs = sums_solve(&pass.sums, input->modelled, next.noise * sqrt(next.persistence));
    return next;
}

static bool is_near(double left, double right) {
    return fabs(left - right) <= SETTLED * fmax(left, right);
}

Fit fit_costs(const FitInput *input) {
    Fit fit = start(input);
    bool settled = false;
    for (int32_t round = 0; round < MOST_ROUNDS && !settled; round++) {
        const Fit next = refine(input, &fit);
        settled = is_near(next.hitch_miss, fit.hitch_miss);
        for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
            settled &= is_near(next.costs.us[key], fit.costs.us[key]);
        }
        fit = next;
    }
    return fit;
}
