#include "pattern_blob.h"
#include "rules/pattern.h"
#include "support.h"

static cvc_status open_written(writer *w, cvc_blob *blob)
{
    cvc_slice bytes = finish_blob(w, w->memory);
    return cvc_blob_open(blob, bytes.start, bytes.length);
}

/* Capture group 1, or NULL if there is no match. */
static const char *search(arena *memory, const char *pattern, const char *text)
{
    writer w;
    cvc_blob blob;
    const char *problem;
    cvc_slice capture;
    if (!start_pattern_blob(&w, memory, pattern, &problem))
        fail_msg("'%s' does not compile: %s", pattern, problem);
    assert_int_equal(open_written(&w, &blob), CVC_OK);
    char *odd_scratch = (char *)arena_uninitialized(memory, cvc_blob_scratch_size(&blob) + 1) + 1;
    return cvc_pattern_search(&blob, 0, cvc_slice_of(text), 1, odd_scratch, &capture) ? arena_copy(memory, capture)
                                                                                      : NULL;
}

static void patterns_match_and_capture(void **state)
{
    (void)state;
    static const struct {
        const char *pattern, *text, *capture;
    } rows[] = {
        {"Zeta \\(R\\) ([0-9]+)", "A Zeta (R) 650 v2", "650"},
        {"no group", "has no group", ""},
        {"zeta", "Zeta", NULL},
        {"(?i)zeta ([a-c])", "ZETA B", "B"},
        {"a(?i)b|c", "C", ""},
        {"(?:(?i)a)b", "AB", NULL},
        {"^(\\d+)$", "12\n", "12"},
        {"^(\\d+)\\z", "12\n", NULL},
        {"\\b(G\\d{2})\\b", "G710 G71", "G71"},
        {"(a{2,3}?)", "aaaa", "aa"},
        {"(a|ab)(c|bcd)", "abcd", "a"},
        {"<(.+?)>", "<a><b>", "a"},
        {"([^\\s,]+)", " , x-y,", "x-y"},
        {"\\Q(a+)\\E(b)", "(a+)b", "b"},
        {"^(.)$", "\xC3\xA9", "\xC3\xA9"},
        {"(a*)*b", "aab", ""},
        {"(?<name>x)\\x41\\u0042", "xAB", "x"},
        {"Pad,[8-11]", "Pad,1", NULL},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *capture = search(&memory, rows[i].pattern, rows[i].text);
        if (capture && rows[i].capture ? strcmp(capture, rows[i].capture) != 0 : capture != rows[i].capture)
            fail_msg("'%s' on '%s' gave %s", rows[i].pattern, rows[i].text, capture ? capture : "no match");
    }
    arena_free(&memory);
}

static void refusals_name_the_construct(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"(a)\\1", "back-reference"},
        {"a(?=b)", "look-ahead"},
        {"a(?!b)", "look-ahead"},
        {"(?<=a)b", "look-behind"},
        {"(?<!a)b", "look-behind"},
        {"(?>a)", "atomic"},
        {"a*+", "possessive"},
        {"\\p{L}", "Unicode property"},
        {"[[:alpha:]]", "POSIX class"},
        {"[a-z&&b]", "set operation"},
        {"(?s).", "flag"},
        {"\\R", "'\\R'"},
        {"(a", "')' is missing"},
        {"a)", "has no '('"},
        {"[a", "']' is missing"},
        {"*a", "nothing to repeat"},
        {"a{2,1}", "counted repeat"},
        {"a\\", "backslash"},
        {"(a{999}){999}", "limit of 4096 ops"},
        {"(((){9999}){9999}){9999}", "limit of 4096 ops"},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        writer w;
        const char *problem;
        if (start_pattern_blob(&w, &memory, rows[i][0], &problem) || !strstr(problem, rows[i][1]))
            fail_msg("'%s' gave: %s", rows[i][0], problem ? problem : "no error");
    }
    arena_free(&memory);
}

/* A backtracking matcher would need more than 2^100000 steps for each. */
static void explosive_patterns_finish(void **state)
{
    (void)state;
    static const char *const patterns[] = {"(a+)+$", "(a|aa)*$[bc]", "(a*)*[bc]", "(.*a){12}[bc]", "^(\\w+\\s?)*$"};
    enum { LENGTH = 100000 };
    arena memory = {0};
    char *text = memset(NEW_ARRAY(&memory, char, LENGTH + 2), 'a', LENGTH);
    text[LENGTH] = '!';
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_null(search(&memory, patterns[i], text));
    arena_free(&memory);
}

static void damaged_programs_are_refused_at_open(void **state)
{
    (void)state;
    /* The program is: save, try, char, jump, class, save, assert, match. */
    static const struct {
        const char *damage;
        cvb_table table;
        uint32_t field, value;
    } rows[] = {
        {"an unknown op", CVB_OPS, 0, CVB_OP_COUNT},
        {"a branch out of the program", CVB_OPS, 3, 8},
        {"no code point", CVB_OPS, 5, 0x110000},
        {"a jump out of the program", CVB_OPS, 7, 9},
        {"a class that is missing", CVB_OPS, 9, 1},
        {"an unknown assertion", CVB_OPS, 13, CVB_ASSERTION_COUNT},
        {"no final match", CVB_OPS, 14, CVB_OP_CHAR},
        {"more ops than there are", CVB_PATTERNS, CVB_LENGTH, 9},
        {"no ops", CVB_PATTERNS, CVB_LENGTH, 0},
        {"a literal outside the text", CVB_PATTERNS, CVB_PATTERN_LITERAL, 999},
        {"ranges that are missing", CVB_CLASSES, CVB_LENGTH, 2},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        writer w;
        cvc_blob blob;
        const char *problem;
        assert_true(start_pattern_blob(&w, &memory, "(a|\\d)$", &problem));
        assert_int_equal(open_written(&w, &blob), CVC_OK);
        w.tables[rows[i].table].items[rows[i].field] = rows[i].value;
        if (open_written(&w, &blob) != CVC_ERR_CORRUPT)
            fail_msg("%s was not refused", rows[i].damage);
    }
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_and_capture),
        cmocka_unit_test(refusals_name_the_construct),
        cmocka_unit_test(explosive_patterns_finish),
        cmocka_unit_test(damaged_programs_are_refused_at_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
