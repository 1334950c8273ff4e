/* The Dark Mod's g_frametime prints "game 51016: all:2.4 th:2.1 ev:0.3 212 ents" after each tic:
 * the game's clock, and what thinking and events took, in milliseconds. Times count as those of
 * the positions in the same text do, so that one log can be both the path and the timing. */
#include "base/number.h"
#include "base/text.h"
#include "read/recording/console_line.h"
#include "read/recording/readers.h"
#include "read/timing/readers.h"

#include <string.h>

/* The game's time in milliseconds, or NAN for any other line. Moves `at` to the next. */
static double read_tic(const Source *source, size_t *at, ConsoleLine *line) {
    line->length = 0;
    line->too_long = false;
    *at = console_line_append(line, source, *at);
    (void)console_line_take_stamp(line, "[", ']');
    return console_line_take_game_time(line);
}

bool timing_console_recognizes(const Source *decoded) {
    if (strstr(decoded->bytes, "all:") == NULL) {
        return false;
    }
    ConsoleLine line;
    for (size_t at = 0; at < decoded->length;) {
        if (!isnan(read_tic(decoded, &at, &line))) {
            return true;
        }
    }
    return false;
}

/* A number that the line ends with may have been cut short. */
static bool read_milliseconds(const ConsoleLine *line, double *value) {
    const size_t start = strlen(CONSOLE_TIC_TOTAL);
    const size_t taken = number_scan(line->text + start, line->length - start, value);
    return taken > 0 && line->text[start + taken] == ' ';
}

void timing_console_read(TimingDraft *draft) {
    const Source *source = draft->file.source;
    draft->measure = "g_frametime of The Dark Mod";
    draft->own_clock = true;
    if (draft->options->column != NULL || draft->options->process != NULL) {
        job_fail(draft->file.job, "%s is a console log, which has no columns and no processes",
                 source->path);
        return;
    }
    double last_stamp = INFINITY;
    double run_stamp = 0;
    double run_time = 0;
    double time = -CONSOLE_TIC;
    ConsoleLine line;
    for (size_t at = console_log_start(source); at < source->length && !draft->file.refused;) {
        const size_t offset = at;
        const double stamp = read_tic(source, &at, &line);
        double milliseconds = 0;
        if (isnan(stamp)) {
            continue;
        }
        /* Loading a saved game puts the clock back. */
        if (stamp < last_stamp) {
            run_stamp = stamp;
            run_time = time + CONSOLE_TIC;
        }
        last_stamp = stamp;
        time = run_time + (stamp - run_stamp) / 1000;
        if (read_milliseconds(&line, &milliseconds)) {
            timing_draft_add(draft, (TimingSample){time, milliseconds * 1000, CONSOLE_TIC}, offset);
        } else {
            builder_refuse(&draft->file, RULE_BAD_VALUE, offset, "Correct the line or remove it.",
                           "this line of g_frametime is cut short or has no number after '%s'",
                           CONSOLE_TIC_TOTAL);
        }
    }
}
