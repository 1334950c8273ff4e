/* How well a fit predicts the frames that were held out of it, beside a constant. */
#ifndef LODLINT_TUNE_CALIBRATE_ACCURACY_H
#define LODLINT_TUNE_CALIBRATE_ACCURACY_H

#include "tune/calibrate/fit.h"

enum {
    WINDOW_FRAMES = 30
};

/* As shares of what was measured. The mean's and the peak's are negative when they are too low. */
typedef struct {
    double mean;
    double window; /* the mean size of the error over WINDOW_FRAMES */
    double frame;  /* and over one */
    double peak;   /* of the longest frame, hitches included */
} Errors;

typedef struct {
    size_t frames;
    Errors fitted;
    Errors constant;
    bool beats_constant; /* in squared error */
} Accuracy;

/* The fit is one that held out. */
Accuracy accuracy_of(const Observations *observations, const Fit *fit, FrameCap cap);

/* Whether a fit to the whole run explains more of it than chance would. */
bool fit_is_significant(const Observations *observations, const Fit *fit, FrameCap cap);

/* What a frame would be measured at. */
static inline double predicted_us(const Fit *fit, FrameCap cap, const Observation *observation) {
    return fmax(observation_cost_us(observation, fit->costs.us), cap.frame_us);
}

#endif
