/* Console variables: a value per set-by tag, callbacks, sinks, render copies, profiles and quality levels.
 *
 * Threads. One thread at a time, called the game thread here, makes every call that does not name another thread.
 * Ownership. The registry copies all text that it is given, and borrows only blobs, bound storage and mirrors.
 * A handle is valid until its registry is destroyed, and a string that is handed out until the next call that writes.
 * Failure. A negative status means that nothing changed. Besides what its declaration lists, a call that writes
 * can fail with CVC_ERR_NO_MEMORY, with CVC_ERR_LOOP when it is made CVC_MAX_CALLBACK_DEPTH callbacks deep, and with
 * CVC_ERR_BUSY when it is made from the log hook or the render hook. */
#ifndef CVC_CVAR_H
#define CVC_CVAR_H

#include "blob.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CVC_MAX_CALLBACK_DEPTH 16

/* ---- The registry ---- */

typedef struct cvc_registry cvc_registry;

/* Called on the game thread only. `allocate` returns memory aligned as malloc's is, or NULL. */
typedef struct cvc_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} cvc_allocator;

typedef enum cvc_log_level { CVC_LOG_VERBOSE = 0, CVC_LOG_INFO = 1, CVC_LOG_WARNING = 2 } cvc_log_level;

/* `message` is borrowed for the call, and has no line end. The hook may read the registry, but not write to it. */
typedef void (*cvc_log_hook)(void *user, cvc_log_level level, const char *message);

/* Zero in any field selects its default. Read only during cvc_create. */
typedef struct cvc_desc {
    cvc_allocator allocator; /* Default: malloc and free. */
    cvc_log_hook log;        /* Default: silence. */
    void *log_user;
    bool disable_cheats; /* As in a shipping build: the console does not know Cheat variables and commands. */
    void *reserved[8];
} cvc_desc;

/* `desc` may be NULL. The caller owns *out and releases it with cvc_destroy. Fails with CVC_ERR_NO_MEMORY, or with
 * CVC_ERR_INVALID for half an allocator, leaving *out NULL. */
CVC_API cvc_status cvc_create(const cvc_desc *desc, cvc_registry **out);

/* Ends every handle, and every render update that is not applied yet. Not from a callback, sink or hook.
 * `registry` may be NULL. */
CVC_API void cvc_destroy(cvc_registry *registry);

/* Never fails. */
CVC_API void cvc_enable_cheats(cvc_registry *registry, bool enabled);

/* Hands the log hook, if there is one, "SUBJECT: MESSAGE", cut to the length of a line. Never fails. */
CVC_API void cvc_write_log(cvc_registry *registry, cvc_log_level level, const char *subject, const char *message);

/* ---- Reading ---- */

typedef struct cvc_number {
    int32_t as_int;
    float as_float;
    uint32_t as_bool;
} cvc_number;

/* The start of a variable, public only so that reads can be inline. A pointer to one is a handle. */
typedef struct cvc_var {
    cvc_number game, render;
} cvc_var;

#if defined(__GNUC__) || defined(__clang__)
#define CVC_LOAD(type, from, into) __atomic_load(from, into, __ATOMIC_RELAXED)
#else
#define CVC_LOAD(type, from, into) (*(into) = *(const volatile type *)(from))
#endif

/* Any thread; one load, which cannot fail. A variable of any type can be read as any number. */
static inline int32_t cvc_get_int_inline(const cvc_var *var)
{
    int32_t value;
    CVC_LOAD(int32_t, &var->game.as_int, &value);
    return value;
}

static inline float cvc_get_float_inline(const cvc_var *var)
{
    float value;
    CVC_LOAD(float, &var->game.as_float, &value);
    return value;
}

static inline bool cvc_get_bool_inline(const cvc_var *var)
{
    uint32_t value;
    CVC_LOAD(uint32_t, &var->game.as_bool, &value);
    return value != 0;
}

/* The same for the render copy, which the render thread should read. */
static inline int32_t cvc_render_int_inline(const cvc_var *var)
{
    int32_t value;
    CVC_LOAD(int32_t, &var->render.as_int, &value);
    return value;
}

