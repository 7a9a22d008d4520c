/* A platform's texture groups: which entry serves each group of each profile. They are no part of building a model, so
 * only the commands that ask pay for them, and only for the profiles that they ask about. */
#ifndef CVARC_MODEL_TEXTURES_H
#define CVARC_MODEL_TEXTURES_H

#include "model/model.h"
#include "syntax/texture_entry.h"

#define TEXTURE_ROOT_PROFILE "GlobalDefaults"
#define TEXTURE_SETTINGS_SECTION "/Script/Engine.TextureLODSettings"
#define TEXTURE_PROFILE_SECTION "/Script/Engine.DeviceProfile"

#define NO_TEXTURE_GROUP UINT32_MAX

typedef struct texture_entry {
    const ini_record *record;
    const parsed_texture *parsed;
    uint32_t counts_as; /* The group that it names. An unknown one counts as the first, World. */
    uint32_t serves;    /* The same, unless a duplicate pushed it on; then it may even be past the last group. */
} texture_entry;

/* The live entries of one section. */
typedef struct texture_list {
    const ini_section *section;
    const struct texture_list *parent; /* Has the groups that this one lacks. NULL: they are all defaults. */
    VECTOR(texture_entry) entries;     /* By the group that they serve. */
    size_t index;                      /* Among the lists made so far. */
} texture_list;

typedef struct texture_table {
    const model *model;
    arena *memory;
    diagnostics *diags;
    map *parsed; /* Entries by their text. */
    config *profiles;
    name_list groups; /* Empty if the config has no entry at all. */
    texture_values defaults;
    const ini_section *root_section; /* May be NULL. */
    bool root_is_profile;
    bool skips_root; /* Only a chain that names the root inherits from it. */

    /* Filled as they are asked for. */
    map group_numbers;
    const texture_list *root;
    const texture_list **lists; /* By profile. */
    size_t list_count;
} texture_table;

/* Too many groups are reported, and left out. */
texture_table *open_textures(const model *built);

/* The same, for a caller whose model is finished and must not grow. */
texture_table *open_textures_apart(arena *memory, diagnostics *diags, const model *built);

/* The same for the model's profiles, with the entries that another platform's DeviceProfiles give them. */
texture_table *open_textures_in(const model *built, config *profiles);

/* The list that a profile starts at, which is an ancestor's if it has no entries. May be NULL. */
const texture_list *textures_of_profile(texture_table *table, const profile *chosen);

/* NULL if no entry serves the group. `list` and `owner` may be NULL. */
const texture_entry *find_texture_entry(const texture_list *list, uint32_t group_number, const texture_list **owner);

/* For any line of the array, live or not. */
const parsed_texture *parse_texture_line(texture_table *table, const ini_record *record);

/* NO_TEXTURE_GROUP if there is none of that name. */
uint32_t find_texture_group(const texture_table *table, cvc_slice name);

/* The group that the game takes an entry for. NO_TEXTURE_GROUP if the entry is dropped. */
uint32_t counted_texture_group(const texture_table *table, const parsed_texture *parsed);

/* The entry's, or the defaults for NULL. */
const texture_values *values_of_entry(const texture_table *table, const texture_entry *entry);

/* Whether the model's boot lets a bucket change texture groups. */
bool textures_follow_bucket(const model *built);

#endif
