/* As much of Criterion as the kernel suites use, since there is none for the other machine. */
#ifndef TEST_CRITERION_H
#define TEST_CRITERION_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void register_test(const char *name, void (*body)(void));

/* The format starts with a blank, so that it is never empty. */
__attribute__((format(printf, 3, 4))) void note_failure(const char *file, int line,
                                                        const char *format, ...);

#define Test(suite, name)                                                    \
    static void suite##_##name(void);                                        \
    __attribute__((constructor)) static void register_##suite##_##name(void) \
    {                                                                        \
        register_test(#suite "/" #name, suite##_##name);                     \
    }                                                                        \
    static void suite##_##name(void)

#define FAIL(...) note_failure(__FILE__, __LINE__, " " __VA_ARGS__)
#define cr_expect(holds, ...) ((holds) ? (void)0 : FAIL(__VA_ARGS__))
#define cr_assert_fail(...) (FAIL(__VA_ARGS__), exit(EXIT_FAILURE))
#define cr_assert(holds, ...) ((holds) ? (void)0 : cr_assert_fail(__VA_ARGS__))

/* The emulator has everything, so there is no reason to skip. */
#define cr_skip_test cr_assert_fail

#define cr_assert_eq(x, y, ...) cr_assert((x) == (y), __VA_ARGS__)
#define cr_assert_gt(x, y, ...) cr_assert((x) > (y), __VA_ARGS__)
#define cr_assert_lt(x, y, ...) cr_assert((x) < (y), __VA_ARGS__)
#define cr_assert_null(x, ...) cr_assert(!(x), __VA_ARGS__)
#define cr_assert_not_null(x, ...) cr_assert(x, __VA_ARGS__)
#define cr_expect_eq(x, y, ...) cr_expect((x) == (y), __VA_ARGS__)
#define cr_expect_gt(x, y, ...) cr_expect((x) > (y), __VA_ARGS__)
#define cr_expect_geq(x, y, ...) cr_expect((x) >= (y), __VA_ARGS__)
#define cr_expect_leq(x, y, ...) cr_expect((x) <= (y), __VA_ARGS__)
#define cr_expect_null(x, ...) cr_expect(!(x), __VA_ARGS__)
#define cr_expect_not(x, ...) cr_expect(!(x), __VA_ARGS__)
#define cr_expect_not_null(x, ...) cr_expect(x, __VA_ARGS__)

#endif
