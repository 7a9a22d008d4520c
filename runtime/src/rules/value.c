/* Reading and writing numbers, in ways that the locale cannot change. */
#include "rules/value.h"

#include <errno.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    KEPT_DIGITS = 120, /* More than any halfway point between two floats has. */
    EXACT_DIGITS = 7,  /* So many digits, and powers of ten up to EXACT_POWER, are exact in a float. */
    EXACT_POWER = 10,
    HUGE_EXPONENT = 100000000
};

/* digits * 10^exponent, without leading zeros. */
typedef struct decimal {
    char digits[KEPT_DIGITS + 16];
    size_t count;
    long long exponent;
    bool negative;
    size_t consumed; /* 0 if the text does not start with a number. */
} decimal;

int32_t cvc_value_truncate(float value)
{
    if (value > -2147483648.0F && value < 2147483648.0F)
        return (int32_t)value;
    if (value > 0)
        return INT32_MAX;
    return value < 0 ? INT32_MIN : 0;
}

const char *cvc_value_of_word(cvc_slice text)
{
    if (text.length < 2 || text.length > 5 || text.start[0] < 'A')
        return NULL;
    if (cvc_text_equals(text, "true") || cvc_text_equals(text, "yes") || cvc_text_equals(text, "on"))
        return "1";
    if (cvc_text_equals(text, "false") || cvc_text_equals(text, "no") || cvc_text_equals(text, "off"))
        return "0";
    return NULL;
}

static size_t skip_sign(cvc_slice text, size_t at, bool *negative)
{
    *negative = at < text.length && text.start[at] == '-';
    return at < text.length && (*negative || text.start[at] == '+') ? at + 1 : at;
}

static size_t skip_spaces(cvc_slice text)
{
    size_t at = 0;
    while (at < text.length && cvc_text_is_space(text.start[at]))
        at++;
    return at;
}

/* Reads digits from *at on. The result stops growing once it is past `limit`. */
static long long read_digits(cvc_slice text, size_t *at, long long limit)
{
    long long value = 0;
    for (; *at < text.length && cvc_text_is_digit(text.start[*at]); ++*at)
        if (value <= limit)
            value = value * 10 + (text.start[*at] - '0');
    return value;
}

int32_t cvc_value_parse_int(cvc_slice text)
{
    bool negative;
    size_t at = skip_sign(text, skip_spaces(text), &negative);
    long long magnitude = read_digits(text, &at, INT32_MAX);
    if (magnitude > INT32_MAX)
        return negative ? INT32_MIN : INT32_MAX;
    return (int32_t)(negative ? -magnitude : magnitude);
}

static void add_digit(decimal *number, char digit)
{
    if (number->count == 0 && digit == '0')
        return;
    if (number->count < KEPT_DIGITS) {
        number->digits[number->count++] = digit;
        return;
    }
    /* What is dropped can only tip a tie, so the last kept digit remembers that it was not all zeros. */
    if (digit != '0' && number->digits[KEPT_DIGITS - 1] == '0')
        number->digits[KEPT_DIGITS - 1] = '1';
    number->exponent++;
}

static void scan_decimal(cvc_slice text, decimal *number)
{
    size_t at = skip_sign(text, skip_spaces(text), &number->negative);
    bool in_fraction = false;
    bool has_digits = false;
    number->count = 0;
    number->exponent = 0;
    for (; at < text.length; at++) {
        if (text.start[at] == '.' && !in_fraction) {
            in_fraction = true;
            continue;
        }
        if (!cvc_text_is_digit(text.start[at]))
            break;
        has_digits = true;
        add_digit(number, text.start[at]);
        number->exponent -= in_fraction;
    }
    number->consumed = has_digits ? at : 0;
    if (!has_digits || at == text.length || cvc_text_lower(text.start[at]) != 'e')
        return;

    bool negative;
    size_t start = skip_sign(text, at + 1, &negative);
    size_t end = start;
    long long power = read_digits(text, &end, HUGE_EXPONENT);
    if (end > start) {
        number->exponent += negative ? -power : power;
        number->consumed = end;
    }
}

static float magnitude_of(decimal *number)
{
    static const float powers[EXACT_POWER + 1] = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
    if (number->count == 0 || number->exponent < -1000)
        return 0;
    if (number->exponent > 1000)
        return FLT_MAX;
    if (number->count <= EXACT_DIGITS && number->exponent >= -EXACT_POWER && number->exponent <= EXACT_POWER) {
        size_t at = 0;
        float digits = (float)read_digits(cvc_slice_at(number->digits, number->count), &at, INT32_MAX);
        return number->exponent < 0 ? digits / powers[-number->exponent] : digits * powers[number->exponent];
    }
    /* Written without a decimal point, the number means the same to strtof in every locale. */
    snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%d", (int)number->exponent);
    int saved_errno = errno;
    float value = strtof(number->digits, NULL);
    errno = saved_errno;
    return value > FLT_MAX ? FLT_MAX : value;
}

