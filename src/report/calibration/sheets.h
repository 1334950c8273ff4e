/* The sentences and tables that a calibration's text and its page have in common. */
#ifndef LODLINT_REPORT_CALIBRATION_SHEETS_H
#define LODLINT_REPORT_CALIBRATION_SHEETS_H

#include "tune/calibrate/calibrate.h"

enum {
    SHEET_COLUMNS = 4,
    SHEET_MOST_ROWS = COST_KEY_COUNT
};

typedef struct {
    const char *title;
    const char *headings[SHEET_COLUMNS];
    size_t column_count;
    bool ends_with_text;
    const char *cells[SHEET_MOST_ROWS][SHEET_COLUMNS];
    size_t row_count;
} CalibrationSheet;

static inline bool calibration_sheet_has_figures(const CalibrationSheet *sheet, size_t column) {
    return column > 0 && !(sheet->ends_with_text && column + 1 == sheet->column_count);
}

const char *calibration_headline(Arena *arena, const Calibration *calibration);
/* These three need a fit. */
CalibrationSheet calibration_costs_sheet(Arena *arena, const Calibration *calibration);
CalibrationSheet calibration_errors_sheet(Arena *arena, const Calibration *calibration);
const char *calibration_hitches(Arena *arena, const Calibration *calibration);

#endif
