/* The output of `calibrate`. */
#ifndef LODLINT_REPORT_CALIBRATION_CALIBRATION_REPORT_H
#define LODLINT_REPORT_CALIBRATION_CALIBRATION_REPORT_H

#include "report/json_writer.h"
#include "tune/calibrate/calibrate.h"

/* `overlay` is the file that the costs went to, or NULL. */
void calibration_write_text(Output *out, const Calibration *calibration, const char *overlay);
void calibration_write_overlay(Output *out, const Calibration *calibration);
/* The members of a report that is open. */
void calibration_write_json(JsonWriter *json, const Calibration *calibration);
void calibration_write_page(Output *out, const Calibration *calibration, const Findings *findings);

#endif
