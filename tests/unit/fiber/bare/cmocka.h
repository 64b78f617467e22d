/* The few parts of cmocka that the fiber tests use, for a cross compiler that has only libc. */
#ifndef BARE_CMOCKA_H
#define BARE_CMOCKA_H

#include <stdio.h>
#include <string.h>

#include <tandem/base.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(function) \
    {                              \
#function, function        \
    }
#define skip()             \
    do {                   \
        puts("  skipped"); \
        return;            \
    } while (0)
#define fail_msg td_fatal
#define assert_true(condition) TD_ASSERT(condition)
#define assert_false(condition) TD_ASSERT(!(condition))
#define assert_null(pointer) TD_ASSERT((pointer) == NULL)
#define assert_non_null(pointer) TD_ASSERT((pointer) != NULL)
#define assert_int_equal(a, b) TD_ASSERT((uintmax_t)(a) == (uintmax_t)(b))
#define assert_string_equal(a, b) TD_ASSERT(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) TD_ASSERT(memcmp(a, b, size) == 0)
#define cmocka_run_group_tests(tests, setup, teardown) run_tests(tests, TD_COUNT(tests))

static inline int run_tests(const struct CMUnitTest *tests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        puts(tests[i].name);
        fflush(stdout);
        tests[i].run(NULL);
    }
    return 0;
}

#endif
