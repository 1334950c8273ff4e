/* What the program asks of the operating system about its streams and its processor. */
#ifndef LODLINT_CLI_PLATFORM_H
#define LODLINT_CLI_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    STREAM_INPUT = 0,
    STREAM_OUTPUT = 1,
    STREAM_ERROR = 2
} Stream;

/* Makes the standard streams pass bytes unchanged, and report a failed write as an error. */
void platform_prepare(void);
/* Whether it is a terminal that understands escape sequences. */
bool platform_is_terminal(Stream stream);
/* Whether reading the file uses it up. */
bool platform_is_pipe(const char *path);
size_t platform_core_count(void);

#endif
