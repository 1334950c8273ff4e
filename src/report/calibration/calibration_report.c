#include "report/calibration/calibration_report.h"

#include "report/calibration/sheets.h"
#include "report/document_print.h"
#include "report/prose.h"
#include "report/table.h"

static const char *const VERDICTS[CALIBRATION_VERDICTS] = {
    [VERDICT_CALIBRATED] = "calibrated",
    [VERDICT_TOO_FEW_FRAMES] = "too_few_frames",
    [VERDICT_STEADY_LOAD] = "steady_load",
    [VERDICT_CAPPED] = "capped",
    [VERDICT_NO_BETTER] = "no_better_than_constant"};
static const char *const BASES[BASIS_COUNT] = {
    [BASIS_FITTED] = "fitted", [BASIS_SHARED] = "shared", [BASIS_KEPT] = "kept"};

static void write_sheet(Output *out, CalibrationSheet sheet) {
    output_char(out, '\n');
    prose_heading(out, "%s", sheet.title);
    Table table = table_open(out, FORMAT_TEXT, sheet.headings, sheet.column_count);
    table_indent(&table, 2);
    for (size_t row = 0; row < sheet.row_count; row++) {
        for (size_t column = 0; column < sheet.column_count; column++) {
            if (!calibration_sheet_has_figures(&sheet, column)) {
                table_text(&table, sheet.cells[row][column]);
            } else {
                table_figure(&table, sheet.cells[row][column]);
            }
        }
        table_end_row(&table);
    }
    table_close(&table);
}

void calibration_write_text(Output *out, const Calibration *calibration, const char *overlay) {
    Arena arena = {0};
    const bool calibrated = calibration->verdict == VERDICT_CALIBRATED;
    prose_line(out, "%s", calibration_headline(&arena, calibration));
    if (calibrated) {
        write_sheet(out, calibration_costs_sheet(&arena, calibration));
    }
    if (calibration_has_fit(calibration)) {
        write_sheet(out, calibration_errors_sheet(&arena, calibration));
        prose_paragraph(out, "  ", "%s", calibration_hitches(&arena, calibration));
    }
    if (calibrated || overlay != NULL) {
        output_char(out, '\n');
    }
    if (overlay != NULL) {
        prose_line(out, calibrated ? "To use them, add --with %s." : "%s changes no cost.",
                   overlay);
    } else if (calibrated) {
        prose_line(out, "With -o costs.yaml they are written as an overlay, for --with.");
    }
    prose_assumptions(out, calibration->assumptions, calibration->assumption_count);
    arena_release(&arena);
}

void calibration_write_overlay(Output *out, const Calibration *calibration) {
    Arena arena = {0};
    prose_line(out, "# An overlay for --with. %s",
               calibration->verdict == VERDICT_CALIBRATED
                   ? "Costs are in microseconds."
                   : calibration_headline(&arena, calibration));
    document_print_yaml(out, calibration_overlay(&arena, calibration));
    arena_release(&arena);
}

static void write_costs(JsonWriter *json, const Solution *solution) {
    json_open_object(json, "costs");
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        if (solution->basis[key] != BASIS_UNUSED) {
            json_open_line_object(json, COST_KEY_NAMES[key]);
            json_write_real(json, "cost_us", solution->us[key]);
            json_write_real(json, "error_us", solution->error_us[key]);
            json_write_text(json, "basis", BASES[solution->basis[key]]);
            json_close(json);
        }
    }
    json_close(json);
}

static void write_errors(JsonWriter *json, const char *key, const Errors *errors) {
    json_open_line_object(json, key);
    json_write_real(json, "mean", 100 * errors->mean);
    json_write_real(json, "window", 100 * errors->window);
    json_write_real(json, "frame", 100 * errors->frame);
    json_write_real(json, "peak", 100 * errors->peak);
    json_close(json);
}

void calibration_write_json(JsonWriter *json, const Calibration *calibration) {
    json_write_text(json, "verdict", VERDICTS[calibration->verdict]);
    json_write_text(json, "source", calibration->source);
    json_write_integer(json, "frames", (int64_t)calibration->observations.count);
    json_write_integer(json, "hitches", (int64_t)calibration->hitch_count);
    json_write_integer(json, "capped", (int64_t)calibration->capped_count);
    json_write_real(json, "frame_cap",
                    calibration->cap.frame_us > 0 ? 1e6 / calibration->cap.frame_us : NAN);
    if (calibration->verdict == VERDICT_CALIBRATED) {
        write_costs(json, &calibration->fit.costs);
    } else {
        json_write_null(json, "costs");
    }
    if (calibration_has_fit(calibration)) {
        json_open_object(json, "held_out");
        json_write_integer(json, "frames", (int64_t)calibration->accuracy.frames);
        write_errors(json, "fit", &calibration->accuracy.fitted);
        write_errors(json, "constant", &calibration->accuracy.constant);
        json_close(json);
    } else {
        json_write_null(json, "held_out");
    }
    json_write_texts(json, "assumptions", calibration->assumptions, calibration->assumption_count);
}