static inline float cvc_render_float_inline(const cvc_var *var)
{
    float value;
    CVC_LOAD(float, &var->render.as_float, &value);
    return value;
}

static inline bool cvc_render_bool_inline(const cvc_var *var)
{
    uint32_t value;
    CVC_LOAD(uint32_t, &var->render.as_bool, &value);
    return value != 0;
}

/* Call them by these names. The library exports each for other languages, and a macro keeps C and C++ inline. */
CVC_API int32_t cvc_get_int(const cvc_var *var);
CVC_API float cvc_get_float(const cvc_var *var);
CVC_API bool cvc_get_bool(const cvc_var *var);
CVC_API int32_t cvc_render_int(const cvc_var *var);
CVC_API float cvc_render_float(const cvc_var *var);
CVC_API bool cvc_render_bool(const cvc_var *var);
#define cvc_get_int(var) cvc_get_int_inline(var)
#define cvc_get_float(var) cvc_get_float_inline(var)
#define cvc_get_bool(var) cvc_get_bool_inline(var)
#define cvc_render_int(var) cvc_render_int_inline(var)
#define cvc_render_float(var) cvc_render_float_inline(var)
#define cvc_render_bool(var) cvc_render_bool_inline(var)

#define CVC_NUMBER_TEXT_SIZE 32

/* The value of a string variable; empty for any other type. Never fails. */
CVC_API const char *cvc_get_string(const cvc_var *var);

/* The value of any variable as text. A number is written into `buffer`, which is then returned. Never fails. */
CVC_API const char *cvc_get_text(const cvc_registry *registry, const cvc_var *var, char buffer[CVC_NUMBER_TEXT_SIZE]);

/* The registered variable of that name, or NULL. Never allocates. */
CVC_API cvc_var *cvc_find(const cvc_registry *registry, const char *name);

/* Steps through every variable, placeholder and command, in no promised order; NULL at the end. Start with
 * *cursor at 0. A call that adds a name in between may make the walk miss or repeat some. */
CVC_API cvc_var *cvc_next(const cvc_registry *registry, size_t *cursor);

typedef struct cvc_var_info {
    const char *name, *help;
    cvc_type type;
    uint32_t flags;
    cvc_set_by set_by; /* Of the winning value. */
    bool is_locked;    /* `set_by` outranks the options menu. */
    bool has_range;
    double min, max; /* As the variable's type holds them. */
    void *reserved[4];
} cvc_var_info;

/* Never fails. */
CVC_API void cvc_describe(const cvc_var *var, cvc_var_info *out);

typedef enum cvc_layer_source { CVC_FROM_DEFAULT = 0, CVC_FROM_BLOB = 1, CVC_FROM_HOST = 2 } cvc_layer_source;

/* One of the values that a variable holds. `text` may point into `buffer`, so do not copy the struct. */
typedef struct cvc_layer {
    const char *text;
    cvc_set_by set_by;
    cvc_layer_source source;
    bool wins;
    bool refused;     /* It came from config, and the variable's flags or type forbid that. */
    const char *file; /* NULL unless the blob has an origin for it. */
    uint32_t line;
    char buffer[CVC_NUMBER_TEXT_SIZE];
    const char *state, *overlay; /* The state and the overlay that it came from. Each is NULL for none. */
    void *reserved[2];
} cvc_layer;

/* Layer 0 is the default; the others follow, weakest first. Fails with CVC_ERR_NOT_FOUND past the last. */
CVC_API cvc_status cvc_get_layer(const cvc_registry *registry, const cvc_var *var, uint32_t index, cvc_layer *out);

/* A limit clamps a number's winner whenever that has a weaker tag than Commandline. The layers keep their values. */
typedef struct cvc_limit {
    const char *text;
    double value;                          /* As the variable's type holds it. */
    bool decides;                          /* The variable reads as this limit now, in place of its winner. */
    const char *profile, *state, *overlay; /* Whose limit it is. Each is NULL for none. */
    const char *file;                      /* As in cvc_layer. */
    uint32_t line;
    void *reserved[4];
} cvc_limit;

