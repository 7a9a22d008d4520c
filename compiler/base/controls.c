/* Tells control characters from text, for every output. */
#include "base/controls.h"

#include "rules/pattern.h"

static bool is_control(uint32_t code_point)
{
    static const struct {
        uint32_t first, last;
    } ranges[] = {
        {0x0000, 0x001F}, /* C0 */
        {0x007F, 0x009F}, /* DEL and C1 */
        {0x061C, 0x061C}, /* The Arabic letter mark */
        {0x200E, 0x200F}, /* Direction marks */
        {0x2028, 0x202E}, /* Line and paragraph separators, embeddings and overrides */
        {0x2066, 0x2069}, /* Isolates */
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && code_point >= ranges[i].first; i++)
        if (code_point <= ranges[i].last)
            return true;
    return false;
}

character first_character(cvc_slice text)
{
    character first = {.code_point = (unsigned char)*text.start, .length = 1};
    if (first.code_point >= 0x80) {
        uint32_t decoded;
        first.length = cvc_pattern_decode(text, &decoded);
        if (first.length > 1)
            first.code_point = decoded;
    }
    first.is_control = is_control(first.code_point);
    return first;
}

const char *with_wide_controls_escaped(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    const char *unwritten = text;
    for (cvc_slice rest = cvc_slice_of(text); rest.length > 0;) {
        /* Nearly all of a report's megabytes are ASCII. */
        if ((unsigned char)*rest.start < 0x80) {
            rest.start++;
            rest.length--;
            continue;
        }
        character next = first_character(rest);
        if (next.is_control && next.length > 1) {
            buffer_add(&out, cvc_slice_at(unwritten, (size_t)(rest.start - unwritten)));
            buffer_add_format(&out, "\\u%04x", (unsigned)next.code_point);
            unwritten = rest.start + next.length;
        }
        rest = cvc_slice_from(rest, next.length);
    }
    if (unwritten == text)
        return text;
    buffer_add_text(&out, unwritten);
    return buffer_text(&out);
}
