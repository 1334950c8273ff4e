/* Threads are started as cores fall idle, and end with their tasks. A task is a replay or more, so
 * a pool would save nothing. */
#include "base/workers.h"

#include <signal.h>
#include <stdatomic.h>

enum {
    THREAD_STACK_BYTES = 8 * 1024 * 1024
};

typedef struct {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Batch;

/* Below 0 for a moment, when a thread that lent its core takes it back. */
static _Atomic int64_t idle_cores;

void workers_allow(size_t threads) {
    idle_cores = (int64_t)threads - 1;
}

size_t workers_idle(void) {
    const int64_t idle = idle_cores;
    return idle > 0 ? (size_t)idle : 0;
}

static bool take_core(void) {
    int64_t idle = idle_cores;
    while (idle > 0 && !atomic_compare_exchange_weak(&idle_cores, &idle, idle - 1)) {
    }
    return idle > 0;
}

bool workers_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    (void)pthread_attr_init(&attributes);
    (void)pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
#ifndef _WIN32
    sigset_t stops;
    sigset_t usual;
    (void)sigemptyset(&stops);
    (void)sigaddset(&stops, SIGINT);
    (void)sigaddset(&stops, SIGTERM);
    (void)sigaddset(&stops, SIGHUP);
    (void)sigaddset(&stops, SIGQUIT);
    (void)pthread_sigmask(SIG_BLOCK, &stops, &usual);
#endif
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
#ifndef _WIN32
    (void)pthread_sigmask(SIG_SETMASK, &usual, NULL);
#endif
    (void)pthread_attr_destroy(&attributes);
    return started;
}

static void *help(void *batch);

/* Before each task it asks for one more thread, which does the same. A thread that cannot start
 * only leaves more work to the others. It gives up its core when no task is left. */
static void drain(Batch *batch) {
    ARRAY(pthread_t) helpers = {0};
    for (size_t i = batch->next++; i < batch->count; i = batch->next++) {
        pthread_t helper;
        if (batch->next < batch->count && take_core()) {
            if (workers_start_thread(&helper, help, batch)) {
                ARRAY_PUSH(&helpers, helper);
            } else {
                idle_cores++;
            }
        }
        batch->task(batch->context, i);
    }
    idle_cores++;
    for (size_t i = 0; i < helpers.count; i++) {
        (void)pthread_join(helpers.items[i], NULL);
    }
    ARRAY_FREE(&helpers);
}

static void *help(void *batch) {
    drain(batch);
    return NULL;
}

void workers_each(size_t count, void (*task)(void *context, size_t index), void *context) {
    if (count == 1) {
        task(context, 0);
    } else if (count > 1) {
        drain(&(Batch){task, context, count, 0});
        idle_cores--;
    }
}

typedef struct {
    void (*task)(Job *own, void *context, size_t index);
    void *context;
    Job *jobs;
} JobBatch;

static void run_with_job(void *context, size_t index) {
    const JobBatch *batch = context;
    batch->task(&batch->jobs[index], batch->context, index);
}

void workers_each_job(Job *job, size_t count, void (*task)(Job *own, void *context, size_t index),
                      void *context) {
    JobBatch batch = {task, context, ARENA_NEW(&job->arena, Job, count)};
    for (size_t i = 0; i < count; i++) {
        batch.jobs[i] = job_new_beside(job);
        batch.jobs[i].thresholds = job->thresholds;
        batch.jobs[i].has_own_recording = job->has_own_recording;
        batch.jobs[i].own_recording = job->own_recording;
    }
    workers_each(count, run_with_job, &batch);
    for (Job *own = batch.jobs; own < batch.jobs + count; own++) {
        findings_take(&job->findings, &own->findings);
        job->failure = job->failure != NULL ? job->failure : own->failure;
        arena_take(&job->arena, &own->arena);
    }
}
