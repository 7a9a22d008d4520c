/* Comparing, building and suggesting text. */
#ifndef CVARC_STR_H
#define CVARC_STR_H

#include "base/arena.h"

typedef VECTOR(const char *) name_list;

/* These ignore ASCII case. */
bool has_prefix(const char *text, const char *prefix);
bool has_suffix(const char *text, const char *suffix);
bool has_name(const name_list *names, const char *name);
void add_name_once(arena *memory, name_list *names, const char *name);

/* The text up to the suffix, in any letter case; `text` itself if it does not end so. */
const char *without_suffix(arena *memory, const char *text, const char *suffix);

/* By lower-cased text. The second is for sorting an array of names, or of structs that start with one. */
int compare_names(const char *a, const char *b);
int compare_name_items(const void *a, const void *b);

/* Most names that are compared differ in their first letter, or else are spelt alike. */
static inline bool same_name(const char *a, const char *b)
{
    return cvc_text_lower(*a) == cvc_text_lower(*b) && (strcmp(a, b) == 0 || compare_names(a, b) == 0);
}

/* `*` stands for any text and `?` for any one character. Letter case is ignored. */
bool name_fits(const char *pattern, const char *name);

bool is_all_digits(const char *text);

/* The line at *at, without its end, which may be CR, LF or both. Moves *at past it. */
cvc_slice take_line(const char **at);

/* Text that is pasted from a web page has these. */
#define NO_BREAK_SPACE "\302\240"

/* The text with a plain space for each of them; `text` itself if it has none. */
cvc_slice with_plain_spaces(arena *memory, cvc_slice text);

/* "1" for True, Yes and On, and "0" for their opposites, as config reads them. Any other text stays. */
cvc_slice word_as_number(cvc_slice text);

/* "s" unless the count is 1. */
const char *plural(size_t count);

/* Shortens users' text for a message, ending it with "...". */
const char *clipped(arena *memory, const char *text, size_t limit);

/* "a, b and 3 more". */
const char *join_names(arena *memory, const name_list *names, size_t limit);

/* Text under construction. Only `memory` needs setting. */
typedef struct buffer {
    arena *memory;
    char *items;
    size_t count, capacity;
} buffer;

void buffer_add(buffer *out, cvc_slice text);
void buffer_add_text(buffer *out, const char *text);
void buffer_add_char(buffer *out, char c);
void buffer_add_format(buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* What has been added so far, ended by a NUL. */
const char *buffer_text(buffer *out);
cvc_slice buffer_slice(buffer *out);

#endif
