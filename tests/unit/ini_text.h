/* Parses bytes that a test gives as a literal, which may hold NULs. */
#ifndef CVARC_TEST_INI_TEXT_H
#define CVARC_TEST_INI_TEXT_H

#include "memory_tree.h"

#include "syntax/parse.h"

#define BYTES(literal)                                                                                                 \
    {                                                                                                                  \
        literal, sizeof(literal) - 1                                                                                   \
    }

static inline const dialect *test_dialect(const char *name)
{
    bool is_exact;
    return dialect_named(name, &is_exact);
}

static inline ini_file *read_test_ini(arena *memory, cvc_slice bytes, const dialect *rules)
{
    decoded result = decode_text(memory, bytes, rules->reads_as_meant ? DECODE_AS_MEANT : DECODE_AS_UNREAL);
    return read_ini(memory, decoded_source(memory, "test.ini", bytes, &result), rules, false);
}

static inline void expect_bytes(const char *rule, cvc_slice got, cvc_slice wanted)
{
    if (got.length != wanted.length || memcmp(got.start, wanted.start, got.length) != 0)
        fail_msg("%s: the bytes differ; got %zu, wanted %zu", rule, got.length, wanted.length);
}

#endif