/* The tightest of the profile's limit and the active states'. Fails with CVC_ERR_NOT_FOUND if there is none. */
CVC_API cvc_status cvc_get_limit(const cvc_registry *registry, const cvc_var *var, cvc_limit_kind kind, cvc_limit *out);

/* ---- Registering ---- */

/* Runs on the game thread once a value is in place. It may make any call but cvc_destroy. */
typedef void (*cvc_callback)(cvc_registry *registry, cvc_var *var, void *user);

/* Only `name` and `type` are needed. */
typedef struct cvc_var_desc {
    const char *name;
    cvc_type type;
    uint32_t flags;
    double default_number;
    const char *default_text; /* Used instead of `default_number` when given; the only default of a string. */
    const char *help;
    double min, max; /* Numbers are clamped to this range. Both zero: no range. */

    /* Binds the variable to the host's bool, int32_t, float, or char array of `storage_size` bytes. What that holds
     * now is the default. It is written whenever the render copy is, and is borrowed until cvc_unregister. */
    void *storage;
    size_t storage_size;

    cvc_callback callback; /* Not called for the values that registration adopts. */
    void *user;
    cvc_var **handle; /* Receives the handle. */
    void *reserved[4];
} cvc_var_desc;

/* Registers a variable, which adopts any values that wait for its name. A name that was registered before keeps its
 * handle, values and default, and takes everything else from `desc`. `out` may be NULL.
 * Fails with CVC_ERR_CLASH, or with CVC_ERR_INVALID: no name or type, a reported-only flag, Scalability with Cheat or
 * ReadOnly, bound text without a size, or no value of the type between `min` and `max`. */
CVC_API cvc_status cvc_register(cvc_registry *registry, const cvc_var_desc *desc, cvc_var **out);

/* Registers all of a table or none of it. Fails as cvc_register does, and with CVC_ERR_INVALID for a repeated name. */
CVC_API cvc_status cvc_register_table(cvc_registry *registry, const cvc_var_desc *table, size_t count);

/* Registers, as one table, each variable that has a type in the loaded blob's schema and is not registered now. Returns
 * CVC_UNCHANGED if there is none. Fails with CVC_ERR_NO_BLOB, and as cvc_register_table does. */
CVC_API cvc_status cvc_register_schema(cvc_registry *registry);

/* Overrides such as ShowFlag.*: Cheat variables where 0 forces a feature off, 1 forces it on and 2 leaves it alone.
 * Member i owns bit i % 32 of word i / 32 in both masks, which are borrowed as `storage` is. Members wake no sink. */
typedef struct cvc_family_desc {
    const char *prefix; /* "ShowFlag." */
    const char *const *names;
    size_t count;
    uint32_t *force_off, *force_on;
    const char *help;
    uint32_t flags; /* Besides Cheat. */
    void *reserved[4];
} cvc_family_desc;

/* Registers all members or none. Fails as cvc_register_table does. */
CVC_API cvc_status cvc_register_family(cvc_registry *registry, const cvc_family_desc *family);

/* Hides a variable and drops its binding and callbacks; its handle and values stay. Updates that are still queued no
 * longer write the storage, but one may be doing so right now: let the render thread finish its current update before
 * the storage goes. Returns CVC_UNCHANGED if the host had not registered it. */
CVC_API cvc_status cvc_unregister(cvc_registry *registry, cvc_var *var);

/* ---- Writing ---- */

#define CVC_SET_NO_SINKS 0x10000U    /* This set or unset does not wake sinks. */
#define CVC_UNSET_KEEP_BLOB 0x20000U /* Unset only the host's value, and leave the blob's. */

/* Stores a value at one tag, or at CVC_BY_CURRENT, converting it to the variable's type. If it wins, callbacks run
 * before the call returns, and sinks at the next cvc_flush. A winning value of a group's variable applies that level.
 * Returns CVC_OUTRANKED or CVC_CLAMPED as a notice, or CVC_DEFERRED while the variable is not registered. Fails with
 * CVC_ERR_INVALID for an unknown tag or option or a float that is not finite, and with CVC_ERR_CLASH for a command.
 * Text never fails to convert: junk reads as 0. A group also reads the name of a level. */
