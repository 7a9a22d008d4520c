/* A merged config: the sections of many files, with the fate of every line.
 * A section is merged when it is first asked for, because most of an Engine.ini never is. */
#ifndef CVARC_MERGE_CONFIG_H
#define CVARC_MERGE_CONFIG_H

#include "syntax/parse.h"

typedef enum fate {
    FATE_LIVE,
    FATE_REPLACED,  /* `by` overwrote it. */
    FATE_REMOVED,   /* `by` removed or cleared it. */
    FATE_DUPLICATE, /* A `+` of a value that `by` holds already. */
    FATE_COMMAND,   /* It stores no value, and did what it says. */
    FATE_MISSED     /* A `-` that matched nothing. */
} fate;

typedef struct ini_record {
    const char *key, *value;
    place at;
    char op;
    bool was_keyed; /* It took the place of the value with the same identity. */
    fate fate;
    const struct ini_record *by;
} ini_record;

typedef struct ini_records {
    ini_record *items;
    size_t count;
} ini_records;

typedef enum merge_mode {
    MERGE_LAYER,
    MERGE_SAVED /* The first value of a key replaces all that layers gave it. */
} merge_mode;

typedef struct ini_part {
    const ini_file *file;
    uint32_t number, first, count;
    uint32_t family_rules; /* How many were known when its header was read. */
    merge_mode mode;
} ini_part;

typedef struct ini_section {
    const char *name;
    VECTOR(ini_part) parts;
    bool is_merged;
    ini_records records;                /* Every line, in the order read. */
    VECTOR(const ini_record *) entries; /* The live ones, in the section's order. */
} ini_section;

typedef struct family_rule {
    const char *suffix, *key, *field;
} family_rule;

typedef struct config {
    arena *memory;
    const char *type;
    VECTOR(ini_section *) sections; /* Pass each through config_merge before reading its lines. */
    map by_name;
    map near_indexes; /* A cache for nearest_section, by suffix. */
    VECTOR(family_rule) family_rules;
    VECTOR(const ini_file *) files;
    struct merge_scratch *scratch;
} config;

config *config_new(arena *memory, const char *type);
void config_add_file(config *merged, const ini_file *file, merge_mode mode);

/* A config of the same files with no section merged yet, so that more files can be added. */
config *config_copy(const config *original);

const ini_section *config_merge(config *merged, ini_section *section);

/* NULL if there is no such section. */
const ini_section *config_section(config *merged, const char *name);

/* The entry with a key's last value. NULL if there is none, or no section. */
const ini_record *section_last(const ini_section *section, const char *key);

/* False for NULL. */
bool has_engine_part(const ini_section *section);

/* Its first header in the project, or else its first. */
place section_place(const ini_section *section);

#endif
