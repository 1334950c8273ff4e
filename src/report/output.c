/* The buffer behind an Output, and the three places where it can be emptied. */
#include "report/output.h"

#include "base/memory.h"
#include "base/text.h"
#include "report/progress.h"
#include "report/replacement.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    STREAM_BUFFER_BYTES = 256 * 1024
};

struct OutputSink {
    char *start;
    int descriptor;
    Buffer *buffer; /* where it goes in place of the descriptor, or NULL */
    bool is_file;
    bool has_flushed;
    Replacement file;
};

static Output *output_new(int descriptor, size_t capacity) {
    OutputSink *sink = memory_alloc(1, sizeof *sink);
    sink->start = memory_resize(NULL, capacity, 1);
    sink->descriptor = descriptor;
    Output *out = memory_alloc(1, sizeof *out);
    *out = (Output){.next = sink->start, .end = sink->start + capacity, .sink = sink};
    return out;
}

static void output_free(Output *out) {
    free(out->sink->start);
    free(out->sink);
    free(out);
}

Output *output_open(const char *path) {
    Output *out = output_new(STDOUT_FILENO, STREAM_BUFFER_BYTES);
    if (path == NULL || text_equal(path, "-")) {
        return out;
    }
    if (!replacement_open(&out->sink->file, path)) {
        const int error = errno;
        output_free(out);
        errno = error;
        return NULL;
    }
    out->sink->is_file = true;
    out->sink->descriptor = out->sink->file.descriptor;
    return out;
}

Output *output_open_stderr(void) {
    return output_new(STDERR_FILENO, STREAM_BUFFER_BYTES);
}

Output *output_open_buffer(Buffer *buffer) {
    Output *out = output_new(-1, OUTPUT_RESERVE_LIMIT);
    out->sink->buffer = buffer;
    return out;
}

static int write_error(void) {
#ifdef _WIN32
    /* The C runtime's word for a pipe whose reader has gone. */
    if (errno == EINVAL) {
        return EPIPE;
    }
#endif
    return errno;
}

static int write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        const ssize_t written = write(descriptor, bytes, (unsigned)length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            /* Some parents hand over a pipe that does not block. */
            (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        } else if (errno != EINTR) {
            return write_error();
        }
    }
    return 0;
}

void output_flush(Output *out) {
    OutputSink *sink = out->sink;
    const size_t length = (size_t)(out->next - sink->start);
    out->next = sink->start;
    sink->has_flushed |= length > 0;
    if (sink->buffer != NULL) {
        buffer_add(sink->buffer, sink->start, length);
    } else if (out->error == 0) {
        /* Rows that scroll by on the terminal show progress enough. */
        if (length > 0 && isatty(sink->descriptor)) {
            progress_stop();
        }
        out->error = write_all(sink->descriptor, sink->start, length);
    }
}

bool output_is_used(const Output *out) {
    return out->sink->has_flushed || out->next != out->sink->start;
}

int output_prepare(Output *out) {
    output_flush(out);
    if (out->error == 0) {
        out->error = replacement_prepare(&out->sink->file);
    }
    return out->error;
}

int output_close(Output *out) {
    output_flush(out);
    int error = out->error;
    if (out->sink->is_file && error == 0) {
        error = replacement_commit(&out->sink->file);
    } else if (out->sink->is_file) {
        replacement_discard(&out->sink->file);
    }
    output_free(out);
    return error;
}

void output_abandon(Output *out) {
    if (out->sink->is_file) {
        out->error = ECANCELED;
    }
    (void)output_close(out);
}

void output_bytes(Output *out, const char *bytes, size_t length) {
    while (length > (size_t)(out->end - out->next)) {
        const size_t room = (size_t)(out->end - out->next);
        memcpy(out->next, bytes, room);
        out->next += room;
        bytes += room;
        length -= room;
        output_flush(out);
    }
    if (length > 0) {
        memcpy(out->next, bytes, length);
        out->next += length;
    }
}

void output_text(Output *out, const char *text) {
    output_bytes(out, text, strlen(text));
}

void output_repeat(Output *out, char character, size_t count) {
    for (size_t i = 0; i < count; i++) {
        output_char(out, character);
    }
}

void output_format(Output *out, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    output_text(out, arena_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_release(&arena);
}