CVC_API cvc_status cvc_set_bool(cvc_registry *registry, cvc_var *var, bool value, cvc_set_by set_by, uint32_t options);
CVC_API cvc_status cvc_set_int(cvc_registry *registry, cvc_var *var, int32_t value, cvc_set_by set_by,
                               uint32_t options);
CVC_API cvc_status cvc_set_float(cvc_registry *registry, cvc_var *var, float value, cvc_set_by set_by,
                                 uint32_t options);
CVC_API cvc_status cvc_set_text(cvc_registry *registry, cvc_var *var, const char *text, cvc_set_by set_by,
                                uint32_t options);

/* cvc_set_text by name, which may be unknown so far. Also fails with CVC_ERR_INVALID for an empty name. */
CVC_API cvc_status cvc_set_named(cvc_registry *registry, const char *name, const char *text, cvc_set_by set_by,
                                 uint32_t options);

/* Removes the values at one tag, at CVC_BY_CURRENT or at CVC_BY_ANY, uncovering the strongest that is left. A group
 * applies the level that it falls back to. The value of an active state stays.
 * Returns CVC_UNCHANGED if there were none. Fails as a set does. */
CVC_API cvc_status cvc_unset(cvc_registry *registry, cvc_var *var, cvc_set_by set_by, uint32_t options);

/* cvc_unset by name, which also reaches the values that wait for a variable. An unknown name has none. */
CVC_API cvc_status cvc_unset_named(cvc_registry *registry, const char *name, cvc_set_by set_by, uint32_t options);

/* cvc_unset of every variable, registered or not, as one change. Fails with CVC_ERR_INVALID for CVC_BY_CURRENT. */
CVC_API cvc_status cvc_unset_all(cvc_registry *registry, cvc_set_by set_by, uint32_t options);

/* ---- Hearing of changes ---- */

/* Names a listener or a sink. Never 0. */
typedef uint32_t cvc_subscription;

/* Replaces the variable's one own callback; NULL clears it. `user` is only handed back. */
CVC_API cvc_status cvc_set_callback(cvc_registry *registry, cvc_var *var, cvc_callback callback, void *user);

/* Adds one more. `out` may be NULL. Fails with CVC_ERR_INVALID without a callback. */
CVC_API cvc_status cvc_add_listener(cvc_registry *registry, cvc_var *var, cvc_callback callback, void *user,
                                    cvc_subscription *out);

/* Safe from any callback, the listener itself included. Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_remove_listener(cvc_registry *registry, cvc_var *var, cvc_subscription listener);

/* Runs inside cvc_flush. It may make any call but cvc_flush and cvc_destroy; what it sets earns the next flush a round.
 */
typedef void (*cvc_sink)(cvc_registry *registry, void *user);

/* As for listeners. Sinks run in the order added; one that a sink adds waits for the next round. */
CVC_API cvc_status cvc_add_sink(cvc_registry *registry, cvc_sink sink, void *user, cvc_subscription *out);
CVC_API cvc_status cvc_remove_sink(cvc_registry *registry, cvc_subscription sink);

/* Call once a frame. Runs every sink if this is the first flush or a set has won since the last one, and otherwise
 * returns CVC_UNCHANGED. Fails with CVC_ERR_BUSY inside a sink. */
CVC_API cvc_status cvc_flush(cvc_registry *registry);

/* Inside a sink: steps through the variables that earned this round, each once. Start with NULL; NULL at the end, and
 * outside sinks. */
CVC_API cvc_var *cvc_next_changed(const cvc_registry *registry, const cvc_var *previous);

/* ---- Mirrors, on which cvar.hpp is built ---- */

/* A copy of a variable's number in the host's memory. The host only reads it, and starts it with zero pointers. */
typedef struct cvc_mirror {
    cvc_number game;        /* Stored together with the game copy, so any thread may read it with CVC_LOAD. */
    cvc_registry *registry; /* This and `var` become NULL when the mirror is removed or the registry is destroyed. */
    cvc_var *var;
    struct cvc_mirror *next, **link; /* Private. */
} cvc_mirror;

