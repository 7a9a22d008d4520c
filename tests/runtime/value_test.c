/* Numbers from text and back, and the two hashes. */
#include "support.h"

#include "blob/reader.h"
#include "rules/value.h"

#include <float.h>
#include <locale.h>

static void text_converts_as_in_unreal(void **state)
{
    static const struct {
        const char *text;
        int32_t as_int;
        float as_float;
        bool as_bool;
    } rows[] = {
        {"1.5", 1, 1.5F, true},
        {"-0.9", 0, -0.9F, false},
        {"1.0f", 1, 1, true},
        {"1e3", 1, 1000, true},
        {"010", 10, 10, true},
        {"0x10", 0, 0, false},
        {"4 ; note", 4, 4, true},
        {" \t+7", 7, 7, true},
        {".5", 0, 0.5F, false},
        {"1e", 1, 1, true},
        {"1,5", 1, 1, true},
        {"TRUE", 1, 1, true},
        {"on", 1, 1, true},
        {"Yes", 1, 1, true},
        {"off", 0, 0, false},
        {"on ; why", 0, 0, false},
        {"abc", 0, 0, false},
        {"", 0, 0, false},
        {"inf", 0, 0, false},
        {"nan", 0, 0, false},
        {"2147483648", INT32_MAX, 2147483648.0F, true},
        {"-2147483648", INT32_MIN, -2147483648.0F, true},
        {"-99999999999999999999", INT32_MIN, -1e20F, true},
        {"1e39", 1, FLT_MAX, true},
        {"-1e99999999999999999999", -1, -FLT_MAX, true},
        {"1e-60", 1, 0, true},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        cvc_number got = cvc_value_parse(cvc_slice_of(rows[i].text));
        if (got.as_int != rows[i].as_int || got.as_float != rows[i].as_float || got.as_bool != rows[i].as_bool)
            fail_msg("'%s': got %d, %g, %u", rows[i].text, got.as_int, (double)got.as_float, got.as_bool);
    }
}

static void floats_truncate_and_saturate(void **state)
{
    (void)state;
    assert_int_equal(cvc_value_truncate(-1.9F), -1);
    assert_int_equal(cvc_value_truncate(2147483648.0F), INT32_MAX);
    assert_int_equal(cvc_value_truncate(-3e9F), INT32_MIN);
    assert_true(cvc_value_of_float(0.25F).as_bool);
}

static void floats_print_in_their_shortest_form(void **state)
{
    static const struct {
        float value;
        const char *text;
    } rows[] = {{0, "0"},
                {1, "1"},
                {-0.4F, "-0.4"},
                {2097152, "2097152"},
                {1e-6F, "0.000001"},
                {1.5e-7F, "1.5e-7"},
                {1e16F, "1e16"},
                {66.666664F, "66.666664"},
                {FLT_MAX, "3.4028235e38"}};
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        char buffer[CVC_NUMBER_TEXT_SIZE];
        assert_string_equal(cvc_value_format_float(rows[i].value, buffer), rows[i].text);
        assert_true(cvc_value_parse_float(cvc_slice_of(rows[i].text)) == rows[i].value);
    }
}

static float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void expect_strtof(const char *text)
{
    if (cvc_value_parse_float(cvc_slice_of(text)) != strtof(text, NULL))
        fail_msg("'%s' is not rounded as strtof rounds it", text);
}

static void floats_round_correctly_and_read_back(void **state)
{
    uint64_t seed = 1;
    (void)state;
    for (int i = 0; i < 10000; i++) {
        char text[256];
        uint32_t bits = next_random(&seed, 0x7F7FFFFF);
        float value = float_of_bits(bits);
        assert_true(strtof(cvc_value_format_float(value, text), NULL) == value);

        snprintf(text, sizeof text, "%u.%ue%d", next_random(&seed, 10000), next_random(&seed, 10000),
                 (int)next_random(&seed, 30) - 15);
        expect_strtof(text);

        /* Halfway between two floats, and then above that by a digit that is too far out to be kept. */
        snprintf(text, sizeof text, "%.180e", ((double)value + (double)float_of_bits(bits + 1)) / 2);
        expect_strtof(text);
        text[180] = '1';
        expect_strtof(text);
    }
}

static void only_whole_texts_fit_a_type(void **state)
{
    static const struct {
        const char *text;
        bool fits_int, fits_float;
    } rows[] = {{"2", true, true},    {"2.0", true, true}, {"2.5", false, true},        {"1.5f", false, true},
                {"off", true, true},  {"", false, false},  {"2x", false, false},        {"1 2", false, false},
                {"1e3", false, true}, {"-", false, false}, {"2147483648", false, true}, {"-2147483648", true, true}};
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++)
        if (cvc_value_fits(cvc_slice_of(rows[i].text), CVC_TYPE_INT) != rows[i].fits_int ||
            cvc_value_fits(cvc_slice_of(rows[i].text), CVC_TYPE_FLOAT) != rows[i].fits_float)
            fail_msg("'%s'", rows[i].text);
}

static void a_decimal_comma_changes_nothing(void **state)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    text_converts_as_in_unreal(state);
    floats_print_in_their_shortest_form(state);
    setlocale(LC_NUMERIC, "C");
}

static void xxh64_matches_known_digests(void **state)
{
    static const struct {
        const char *text;
        uint64_t seed, digest;
    } rows[] = {
        {"", 0, UINT64_C(0xEF46DB3751D8E999)},
        {"a", 0, UINT64_C(0xD24EC4F1A98C6E5B)},
        {"abc", 0, UINT64_C(0x44BC2CF5AD770999)},
        {"xxhash", 20141025, UINT64_C(0xB559B98D844E0635)},
        {"Nobody inspects the spammish repetition", 0, UINT64_C(0xFBCEA83C8A378BF1)},
        {"The quick brown fox jumps over the lazy dog", 0, UINT64_C(0x0B242D361FDA71BC)},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++)
        if (cvc_format_xxh64((const unsigned char *)rows[i].text, strlen(rows[i].text), rows[i].seed) != rows[i].digest)
            fail_msg("'%s'", rows[i].text);
}

static void sha1_matches_known_digests(void **state)
{
    static const char *const rows[][3] = {
        {"", "", "da39a3ee5e6b4b0d3255bfef95601890afd80709"},
        {"abc", "", "a9993e364706816aba3e25717850c26c9cd0d89d"},
        {"a", "bc", "a9993e364706816aba3e25717850c26c9cd0d89d"},
        {"abcdbcdecdefdefgefghfghighijhijk", "ijkljklmklmnlmnomnopnopq", "84983e441c3bd26ebaae4aa1f95129e5e54670f1"},
    };
    static char million[1000000];
    char hex[CVC_SHA1_HEX_SIZE];
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        cvc_sha1_hex(cvc_slice_of(rows[i][0]), cvc_slice_of(rows[i][1]), hex);
        assert_string_equal(hex, rows[i][2]);
    }
    cvc_sha1_hex(cvc_slice_at(memset(million, 'a', sizeof million), sizeof million), cvc_slice_of(""), hex);
    assert_string_equal(hex, "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_converts_as_in_unreal),          cmocka_unit_test(floats_truncate_and_saturate),
        cmocka_unit_test(floats_print_in_their_shortest_form), cmocka_unit_test(floats_round_correctly_and_read_back),
        cmocka_unit_test(only_whole_texts_fit_a_type),         cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(xxh64_matches_known_digests),         cmocka_unit_test(sha1_matches_known_digests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
