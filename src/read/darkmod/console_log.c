/* Finds the view positions among other console text. g_showviewpos prints "x y z : pitch yaw roll"
 * on every tic; getviewpos prints the same on demand, with three spaces for the colon. Neither
 * gives a time, both give the eye, and yaw turns anticlockwise from east. */
#include "read/darkmod/console_log.h"

#include "base/number.h"

#include <string.h>

enum {
    LINE_SIZE = 160, /* a longer line is no position */
    FIELDS = 6,
    FIELD_YAW = 4
};

static const double TIC = 0.016;
static const double SECONDS_BETWEEN_REQUESTS = 1;
static const double LARGEST_NUMBER = 1e12;
static const double EYE_HEIGHT = 67.75;

typedef enum {
    FORM_NONE,
    FORM_REQUESTED,
    FORM_EVERY_TIC,
    FORM_COUNT
} Form;

typedef struct {
    Form form;
    double fields[FIELDS];
    size_t offset;
} ViewLine;

typedef struct {
    char text[LINE_SIZE];
    size_t length;
    bool too_long;
} Line;

/* Appends the line at `at` without colour codes (a caret and one character). Returns its end. */
static size_t append_line(Line *line, const Source *source, size_t at) {
    const char *bytes = source->bytes;
    for (; at < source->length && bytes[at] != '\n'; at++) {
        if (bytes[at] == '^' && at + 1 < source->length && bytes[at + 1] != '\n') {
            at++;
        } else if (line->length + 1 < LINE_SIZE) {
            line->text[line->length++] = bytes[at];
        } else {
            line->too_long = true;
        }
    }
    line->text[line->length] = '\0';
    return at + 1;
}

/* Sets the view's form and fields, and gives how many numbers the line starts with. */
static int32_t parse_view(const Line *line, ViewLine *view) {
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
static bool is_first_part(const Line *line, int32_t count) {
    return count >= 3 && count < FIELDS && !line->too_long &&
           line->text[strspn(line->text, "0123456789+-. :")] == '\0';
}

/* A narrow console wraps a line between words. Takes in the line at `next` unless it is whole
 * itself, and returns where to go on. */
static size_t join_wrapped(const Source *source, size_t next, const Line *first, ViewLine *view) {
    Line rest = {0};
    append_line(&rest, source, next);
    parse_view(&rest, view);
    if (view->form != FORM_NONE || first->length + 1 >= LINE_SIZE) {
        view->form = FORM_NONE;
        return next;
    }
    Line joined = *first;
    if (joined.text[joined.length - 1] != ' ' && rest.text[0] != ' ') {
        joined.text[joined.length++] = ' ';
    }
    const size_t end = append_line(&joined, source, next);
    parse_view(&joined, view);
    return view->form != FORM_NONE ? end : next;
}

/* Reads the next position from `at` on. False at the end of the text. */
static bool next_view(const Source *source, size_t *at, ViewLine *view, size_t *partial_count) {
    while (*at < source->length) {
        Line line;
        line.length = 0;
        line.too_long = false;
        view->offset = *at;
        *at = append_line(&line, source, *at);
        if (is_first_part(&line, parse_view(&line, view))) {
            *at = join_wrapped(source, *at, &line, view);
            *partial_count += view->form == FORM_NONE && strchr(line.text, ':') != NULL;
        }
        if (view->form != FORM_NONE) {
            return true;
        }
    }
    return false;
}

bool console_log_recognizes(const Source *decoded) {
    ViewLine view;
    size_t at = 0;
    size_t partial_count = 0;
    return next_view(decoded, &at, &view, &partial_count);
}

static Sample sample_of(const ViewLine *view, double time, double eye_height) {
    const double *fields = view->fields;
    Sample sample = sample_at(time, (Vec3){fields[0], fields[1], fields[2] - eye_height});
    const double heading = 90 - fields[FIELD_YAW];
    sample.heading = heading - 360 * floor(heading / 360);
    return sample;
}

static bool is_in_range(const ViewLine *view) {
    for (int32_t i = 0; i < FIELDS; i++) {
        if (fabs(view->fields[i]) > LARGEST_NUMBER) {
            return false;
        }
    }
    return true;
}

static void add_samples(RecordingBuilder *builder, Form form, double step, double eye_height) {
    ViewLine view;
    size_t at = 0;
    size_t partial_count = 0;
    size_t index = 0;
    while (!builder->refused && next_view(builder->source, &at, &view, &partial_count)) {
        if (!is_in_range(&view)) {
            builder_refuse(builder, RULE_BAD_VALUE, view.offset, NULL,
                           "a number here is too large");
        } else if (view.form == form) {
            const double time = (double)(index++ + (form == FORM_EVERY_TIC ? partial_count : 0));
            builder_add(builder, NULL, sample_of(&view, time * step, eye_height), view.offset);
        }
    }
}

void console_log_read(RecordingBuilder *builder) {
    size_t counts[FORM_COUNT] = {0};
    size_t partial_count = 0;
    ViewLine view;
    for (size_t at = 0; next_view(builder->source, &at, &view, &partial_count);) {
        counts[view.form]++;
    }
    /* A getviewpos among the lines of every tic repeats one of them, and takes no time. */
    const Form form = counts[FORM_EVERY_TIC] > 0 ? FORM_EVERY_TIC : FORM_REQUESTED;
    const RecordingOptions *options = builder->options;
    const double usual_step = form == FORM_EVERY_TIC ? TIC : SECONDS_BETWEEN_REQUESTS;
    const double step = options->time_step > 0 ? options->time_step : usual_step;
    const double eye_height = options->eye_height != NULL ? *options->eye_height : EYE_HEIGHT;
    add_samples(builder, form, step, eye_height);
    builder_assume(builder,
                   "The console gives no times: its %s lines are taken as %s s apart "
                   "(--time-step), with the feet %s units below the eye (--eye-height).",
                   form == FORM_EVERY_TIC ? "g_showviewpos" : "getviewpos", number_text(step).text,
                   number_text(eye_height).text);
    if (partial_count > 0) {
        builder_assume(builder, "Positions that the console text cuts short (%s) are left out.",
                       number_grouped((double)partial_count, 0).text);
    }
}
