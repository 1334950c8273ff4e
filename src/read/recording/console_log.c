/* Finds the view positions in The Dark Mod's console text. g_showviewpos prints "x y z : pitch yaw
 * roll" on every tic; getviewpos prints the same on demand, with three spaces for the colon. Both
 * give the eye, and yaw turns anticlockwise from east. The time, if any, is in a "[51000]" before
 * the line (com_timestampPrints) or in a "game 51000:" line later in the tic (g_frametime). */
#include "base/number.h"
#include "base/text.h"
#include "read/recording/column.h"
#include "read/recording/console_line.h"
#include "read/recording/readers.h"

#include <string.h>

enum {
    FIELDS = 6,
    AT_YAW = 4
};

static const double SECONDS_BETWEEN_REQUESTS = 1;
static const double EYE_HEIGHT = 67.75;
/* In milliseconds. Lines that are stamped closer than this on average are stamped in seconds. */
static const double SHORTEST_TIC = 1;
static const double SHORTEST_KEY_PRESS = 50;

typedef enum {
    FORM_NONE,
    FORM_REQUESTED,
    FORM_EVERY_TIC,
    FORM_COUNT
} Form;

typedef enum {
    STAMP_NONE,
    STAMP_PRINTED, /* the wall clock, which goes on in the menu */
    STAMP_GAME,
    STAMP_KIND_COUNT
} StampKind;

typedef struct {
    Form form;
    double fields[FIELDS];
    double stamps[STAMP_KIND_COUNT]; /* NAN where the log gives none */
    size_t cut_short;                /* positions before this one that could not be read */
    size_t offset;
} ViewLine;

typedef struct {
    ARRAY(ViewLine) views;
    size_t cut_short;
} ConsoleLog;

/* Sets the view's form and fields, and gives how many numbers the line starts with. */
static int32_t parse_view(const ConsoleLine *line, ViewLine *view) {
    const char *at = line->text;
    Form form = FORM_NONE;
    view->form = FORM_NONE;
    for (int32_t count = 0; count < FIELDS; count++) {
        const size_t gap = strspn(at, count == 3 ? " \t:" : " \t");
        if (count == 3 && gap > 1) {
            form = memchr(at, ':', gap) != NULL ? FORM_EVERY_TIC : FORM_REQUESTED;
        }
        const size_t left = line->length - (size_t)(at + gap - line->text);
        const size_t taken = number_scan(at + gap, left, &view->fields[count]);
        /* Wide gaps elsewhere make it a row of some table. */
        if (taken == 0 || (count != 0 && count != 3 && gap != 1)) {
            return count;
        }
        at += gap + taken;
    }
    view->form = line->too_long || at[strspn(at, " \t")] != '\0' ? FORM_NONE : form;
    return FIELDS;
}

/* Whether a line holds nothing but the first three to five numbers of a position. */
static bool is_first_part(const ConsoleLine *line, int32_t count) {
    return count >= 3 && count < FIELDS && !line->too_long &&
           line->text[strspn(line->text, "0123456789+-. :")] == '\0';
}

/* A narrow console wraps a line between words. Takes in the line at `next` unless it is whole
 * itself, and returns where to go on. */
static size_t join_wrapped(const Source *source, size_t next, const ConsoleLine *first,
                           ViewLine *view) {
    ConsoleLine rest = {0};
    console_line_append(&rest, source, next);
    if (rest.text[0] == '[') {
        return next;
    }
    parse_view(&rest, view);
    if (view->form != FORM_NONE || first->length + 1 >= CONSOLE_LINE_SIZE) {
        view->form = FORM_NONE;
        return next;
    }
    ConsoleLine joined = *first;
    if (joined.text[joined.length - 1] != ' ' && rest.text[0] != ' ') {
        joined.text[joined.length++] = ' ';
    }
    const size_t end = console_line_append(&joined, source, next);
    parse_view(&joined, view);
    return view->form != FORM_NONE ? end : next;
}

/* A tic's time is printed after its position, so it belongs to the last line of each form. */
static void add_game_time(ConsoleLog *log, size_t first_untimed, double time) {
    bool timed[FORM_COUNT] = {false};
    for (size_t i = log->views.count; i > first_untimed; i--) {
        ViewLine *view = &log->views.items[i - 1];
        view->stamps[STAMP_GAME] = timed[view->form] ? NAN : time;
        timed[view->form] = true;
    }
}

