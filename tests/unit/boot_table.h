/* Tables of small projects, each with the value that one cvar should end up with. */
#ifndef CVARC_TEST_BOOT_TABLE_H
#define CVARC_TEST_BOOT_TABLE_H

#include "memory_tree.h"

typedef struct boot_case {
    const char *rule;
    const char *wanted; /* Of r.A: "VALUE SET_BY", "unset" or "refused". Then " | " and any warnings of `check`. */
    setup options;      /* The dialect is ue5.6 unless given. */
    test_file files[MOST_TEST_FILES];
    const char *platform;      /* Android unless given. */
    const char *feature, *set; /* For the options of these names. */
} boot_case;

void expect_boots(const boot_case *rows, size_t count);

#endif
