/* Spreads independent tasks over the cores. The whole process shares one allowance of threads, so
 * a task may spread work of its own. Each task must write only what is its own, and the caller puts
 * the results together in their order: then the number of threads changes nothing. */
#ifndef LODLINT_BASE_WORKERS_H
#define LODLINT_BASE_WORKERS_H

#include "base/job.h"

#include <pthread.h>

/* The most that work at once, with the caller's own. It is 1 until this is called. */
void workers_allow(size_t threads);
/* How many more could start now. */
size_t workers_idle(void);

/* Returns when `task` has run for each index below `count`. */
void workers_each(size_t count, void (*task)(void *context, size_t index), void *context);
/* The same, each with a job like this one. Their memory, findings and failures then go to it. */
void workers_each_job(Job *job, size_t count, void (*task)(Job *own, void *context, size_t index),
                      void *context);

/* A thread outside the allowance. Signals to stop the program never go to it. */
bool workers_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