/* Stops once it has `most` positions. */
static ConsoleLog find_views(const Source *source, size_t most) {
    ConsoleLog log = {0};
    size_t first_untimed = 0;
    for (size_t at = 0; at < source->length && log.views.count < most;) {
        ConsoleLine line;
        line.length = 0;
        line.too_long = false;
        ViewLine view = {.stamps = {NAN, NAN, NAN}, .cut_short = log.cut_short, .offset = at};
        at = console_line_append(&line, source, at);
        view.stamps[STAMP_PRINTED] = console_line_take_stamp(&line, "[", ']');
        const double game_time = console_line_take_game_time(&line);
        if (!isnan(game_time)) {
            add_game_time(&log, first_untimed, game_time);
            first_untimed = log.views.count;
        } else if (is_first_part(&line, parse_view(&line, &view))) {
            at = join_wrapped(source, at, &line, &view);
            log.cut_short += view.form == FORM_NONE && strchr(line.text, ':') != NULL;
        }
        if (view.form != FORM_NONE) {
            ARRAY_PUSH(&log.views, view);
        }
    }
    return log;
}

bool console_log_recognizes(const Source *decoded) {
    ConsoleLog log = find_views(decoded, 1);
    const bool found = log.views.count > 0;
    ARRAY_FREE(&log.views);
    return found;
}

/* A getviewpos among the lines of every tic repeats one of them, and takes no time. */
static Form keep_one_form(ConsoleLog *log) {
    Form form = FORM_REQUESTED;
    for (size_t i = 0; i < log->views.count; i++) {
        form = log->views.items[i].form == FORM_EVERY_TIC ? FORM_EVERY_TIC : form;
    }
    size_t kept = 0;
    for (size_t i = 0; i < log->views.count; i++) {
        if (log->views.items[i].form == form) {
            log->views.items[kept++] = log->views.items[i];
        }
    }
    log->views.count = kept;
    return form;
}

size_t console_log_start(const Source *decoded) {
    ConsoleLog log = find_views(decoded, SIZE_MAX);
    (void)keep_one_form(&log);
    const size_t start = log.views.count > 0 ? log.views.items[0].offset : 0;
    ARRAY_FREE(&log.views);
    return start;
}

static Sample sample_of(const ViewLine *view, double time, double eye_height) {
    const double *fields = view->fields;
    Sample sample = sample_at(time, (Vec3){fields[0], fields[1], fields[2] - eye_height});
    const double heading = 90 - fields[AT_YAW];
    sample.heading = heading - 360 * floor(heading / 360);
    return sample;
}

