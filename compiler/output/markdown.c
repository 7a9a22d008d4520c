/* Escapes users' text, so that it stays text in Markdown. */
#include "output/markdown.h"

#include "base/controls.h"
#include "base/encoding.h"

static bool is_ascii_control(char byte)
{
    return (unsigned char)byte < 0x80 && first_character(cvc_slice_at(&byte, 1)).is_control;
}

static bool is_alphanumeric(char c)
{
    return c != '_' && cvc_text_is_word(c);
}

/* Character references, unlike backslashes, mean the same to every renderer inside a table. */
const char *markdown_text(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    /* A reference to a bidirectional control would still reorder the page. */
    text = with_wide_controls_escaped(memory, valid_utf8(memory, text));
    for (const char *at = text; *at; at++) {
        bool joins_words = *at == '_' && at > text && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);
        if (is_ascii_control(*at) || (strchr("\\`*_[]<>&|~#$@!", *at) && !joins_words))
            buffer_add_format(&out, "&#%d;", *at);
        else
            buffer_add_char(&out, *at);
    }
    return buffer_text(&out);
}

const char *markdown_code(arena *memory, const char *text)
{
    text = with_wide_controls_escaped(memory, valid_utf8(memory, text));
    bool fits_span = *text && *text != ' ';
    for (const char *at = text; *at; at++)
        fits_span &= !is_ascii_control(*at) && !strchr("`|<\\", *at);
    return fits_span ? arena_format(memory, "`%s`", text)
                     : arena_format(memory, "<code>%s</code>", markdown_text(memory, text));
}
