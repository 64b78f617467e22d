/* cmocka, with the headers that it needs before it. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test function: TEST(late_reply_does_not_wake_next_wait) { ... } */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