static bool is_in_range(const ViewLine *view) {
    for (int32_t i = 0; i < FIELDS; i++) {
        if (fabs(view->fields[i]) > CONSOLE_LARGEST_NUMBER) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Form form;
    StampKind clock;
    double stamps_per_second;
    double step; /* seconds to a line that has no time of its own */
    size_t unstamped;
    size_t restarts;
} Pace;

/* The mean rise of a clock from one line to the next, or NAN where no two have it. */
static double mean_rise(const ConsoleLog *log, StampKind clock) {
    double sum = 0;
    double count = 0;
    for (size_t i = 1; i < log->views.count; i++) {
        const double rise =
            log->views.items[i].stamps[clock] - log->views.items[i - 1].stamps[clock];
        if (rise >= 0) {
            sum += rise;
            count++;
        }
    }
    return sum > 0 ? sum / count : NAN;
}

static Pace choose_pace(const ConsoleLog *log, Form form, const RecordingOptions *options) {
    Pace pace = {.form = form,
                 .stamps_per_second = 1000,
                 .step = form == FORM_EVERY_TIC ? CONSOLE_TIC : SECONDS_BETWEEN_REQUESTS};
    const double printed_rise = mean_rise(log, STAMP_PRINTED);
    if (options->time_step > 0) {
        pace.step = options->time_step;
    } else if (!isnan(mean_rise(log, STAMP_GAME))) {
        pace.clock = STAMP_GAME;
    } else if (!isnan(printed_rise)) {
        pace.clock = STAMP_PRINTED;
        if (options->time_unit != NULL) {
            const Unit *unit = column_stated_time_unit(options);
            pace.stamps_per_second = unit->over / unit->times;
        } else if (printed_rise < (form == FORM_EVERY_TIC ? SHORTEST_TIC : SHORTEST_KEY_PRESS)) {
            pace.stamps_per_second = 1;
        }
    }
    return pace;
}

/* Times count from the first line. Each is worked out from the start of its run of stamped or of
 * unstamped lines, so that no rounding adds up. */
static void add_samples(RecordingBuilder *builder, const ConsoleLog *log, Pace *pace,
                        double eye_height) {
    const ViewLine *views = log->views.items;
    size_t run = 0;
    double run_time = 0;
    double time = 0;
    bool run_is_stamped = false;
    for (size_t i = 0; i < log->views.count && !builder->refused; i++) {
        const double stamp = views[i].stamps[pace->clock];
        const double rise = i > 0 ? stamp - views[i - 1].stamps[pace->clock] : NAN;
        if (i > 0 && (rise >= 0) != run_is_stamped) {
            run = i - 1;
            run_time = time;
            run_is_stamped = !run_is_stamped;
        }
        if (run_is_stamped) {
            time = run_time + (stamp - views[run].stamps[pace->clock]) / pace->stamps_per_second;
        } else {
            const size_t lost =
                pace->form == FORM_EVERY_TIC ? views[i].cut_short - views[run].cut_short : 0;
            time = run_time + (double)(i - run + lost) * pace->step;
        }
        pace->unstamped += isnan(stamp) ? 1 : 0;
        pace->restarts += rise < 0;
        Sample sample = sample_of(&views[i], time, eye_height);
        sample.cut = rise < 0;
        if (!is_in_range(&views[i])) {
            builder_refuse(builder, RULE_BAD_VALUE, views[i].offset, NULL,
                           "a number here is too large");
        } else if (rise != 0) {
            builder_add(builder, NULL, sample, views[i].offset);
        }
    }
}

static void note_pace(RecordingBuilder *builder, const Pace *pace, double eye_height) {
    const char *command = pace->form == FORM_EVERY_TIC ? "g_showviewpos" : "getviewpos";
    Arena *arena = &builder->job->arena;
    const char *times = arena_format(
        arena, "The console gives no times: its %s lines are taken as %s s apart (--time-step)",
        command, number_text(pace->step).text);
    if (pace->clock == STAMP_GAME) {
        times = arena_format(arena, "The %s lines take their times from g_frametime", command);
    } else if (pace->clock == STAMP_PRINTED) {
        times = arena_format(arena,
                             "The %s lines take their times from their stamps, at %s to a second "
                             "(--time-unit)",
                             command, number_grouped(pace->stamps_per_second, 3).text);
    }
    builder_assume(builder, "%s, with the feet %s units below the eye (--eye-height).", times,
                   number_text(eye_height).text);
    if (pace->clock != STAMP_NONE && pace->unstamped > 0) {
        builder_assume(builder, "Positions with no time of their own (%s) are taken as %s s apart.",
                       number_grouped((double)pace->unstamped, 0).text,
                       number_text(pace->step).text);
    }
    if (pace->restarts > 0) {
        builder_assume(builder,
                       "Where the console's clock goes back (%zu time%s), as on loading a saved "
                       "game, the walk goes on after a cut.",
                       pace->restarts, text_plural(pace->restarts));
    }
}

void console_log_read(RecordingBuilder *builder) {
    const RecordingOptions *options = builder->options;
    ConsoleLog log = find_views(builder->source, SIZE_MAX);
    const Form form = keep_one_form(&log);
    Pace pace = choose_pace(&log, form, options);
    const double eye_height = options->eye_height != NULL ? *options->eye_height : EYE_HEIGHT;
    add_samples(builder, &log, &pace, eye_height);
    note_pace(builder, &pace, eye_height);
    if (log.cut_short > 0) {
        builder_assume(builder, "Positions that the console text cuts short (%s) are left out.",
                       number_grouped((double)log.cut_short, 0).text);
    }
    ARRAY_FREE(&log.views);
}
