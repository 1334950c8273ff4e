// Runs the registered unit tests: all of them, or those whose file or name holds an argument.
#include "harness.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Generous, because it only has to catch a hang on a loaded machine under sanitizers.
enum {
    TIMEOUT_SECONDS = 120
};

static HarnessTest *first_test;
static HarnessTest **last_link = &first_test;

void harness_register(HarnessTest *entry) {
    *last_link = entry;
    last_link = &entry->next;
}

static const char *file_name(const TTest *test) {
    const char *slash = strrchr(test->file, '/');
    return slash ? slash + 1 : test->file;
}

static bool is_selected(const TTest *test, int filter_count, char **filters) {
    for (int i = 0; i < filter_count; i++) {
        if (strstr(file_name(test), filters[i]) || strstr(test->name, filters[i])) {
            return true;
        }
    }
    return filter_count == 0;
}

static TCase *add_suite(SRunner *runner, const char *name) {
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    suite_add_tcase(suite, group);
    srunner_add_suite(runner, suite);
    return group;
}

static void print_failures(SRunner *runner) {
    TestResult **failures = srunner_failures(runner);
    for (int i = 0; i < srunner_ntests_failed(runner); i++) {
        printf("%s:%d: %s\n", tr_lfile(failures[i]), tr_lno(failures[i]), tr_msg(failures[i]));
    }
    free((void *)failures);
}

int main(int argc, char **argv) {
    SRunner *runner = srunner_create(NULL);
    TCase *group = NULL;
    const char *suite_name = "";
    for (const HarnessTest *entry = first_test; entry; entry = entry->next) {
        if (!is_selected(&entry->test, argc - 1, argv + 1)) {
            continue;
        }
        if (strcmp(suite_name, file_name(&entry->test)) != 0) {
            suite_name = file_name(&entry->test);
            group = add_suite(runner, suite_name);
        }
        tcase_add_test(group, &entry->test);
    }
    srunner_run_all(runner, CK_SILENT);
    print_failures(runner);
    const int ran = srunner_ntests_run(runner);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("%d passed, %d failed\n", ran - failed, failed);
    return ran > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
