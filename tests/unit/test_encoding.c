/* From a file's bytes to UTF-8, and back. */
#include "memory_tree.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): an initializer */
#define BYTES(literal)                                                                                                 \
    {                                                                                                                  \
        literal, sizeof(literal) - 1                                                                                   \
    }
#define FFFD "\xEF\xBF\xBD"

static bool same_bytes(cvc_slice first, cvc_slice second)
{
    return first.length == second.length && memcmp(first.start, second.start, first.length) == 0;
}

static void files_are_decoded_and_given_back(void **state)
{
    static const struct {
        const char *rule;
        cvc_slice bytes;
        const char *text;
        decoding how;
        charset set;
        bool comes_back;
    } rows[] = {
        {"plain", BYTES("K=é"), "K=é", DECODE_AS_UNREAL, CHARSET_UTF8, true},
        {"UTF-8 with a mark", BYTES("\xEF\xBB\xBFK"), "K", DECODE_AS_UNREAL, CHARSET_UTF8, true},
        {"little-endian", BYTES("\xFF\xFEK\0\x3D\xD8\0\xDE"), "K😀", DECODE_AS_UNREAL, CHARSET_UTF16LE, true},
        {"big-endian", BYTES("\xFE\xFF\0K\0\xE9"), "Ké", DECODE_AS_UNREAL, CHARSET_UTF16BE, true},
        {"only a mark", BYTES("\xFF\xFE"), "", DECODE_AS_UNREAL, CHARSET_UTF16LE, true},
        {"a second mark is text", BYTES("\xFF\xFE\xFF\xFE"), "\xEF\xBB\xBF", DECODE_AS_UNREAL, CHARSET_UTF16LE, true},
        {"unmarked UTF-16", BYTES("K\0=\0"), "K=", DECODE_AS_MEANT, CHARSET_UTF16LE, true},
        {"unmarked big-endian", BYTES("\0K\0="), "K=", DECODE_AS_MEANT, CHARSET_UTF16BE, true},
        {"Unreal stops at a NUL", BYTES("K\0=\0"), "K", DECODE_AS_UNREAL, CHARSET_UTF8, false},
        {"an odd length is not UTF-16", BYTES("\xFF\xFEK"), "??K", DECODE_AS_UNREAL, CHARSET_UTF8, false},
        {"a lone first half", BYTES("\xFF\xFE\0\xD8K\0"), FFFD "K", DECODE_AS_UNREAL, CHARSET_UTF16LE, false},
        {"a lone second half", BYTES("\xFE\xFF\xDC\0\0K"), FFFD "K", DECODE_AS_UNREAL, CHARSET_UTF16BE, false},
        {"a half before a pair", BYTES("\xFF\xFE\0\xD8\x3D\xD8\0\xDE"), FFFD "😀", DECODE_AS_UNREAL, CHARSET_UTF16LE,
         false},
        {"a cut pair is dropped", BYTES("\xFE\xFF\0K\xD8\0"), "K", DECODE_AS_UNREAL, CHARSET_UTF16BE, false},
        {"but only one", BYTES("\xFF\xFE\0\xD8\0\xD8"), FFFD, DECODE_AS_UNREAL, CHARSET_UTF16LE, false},
        {"Windows-1252", BYTES("\x80\x9F\xE9"), "€Ÿé", DECODE_AS_MEANT, CHARSET_WINDOWS_1252, true},
        {"its undefined bytes", BYTES("\x81\x8D\x8F\x90\x9D"), "\xC2\x81\xC2\x8D\xC2\x8F\xC2\x90\xC2\x9D",
         DECODE_AS_MEANT, CHARSET_WINDOWS_1252, true},
        {"behind UTF-8's mark", BYTES("\xEF\xBB\xBF\xE9"), "é", DECODE_AS_MEANT, CHARSET_WINDOWS_1252, true},
        {"Unreal's bad byte", BYTES("K\xE9"), "K?", DECODE_AS_UNREAL, CHARSET_UTF8, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        arena memory = {0};
        decoded result = decode_text(&memory, rows[i].bytes, rows[i].how);
        expect_text(rows[i].rule, result.text.start, rows[i].text);
        cvc_slice bytes;
        assert_true(encode_text(&memory, result.text, result.encoding, &bytes));
        if (result.encoding.charset != rows[i].set || same_bytes(bytes, rows[i].bytes) != rows[i].comes_back)
            fail_msg("%s: read as set %d, and written as %zu bytes", rows[i].rule, (int)result.encoding.charset,
                     bytes.length);
        arena_free(&memory);
    }
}

static void text_that_an_encoding_lacks_is_refused(void **state)
{
    static const char *const texts[] = {"阴", "ā", "😀", "\xC2\x80"};
    (void)state;
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cvc_slice bytes;
        assert_false(encode_text(&memory, cvc_slice_of(texts[i]), (text_encoding){CHARSET_WINDOWS_1252, NULL}, &bytes));
    }
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_decoded_and_given_back),
        cmocka_unit_test(text_that_an_encoding_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
