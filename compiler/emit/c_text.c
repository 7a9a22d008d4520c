#include "emit/c_text.h"

#include "base/encoding.h"

enum { LONGEST_COMMENT = 200 };

/* The keywords of C and C++, and the macros and types that system headers spell in lower case. */
static const char TAKEN_WORDS[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t char32_t"
    " class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum errno explicit export extern false far float for friend"
    " goto i386 if inline int interface linux long main mutable namespace near new noexcept noreturn not not_eq nullptr"
    " operator or or_eq private protected public register reinterpret_cast requires restrict return short signed"
    " size_t sizeof small static static_assert static_cast stderr stdin stdout struct switch template this"
    " thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void"
    " volatile wchar_t while xor xor_eq ";

const char *c_string(arena *memory, const char *text)
{
    if (!text)
        return "NULL";
    buffer out = {.memory = memory};
    buffer_add_char(&out, '"');
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool would_start_trigraph = byte == '?' && at > text && at[-1] == '?';
        if (byte == '"' || byte == '\\' || would_start_trigraph)
            buffer_add_char(&out, '\\');
        if (byte < ' ' || byte > '~')
            buffer_add_format(&out, "\\%03o", byte);
        else
            buffer_add_char(&out, *at);
    }
    buffer_add_char(&out, '"');
    return buffer_text(&out);
}

/* U+202A to U+202E and U+2066 to U+2069 reorder what a reader sees, and compilers warn of them. */
static bool is_direction_mark(const unsigned char *at)
{
    return at[0] == 0xE2 &&
           ((at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE) || (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9));
}

const char *c_comment(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    buffer_add_text(&out, "/* ");
    for (const char *at = valid_utf8(memory, clipped(memory, text, LONGEST_COMMENT)); *at; at++) {
        if (is_direction_mark((const unsigned char *)at)) {
            at += 2;
            continue;
        }
        char last = LAST(out);
        if ((last == '*' && *at == '/') || (last == '/' && *at == '*') || (last == '?' && *at == '?'))
            buffer_add_char(&out, ' ');
        if ((unsigned char)*at > ' ')
            buffer_add_char(&out, *at);
        else if (last != ' ')
            buffer_add_char(&out, ' ');
    }
    buffer_add_text(&out, LAST(out) == ' ' ? "*/" : " */");
    return buffer_text(&out);
}

static bool is_taken(const char *name)
{
    for (const char *at = TAKEN_WORDS; (at = strstr(at + 1, name)) != NULL;)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

bool is_c_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!cvc_text_is_word(*at))
            return false;
    return *name && !cvc_text_is_digit(*name) && !is_taken(name);
}

const char *c_name(arena *memory, const char *text, const char *guard)
{
    buffer out = {.memory = memory};
    bool has_lower_case = false;
    for (const char *at = text; *at; at++) {
        has_lower_case |= *at >= 'a' && *at <= 'z';
        if (cvc_text_is_word(*at) && *at != '_')
            buffer_add_char(&out, *at);
        else if (out.count > 0 && LAST(out) != '_')
            buffer_add_char(&out, '_');
    }
    const char *name = buffer_text(&out);
    return has_lower_case && is_c_name(name) ? name : arena_format(memory, "%s%s", guard, name);
}
