/* cmocka, and seeded random numbers. */
#ifndef CVARC_TEST_SUPPORT_H
#define CVARC_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A number below `bound`, from a sequence that depends only on the seed that *state started as. */
static inline uint32_t random_below(uint64_t *state, size_t bound)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 33) % bound);
}

#define RANDOM_ITEM(state, array) ((array)[random_below(state, sizeof(array) / sizeof *(array))])

#endif
