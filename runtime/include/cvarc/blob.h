/* Reads a baked blob in place: open it, choose a profile, walk its values.
 *
 * Nothing here allocates, and no call changes an open blob, so any number of threads may share one. Every string
 * that a call hands out points into the blob's bytes or at a constant, and lives as long as those bytes.
 * Pointer arguments must not be NULL unless their declaration says so. Names compare without regard to ASCII case.
 * Fields called `reserved` are for later releases: leave them zero. */
#ifndef CVC_BLOB_H
#define CVC_BLOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CVC_VERSION "0.3.0"

#if defined(CVC_SHARED) && defined(_WIN32) && defined(CVC_BUILDING)
#define CVC_API __declspec(dllexport)
#elif defined(CVC_SHARED) && defined(_WIN32)
#define CVC_API __declspec(dllimport)
#elif defined(CVC_SHARED) && defined(__GNUC__)
#define CVC_API __attribute__((visibility("default")))
#else
#define CVC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Negative: the call failed and changed nothing. Zero: done. Positive: done, with something to know. */
typedef enum cvc_status {
    CVC_OK = 0,
    CVC_OUTRANKED = 1,           /* The value is stored, but a stronger one wins. */
    CVC_CLAMPED = 2,             /* The value wins, moved into the variable's range or limits. */
    CVC_UNCHANGED = 3,           /* There was nothing to do. */
    CVC_DEFERRED = 4,            /* The value is kept for a variable that is not registered. */
    CVC_SKIPPED = 5,             /* Some of the input was left out; the log says which. */
    CVC_ERR_INVALID = -1,        /* An argument breaks the rules of the call. */
    CVC_ERR_NO_MEMORY = -2,      /* The allocator returned NULL. */
    CVC_ERR_NOT_FOUND = -3,      /* No such profile, group, variable, command or index. */
    CVC_ERR_TOO_SMALL = -4,      /* The buffer or the scratch is too small. */
    CVC_ERR_NOT_A_BLOB = -5,     /* The bytes do not start with the magic. */
    CVC_ERR_TRUNCATED = -6,      /* There are fewer or more bytes than the header says. */
    CVC_ERR_CHECKSUM = -7,       /* The bytes changed after baking. */
    CVC_ERR_NEWER = -8,          /* A later format version, or a required section that this reader lacks. */
    CVC_ERR_CORRUPT = -9,        /* The checksum is right, but the contents contradict each other. */
    CVC_ERR_CLASH = -10,         /* The name is taken by another type or kind. */
    CVC_ERR_LOOP = -11,          /* Callbacks or levels nest too deeply. */
    CVC_ERR_BUSY = -12,          /* Called from a hook or a sink that may not make this call. */
    CVC_ERR_NO_BLOB = -13,       /* The registry has no blob. */
    CVC_ERR_READ_ONLY = -14,     /* The console may not set this variable. */
    CVC_ERR_BAD_VALUE = -15,     /* The text is no value of the variable's type, or is out of its range. */
    CVC_ERR_UNHANDLED = -16,     /* Nobody knows this console line. */
    CVC_ERR_CONFIG = -17,        /* Only from compiler.h: the findings say what is wrong. */
    CVC_ERR_WRONG_KIND = -18,    /* An overlay where a game's blob belongs, or the reverse. */
    CVC_ERR_WRONG_PLATFORM = -19 /* The overlay was baked for another platform than the game's blob. */
} cvc_status;

/* Who set a value, weakest first. The numbers are stored in blobs and never change. */
typedef enum cvc_set_by {
    CVC_BY_CONSTRUCTOR = 0,
    CVC_BY_DEVICE_DEFAULT = 5,
    CVC_BY_SCALABILITY = 10,
    CVC_BY_GAME_SETTING = 20,
    CVC_BY_PROJECT_SETTING = 30,
    CVC_BY_SYSTEM_SETTINGS_INI = 40,
    CVC_BY_PLUGIN_LOW_PRIORITY = 50,
    CVC_BY_DEVICE_PROFILE = 60,
    CVC_BY_PLUGIN_HIGH_PRIORITY = 70,
    CVC_BY_GAME_OVERRIDE = 80,
    CVC_BY_CONSOLE_VARIABLES_INI = 90,
    CVC_BY_HOTFIX = 100,
    CVC_BY_PREVIEW = 110,
    CVC_BY_COMMANDLINE = 120,
    CVC_BY_CODE = 130,
    CVC_BY_TEMP = 140,
    CVC_BY_CONSOLE = 150,
    CVC_BY_CURRENT = 254, /* Only as an argument: whichever tag wins now. */
    CVC_BY_ANY = 255      /* Only as an argument of an unset: every tag. */
} cvc_set_by;

