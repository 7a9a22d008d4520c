#include "base/encoding.h"

#include "pattern.h"

enum { REPLACEMENT = 0xFFFD };

size_t encode_utf8(uint32_t code_point, char *out)
{
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF))
        code_point = REPLACEMENT;
    size_t length = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(length == 1 ? code_point : (0xF00U >> length | code_point) & 0xFF);
    return length;
}

size_t utf8_length(cvc_slice text)
{
    uint32_t code_point;
    char shortest[4];
    size_t length = cvc_pattern_decode(text, &code_point);
    bool round_trips = encode_utf8(code_point, shortest) == length && memcmp(shortest, text.start, length) == 0;
    return round_trips && code_point != 0xFFFE && code_point != 0xFFFF ? length : 0;
}

static size_t valid_prefix(cvc_slice text)
{
    size_t at = 0;
    while (at < text.length) {
        bool eight_ascii = text.length - at >= 8 && !(cvc_text_word_at(text.start + at) & UINT64_C(0x8080808080808080));
        size_t length = eight_ascii ? 8 : utf8_length(cvc_slice_from(text, at));
        if (length == 0)
            break;
        at += length;
    }
    return at;
}

static void add_code_point(buffer *out, uint32_t code_point)
{
    char encoded[4];
    buffer_add(out, cvc_slice_at(encoded, encode_utf8(code_point, encoded)));
}

static cvc_slice replace_bad_bytes(arena *memory, cvc_slice text, uint32_t replacement)
{
    buffer out = {.memory = memory};
    RESERVE(memory, out, text.length + 1);
    for (size_t valid; (valid = valid_prefix(text)) < text.length; text = cvc_slice_from(text, valid + 1)) {
        buffer_add(&out, cvc_slice_at(text.start, valid));
        add_code_point(&out, replacement);
    }
    buffer_add(&out, text);
    return buffer_slice(&out);
}

const char *valid_utf8(arena *memory, const char *text)
{
    cvc_slice whole = cvc_slice_of(text);
    return valid_prefix(whole) == whole.length ? text : replace_bad_bytes(memory, whole, REPLACEMENT).start;
}

static cvc_slice from_utf16(arena *memory, cvc_slice bytes, bool big_endian)
{
    const unsigned char *units = (const unsigned char *)bytes.start;
    buffer out = {.memory = memory};
    RESERVE(memory, out, bytes.length / 2 + 1);
    uint32_t lead = 0;
    for (size_t at = 0; at + 1 < bytes.length; at += 2) {
        uint32_t unit = (uint32_t)units[at + !big_endian] << 8 | units[at + big_endian];
        bool completes = lead && (unit & 0xFC00) == 0xDC00;
        if (lead)
            add_code_point(&out, completes ? 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF)) : REPLACEMENT);
        lead = (unit & 0xFC00) == 0xD800 ? unit : 0;
        if (!lead && !completes)
            add_code_point(&out, unit);
    }
    return buffer_slice(&out);
}

static cvc_slice from_windows_1252(arena *memory, cvc_slice bytes)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178,
    };
    buffer out = {.memory = memory};
    RESERVE(memory, out, bytes.length + 1);
    for (size_t at = 0; at < bytes.length; at++) {
        unsigned char byte = (unsigned char)bytes.start[at];
        add_code_point(&out, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
    return buffer_slice(&out);
}

/* Config is mostly ASCII, which in UTF-16 puts zeros on one side of each pair. */
static bool looks_like_utf16(cvc_slice bytes, bool *big_endian)
{
    size_t zeros[2] = {0, 0};
    if (bytes.length % 2 != 0 || !memchr(bytes.start, 0, bytes.length))
        return false;
    for (size_t at = 0; at < bytes.length; at++)
        zeros[at % 2] += bytes.start[at] == 0;
    *big_endian = zeros[0] > zeros[1];
    return zeros[!*big_endian] > 4 * zeros[*big_endian] && zeros[!*big_endian] * 16 >= bytes.length;
}

static void locate_bad_bytes(cvc_slice text, decoded *result)
{
    uint32_t line = 1;
    bool in_comment = false;
    for (size_t at = 0; at < text.length && result->first_bad_entry == 0;) {
        size_t length = utf8_length(cvc_slice_from(text, at));
        char c = text.start[at];
        if (length == 0 && result->first_bad_line == 0)
            result->first_bad_line = line;
        if (length == 0 && !in_comment)
            result->first_bad_entry = line;
        line += c == '\n' || (c == '\r' && text.start[at + 1] != '\n');
        in_comment = c == ';' || (in_comment && c != '\n' && c != '\r');
        at += length > 0 ? length : 1;
    }
}

decoded decode_text(arena *memory, cvc_slice bytes, decoding how)
{
    decoded result = {.text = bytes};
    bool big_endian = cvc_text_starts_with(bytes, "\xFE\xFF");
    if (bytes.length % 2 == 0 && (big_endian || cvc_text_starts_with(bytes, "\xFF\xFE"))) {
        result.text = from_utf16(memory, cvc_slice_from(bytes, 2), big_endian);
    } else if (how == DECODE_AS_MEANT && looks_like_utf16(bytes, &big_endian)) {
        result.text = from_utf16(memory, bytes, big_endian);
    } else {
        if (cvc_text_starts_with(bytes, "\xEF\xBB\xBF"))
            result.text = cvc_slice_from(bytes, 3);
        if (valid_prefix(result.text) < result.text.length) {
            locate_bad_bytes(result.text, &result);
            result.is_windows_1252 = how == DECODE_AS_MEANT;
            result.text = result.is_windows_1252 ? from_windows_1252(memory, result.text)
                                                 : replace_bad_bytes(memory, result.text, '?');
        }
    }
    size_t before_nul = strlen(result.text.start);
    for (size_t at = before_nul; at < result.text.length && !result.lost_text; at++)
        result.lost_text = result.text.start[at] && !cvc_text_is_space(result.text.start[at]);
    result.text.length = before_nul;
    return result;
}