float cvc_value_parse_float(cvc_slice text)
{
    decimal number;
    scan_decimal(text, &number);
    float magnitude = magnitude_of(&number);
    return number.negative && magnitude > 0 ? -magnitude : magnitude;
}

cvc_number cvc_value_parse(cvc_slice text)
{
    const char *word = cvc_value_of_word(text);
    cvc_number number = cvc_value_of_int(word ? word[0] - '0' : cvc_value_parse_int(text));
    if (!word)
        number.as_float = cvc_value_parse_float(text);
    return number;
}

/* "2" or "2.0", within 32 bits. */
static bool is_whole_number(cvc_slice text)
{
    bool negative;
    size_t start = skip_sign(text, 0, &negative);
    size_t at = start;
    if (read_digits(text, &at, INT32_MAX + 1LL) > INT32_MAX + (long long)negative || at == start)
        return false;
    if (at < text.length && text.start[at] == '.')
        for (at++; at < text.length && text.start[at] == '0';)
            at++;
    return at == text.length;
}

bool cvc_value_fits(cvc_slice text, cvc_type type)
{
    if (type == CVC_TYPE_STRING || type == CVC_TYPE_UNKNOWN || cvc_value_of_word(text))
        return true;
    text = cvc_text_trim(text);
    if (text.length > 0 && cvc_text_lower(text.start[text.length - 1]) == 'f')
        text.length--;
    if (type != CVC_TYPE_FLOAT)
        return is_whole_number(text);
    decimal number;
    scan_decimal(text, &number);
    return number.consumed > 0 && number.consumed == text.length;
}

/* Rounds to `count` significant digits. Only the digits and the exponent are taken from printf: its decimal point
 * depends on the locale. Returns the exponent of the first digit. */
static int round_to_digits(float magnitude, int count, char *digits)
{
    char printed[48];
    snprintf(printed, sizeof printed, "%.*e", count - 1, (double)magnitude);
    const char *exponent = strrchr(printed, 'e');
    for (const char *at = printed; at < exponent; at++)
        if (cvc_text_is_digit(*at))
            *digits++ = *at;
    *digits = '\0';
    return cvc_value_parse_int(cvc_slice_of(exponent + 1));
}

static void write_positional(char *out, const char *digits, int count, int exponent)
{
    int last = exponent - count + 1 < 0 ? exponent - count + 1 : 0;
    for (int place = exponent > 0 ? exponent : 0; place >= last; place--) {
        if (place == -1)
            *out++ = '.';
        int index = exponent - place;
        *out++ = (char)(index >= 0 && index < count ? digits[index] : '0');
    }
    *out = '\0';
}

const char *cvc_value_format_float(float value, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    float magnitude = value < 0 ? -value : value;
    char *out = buffer;
    if (value < 0)
        *out++ = '-';
    if (!(magnitude <= FLT_MAX))
        magnitude = magnitude > FLT_MAX ? FLT_MAX : 0;
    /* Fewer digits would round the largest float up, to a number that reads back only because parsing saturates. */
    for (int count = magnitude < FLT_MAX ? 1 : 8; count <= 9; count++) {
        char digits[10] = "";
        int exponent = round_to_digits(magnitude, count, digits);
        if (exponent >= -6 && exponent < 16)
            write_positional(out, digits, count, exponent);
        else
            snprintf(out, CVC_NUMBER_TEXT_SIZE - 1, "%c%s%se%d", digits[0], count > 1 ? "." : "", digits + 1, exponent);
        float read_back = cvc_value_parse_float(cvc_slice_of(out));
        if (!(read_back < magnitude || read_back > magnitude))
            break;
    }
    return buffer;
}

const char *cvc_value_format(cvc_number number, cvc_type type, char buffer[CVC_NUMBER_TEXT_SIZE])
{
    if (type == CVC_TYPE_FLOAT)
        return cvc_value_format_float(number.as_float, buffer);
    if (type == CVC_TYPE_BOOL)
        snprintf(buffer, CVC_NUMBER_TEXT_SIZE, "%s", number.as_bool ? "true" : "false");
    else
        snprintf(buffer, CVC_NUMBER_TEXT_SIZE, "%ld", (long)number.as_int);
    return buffer;
}