/* Memory classes of devices, numbered as -MemBucket= numbers them. */
typedef enum cvc_bucket {
    CVC_BUCKET_LARGEST = 0,
    CVC_BUCKET_LARGER = 1,
    CVC_BUCKET_DEFAULT = 2,
    CVC_BUCKET_SMALLER = 3,
    CVC_BUCKET_SMALLEST = 4,
    CVC_BUCKET_TINIEST = 5
} cvc_bucket;
#define CVC_BUCKET_COUNT 6

typedef enum cvc_type {
    CVC_TYPE_UNKNOWN = 0, /* A placeholder, or a schema entry without a type. */
    CVC_TYPE_BOOL = 1,
    CVC_TYPE_INT = 2,
    CVC_TYPE_FLOAT = 3,
    CVC_TYPE_STRING = 4,
    CVC_TYPE_COMMAND = 5
} cvc_type;

/* Traits of a variable, combined with `|`. */
#define CVC_FLAG_CHEAT 0x1U               /* Config cannot set it, bar [Startup]; hidden while cheats are off. */
#define CVC_FLAG_READ_ONLY 0x4U           /* The console cannot set it; code and config can. */
#define CVC_FLAG_UNREGISTERED 0x8U        /* Reported only: it keeps its values, but cannot be found. */
#define CVC_FLAG_CREATED_FROM_INI 0x10U   /* Reported only: a placeholder for a name that is not registered yet. */
#define CVC_FLAG_RENDER_THREAD_SAFE 0x20U /* Its render copy changes through the render hook. */
#define CVC_FLAG_SCALABILITY 0x40U        /* Quality levels may set it. */
#define CVC_FLAG_SCALABILITY_GROUP 0x80U  /* An `sg.` variable. Levels and profiles may set it. */
#define CVC_FLAG_NEEDS_RESTART 0x100U     /* The game reads it only as it starts: see cvc_needs_restart. */
#define CVC_FLAG_PLAYER 0x200U            /* The player's own: cvc_load_player_settings may set it. */

/* Constants for messages. These never fail: an unknown number gives "<UNKNOWN>". */
CVC_API const char *cvc_status_text(cvc_status status);
CVC_API const char *cvc_set_by_name(cvc_set_by set_by);
CVC_API const char *cvc_bucket_name(cvc_bucket bucket);
CVC_API const char *cvc_type_name(cvc_type type);

/* The reverse. Both fail with CVC_ERR_NOT_FOUND. A tag may be written with "SetBy" in front. */
CVC_API cvc_status cvc_set_by_from_name(const char *name, cvc_set_by *out);
CVC_API cvc_status cvc_bucket_from_name(const char *name, cvc_bucket *out);

/* ---- Opening ---- */

/* A view of validated bytes. The caller owns it, may copy it, and has nothing to release. Its fields are private. */
typedef struct cvc_blob {
    const unsigned char *bytes;
    size_t size;
    uint32_t longest_pattern;
    struct cvc_blob_table {
        const unsigned char *rows;
        uint32_t count;
        uint16_t stride, narrow;
    } tables[32];
    void *reserved[4];
} cvc_blob;

/* Validates all of `bytes`, which may have any alignment. They stay the caller's and must not change or go while
 * *blob is in use. Fails, leaving *blob alone, with CVC_ERR_NOT_A_BLOB, CVC_ERR_TRUNCATED, CVC_ERR_CHECKSUM,
 * CVC_ERR_NEWER, CVC_ERR_CORRUPT, or CVC_ERR_WRONG_KIND for an overlay. */
CVC_API cvc_status cvc_blob_open(cvc_blob *blob, const void *bytes, size_t size);

typedef struct cvc_blob_info {
    const char *platform, *build, *dialect;
    uint32_t format_version;
    uint32_t default_profile; /* An index, as are all profiles, groups and rules in this header. */
    uint32_t profile_count, group_count, rule_count, fact_count;
    uint32_t name_count;   /* Of variables that the blob can set. */
    uint32_t schema_count; /* Of declared variables; 0 without a schema. */
    bool has_origins;
    void *reserved[4];
} cvc_blob_info;

/* Never fails. */
CVC_API void cvc_blob_describe(const cvc_blob *blob, cvc_blob_info *out);

/* How many bytes of scratch are enough for any call on this blob; a few KB for real configs. Scratch may have any
 * alignment, needs no clearing, and serves one call or one walk at a time. Never fails. */
CVC_API size_t cvc_blob_scratch_size(const cvc_blob *blob);

