/* The cursor is left at the start of the bar's line, so that whatever comes next covers it. */
#include "cli/progress.h"

#include "cli/platform.h"
#include "report/escape.h"

enum {
    BAR_WIDTH = 30
};

static const double QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_DRAWS = 0.1;
static const char CLEAR_LINE[] = "\033[K";

Progress progress_start(void) {
    return (Progress){.enabled = platform_is_terminal(STREAM_ERROR),
                      .next_draw = platform_seconds() + QUIET_SECONDS};
}

void progress_show(Progress *progress, const char *label, int64_t done, int64_t total) {
    if (!progress->enabled || total <= 0 || platform_seconds() < progress->next_draw) {
        return;
    }
    const double share = done < total ? (double)done / (double)total : 1;
    const size_t filled = share > 0 ? (size_t)(share * BAR_WIDTH) : 0;
    Output *out = output_open_stderr();
    escape_text(out, ESCAPE_TERMINAL, label);
    output_text(out, " [");
    output_repeat(out, '#', filled);
    output_repeat(out, '.', BAR_WIDTH - filled);
    output_format(out, "] %d%%%s\r", (int)(share * 100), CLEAR_LINE);
    (void)output_close(out);
    progress->on_screen = true;
    progress->next_draw = platform_seconds() + SECONDS_BETWEEN_DRAWS;
}

void progress_clear(Progress *progress) {
    if (progress->on_screen) {
        Output *out = output_open_stderr();
        output_text(out, CLEAR_LINE);
        (void)output_close(out);
        progress->on_screen = false;
    }
}
