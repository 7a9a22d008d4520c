/* Decides which encoding a file is in, and checks UTF-8. Converting is left to the system. */
#include "base/encoding.h"

#include "rules/pattern.h"

enum { REPLACEMENT = 0xFFFD };

static const char *const MARKS[] = {
    [CHARSET_UTF8] = "\xEF\xBB\xBF", [CHARSET_UTF16LE] = "\xFF\xFE", [CHARSET_UTF16BE] = "\xFE\xFF"};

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
        char byte = text.start[at];
        if (length == 0 && result->first_bad_line == 0)
            result->first_bad_line = line;
        if (length == 0 && !in_comment)
            result->first_bad_entry = line;
        line += byte == '\n' || (byte == '\r' && text.start[at + 1] != '\n');
        in_comment = byte == ';' || (in_comment && byte != '\n' && byte != '\r');
        at += length > 0 ? length : 1;
    }
}

/* UTF-8 is the answer until its bytes prove bad. */
static text_encoding encoding_of(cvc_slice bytes, decoding how)
{
    for (charset set = CHARSET_UTF16LE; set <= CHARSET_UTF16BE && bytes.length % 2 == 0; set++)
        if (cvc_text_starts_with(bytes, MARKS[set]))
            return (text_encoding){set, MARKS[set]};
    bool big_endian;
    if (how == DECODE_AS_MEANT && looks_like_utf16(bytes, &big_endian))
        return (text_encoding){big_endian ? CHARSET_UTF16BE : CHARSET_UTF16LE, NULL};
    return (text_encoding){CHARSET_UTF8, cvc_text_starts_with(bytes, MARKS[CHARSET_UTF8]) ? MARKS[CHARSET_UTF8] : NULL};
}

/* A file that is cut off after the first half of a surrogate pair ends before it. */
static cvc_slice without_cut_pair(cvc_slice bytes, charset set)
{
    bool is_utf16 = set == CHARSET_UTF16LE || set == CHARSET_UTF16BE;
    size_t high_byte_from_end = set == CHARSET_UTF16LE ? 1 : 2;
    if (is_utf16 && bytes.length > 0 && (bytes.start[bytes.length - high_byte_from_end] & 0xFC) == 0xD8)
        bytes.length -= 2;
    return bytes;
}

decoded decode_text(arena *memory, cvc_slice bytes, decoding how)
{
    decoded result = {.encoding = encoding_of(bytes, how)};
    result.text = cvc_slice_from(bytes, result.encoding.mark ? strlen(result.encoding.mark) : 0);
    if (result.encoding.charset == CHARSET_UTF8 && valid_prefix(result.text) < result.text.length) {
        locate_bad_bytes(result.text, &result);
        if (how == DECODE_AS_MEANT)
            result.encoding.charset = CHARSET_WINDOWS_1252;
        else
            result.text = replace_bad_bytes(memory, result.text, '?');
    }
    charset set = result.encoding.charset;
    if (set != CHARSET_UTF8)
        result.failure = os_convert(memory, set, CHARSET_UTF8, without_cut_pair(result.text, set), &result.text);
    if (result.failure)
        result.text = cvc_slice_of("");

    size_t before_nul = strlen(result.text.start);
    for (size_t at = before_nul; at < result.text.length && !result.lost_text; at++)
        result.lost_text = result.text.start[at] && !cvc_text_is_space(result.text.start[at]);
    result.text.length = before_nul;
    return result;
}

bool encode_text(arena *memory, cvc_slice text, text_encoding encoding, cvc_slice *bytes)
{
    cvc_slice body = text;
    cvc_slice read_back = text;
    /* Systems differ in what they write for a character that the set lacks, so only reading it back can tell. */
    if (encoding.charset != CHARSET_UTF8 && (os_convert(memory, CHARSET_UTF8, encoding.charset, text, &body) ||
                                             os_convert(memory, encoding.charset, CHARSET_UTF8, body, &read_back)))
        return false;
    buffer out = {.memory = memory};
    buffer_add_text(&out, encoding.mark ? encoding.mark : "");
    buffer_add(&out, body);
    *bytes = buffer_slice(&out);
    return read_back.length == text.length && memcmp(read_back.start, text.start, text.length) == 0;
}