/* ---- What a blob holds. Each call fails with CVC_ERR_NOT_FOUND for a name or an index that it lacks. ---- */

typedef struct cvc_profile_info {
    const char *name;
    const char *parent, *device_type; /* Empty for none. Informative: a baked profile is flat. */
    void *reserved[4];
} cvc_profile_info;

/* Profiles are sorted by name. */
CVC_API cvc_status cvc_blob_profile(const cvc_blob *blob, uint32_t profile, cvc_profile_info *out);
CVC_API cvc_status cvc_blob_find_profile(const cvc_blob *blob, const char *name, uint32_t *profile);

typedef struct cvc_group_info {
    const char *name; /* "ShadowQuality" */
    const char *cvar; /* "sg.ShadowQuality" */
    int32_t level_count, default_level;
    void *reserved[4];
} cvc_group_info;

/* Groups come in the order in which they are applied. The resolution is a percentage, and is not among them. */
CVC_API cvc_status cvc_blob_group(const cvc_blob *blob, uint32_t group, cvc_group_info *out);

/* The names that profiles and levels can set. */
CVC_API cvc_status cvc_blob_name(const cvc_blob *blob, uint32_t index, const char **name);

typedef struct cvc_schema_entry {
    const char *name;
    const char *help;                     /* Empty in shipping builds. */
    const char *default_text, *min, *max; /* NULL where the schema is silent. */
    cvc_type type;
    uint32_t flags;
    bool flags_known;
    const char *unlimited; /* The value that is above every Max and meets every Min. NULL if it has none. */
    void *reserved[3];
} cvc_schema_entry;

CVC_API cvc_status cvc_blob_schema(const cvc_blob *blob, uint32_t index, cvc_schema_entry *out);

/* What a menu can offer, in order: the names of the levels of a group's cvar, such as "sg.Shadow", or the `values`
 * that the schema allows another cvar. */
CVC_API cvc_status cvc_blob_choice(const cvc_blob *blob, const char *cvar, uint32_t index, const char **text);

/* ---- Walking values ---- */

typedef struct cvc_entry {
    const char *name, *text;
    int32_t as_int;
    float as_float;
    bool as_bool;
    cvc_set_by set_by;
    const char *file; /* "Project/Config/DefaultEngine.ini". NULL without origins, or if no line wrote it. */
    uint32_t line;
    const char *overlay; /* In a merged blob, the name of the overlay that holds it. Otherwise NULL. */
    void *reserved[1];
} cvc_entry;

/* A position in a walk. The caller owns it and has nothing to release. It points at the blob and at any scratch,
 * which must outlive it. Its fields are private. */
typedef struct cvc_walk {
    const cvc_blob *blob;
    unsigned char *seen;
    uint32_t first_ref, refs_left, first_entry, entries_left, set_by;
    void *reserved[4];
} cvc_walk;

/* Every entry of a profile, weakest first, so that assigning each in turn leaves the right values.
 * Fails with CVC_ERR_NOT_FOUND. After any failure, a walk is empty. */
CVC_API cvc_status cvc_walk_all(cvc_walk *walk, const cvc_blob *blob, uint32_t profile, cvc_bucket bucket);

/* Each name once, with its winning value, in no promised order. Fails with CVC_ERR_NOT_FOUND or CVC_ERR_TOO_SMALL. */
CVC_API cvc_status cvc_walk_winners(cvc_walk *walk, const cvc_blob *blob, uint32_t profile, cvc_bucket bucket,
                                    void *scratch, size_t scratch_size);

/* The entries that one level of a group lists. Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_walk_level(cvc_walk *walk, const cvc_blob *blob, uint32_t group, int32_t level);

/* Fills *out and returns true, or returns false at the end. */
CVC_API bool cvc_walk_next(cvc_walk *walk, cvc_entry *out);

/* ---- Limits and states ----
 * A patch is values and limits that lie over a profile's entries: a profile's limits, a state, or a part of an overlay.
 * The walks of a profile leave patches out. Each call fails with CVC_ERR_NOT_FOUND for what the blob lacks. */

typedef enum cvc_limit_kind { CVC_LIMIT_MIN = 0, CVC_LIMIT_MAX = 1 } cvc_limit_kind;

/* States come in the order of their declaration. Of two values, that of the later state wins. */
CVC_API cvc_status cvc_blob_state(const cvc_blob *blob, uint32_t state, const char **name);
CVC_API cvc_status cvc_blob_find_state(const cvc_blob *blob, const char *name, uint32_t *state);

