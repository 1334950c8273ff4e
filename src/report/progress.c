/* A thread of its own draws the line, so work that counts nothing still shows its seconds. The
 * cursor is left at the line's start. */
#include "report/progress.h"

#include "base/activity.h"
#include "base/workers.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>

enum {
    BAR_WIDTH = 30,
    DRAWS_IN_SECOND = 10,
    NANOSECONDS = 1000000000
};

static const char CLEAR_LINE[] = "\033[K";

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t thread;
    const char *command; /* NULL unless it runs */
} ticker = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static void draw(int seconds) {
    const ActivityState state = activity_outermost();
    if (state.label == NULL) {
        (void)fprintf(stderr, "%s, %d s%s\r", ticker.command, seconds, CLEAR_LINE);
    } else {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++) {
            bar[i] = i < (int)(state.share * BAR_WIDTH) ? '#' : '.';
        }
        (void)fprintf(stderr, "%s, %d s: %s [%s] %d%%%s\r", ticker.command, seconds, state.label,
                      bar, (int)(state.share * 100), CLEAR_LINE);
    }
    (void)fflush(stderr);
}

/* False once it has been stopped. */
static bool wait_for_tick(void) {
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS / DRAWS_IN_SECOND;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    while (ticker.command != NULL &&
           pthread_cond_timedwait(&ticker.stopped, &ticker.lock, &until) != ETIMEDOUT) {
    }
    return ticker.command != NULL;
}

static void *tick(void *unused) {
    int ticks = 0;
    (void)pthread_mutex_lock(&ticker.lock);
    while (wait_for_tick()) {
        if (++ticks >= DRAWS_IN_SECOND) {
            draw(ticks / DRAWS_IN_SECOND);
        }
    }
    (void)pthread_mutex_unlock(&ticker.lock);
    if (ticks >= DRAWS_IN_SECOND) {
        (void)fputs(CLEAR_LINE, stderr);
        (void)fflush(stderr);
    }
    return unused;
}

void progress_start(const char *command) {
    ticker.command = command;
    if (!workers_start_thread(&ticker.thread, tick, NULL)) {
        ticker.command = NULL;
    }
}

void progress_stop(void) {
    if (ticker.command == NULL) {
        return;
    }
    (void)pthread_mutex_lock(&ticker.lock);
    ticker.command = NULL;
    (void)pthread_cond_signal(&ticker.stopped);
    (void)pthread_mutex_unlock(&ticker.lock);
    (void)pthread_join(ticker.thread, NULL);
}
