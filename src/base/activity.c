#include "base/activity.h"

#include <pthread.h>
#include <stddef.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Activity *earliest;

/* The link that holds it, or else the empty one at the end. */
static Activity **link_to(const Activity *activity) {
    Activity **link = &earliest;
    while (*link != NULL && *link != activity) {
        link = &(*link)->later;
    }
    return link;
}

void activity_begin(Activity *activity, const char *label, int64_t total) {
    *activity = (Activity){.label = label, .total = total};
    if (total > 1) {
        (void)pthread_mutex_lock(&lock);
        *link_to(activity) = activity;
        (void)pthread_mutex_unlock(&lock);
    }
}

void activity_end(const Activity *activity) {
    (void)pthread_mutex_lock(&lock);
    Activity **link = link_to(activity);
    *link = *link != NULL ? activity->later : NULL;
    (void)pthread_mutex_unlock(&lock);
}

ActivityState activity_outermost(void) {
    ActivityState state = {0};
    (void)pthread_mutex_lock(&lock);
    if (earliest != NULL) {
        const int64_t done = earliest->done;
        state = (ActivityState){
            earliest->label, done < earliest->total ? (double)done / (double)earliest->total : 1};
    }
    (void)pthread_mutex_unlock(&lock);
    return state;
}
