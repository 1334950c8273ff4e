/* Buffered output to a stream, a file or memory. Writing never fails on the spot: the first error
 * is kept, later bytes are dropped, and output_close reports it. */
#ifndef LODLINT_REPORT_OUTPUT_H
#define LODLINT_REPORT_OUTPUT_H

#include "base/buffer.h"

#include <stdbool.h>
#include <string.h>

enum {
    OUTPUT_RESERVE_LIMIT = 4096
};

typedef struct OutputSink OutputSink;

typedef struct {
    char *next;
    char *end;
    OutputSink *sink;
    int error;   /* the errno of the first failed write; EPIPE when the reader has gone */
    bool colour; /* text may carry terminal colours */
} Output;

/* NULL and "-" are standard output. A plain file is replaced in one step, when the output is
 * closed. NULL, with errno set, when it cannot be written. */
Output *output_open(const char *path);
Output *output_open_stderr(void);
/* Appends to the buffer, which is complete after output_flush or output_close. */
Output *output_open_buffer(Buffer *buffer);
/* For a file that is complete: does all but put it in place. Returns 0 or an errno. */
int output_prepare(Output *out);
/* Frees the output. Returns 0, or the errno of what failed: a file is then as it was. */
int output_close(Output *out);
/* Frees the output, leaving a file as it was. A stream still gets what was written. */
void output_abandon(Output *out);
void output_flush(Output *out);

/* Whether anything has been written. */
bool output_is_used(const Output *out);

/* True once nothing more can be written: a long job should wind up. */
static inline bool output_stopped(const Output *out) {
    return out->error != 0;
}

/* Room for up to OUTPUT_RESERVE_LIMIT bytes. Write there, then move `out->next` past them. */
static inline char *output_reserve(Output *out, size_t length) {
    if ((size_t)(out->end - out->next) < length) {
        output_flush(out);
    }
    return out->next;
}

static inline void output_char(Output *out, char character) {
    *output_reserve(out, 1) = character;
    out->next++;
}

void output_bytes(Output *out, const char *bytes, size_t length);
void output_text(Output *out, const char *text);
void output_repeat(Output *out, char character, size_t count);
/* Escapes nothing: text from a mission goes through report/escape.h or report/prose.h. */
void output_format(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
