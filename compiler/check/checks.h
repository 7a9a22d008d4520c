/* The table of checks, and what a check is given.
 *
 * To add a check, write a file that defines a `const check_row`, and name that in CHECKS. */
#ifndef CVARC_CHECK_CHECKS_H
#define CVARC_CHECK_CHECKS_H

#include "base/findings/edits.h"
#include "boot/trace.h"
#include "check/editor_copies.h"

typedef VECTOR(const model *) model_list;

/* One check of one project. */
typedef struct check_run {
    project *project;
    bool has_named_platforms; /* So the project may have others, which go unchecked. */
    bool finds_idle_entries;
    model_list models;           /* Of the platforms met so far. */
    editor_copies copies;        /* In their files. */
    map repeats;                 /* By a section: its lines that repeat the engine's. Filled as they are asked about. */
    name_list declared, shipped; /* The .uproject's TargetPlatforms, and the checked platforms that seem to ship. */
    void *state;                 /* The running check's own, for the whole run. */
} check_run;

/* One platform of a run. */
typedef struct checker {
    check_run *run;
    const model *model;
    arena *memory;
    diagnostics *diags;
    trace *trace;      /* During `per_boot`, that boot; afterwards, the steps that all profiles share. */
    trace *full_trace; /* For the odd question about a cvar that is out of focus. NULL until then. */
    size_t boots;      /* The replays so far that were of devices. One may serve many profiles. */
    name_list boot_profiles;
    name_list alike;               /* During `per_boot`, the profiles that have this boot: the trace's comes first. */
    const bool *is_reached;        /* By profile: see find_reached_profiles. */
    bool *is_outranked;            /* By cvar: a finding says why its levels fail, so later checks leave them be. */
    bool *is_held;                 /* By cvar: something beats its levels on every device. Known after the boots. */
    const group **engines_homes;   /* By cvar that groups share: where the engine has it. LEVELS_CHECK finds them. */
    struct holding_lines *holders; /* By cvar, for the cures. NULL until one needs them. */
    void *state;                   /* The running check's own, for this platform. */
} checker;

/* One ini file in the project's folders. */
typedef struct file_check {
    check_run *run;
    project *project;
    const ini_file *file;
    const char *platform; /* Whose folder it is in, or empty. */
    const char *type;     /* That its name gives it; NULL if it is not a layer's name. */
    bool was_read;        /* By a platform that was checked. */
    bool is_saved_copy;   /* An option names it and its type. */
} file_check;

/* When a check runs, in this order. Any may be left out. */
typedef struct check_row {
    void (*before_boots)(checker *check);
    /* For each bucket of the profiles in `alike`. `is_device` is false for those that only serve as parents. */
    void (*per_boot)(checker *check, bool is_device);
    void (*per_platform)(checker *check);
    void (*per_file)(const file_check *check);
    void (*once)(check_run *run);
    void (*after_weighing)(check_run *run); /* The other findings have their severities by then. */

    /* Of the zeroed memory at checker.state and at check_run.state. */
    size_t platform_state_size, run_state_size;
} check_row;

/* The checks run in this order, which is also that of findings on one line. */
// clang-format off
#define CHECKS(ROW) \
    ROW(OUTRANKED_CHECK) \
    ROW(LIMITS_CHECK) \
    ROW(POLICY_CHECK) \
    ROW(FRAME_CAP_CHECK) \
    ROW(MERGING_CHECK) \
    ROW(ENGINE_PROFILES_CHECK) \
    ROW(RULES_CHECK) \
    ROW(VALUES_CHECK) \
    ROW(SLIPS_CHECK) \
    ROW(LEVELS_CHECK) \
    ROW(STICKY_MEMBERS_CHECK) \
    ROW(PROFILE_NAMES_CHECK) \
    ROW(TEXTURE_ENTRIES_CHECK) \
    ROW(TEXTURE_TRAPS_CHECK) \
    ROW(DOUBTS_CHECK) \
    ROW(FILES_CHECK) \
    ROW(UNAPPLIED_CHECK) \
    ROW(PLUGIN_FILES_CHECK) \
    ROW(LIVE_CHANGES_CHECK) \
    ROW(IDLE_ENTRIES_CHECK)
// clang-format on

#define DECLARE_CHECK(name) extern const check_row name;
CHECKS(DECLARE_CHECK)
#undef DECLARE_CHECK

/* The engine's lines are checked only on request. */
static inline bool is_checked(const diagnostics *diags, place at)
{
    return at.line > 0 && (!at.file->is_engine || diags->shows_engine);
}

/* A name that a trap made has a finding of its own, and needs no more. */
static inline bool is_mangled(const char *name)
{
    return name[strcspn(name, " \t;#+!")] || is_list_key(name) || same_name(name, "None");
}

/* Appends those of the present boot, unless they are the last already. Their buckets are traced one after another. */
void note_booted(const checker *check, name_list *profiles);

/* "3 profiles of Android" or "Android_Low". */
const char *profiles_text(const checker *check, const name_list *profiles);

/* Whether a loss is the work of a hotfix or a game feature. Their files are there to beat earlier lines. */
bool is_loss_after_boot(const model *built, place loser, place winner);

/* Whether the section has a line of TextureLODGroups that is to be checked. `section` may be NULL. */
bool has_checked_textures(const checker *check, const ini_section *section);

/* Whether the section is a profile that only the game's code or -dp= can select. `section` may be NULL. */
bool is_of_unreached_profile(const checker *check, const ini_section *section);

/* Whether some level of the list's group selects it. */
bool is_level_read(const trace *replay, const setting_list *list);

/* Its value without any comment, and before a level was clamped. The setting must have a record. */
cvc_slice written_text(const setting *item);

/* For a message: the value that it has, without any comment. */
const char *bare_value(const checker *check, const setting *item);

/* False for a name that a trap made, and for a key of a settings class, which need not be a cvar. */
bool names_a_cvar(const setting *item);

/* Digits, a comma and digits, as in 0,75. */
bool has_decimal_comma(cvc_slice text);

/* The cure for a value with a decimal comma. */
void with_decimal_point(diagnostics *diags, finding *found, cvc_slice text);

#endif
