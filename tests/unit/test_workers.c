#include "base/activity.h"
#include "base/workers.h"
#include "harness.h"

enum {
    THREADS = 4,
    OUTER = 9,
    INNER = 50
};

static void meet(void *barrier, size_t index) {
    (void)index;
    (void)pthread_barrier_wait(barrier);
}

/* With fewer threads it would never return. */
TEST(all_allowed_threads_work_at_once) {
    pthread_barrier_t barrier;
    ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, THREADS), 0);
    workers_allow(THREADS);
    workers_each(THREADS, meet, &barrier);
    ck_assert_uint_eq(workers_idle(), THREADS - 1);
    workers_allow(1);
}

static void count_run(void *runs, size_t index) {
    ((int32_t *)runs)[index]++;
}

static void spread_further(void *runs, size_t index) {
    workers_each(INNER, count_run, (int32_t *)runs + index * INNER);
}

TEST(each_nested_task_runs_once) {
    int32_t runs[OUTER * INNER] = {0};
    workers_allow(THREADS);
    workers_each(OUTER, spread_further, runs);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        ck_assert_int_eq(runs[i], 1);
    }
    ck_assert_uint_eq(workers_idle(), THREADS - 1);
    workers_allow(1);
}

TEST(progress_is_that_of_the_outermost_work) {
    Activity single;
    Activity outer;
    Activity inner;
    activity_begin(&single, "single", 1);
    activity_begin(&outer, "outer", 4);
    activity_begin(&inner, "inner", 10);
    activity_advance(&outer, 1);
    ck_assert_str_eq(activity_outermost().label, "outer");
    ck_assert(activity_outermost().share == 0.25);
    activity_end(&outer);
    ck_assert_str_eq(activity_outermost().label, "inner");
    activity_end(&inner);
    activity_end(&single);
    ck_assert_ptr_null(activity_outermost().label);
}
