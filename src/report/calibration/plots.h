/* Measured against predicted frame times, as SVG. */
#ifndef LODLINT_REPORT_CALIBRATION_PLOTS_H
#define LODLINT_REPORT_CALIBRATION_PLOTS_H

#include "report/output.h"
#include "tune/calibrate/calibrate.h"

/* There must be an observation. Without a fit, only what was measured is drawn. */
void calibration_write_plots(Output *out, const Calibration *calibration);

#endif
