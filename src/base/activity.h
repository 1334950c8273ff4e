/* Long work says here how far it has come, from any thread, for a progress bar to show. */
#ifndef LODLINT_BASE_ACTIVITY_H
#define LODLINT_BASE_ACTIVITY_H

#include <stdatomic.h>
#include <stdint.h>

typedef struct Activity Activity;
struct Activity {
    const char *label; /* in static storage: "replaying" */
    int64_t total;
    _Atomic int64_t done;
    Activity *later;
};

typedef struct {
    const char *label; /* NULL when nothing is under way */
    double share;      /* that is done, from 0 to 1 */
} ActivityState;

/* The struct must not move until it ends. One of a single step tells nothing, and is not shown. */
void activity_begin(Activity *activity, const char *label, int64_t total);
void activity_end(const Activity *activity);

static inline void activity_advance(Activity *activity, int64_t steps) {
    (void)atomic_fetch_add_explicit(&activity->done, steps, memory_order_relaxed);
}

/* Of those under way, the one that began first, since the others are parts of it. */
ActivityState activity_outermost(void);

#endif
