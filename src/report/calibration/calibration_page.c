/* One page with no script, which opens offline. */
#include "report/calibration/calibration_report.h"

#include "report/calibration/plots.h"
#include "report/calibration/sheets.h"
#include "report/escape.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<head>\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>lodlint</title>\n"
    "<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 0 auto; "
    "padding: 1rem; overflow-wrap: anywhere; }\n"
    "h1 { font-size: 1.4rem; } h2 { font-size: 1.05rem; margin-top: 1.6rem; }\n"
    "figure { margin: 1rem 0; } svg { max-width: 100%; font-size: 12px; fill: currentcolor; }\n"
    "table { border-collapse: collapse; }\n"
    "th, td { padding: 0.15rem 1.2rem 0.15rem 0; text-align: left; "
    "border-bottom: 1px solid #8884; }\n"
    ".figure { text-align: right; font-variant-numeric: tabular-nums; }\n"
    ".finding { border-left: 4px solid #c98a00; padding-left: 0.7rem; }\n"
    ".measured { color: #2f7fd1; } .predicted { color: #d9680f; } .hitch { color: #b556a5; }\n"
    "polyline, path.predicted { fill: none; stroke: currentcolor; stroke-width: 1.5; "
    "stroke-linejoin: round; }\n"
    "circle { opacity: 0.6; } .grid { stroke: #8884; } .held { fill: #8882; }\n"
    "</style>\n"
    "</head>\n"
    "<body>\n";

static void write_element(Output *out, const char *tag, const char *style, const char *text) {
    output_format(out, "<%s", tag);
    if (style != NULL) {
        output_format(out, " class=\"%s\"", style);
    }
    output_char(out, '>');
    escape_text(out, ESCAPE_XML, text);
    output_format(out, "</%s>\n", tag);
}

static void write_row(Output *out, const CalibrationSheet *sheet, const char *tag,
                      const char *const *cells) {
    output_text(out, "<tr>\n");
    for (size_t i = 0; i < sheet->column_count; i++) {
        write_element(out, tag, calibration_sheet_has_figures(sheet, i) ? "figure" : NULL,
                      cells[i]);
    }
    output_text(out, "</tr>\n");
}

static void write_sheet(Output *out, CalibrationSheet sheet) {
    write_element(out, "h2", NULL, sheet.title);
    output_text(out, "<table>\n");
    write_row(out, &sheet, "th", sheet.headings);
    for (size_t i = 0; i < sheet.row_count; i++) {
        write_row(out, &sheet, "td", sheet.cells[i]);
    }
    output_text(out, "</table>\n");
}

void calibration_write_page(Output *out, const Calibration *calibration, const Findings *findings) {
    Arena arena = {0};
    const char *name = calibration->mission->name;
    output_text(out, HEAD);
    write_element(out, "h1", NULL, name != NULL ? name : "Calibration");
    write_element(out, "p", NULL, calibration_headline(&arena, calibration));
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = findings->list.items[i];
        if (finding->rule == RULE_CALIBRATION_FAILED) {
            write_element(out, "p", "finding",
                          arena_format(&arena, "Why: %s. %s", finding->message, finding->help));
        }
    }
    if (calibration->observations.count > 0) {
        calibration_write_plots(out, calibration);
    }
    if (calibration->verdict == VERDICT_CALIBRATED) {
        write_sheet(out, calibration_costs_sheet(&arena, calibration));
    }
    if (calibration_has_fit(calibration)) {
        write_sheet(out, calibration_errors_sheet(&arena, calibration));
        write_element(out, "p", NULL, calibration_hitches(&arena, calibration));
    }
    output_text(out, "<h2>Assumed</h2>\n<ul>\n");
    for (size_t i = 0; i < calibration->assumption_count; i++) {
        write_element(out, "li", NULL, calibration->assumptions[i]);
    }
    output_text(out, "</ul>\n</body>\n</html>\n");
    arena_release(&arena);
}
