/* The names that a TextureLODGroups entry can use in each dialect: groups, fields and words. */
#ifndef CVARC_SYNTAX_TEXTURE_NAMES_H
#define CVARC_SYNTAX_TEXTURE_NAMES_H

#include "base/near.h"
#include "rules/texture_fields.h"
#include "syntax/dialect.h"

#define TEXTURE_KEY "TextureLODGroups"
#define TEXTURE_GROUP_FIELD "Group"
#define TEXTURE_GROUP_PREFIX "TEXTUREGROUP_"

/* Picks one of MaxLODSize_Low to _Epic. */
#define TEXTURE_QUALITY_CVAR "r.TextureGroup.MaxQualityLevel"

typedef enum texture_field_kind {
    TEXTURE_WHOLE_NUMBER,
    TEXTURE_FRACTION,
    TEXTURE_BOOL,
    TEXTURE_WORD,  /* Any but its own words is skipped. */
    TEXTURE_FILTER /* Any word is kept, and one that is not its own acts as the last of those. */
} texture_field_kind;

typedef struct word_list {
    const char *const *items;
    size_t count;
} word_list;

static inline bool is_texture_key(const char *key)
{
    return cvc_text_lower(*key) == 't' && same_name(key, TEXTURE_KEY);
}

/* The engine's groups, in the order of their numbers. Empty where any name is allowed. */
name_list stock_texture_groups(arena *memory, const dialect *rules);

/* A field of any dialect. This one has those below its `texture_field_count`; cvc_texture_field_name names them. */
bool find_texture_field(cvc_slice name, cvb_texture_field *field);

/* Splits "GROUP.Field" at its last dot. False, with all the text as the group, if what follows is no field. */
bool split_texture_field(const char *text, cvc_slice *group, cvb_texture_field *field);

/* The first `count` of them. */
word_list texture_field_names(arena *memory, size_t count);

/* What a group, a field or a word is likely a slip for. A prefix such as TMGS_ may be left out or misspelt. */
guess guess_texture_name(const char *name, word_list candidates);

texture_field_kind kind_of_texture_field(cvb_texture_field field);

/* Empty for a number. */
word_list words_of_texture_field(const dialect *rules, cvb_texture_field field);

const char *default_of_texture_field(const dialect *rules, cvb_texture_field field);

#endif
