// TEST(name) { ... } defines a Check test and adds it to the suite named after its file.
#ifndef LODLINT_TESTS_HARNESS_H
#define LODLINT_TESTS_HARNESS_H

#include <check.h>

typedef struct HarnessTest {
    TTest test;
    struct HarnessTest *next;
} HarnessTest;

void harness_register(HarnessTest *entry);

#define TEST(name)                                                                                 \
    static void name##_body(int iteration);                                                        \
    __attribute__((constructor)) static void name##_register(void) {                               \
        static HarnessTest entry = {{#name, name##_body, __FILE__, __LINE__}, NULL};               \
        harness_register(&entry);                                                                  \
    }                                                                                              \
    static void name##_body(int iteration __attribute__((unused)))

#endif
