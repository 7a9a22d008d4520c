/* Stores and compares values. */
#include "model/settings.h"

value_table empty_value_table(arena *memory)
{
    return (value_table){.memory = memory, .by_text.exact = true, .by_number.exact = true};
}

static cvar_value *store_text(value_table *table, cvc_slice text)
{
    map_slot *slot = map_insert_copy(table->memory, &table->by_text, text);
    if (!slot->pointer) {
        cvar_value *made = slot->pointer = NEW(table->memory, cvar_value);
        *made = (cvar_value){slot->key, cvc_value_parse(text), (uint32_t)table->by_text.count - 1};
    }
    return slot->pointer;
}

const cvar_value *intern_text(value_table *table, cvc_slice text)
{
    return store_text(table, text);
}

/* Every boot asks for the same few numbers, and printing one is slow. So `known` remembers it. */
static const cvar_value *store_number(value_table *table, void **known, cvc_number number, cvc_type type)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    if (!*known)
        *known = store_text(table, cvc_slice_of(cvc_value_format(number, type, text)));
    return *known;
}

static void **number_slot(value_table *table, cvc_type type, uint32_t bits)
{
    const uint32_t key[] = {type, bits};
    return &map_insert_copy(table->memory, &table->by_number, BYTES_OF(key))->pointer;
}

const cvar_value *intern_int(value_table *table, int32_t number)
{
    bool is_level = number >= 0 && number < CVB_MAX_LEVELS;
    void **known = is_level ? &table->levels[number] : number_slot(table, CVC_TYPE_INT, (uint32_t)number);
    return store_number(table, known, cvc_value_of_int(number), CVC_TYPE_INT);
}

const cvar_value *intern_float(value_table *table, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return store_number(table, number_slot(table, CVC_TYPE_FLOAT, bits), cvc_value_of_float(number), CVC_TYPE_FLOAT);
}

const cvar_value *new_value(arena *memory, cvc_slice text)
{
    cvar_value *made = NEW(memory, cvar_value);
    *made = (cvar_value){.text = arena_copy(memory, text), .number = cvc_value_parse(text)};
    return made;
}

const cvar_value *value_of_text(arena *memory, cvc_slice text)
{
    return new_value(memory, word_as_number(text));
}

/* A number may be followed by a comment, which the engine's conversion never gets to. */
bool is_numeric(const cvar_value *content)
{
    return cvc_value_fits(cvc_slice_at(content->text, strcspn(content->text, ";")), CVC_TYPE_FLOAT);
}

bool same_value(const cvar_value *one, const cvar_value *other)
{
    if (one == other)
        return true;
    bool floats_differ = one->number.as_float < other->number.as_float || one->number.as_float > other->number.as_float;
    if (one->number.as_int != other->number.as_int || floats_differ)
        return false;
    return strcmp(one->text, other->text) == 0 || (is_numeric(one) && is_numeric(other));
}
