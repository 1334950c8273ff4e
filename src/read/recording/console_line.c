#include "read/recording/console_line.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

size_t console_line_append(ConsoleLine *line, const Source *source, size_t at) {
    const char *bytes = source->bytes;
    for (; at < source->length && bytes[at] != '\n'; at++) {
        if (bytes[at] == '^' && at + 1 < source->length && bytes[at + 1] != '\n') {
            at++;
        } else if (line->length + 1 < CONSOLE_LINE_SIZE) {
            line->text[line->length++] = bytes[at];
        } else {
            line->too_long = true;
        }
    }
    line->text[line->length] = '\0';
    return at + 1;
}

double console_line_take_stamp(ConsoleLine *line, const char *before, char after) {
    if (!text_starts_with(line->text, before)) {
        return NAN;
    }
    const size_t start = strlen(before) + strspn(line->text + strlen(before), " ");
    double stamp = 0;
    const size_t end = start + number_scan(line->text + start, line->length - start, &stamp);
    if (end == start || line->text[end] != after || fabs(stamp) > CONSOLE_LARGEST_NUMBER) {
        return NAN;
    }
    const size_t rest = end + 1 + strspn(line->text + end + 1, " ");
    line->length -= rest;
    memmove(line->text, line->text + rest, line->length + 1);
    return stamp;
}

double console_line_take_game_time(ConsoleLine *line) {
    const double stamp = console_line_take_stamp(line, "game ", ':');
    return text_starts_with(line->text, CONSOLE_TIC_TOTAL) ? stamp : NAN;
}
