/* A slot is one value of a variable: the blob's, a state's or the host's, at one set-by tag. */
#ifndef CVC_SLOT_H
#define CVC_SLOT_H

#include "rules/value.h"

enum {
    SLOT_EMPTY,  /* Only in the undo log, and as the argument that removes a slot. */
    SLOT_ENTRY,  /* The index of one of the blob's entries, and the patch that it is from. */
    SLOT_NUMBER, /* A cvc_scalar. */
    SLOT_TEXT,   /* A string that the slot owns. */
    SLOT_FORM = 3,
    SLOT_CONFIG = 4,       /* It came from config, so the variable's flags may refuse it. */
    SLOT_PLAYERS_ONLY = 8, /* With SLOT_CONFIG: it is refused unless the variable is the player's. */
    SLOT_NO_NUMBER = 16    /* With SLOT_CONFIG: saved text that is no number, so that only a string takes it. */
};

/* Who wrote a value. At one tag, the source that comes later here wins. */
typedef enum cvc_slot_source { SOURCE_BLOB, SOURCE_STATE, SOURCE_HOST } cvc_slot_source;

/* The blob's and the host's at every tag, and the states' at one. */
enum { INLINE_SLOTS = 3, MAX_SLOTS = 2 * CVC_SET_BY_COUNT + 1 };

/* A variable knows a patch by its row plus one. */
enum { NO_PATCH };

/* A tag plus a source, which fits in a byte. A variable has at most one slot for each key, and the larger key wins.
 * So every tag must be a multiple of KEYS_PER_TAG, and there can be no more sources than that. */
typedef unsigned cvc_slot_key;
enum { KEYS_PER_TAG = 5 };

/* Bytes, so that slots pack without padding. */
typedef struct cvc_slot {
    unsigned char payload[8];
    uint8_t key, bits;
} cvc_slot;

static inline cvc_slot_key cvc_make_key(cvc_set_by set_by, cvc_slot_source source)
{
    return (unsigned)set_by + (unsigned)source;
}

/* Where a group's level puts the values of its members. */
static inline cvc_slot_key cvc_level_key(void)
{
    return cvc_make_key(CVC_BY_SCALABILITY, SOURCE_BLOB);
}

/* Where the player's choices go. */
static inline cvc_slot_key cvc_choice_key(void)
{
    return cvc_make_key(CVC_BY_GAME_SETTING, SOURCE_HOST);
}

/* Where the value of the last active state goes. */
static inline cvc_slot_key cvc_state_key(void)
{
    return cvc_make_key(CVC_BY_GAME_OVERRIDE, SOURCE_STATE);
}

/* A number in the type of its variable. */
typedef union cvc_scalar {
    int32_t whole;
    float real;
} cvc_scalar;

/* What is to go into a slot. Unlike one, it travels in registers. */
typedef struct cvc_content {
    uint64_t payload;
    cvc_slot_key key;
    unsigned bits;
} cvc_content;

static inline cvc_scalar cvc_scalar_of_float(float real)
{
    cvc_scalar scalar;
    scalar.real = real;
    return scalar;
}

static inline cvc_scalar cvc_scalar_of_int(int32_t whole, unsigned type)
{
    cvc_scalar scalar = {type == CVC_TYPE_BOOL ? whole != 0 : whole};
    return scalar;
}

static inline cvc_scalar cvc_scalar_of_number(cvc_number number, unsigned type)
{
    if (type == CVC_TYPE_FLOAT)
        return cvc_scalar_of_float(number.as_float);
    return cvc_scalar_of_int(type == CVC_TYPE_BOOL ? (int32_t)number.as_bool : number.as_int, type);
}

static inline cvc_number cvc_number_of_scalar(cvc_scalar scalar, unsigned type)
{
    return type == CVC_TYPE_FLOAT ? cvc_value_of_float(scalar.real) : cvc_value_of_int(scalar.whole);
}

static inline cvc_content cvc_no_content(cvc_slot_key key)
{
    cvc_content content = {0, key, SLOT_EMPTY};
    return content;
}

static inline cvc_content cvc_patch_content(uint32_t entry, uint32_t patch, cvc_slot_key key)
{
    cvc_content content = {(uint64_t)patch << 32 | entry, key, SLOT_ENTRY | SLOT_CONFIG};
    return content;
}

static inline cvc_content cvc_entry_content(uint32_t entry, cvc_set_by set_by)
{
    return cvc_patch_content(entry, NO_PATCH, cvc_make_key(set_by, SOURCE_BLOB));
}

static inline cvc_content cvc_scalar_content(cvc_scalar scalar, cvc_slot_key key, unsigned bits)
{
    uint32_t word;
    memcpy(&word, &scalar, sizeof word);
    cvc_content content = {word, key, SLOT_NUMBER | bits};
    return content;
}

static inline cvc_content cvc_pointer_content(const char *text, cvc_slot_key key, unsigned bits)
{
    cvc_content content = {0, key, SLOT_TEXT | bits};
    memcpy(&content.payload, &text, sizeof text);
    return content;
}

static inline cvc_content cvc_slot_content(const cvc_slot *slot)
{
    cvc_content content = {0, slot->key, slot->bits};
    memcpy(&content.payload, slot->payload, sizeof content.payload);
    return content;
}

static inline void cvc_fill_slot(cvc_slot *slot, cvc_content content)
{
    memcpy(slot->payload, &content.payload, sizeof slot->payload);
    slot->key = (uint8_t)content.key;
    slot->bits = (uint8_t)content.bits;
}

static inline unsigned cvc_slot_form(const cvc_slot *slot)
{
    return slot->bits & (unsigned)SLOT_FORM;
}

static inline bool cvc_slot_is_hosts(const cvc_slot *slot)
{
    return slot->key % KEYS_PER_TAG == SOURCE_HOST;
}

static inline cvc_set_by cvc_slot_tag(const cvc_slot *slot)
{
    return (cvc_set_by)(slot->key - slot->key % KEYS_PER_TAG);
}

static inline uint32_t cvc_slot_entry(const cvc_slot *slot)
{
    return (uint32_t)cvc_slot_content(slot).payload;
}

/* NO_PATCH also for no slot, and for one of another form. */
static inline uint32_t cvc_slot_patch(const cvc_slot *slot)
{
    bool is_entry = slot && cvc_slot_form(slot) == SLOT_ENTRY;
    return is_entry ? (uint32_t)(cvc_slot_content(slot).payload >> 32) : (uint32_t)NO_PATCH;
}

static inline cvc_scalar cvc_slot_scalar(const cvc_slot *slot)
{
    uint32_t word = cvc_slot_entry(slot);
    cvc_scalar scalar;
    memcpy(&scalar, &word, sizeof scalar);
    return scalar;
}

/* NULL for a slot of another form. */
static inline char *cvc_slot_text(const cvc_slot *slot)
{
    char *text = NULL;
    if (cvc_slot_form(slot) == SLOT_TEXT)
        memcpy(&text, slot->payload, sizeof text);
    return text;
}

#endif
