/* cvarc.yaml. */
#ifndef CVARC_MANIFEST_H
#define CVARC_MANIFEST_H

#include "base/files.h"

typedef enum build_kind { BUILD_DEVELOPMENT, BUILD_TEST, BUILD_SHIPPING, BUILD_EDITOR, BUILD_COUNT } build_kind;
typedef enum target_kind { TARGET_GAME, TARGET_CLIENT, TARGET_SERVER, TARGET_COUNT } target_kind;

extern const char *const BUILD_NAMES[BUILD_COUNT];
extern const char *const TARGET_NAMES[TARGET_COUNT];

typedef struct platform_entry {
    const char *name;
    const char *parent, *default_profile; /* May be NULL. */
    place at;
} platform_entry;

typedef struct group_entry {
    const char *name;
    int32_t level_count;    /* 0 for the engine's usual number. */
    name_list level_names;  /* From the lowest. */
    name_list former_names; /* Without "sg.". */
    place at;
} group_entry;

typedef struct section_entry {
    const char *type, *name;
    cvc_set_by set_by;
    place at;
} section_entry;

typedef struct plugin_entry {
    const char *name;
    bool is_on;
    name_list platforms; /* Those on which it is on even so. */
    place at;
} plugin_entry;

typedef struct layer_entry {
    const char *type, *path;
    const char *platform; /* NULL: everywhere. */
    place at;
} layer_entry;

typedef struct policy {
    const char *cvar; /* Or GROUP.Field, of a texture group. */
    bool is_texture;
    const char *under, *platform; /* NULL: everywhere. */
    unsigned buckets;             /* A bit for each in which it holds: one, or all. */
    const char *min, *max, *value, *reason;
    bool is_banned, is_uniform;
    bool at_every_level; /* It also holds at each level that the player can reach. */
    place at;
} policy;

/* All zero is the manifest of a project without one. Paths are ready to open. */
typedef struct manifest {
    source *source;
    const char *dialect, *engine;
    place dialect_at, engine_at;
    const char *unset_engine_variable;  /* Why `engine` is NULL. It is no fault if an option names the engine. */
    const char *devices;                /* The project's list of devices. May be NULL. */
    const char *unset_devices_variable; /* Why that is NULL. It is no fault until the list is needed. */
    place devices_at;
    name_list schemas;
    const char *baseline; /* May be NULL. */
    build_kind build;
    VECTOR(platform_entry) platforms;
    VECTOR(group_entry) groups;
    name_list texture_groups; /* Those that a studio's own build of the engine adds. */
    VECTOR(section_entry) sections;
    VECTOR(plugin_entry) plugins;
    VECTOR(layer_entry) layers;
    VECTOR(policy) policies;
} manifest;

/* Also hands the manifest's severities to the session's diagnostics. */
void read_manifest(session *run, const char *path, manifest *out);

void report_unset_variable(diagnostics *diags, place at, const char *name);

/* `name` is without "sg.". May be NULL. */
const group_entry *manifest_group(const manifest *settings, const char *name);

/* The number of the level with that name, or -1. `entry` may be NULL. */
int32_t named_level(const group_entry *entry, cvc_slice name);

const platform_entry *manifest_platform(const manifest *settings, const char *name);

/* Whether `sections:` reads from this ini type. */
bool is_manifest_type(const manifest *settings, const char *type);

/* Platform names become file names. */
bool is_platform_name(const char *name);

#endif