/* Borrows `mirror` until it is removed or the registry is destroyed. With NULL for `var`, it only tells whether the
 * registry still exists. Fails with CVC_ERR_INVALID for a mirror that is in use. */
CVC_API cvc_status cvc_add_mirror(cvc_registry *registry, cvc_var *var, cvc_mirror *mirror);

/* The mirror keeps its last number, and need not be in use. Returns whether its variable has others. Never fails. */
CVC_API bool cvc_remove_mirror(cvc_mirror *mirror);

/* ---- The render thread ---- */

/* One change of a RenderThreadSafe variable. Copy it freely; it owns nothing. Its fields are private. */
typedef struct cvc_render_update {
    cvc_var *var;
    void *binding;
    void *text;
    cvc_number number;
    void *reserved[2];
} cvc_render_update;

/* Runs on the game thread. It should queue `update` among the host's render commands, and may not write to the
 * registry. */
typedef void (*cvc_render_hook)(void *user, cvc_render_update update);

/* Without a hook, both copies change at once. Apply all queued updates before replacing or clearing one. Never fails.
 */
CVC_API void cvc_set_render_hook(cvc_registry *registry, cvc_render_hook hook, void *user);

/* Render thread. Apply each update once, in the order received. Never fails, allocates or frees. */
CVC_API void cvc_render_apply(cvc_render_update update);

/* Render thread. The render copy of a RenderThreadSafe string, valid until the next cvc_render_apply; empty for any
 * other variable. */
CVC_API const char *cvc_render_string(const cvc_var *var);

/* ---- Profiles ----
 * Each of these is a fresh boot: all blob values are dropped, the profile is applied, and then the level of each
 * group that the host has set. The host's values stay, and so do overlays and active states. Callbacks run last, for
 * the variables whose value changed.
 * Each fails with CVC_ERR_NOT_FOUND for an unknown profile or bucket; all but the first two with CVC_ERR_NO_BLOB. */

/* Takes a blob, registers its groups and applies `profile`, or the blob's default for NULL. *blob is copied; its
 * bytes are borrowed until another blob replaces it or the registry is destroyed. Fails with CVC_ERR_CLASH if a
 * group's name is taken by a command or by a variable of another type, and with CVC_ERR_WRONG_PLATFORM if an overlay
 * that was added does not suit it. */
CVC_API cvc_status cvc_load_blob(cvc_registry *registry, const cvc_blob *blob, const char *profile, cvc_bucket bucket);

/* cvc_blob_open, cvc_blob_match and cvc_load_blob in one call. It borrows `bytes`, and fails, as they do.
 * The registry keeps a copy of the facts, for the rules of overlays, until the next cvc_boot. */
CVC_API cvc_status cvc_boot(cvc_registry *registry, const void *bytes, size_t size, const cvc_fact *facts,
                            size_t fact_count);

/* cvc_load_blob, keeping the present profile, override and bucket. The old bytes are free once this succeeds. */
CVC_API cvc_status cvc_swap_blob(cvc_registry *registry, const cvc_blob *blob);

/* Makes `profile` the device's own, or the blob's default for NULL, and ends any override. */
CVC_API cvc_status cvc_apply_profile(cvc_registry *registry, const char *profile, cvc_bucket bucket);

/* Switches to another profile until cvc_restore_profile, which returns CVC_UNCHANGED if there is no override. */
CVC_API cvc_status cvc_override_profile(cvc_registry *registry, const char *profile);
CVC_API cvc_status cvc_restore_profile(cvc_registry *registry);

/* Applies the game's launch switches, as far as the blob's build honours them: -dp= or -DeviceProfile=, -MemBucket=,
 * -dpcvars= at DeviceProfile and -forcedpcvars= at Commandline. Returns CVC_SKIPPED if an item was malformed. */
CVC_API cvc_status cvc_apply_launch(cvc_registry *registry, const char *command_line);

typedef struct cvc_active_profile {
    const cvc_blob *blob; /* The registry's copy, with its overlays merged in. Valid until the next call that writes. */
    const char *name;     /* In force. */
    const char *own_name; /* Differs from `name` during an override. */
    cvc_bucket bucket;
    void *reserved[4];
} cvc_active_profile;