typedef struct cvc_patch_info {
    const char *profile; /* It applies to this profile and its descendants. NULL: to all. */
    const char *state;   /* It applies while this state is active. NULL: always. */
    uint32_t buckets;    /* Bit N is set if it applies to bucket N. With none, it is an overlay's move to `profile`. */
    void *reserved[4];
} cvc_patch_info;

/* Among patches without a state, a later value replaces one at the same tag, and a later limit one of its kind. */
CVC_API cvc_status cvc_blob_patch(const cvc_blob *blob, uint32_t patch, cvc_patch_info *out);

/* Whether a device gets the patch, given that its state, if it has one, is active. Never fails. */
CVC_API bool cvc_blob_patch_applies(const cvc_blob *blob, uint32_t patch, uint32_t profile, cvc_bucket bucket);

/* A patch's values, and its limits of one kind. The `set_by` of a limit means nothing. */
CVC_API cvc_status cvc_walk_patch(cvc_walk *walk, const cvc_blob *blob, uint32_t patch);
CVC_API cvc_status cvc_walk_limits(cvc_walk *walk, const cvc_blob *blob, uint32_t patch, cvc_limit_kind kind);

/* ---- Texture groups: the size limits and filtering that a profile gives each kind of texture ---- */

typedef enum cvc_texture_filter {
    CVC_FILTER_POINT = 0,
    CVC_FILTER_BILINEAR = 1,
    CVC_FILTER_TRILINEAR = 2,
    CVC_FILTER_ANISOTROPIC_POINT = 3, /* Takes the nearest mip. */
    CVC_FILTER_ANISOTROPIC_LINEAR = 4 /* Blends two mips. */
} cvc_texture_filter;

/* One group on one device. The caller owns it, may copy it, and has nothing to release. It points at the blob, which
 * must outlive it. */
typedef struct cvc_texture_group {
    const char *name;
    int32_t min_size, max_size; /* In pixels. */
    int32_t lod_bias;           /* How many of the largest mips to drop. */
    int32_t streamed_mips;      /* -1: all. */
    int32_t max_anisotropy;     /* 0: the engine's own setting. */
    cvc_texture_filter filter;
    uint32_t field_count;
    const char *file; /* As in cvc_entry. */
    uint32_t line;

    /* Private. */
    const cvc_blob *blob;
    uint32_t index, entry;
    cvc_bucket bucket;
    int32_t quality_level;
    void *reserved[4];
} cvc_texture_group;

/* To walk all groups, count `index` up from 0 until the call fails. A group has the same index on every profile of a
 * blob. Both fail with CVC_ERR_NOT_FOUND, leaving *out alone; a blob may have no texture groups at all. */
CVC_API cvc_status cvc_blob_texture_group(const cvc_blob *blob, uint32_t profile, cvc_bucket bucket, uint32_t index,
                                          cvc_texture_group *out);
CVC_API cvc_status cvc_blob_find_texture_group(const cvc_blob *blob, uint32_t profile, cvc_bucket bucket,
                                               const char *name, cvc_texture_group *out);

/* Makes `max_size` that of a level from 0 to 3, if the group has any of MaxLODSize_Low to MaxLODSize_Epic. Any other
 * level undoes that. Unreal passes the value of r.TextureGroup.MaxQualityLevel. Never fails. */
CVC_API void cvc_texture_set_quality(cvc_texture_group *group, int32_t quality_level);

/* The longer side of the largest mip to load, for a texture whose longer side is `source_size`: halved `lod_bias`
 * times, kept within the limits rounded up to powers of two, and never above the source. Never fails. */
CVC_API uint32_t cvc_texture_top_size(const cvc_texture_group *group, uint32_t source_size);

/* "Trilinear". An unknown number gives "<UNKNOWN>". */
CVC_API const char *cvc_texture_filter_name(cvc_texture_filter filter);

typedef struct cvc_texture_field {
    const char *name; /* "MipGenSettings" */
    const char *text; /* NULL for a whole number. */
    int32_t as_int;   /* 0 for a word, and 1 for True. */
    float as_float;
    bool is_written; /* False if the entry leaves it out. */
    void *reserved[2];
} cvc_texture_field;

/* Any field, by an index below the group's `field_count` or by name. Both fail with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_texture_get_field(const cvc_texture_group *group, uint32_t index, cvc_texture_field *out);
CVC_API cvc_status cvc_texture_find_field(const cvc_texture_group *group, const char *name, cvc_texture_field *out);

/* ---- Choosing a profile ---- */

/* Something that the host knows about the device, such as {"GpuFamily", "Zeta 650"}. Borrowed for one call.
 * Rules read facts by name; a fact that is not given is empty. These have a meaning of their own:
 *   TotalPhysicalGB, TotalPhysicalMB or TotalPhysicalBytes, and AddressLimitBytes   choose the bucket
 *   CommandLine   its -dp=, -DeviceProfile= and -MemBucket= override the choice
 *   Profile       on Android, names the profile outright */
