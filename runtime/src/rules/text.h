/* ASCII text helpers that ignore the locale. The compiler uses them too. */
#ifndef CVC_TEXT_H
#define CVC_TEXT_H

#include "cvarc/blob.h"

#include <string.h>

/* Borrowed text that need not end in a NUL. */
typedef struct cvc_slice {
    const char *start;
    size_t length;
} cvc_slice;

static inline cvc_slice cvc_slice_at(const char *start, size_t length)
{
    cvc_slice slice = {start, length};
    return slice;
}

static inline cvc_slice cvc_slice_of(const char *text)
{
    return cvc_slice_at(text, strlen(text));
}

static inline cvc_slice cvc_slice_from(cvc_slice slice, size_t offset)
{
    return cvc_slice_at(slice.start + offset, slice.length - offset);
}

static inline int cvc_text_lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : (unsigned char)character;
}

static inline bool cvc_text_is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool cvc_text_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool cvc_text_is_word(char character)
{
    return cvc_text_is_digit(character) || character == '_' ||
           (cvc_text_lower(character) >= 'a' && cvc_text_lower(character) <= 'z');
}

static inline uint64_t cvc_text_word_at(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Eight bytes of a text that has at least that many. Where they would pass its end, the last eight. */
static inline uint64_t cvc_text_word_within(cvc_slice text, size_t at)
{
    size_t last = text.length - 8;
    return cvc_text_word_at(text.start + (at < last ? at : last));
}

/* Setting bit 5 of every byte folds case, and a little more, which only a hash may do. */
static inline uint64_t cvc_text_mix(uint64_t hash, uint64_t word)
{
    return (hash << 21 | hash >> 43) + (word | UINT64_C(0x2020202020202020)) * UINT64_C(0x9E3779B97F4A7C15);
}

static inline uint32_t cvc_text_hash(cvc_slice text)
{
    uint64_t hash = text.length;
    if (text.length < 8) {
        uint64_t word = 0;
        for (size_t at = 0; at < text.length; at++)
            word = word << 8 | (unsigned char)text.start[at];
        hash = cvc_text_mix(hash, word);
    } else {
        for (size_t at = 0; at < text.length; at += 8)
            hash = cvc_text_mix(hash, cvc_text_word_within(text, at));
    }
    return (uint32_t)(((hash ^ hash >> 32) * UINT64_C(0xC2B2AE3D27D4EB4F)) >> 32);
}

/* These ignore ASCII case. */
int cvc_text_compare(cvc_slice left, cvc_slice right);
bool cvc_text_equals(cvc_slice left, const char *right);
bool cvc_text_starts_with(cvc_slice text, const char *prefix);
bool cvc_text_contains(cvc_slice text, cvc_slice part);

cvc_slice cvc_text_trim(cvc_slice text);

/* Removes one pair of double quotes around the whole text. */
cvc_slice cvc_text_unquote(cvc_slice text);

/* Moves the text before the first `separator`, or all of it, from *rest to *head. Returns whether there was one. */
bool cvc_text_cut(cvc_slice *rest, char separator, cvc_slice *head);

/* Takes the next word from *rest, with any quotes still in it. White space in double quotes does not end a word. */
bool cvc_text_next_word(cvc_slice *rest, cvc_slice *word);

/* Advances *rest past the next launch switch that starts with `name`, as "dp=", and gives what follows the name. */
bool cvc_text_next_switch(cvc_slice *rest, const char *name, cvc_slice *value);

/* Whether the command line has the switch -name, with no value. */
bool cvc_text_has_switch(cvc_slice command_line, const char *name);

/* The profile and the bucket that a command line names. */
bool cvc_text_launch_profile(cvc_slice command_line, cvc_slice *profile);
bool cvc_text_launch_bucket(cvc_slice command_line, cvc_bucket *bucket);

#endif