/* Fails with CVC_ERR_NO_BLOB. */
CVC_API cvc_status cvc_get_profile(const cvc_registry *registry, cvc_active_profile *out);

/* ---- States ----
 * The result depends only on which states are active. Callbacks run last, for the variables whose value changed. */

/* Both return CVC_UNCHANGED if there is nothing to do, and fail with CVC_ERR_NO_BLOB or CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_enter_state(cvc_registry *registry, const char *state);
CVC_API cvc_status cvc_leave_state(cvc_registry *registry, const char *state);

typedef struct cvc_state_info {
    const char *name;
    bool is_active;
    void *reserved[4];
} cvc_state_info;

/* In the order of their declaration. Fails with CVC_ERR_NOT_FOUND past the last. */
CVC_API cvc_status cvc_get_state(const cvc_registry *registry, uint32_t index, cvc_state_info *out);

/* ---- Overlays. Adding or removing one is a fresh boot, as a change of profile is. ---- */

/* Lays an overlay over the blob and over the overlays so far, in place of any that has its name. All that *overlay
 * points at is copied. Its rules see the facts of cvc_boot, and its own in place of any with the same name.
 * It may move the device to another profile, unless cvc_apply_profile, a fact or a launch switch named the present one.
 * Fails with CVC_ERR_NO_BLOB, as cvc_blob_merge does, and with CVC_ERR_CLASH as cvc_load_blob. */
CVC_API cvc_status cvc_add_overlay(cvc_registry *registry, const cvc_overlay *overlay);

/* Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_remove_overlay(cvc_registry *registry, const char *name);

/* The registry's copies, in the order added, valid until the next call that writes. Fails with CVC_ERR_NOT_FOUND past
 * the last. */
CVC_API cvc_status cvc_get_overlay(const cvc_registry *registry, uint32_t index, cvc_overlay *out);

/* ---- Crash reports ---- */

/* Writes a line each for the blob's checksum, the profile, the bucket, the levels, the active states and the overlays.
 * As snprintf does, it cuts what does not fit, ends with a NUL unless `size` is 0, and returns the whole length.
 * It never fails, allocates or locks, so a crash handler may call it, provided that no call is writing just then. */
CVC_API size_t cvc_write_summary(const cvc_registry *registry, char *buffer, size_t size);

/* ---- The options menu. Each choice has the tag GameSetting. ---- */

typedef struct cvc_group_state {
    const char *name;
    cvc_var *var;
    int32_t level, level_count, default_level;
    bool is_custom;       /* The host has moved a member away from what this level gives it. */
    bool is_locked;       /* Choosing a level would do nothing: the group, or every member, is outranked. */
    cvc_set_by locked_by; /* Meaningful when locked. */
    cvc_var *locked_var;  /* The group or member that shows the lock; cvc_get_layer gives its file and line. */

    int32_t min_level, max_level; /* The levels that the group's limits allow. */
    void *reserved[4 - 2 * sizeof(int32_t) / sizeof(void *)];
} cvc_group_state;

/* 0 without a blob. */
CVC_API uint32_t cvc_group_count(const cvc_registry *registry);

/* Fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_get_group(const cvc_registry *registry, uint32_t index, cvc_group_state *out);

/* `group` is "ShadowQuality" or "sg.ShadowQuality". The level is clamped to the group's. Returns CVC_OUTRANKED or
 * CVC_CLAMPED as a notice; fails with CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_set_level(cvc_registry *registry, const char *group, int32_t level);

/* Set every group, and the resolution if the blob uses it: to one level, clamped for each group, or to what the host's
 * benchmark scores earn. Both return CVC_OUTRANKED if some group is, and fail with CVC_ERR_NO_BLOB. */
CVC_API cvc_status cvc_set_all_levels(cvc_registry *registry, int32_t level);
CVC_API cvc_status cvc_auto_detect(cvc_registry *registry, float cpu_score, float gpu_score);

/* cvc_auto_detect with the tag Scalability. The levels replace the profile's own, lie below the player's choices, are
 * what a reset goes back to, and are not saved. cvc_unset_all of that tag with CVC_UNSET_KEEP_BLOB drops them. */