typedef struct cvc_fact {
    const char *name, *text;
} cvc_fact;

typedef enum cvc_chosen_by {
    CVC_CHOSEN_BY_DEFAULT = 0,
    CVC_CHOSEN_BY_RULE = 1,
    CVC_CHOSEN_BY_FACT = 2,
    CVC_CHOSEN_BY_COMMAND_LINE = 3,
    CVC_CHOSEN_BY_OVERLAY = 4 /* Only in a merged blob: the facts that were given with an overlay met its rule. */
} cvc_chosen_by;

typedef struct cvc_match {
    uint32_t profile;
    const char *profile_name;
    cvc_bucket bucket;
    cvc_chosen_by chosen_by;
    uint32_t rule; /* Meaningful with CVC_CHOSEN_BY_RULE. */
    void *reserved[4];
} cvc_match;

/* Tries the rules in order, in time linear in the facts' length. `facts` may be NULL if `fact_count` is 0.
 * Fails with CVC_ERR_TOO_SMALL, or with CVC_ERR_NOT_FOUND if a fact names a profile that the blob lacks. */
CVC_API cvc_status cvc_blob_match(const cvc_blob *blob, const cvc_fact *facts, size_t fact_count, void *scratch,
                                  size_t scratch_size, cvc_match *out);

typedef struct cvc_rule_info {
    uint32_t profile, condition_count;
    const char *file; /* As in cvc_entry. */
    uint32_t line;
    void *reserved[4];
} cvc_rule_info;

typedef struct cvc_condition_info {
    const char *fact;       /* NULL for the text that the rule's latest pattern captured. */
    const char *comparison; /* "Regex", "GreaterEqual", ... */
    const char *operand;
    void *reserved[4];
} cvc_condition_info;

/* For tools that explain a choice. Each fails with CVC_ERR_NOT_FOUND. cvc_blob_fact lists the facts that rules read. */
CVC_API cvc_status cvc_blob_rule(const cvc_blob *blob, uint32_t rule, cvc_rule_info *out);
CVC_API cvc_status cvc_blob_condition(const cvc_blob *blob, uint32_t rule, uint32_t index, cvc_condition_info *out);
CVC_API cvc_status cvc_blob_fact(const cvc_blob *blob, uint32_t index, const char **name);

/* Counts how many of a rule's conditions hold before the first that fails; the rule fits if all do.
 * Fails with CVC_ERR_NOT_FOUND or CVC_ERR_TOO_SMALL. */
CVC_API cvc_status cvc_blob_try_rule(const cvc_blob *blob, uint32_t rule, const cvc_fact *facts, size_t fact_count,
                                     void *scratch, size_t scratch_size, uint32_t *held);

/* The level that the host's benchmark scores earn in one group. Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_blob_detect_level(const cvc_blob *blob, uint32_t group, float cpu_score, float gpu_score,
                                         int32_t *level);

/* The resolution that they earn, in percent. Never fails. */
CVC_API float cvc_blob_detect_resolution(const cvc_blob *blob, float cpu_score, float gpu_score);

/* ---- Overlays ---- */

/* A small blob that lies over the game's, from `cvarc bake --overlay`. Making sure of who sent it is up to the host. */
typedef struct cvc_overlay {
    const char *name; /* The host's own choice, such as "hotfix". */
    const void *bytes;
    size_t size;
    const cvc_fact *facts; /* For its rules. May be NULL if `fact_count` is 0. */
    size_t fact_count;
    void *reserved[4];
} cvc_overlay;

/* Validates the overlays and lays them over `game`, in order. *merged is a blob for every call of this header and of
 * cvar.h: it has the overlays' groups and members, and those of their patches whose rules the facts meet. It borrows
 * `buffer`, which may have any alignment, and what `game` borrows, but nothing of the overlays.
 * *needed receives the size that is enough, also when the call fails with CVC_ERR_TOO_SMALL; `buffer` may be NULL if
 * `size` is 0. Also fails, leaving *merged alone, as cvc_blob_open does, with CVC_ERR_WRONG_KIND for a game's blob,
 * with CVC_ERR_WRONG_PLATFORM, and with CVC_ERR_INVALID: no name, more than 256 states in all, or a need of 2 GiB. */
CVC_API cvc_status cvc_blob_merge(cvc_blob *merged, const cvc_blob *game, const cvc_overlay *overlays,
                                  size_t overlay_count, void *buffer, size_t size, size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
