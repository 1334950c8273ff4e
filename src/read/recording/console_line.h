/* One line of The Dark Mod's console text, and the times that may stand at its start. */
#ifndef LODLINT_READ_RECORDING_CONSOLE_LINE_H
#define LODLINT_READ_RECORDING_CONSOLE_LINE_H

#include "base/source.h"

enum {
    CONSOLE_LINE_SIZE = 160 /* a longer line is no position */
};

#define CONSOLE_TIC 0.016
#define CONSOLE_LARGEST_NUMBER 1e12
#define CONSOLE_TIC_TOTAL "all:"

typedef struct {
    char text[CONSOLE_LINE_SIZE];
    size_t length;
    bool too_long;
} ConsoleLine;

/* Appends the line at `at` without colour codes (a caret and one character). Returns its end. */
size_t console_line_append(ConsoleLine *line, const Source *source, size_t at);
/* The number between `before` and `after` at the line's start, which is then cut off; or NAN. */
double console_line_take_stamp(ConsoleLine *line, const char *before, char after);
/* Likewise, of a line of g_frametime, which then starts with CONSOLE_TIC_TOTAL. */
double console_line_take_game_time(ConsoleLine *line);

#endif