CVC_API cvc_status cvc_detect_defaults(cvc_registry *registry, float cpu_score, float gpu_score);

/* cvc_set_level and cvc_set_all_levels that also drop the player's single options among the members, so that nothing
 * is left custom. */
CVC_API cvc_status cvc_choose_level(cvc_registry *registry, const char *group, int32_t level);
CVC_API cvc_status cvc_choose_preset(cvc_registry *registry, int32_t level);

#define CVC_PRESET_CUSTOM (-1)

/* All groups as one option. Locked groups do not count, unless all are locked. */
typedef struct cvc_preset_state {
    int32_t level;                /* The lowest preset that gives what the groups have now, or CVC_PRESET_CUSTOM. */
    int32_t level_count;          /* Of the group that has most. */
    int32_t min_level, max_level; /* The levels that the limits of some group allow. */
    bool is_locked;               /* Every group is. */
    void *reserved[4];
} cvc_preset_state;

/* Fails with CVC_ERR_NO_BLOB, or with CVC_ERR_NOT_FOUND if the blob has no group. */
CVC_API cvc_status cvc_get_preset(const cvc_registry *registry, cvc_preset_state *out);

/* Go back to the device's defaults, by dropping the player's choices: of a group and its members, or all of them.
 * Dropping a level is a fresh boot. Both return CVC_UNCHANGED if there were none; the first fails with
 * CVC_ERR_NOT_FOUND. */
CVC_API cvc_status cvc_reset_group(cvc_registry *registry, const char *group);
CVC_API cvc_status cvc_reset_settings(cvc_registry *registry);

/* Remembers the player's choices. Later ones take effect at once, until a commit keeps them or a rollback brings back
 * those remembered. Calls nest: each commit or rollback ends the latest begin. */
CVC_API cvc_status cvc_begin_changes(cvc_registry *registry);

/* Both return CVC_UNCHANGED if the choices are those remembered, and fail with CVC_ERR_INVALID without a begin.
 * Rolling back a level is a fresh boot. A commit needs no memory. */
CVC_API cvc_status cvc_commit_changes(cvc_registry *registry);
CVC_API cvc_status cvc_roll_back_changes(cvc_registry *registry);

/* Whether the player's choices differ from those at the latest begin; false without one. Never fails. */
CVC_API bool cvc_has_changes(const cvc_registry *registry);

/* Says that the game now runs with the present value of each NeedsRestart variable. Call it when booting is done.
 * Registering a variable says the same of it. Never fails. */
CVC_API void cvc_mark_started(cvc_registry *registry);

/* Whether `var`, or any variable for NULL, is NeedsRestart and has another value than the game runs with. */
CVC_API bool cvc_needs_restart(const cvc_registry *registry, const cvc_var *var);

/* Writes the player's own choices as ini text, with a final NUL. A level that has a name is saved by it.
 * *length receives the length without the NUL, also when the call fails with CVC_ERR_TOO_SMALL. `buffer` may be NULL if
 * `size` is 0. Can fail with CVC_ERR_NO_MEMORY. */
CVC_API cvc_status cvc_save_settings(const cvc_registry *registry, char *buffer, size_t size, size_t *length);

/* Replaces the player's choices with those in `text`, which is UTF-8 and may hold other sections too. Works before or
 * after loading a blob, with the same result: if there is one, this is a fresh boot.
 * A former name of a variable or a group stands for the present one. A variable ignores and logs a value that it cannot
 * read, or that is not among the schema's `values`, whether it is registered before or after.
 * Returns CVC_SKIPPED if a line was malformed or ignored in that way; fails with CVC_ERR_INVALID for a NUL byte. */
CVC_API cvc_status cvc_load_settings(cvc_registry *registry, const char *text, size_t length);

/* The same for text that the player could edit: only groups and Player variables take its values, whether they are
 * registered before or after. */
CVC_API cvc_status cvc_load_player_settings(cvc_registry *registry, const char *text, size_t length);

#ifdef __cplusplus
}
#endif

#endif
