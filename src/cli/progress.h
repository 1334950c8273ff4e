/* A progress bar on standard error, for work that takes over a second, and only on a terminal. */
#ifndef LODLINT_CLI_PROGRESS_H
#define LODLINT_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool enabled;
    bool on_screen;
    double next_draw; /* in platform_seconds */
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, const char *label, int64_t done, int64_t total);
void progress_clear(Progress *progress);

#endif
