#include "tune/calibrate/accuracy.h"

/* With more, they are not hitches but a fit that has failed, and count as its errors. */
static const double MOST_HITCH_SHARE = 0.25;
/* Noise alone explains about one frame's worth of variance for each fitted cost, and this much
 * more about once in five thousand logs. */
static const double CHANCE_PER_COST = 2;
static const double CHANCE = 12;

typedef struct {
    double error;
    double frame_errors;
    double window_errors;
    double open_window;
    double squares;
    double peak;
} Score;

typedef struct {
    Score fitted;
    Score constant;
    double constant_us;
    double count;
    double measured;
    double measured_peak;
} Scores;

static void close_window(Score *score) {
    score->window_errors += fabs(score->open_window);
    score->open_window = 0;
}

static void score_frame(Score *score, double error, bool ends_window) {
    score->error += error;
    score->frame_errors += fabs(error);
    score->squares += error * error;
    score->open_window += error;
    if (ends_window) {
        close_window(score);
    }
}

static void add_frame(Scores *scores, double predicted, double measured) {
    scores->count++;
    scores->measured += measured;
    const bool ends_window = (int64_t)scores->count % WINDOW_FRAMES == 0;
    score_frame(&scores->fitted, predicted - measured, ends_window);
    score_frame(&scores->constant, scores->constant_us - measured, ends_window);
}

static Errors errors_of(Score score, const Scores *scores) {
    close_window(&score);
    return (Errors){score.error / scores->measured, score.window_errors / scores->measured,
                    score.frame_errors / scores->measured, score.peak / scores->measured_peak - 1};
}

/* The mean of the fitted frames; and whether the held-out ones have few enough hitches. */
static double find_constant(const Observations *observations, const Fit *fit, FrameCap cap,
                            bool *drops_hitches) {
    double sum = 0;
    double counts[2][2] = {{0}}; /* by held out, and by hitch */
    for (size_t i = 0; i < observations->count; i++) {
        const bool held_out = fit_is_held_out(observations, i);
        const bool hitch = fit_is_hitch(fit, cap, &observations->items[i]);
        counts[held_out][hitch]++;
        sum += held_out || hitch ? 0 : observations->items[i].measured_us;
    }
    *drops_hitches =
        counts[true][true] <= MOST_HITCH_SHARE * (counts[true][true] + counts[true][false]);
    return sum / fmax(counts[false][false], 1);
}

Accuracy accuracy_of(const Observations *observations, const Fit *fit, FrameCap cap) {
    bool drops_hitches = false;
    Scores scores = {.constant_us = find_constant(observations, fit, cap, &drops_hitches)};
    scores.constant.peak = scores.constant_us;
    for (size_t i = 0; i < observations->count; i++) {
        const Observation *observation = &observations->items[i];
        if (!fit_is_held_out(observations, i)) {
            continue;
        }
        const double predicted = predicted_us(fit, cap, observation);
        scores.fitted.peak = fmax(scores.fitted.peak, predicted);
        scores.measured_peak = fmax(scores.measured_peak, observation->measured_us);
        if (!drops_hitches || !fit_is_hitch(fit, cap, observation)) {
            add_frame(&scores, predicted, observation->measured_us);
        }
    }
    return (Accuracy){(size_t)scores.count, errors_of(scores.fitted, &scores),
                      errors_of(scores.constant, &scores),
                      scores.fitted.squares < scores.constant.squares};
}

bool fit_is_significant(const Observations *observations, const Fit *fit, FrameCap cap) {
    double count = 0;
    double mean = 0;
    double spread = 0;
    double squares = 0;
    for (size_t i = 0; i < observations->count; i++) {
        const Observation *observation = &observations->items[i];
        if (!fit_is_hitch(fit, cap, observation)) {
            const double error = observation->measured_us - predicted_us(fit, cap, observation);
            const double rise = observation->measured_us - mean;
            count++;
            mean += rise / count;
            spread += rise * (observation->measured_us - mean);
            squares += error * error;
        }
    }
    double chance = CHANCE;
    for (CostKey key = 0; key < COST_FRAME; key++) {
        chance += fit->costs.basis[key] != BASIS_UNUSED ? CHANCE_PER_COST : 0;
    }
    return (spread - squares) * count > chance * fit->persistence * squares;
}
