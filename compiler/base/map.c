#include "base/map.h"

#include "rules/format.h"

static uint32_t hash_of(const map *table, cvc_slice key)
{
    return table->exact ? (uint32_t)cvc_format_xxh64((const unsigned char *)key.start, key.length, 0)
                        : cvc_text_hash(key);
}

static map_slot *probe(const map *table, cvc_slice key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        map_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->key)
            return slot;
        if (slot->hash != hash || slot->length != key.length)
            continue;
        if (memcmp(slot->key, key.start, key.length) == 0 ||
            (!table->exact && cvc_text_compare(cvc_slice_at(slot->key, key.length), key) == 0))
            return slot;
    }
}

void map_reserve(arena *memory, map *table, size_t count)
{
    if (table->slots && count * 4 <= table->capacity * 3)
        return;
    size_t capacity = 16;
    while (count * 4 > capacity * 3)
        capacity *= 2;
    map_slot *slots = NEW_ARRAY(memory, map_slot, capacity);
    for (size_t i = 0; table->slots && i < table->capacity; i++) {
        size_t at = table->slots[i].hash & (capacity - 1);
        if (!table->slots[i].key)
            continue;
        while (slots[at].key)
            at = (at + 1) & (capacity - 1);
        slots[at] = table->slots[i];
    }
    table->slots = slots;
    table->capacity = capacity;
}

static map_slot *insert(arena *memory, map *table, cvc_slice key, bool copy)
{
    map_reserve(memory, table, table->count + 1);
    uint32_t hash = hash_of(table, key);
    map_slot *slot = probe(table, key, hash);
    if (!slot->key) {
        *slot =
            (map_slot){.key = copy ? arena_copy(memory, key) : key.start, .length = (uint32_t)key.length, .hash = hash};
        table->count++;
    }
    return slot;
}

map_slot *map_insert(arena *memory, map *table, cvc_slice key)
{
    return insert(memory, table, key, false);
}

map_slot *map_insert_copy(arena *memory, map *table, cvc_slice key)
{
    return insert(memory, table, key, true);
}

const map_slot *map_find(const map *table, cvc_slice key)
{
    const map_slot *slot = table->count > 0 ? probe(table, key, hash_of(table, key)) : NULL;
    return slot && slot->key ? slot : NULL;
}

void *map_get(const map *table, const char *key)
{
    const map_slot *slot = map_find(table, cvc_slice_of(key));
    return slot ? slot->pointer : NULL;
}

void map_put(arena *memory, map *table, const char *key, void *value)
{
    map_insert(memory, table, cvc_slice_of(key))->pointer = value;
}

bool map_add(arena *memory, map *table, const char *key)
{
    return map_insert(memory, table, cvc_slice_of(key))->number++ == 0;
}

bool map_add_copy(arena *memory, map *table, cvc_slice key)
{
    return map_insert_copy(memory, table, key)->number++ == 0;
}

size_t map_index(arena *memory, map *table, cvc_slice key)
{
    map_slot *slot = map_insert_copy(memory, table, key);
    if (slot->number == 0)
        slot->number = table->count;
    return slot->number - 1;
}

void *map_object(arena *memory, map *table, cvc_slice key, size_t size)
{
    map_slot *slot = map_insert_copy(memory, table, key);
    if (!slot->pointer)
        slot->pointer = arena_zeroed(memory, 1, size);
    return slot->pointer;
}
