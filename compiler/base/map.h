/* A hash table from text or bytes to a pointer or a number. It borrows its keys. */
#ifndef CVARC_MAP_H
#define CVARC_MAP_H

#include "base/arena.h"

typedef struct map_slot {
    const char *key; /* May be pointed at a lasting copy of the same bytes. */
    uint32_t length, hash;
    union {
        void *pointer;
        size_t number;
    };
} map_slot;

/* All zero is an empty map whose keys ignore ASCII case. */
typedef struct map {
    map_slot *slots;
    size_t count, capacity;
    bool exact; /* Keys are compared byte for byte. */
} map;

/* The key's slot, valid until the next insertion. A new one holds zero. */
map_slot *map_insert(arena *memory, map *table, cvc_slice key);

/* The same, keeping a copy of a new key. */
map_slot *map_insert_copy(arena *memory, map *table, cvc_slice key);

const map_slot *map_find(const map *table, cvc_slice key);

/* NULL if the key is absent. */
void *map_get(const map *table, const char *key);
void map_put(arena *memory, map *table, const char *key, void *value);

/* For a map that serves as a set: adds the key, and says whether it is new. */
bool map_add(arena *memory, map *table, const char *key);

/* The same for any bytes, keeping a copy of a new key. */
bool map_add_copy(arena *memory, map *table, cvc_slice key);

/* Counts keys from 0 as they first come, to index a list that grows with the map. Keeps a copy of a new key. */
size_t map_index(arena *memory, map *table, cvc_slice key);

/* The key's object, which starts as all zero. Keeps a copy of a new key. */
void *map_object(arena *memory, map *table, cvc_slice key, size_t size);
#define MAP_OBJECT(memory, table, key, type) ((type *)map_object(memory, table, key, sizeof(type)))

/* Makes room for `count` keys in all. */
void map_reserve(arena *memory, map *table, size_t count);

/* The bytes of an object as a key. It must have no padding. */
#define BYTES_OF(object) cvc_slice_at((const char *)&(object), sizeof(object))

#endif
