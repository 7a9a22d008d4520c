/* The few calls of cmocka that the tests use, for platforms that have no package of it. A failure ends the program. */
#ifndef CMOCKA_STAND_IN_H
#define CMOCKA_STAND_IN_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*set_up)(void **state);
    int (*tear_down)(void **state);
};

#define fail_msg(...) (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), exit(EXIT_FAILURE))
#define skip()                                                                                                         \
    do {                                                                                                               \
        fputs("  skipped\n", stderr);                                                                                  \
        return;                                                                                                        \
    } while (0)

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("not true: %s\n", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_string_equal(a, b) assert_true(is_same_text(a, b))
#define assert_in_range(value, low, high)                                                                              \
    assert_true(is_in_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high)))

#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_setup_teardown(test, set_up, tear_down) ((struct CMUnitTest){#test, test, set_up, tear_down})
#define cmocka_run_group_tests(tests, set_up, tear_down)                                                               \
    run_tests(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

static inline int is_same_text(const char *a, const char *b)
{
    if (strcmp(a, b) == 0)
        return 1;
    fprintf(stderr, "\"%s\" is not \"%s\"\n", a, b);
    return 0;
}

static inline int is_in_range(uintmax_t value, uintmax_t low, uintmax_t high)
{
    return value >= low && value <= high;
}

static inline int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **),
                            int (*tear_down)(void **))
{
    void *shared = NULL;
    assert_true(!set_up || set_up(&shared) == 0);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = shared;
        fprintf(stderr, "%s\n", test->name);
        assert_true(!test->set_up || test->set_up(&state) == 0);
        test->run(&state);
        assert_true(!test->tear_down || test->tear_down(&state) == 0);
    }
    assert_true(!tear_down || tear_down(&shared) == 0);
    return EXIT_SUCCESS;
}

#endif
