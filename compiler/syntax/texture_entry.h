/* The text of one TextureLODGroups entry, read as the engine reads it: what it cannot use is skipped, and noted. */
#ifndef CVARC_SYNTAX_TEXTURE_ENTRY_H
#define CVARC_SYNTAX_TEXTURE_ENTRY_H

#include "syntax/texture_names.h"

/* Every field of a group. Those that the dialect lacks are zero. */
typedef struct texture_values {
    int32_t numbers[CVB_TEXTURE_FIELD_COUNT];
    const char *texts[CVB_TEXTURE_FIELD_COUNT]; /* In their usual spelling. NULL for a whole number. */
    uint32_t written;                           /* A bit for each field that the entry gives. */
} texture_values;

typedef enum texture_slip_kind {
    SLIP_NO_OPENING,
    SLIP_NO_CLOSING,
    SLIP_AFTER_CLOSING,
    SLIP_NO_VALUE,
    SLIP_UNKNOWN_FIELD,
    SLIP_REPEATED_FIELD,
    SLIP_UNKNOWN_WORD,
    SLIP_NOT_A_NUMBER
} texture_slip_kind;

typedef struct texture_slip {
    texture_slip_kind kind;
    cvc_slice part;          /* Of the entry's text. */
    cvb_texture_field field; /* For a word or a number. */
} texture_slip;

typedef struct parsed_texture {
    const char *text;
    cvc_slice group; /* Within the text. Its start is NULL if the entry has no Group. */
    texture_values values;
    VECTOR(texture_slip) slips;
} parsed_texture;

texture_values default_texture_values(const dialect *rules);

/* Borrows `text`. */
parsed_texture *parse_texture_entry(arena *memory, const dialect *rules, const texture_values *defaults,
                                    const char *text);

static inline bool is_written(const texture_values *values, cvb_texture_field field)
{
    return (values->written & CVB_TEXTURE_BIT(field)) != 0;
}

bool same_texture_value(const texture_values *one, const texture_values *other, cvb_texture_field field);
const char *texture_value_text(arena *memory, const texture_values *values, cvb_texture_field field);

#endif
