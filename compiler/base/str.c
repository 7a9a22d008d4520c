#include "base/str.h"

#include "rules/value.h"

bool has_prefix(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix && cvc_text_lower(*text) != cvc_text_lower(*prefix))
            return false;
    return true;
}

bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && same_name(text + length - strlen(suffix), suffix);
}

const char *without_suffix(arena *memory, const char *text, const char *suffix)
{
    if (!has_suffix(text, suffix))
        return text;
    return arena_copy(memory, cvc_slice_at(text, strlen(text) - strlen(suffix)));
}

bool has_name(const name_list *names, const char *name)
{
    EACH(const char *const, item, *names)
        if (same_name(*item, name))
            return true;
    return false;
}

void add_name_once(arena *memory, name_list *names, const char *name)
{
    if (!has_name(names, name))
        PUSH(memory, *names, name);
}

int compare_names(const char *a, const char *b)
{
    for (; *a && (*a == *b || cvc_text_lower(*a) == cvc_text_lower(*b)); a++)
        b++;
    return cvc_text_lower(*a) - cvc_text_lower(*b);
}

int compare_name_items(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = compare_names(left, right);
    return order != 0 ? order : strcmp(left, right);
}

/* Only the latest star is ever tried again, so no pattern takes exponential time. */
bool name_fits(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_reached = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reached = name;
        } else if (*pattern == '?' || cvc_text_lower(*pattern) == cvc_text_lower(*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_reached;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool is_all_digits(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

cvc_slice with_plain_spaces(arena *memory, cvc_slice text)
{
    if (text.length == 0 || !memchr(text.start, NO_BREAK_SPACE[0], text.length))
        return text;
    buffer plain = {.memory = memory};
    while (text.length > 0) {
        bool is_no_break = cvc_text_starts_with(text, NO_BREAK_SPACE);
        buffer_add(&plain, cvc_slice_at(is_no_break ? " " : text.start, 1));
        text = cvc_slice_from(text, is_no_break ? strlen(NO_BREAK_SPACE) : 1);
    }
    return buffer_slice(&plain);
}

cvc_slice word_as_number(cvc_slice text)
{
    const char *number = cvc_value_of_word(text);
    return number ? cvc_slice_of(number) : text;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

const char *clipped(arena *memory, const char *text, size_t limit)
{
    if (strlen(text) <= limit)
        return text;
    while (limit > 0 && ((unsigned char)text[limit] & 0xC0) == 0x80)
        limit--;
    return arena_format(memory, "%.*s...", (int)limit, text);
}

const char *join_names(arena *memory, const name_list *names, size_t limit)
{
    buffer out = {.memory = memory};
    size_t shown = names->count > limit + 1 ? limit : names->count;
    for (size_t i = 0; i < shown; i++) {
        if (i > 0)
            buffer_add_text(&out, i + 1 == names->count ? " and " : ", ");
        buffer_add_text(&out, names->items[i]);
    }
    if (shown < names->count)
        buffer_add_format(&out, " and %zu more", names->count - shown);
    return buffer_text(&out);
}

void buffer_add(buffer *out, cvc_slice text)
{
    if (text.length == 0)
        return;
    RESERVE(out->memory, *out, text.length + 1);
    memcpy(out->items + out->count, text.start, text.length);
    out->count += text.length;
}

void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, cvc_slice_of(text));
}

void buffer_add_char(buffer *out, char c)
{
    PUSH(out->memory, *out, c);
}

void buffer_add_format(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_add_text(out, arena_vformat(out->memory, format, arguments));
    va_end(arguments);
}

const char *buffer_text(buffer *out)
{
    buffer_add_char(out, '\0');
    out->count--;
    return out->items;
}

cvc_slice buffer_slice(buffer *out)
{
    return cvc_slice_at(buffer_text(out), out->count);
}

cvc_slice take_line(const char **at)
{
    cvc_slice line = cvc_slice_at(*at, strcspn(*at, "\r\n"));
    *at += line.length;
    *at += **at == '\r';
    *at += **at == '\n';
    return line;
}
