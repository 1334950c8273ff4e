#include "report/calibration/sheets.h"

#include "base/number.h"
#include "model/words.h"

static const char *const BASES[BASIS_COUNT] = {
    [BASIS_FITTED] = "fitted",
    [BASIS_SHARED] = "fitted with the kinds that vary alike, in their modelled ratio",
    [BASIS_KEPT] = "not told apart: the mission's value, or less if the frames have no room"};

static const char *percent(Arena *arena, double share, bool with_sign) {
    if (!isfinite(share)) {
        return "";
    }
    return arena_format(arena, "%s%s%%", with_sign && share >= 0.0005 ? "+" : "",
                        number_grouped(100 * share, 1).text);
}

const char *calibration_headline(Arena *arena, const Calibration *calibration) {
    return arena_format(arena, "Costs %s calibrated from %s.",
                        calibration->verdict == VERDICT_CALIBRATED ? "are" : "could not be",
                        calibration->source);
}

CalibrationSheet calibration_costs_sheet(Arena *arena, const Calibration *calibration) {
    const Solution *solution = &calibration->fit.costs;
    CalibrationSheet sheet = {.title = "Costs, in us",
                              .headings = {"key", "cost", "standard error", "basis"},
                              .column_count = 4,
                              .ends_with_text = true};
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        if (solution->basis[key] == BASIS_UNUSED) {
            continue;
        }
        const char **cells = sheet.cells[sheet.row_count++];
        cells[0] = COST_KEY_NAMES[key];
        cells[1] = arena_text(arena, number_grouped(solution->us[key], 3).text);
        const double error = solution->error_us[key];
        const int decimals = error < 1 ? 3 : 1;
        cells[2] = isfinite(error) ? arena_text(arena, number_grouped(error, decimals).text) : "";
        cells[3] = BASES[solution->basis[key]];
    }
    return sheet;
}

CalibrationSheet calibration_errors_sheet(Arena *arena, const Calibration *calibration) {
    const Errors *fit = &calibration->accuracy.fitted;
    const Errors *constant = &calibration->accuracy.constant;
    return (CalibrationSheet){
        .title = arena_format(arena, "Error on %s frames that were held out of a trial fit",
                              number_grouped((double)calibration->accuracy.frames, 0).text),
        .headings = {"of", "the fit", "a constant"},
        .column_count = 3,
        .cells = {{"their mean", percent(arena, fit->mean, true),
                   percent(arena, constant->mean, true)},
                  {arena_format(arena, "%d frames", WINDOW_FRAMES),
                   percent(arena, fit->window, false), percent(arena, constant->window, false)},
                  {"one frame", percent(arena, fit->frame, false),
                   percent(arena, constant->frame, false)},
                  {"the worst frame", percent(arena, fit->peak, true),
                   percent(arena, constant->peak, true)}},
        .row_count = 4};
}

const char *calibration_hitches(Arena *arena, const Calibration *calibration) {
    if (calibration->hitch_count == 0) {
        return "No frame was left out as a hitch.";
    }
    return arena_format(
        arena,
        "%s left out of the fit and of all but the last row: %s of the measured "
        "time is in no cost.",
        words_count(arena, (int64_t)calibration->hitch_count, "hitch is", "hitches are"),
        percent(arena, calibration->hitch_share, false));
}
