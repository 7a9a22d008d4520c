/* What one platform's config says, ready for boot to be replayed over it. It never changes once it is built. */
#ifndef CVARC_MODEL_MODEL_H
#define CVARC_MODEL_MODEL_H

#include "model/doubts.h"
#include "model/groups.h"
#include "model/limits.h"
#include "model/profiles.h"
#include "model/rules.h"
#include "project/platforms.h"

/* The steps of boot, in order. */
typedef enum step {
    STEP_SYSTEM_SETTINGS,
    STEP_PROJECT_SETTINGS,
    STEP_DEFAULT_LEVELS,
    STEP_PROFILE,
    STEP_SAVED_SETTINGS,
    STEP_STARTUP,
    STEP_CONSOLE_VARIABLES,
    STEP_AFTER_BOOT
} step;

typedef struct staged_list {
    const setting_list *list;
    cvc_set_by set_by;
    step step;
} staged_list;

typedef VECTOR(staged_list) stage;

typedef struct model {
    project *project;
    arena *memory;
    diagnostics *diags;
    const dialect *dialect;
    platform *platform;
    const struct model *game; /* NULL unless this is the model of an overlay. */
    config *engine, *scalability, *device_profiles;
    config_list startup_files;

    VECTOR(cvar *) cvars;
    VECTOR(setting_list *) lists;
    uint32_t setting_count;
    value_table values;
    map cvars_by_name, fragments_by_name, profiles_by_name;

    /* Boot, without the groups and the profile. */
    stage early, before_profile, after_profile, late;
    const setting_list *launch_names; /* The profile leaves these out. May be NULL. */
    const setting_list *saved_levels, *console;
    setting_list matched_fragments, matched_losers;
    cvar *profile_levels_switch;
    struct live_changes *live; /* NULL unless a game feature or a hotfix has a file. */

    VECTOR(group *) groups;            /* In the order in which boot applies them. */
    group *resolution;                 /* One of them, even where nothing uses it. */
    VECTOR(answer_doubt) group_doubts; /* Level sections that belong to no known group. */
    cvar *resolution_target;
    VECTOR(float) percentages;
    bool uses_resolution;
    uint32_t bucket_min_gb[CVC_BUCKET_COUNT - 1];

    VECTOR(profile *) profiles;          /* All that the config has. */
    VECTOR(profile *) platform_profiles; /* Those that the blob holds, sorted by name. */
    profile *default_profile;
    bool profile_is_forced; /* By a switch or by dp.Override, so no rule is consulted. */
    VECTOR(rule) rules;
    VECTOR(const ini_section *) rule_sections;
    answer_doubt config_rules_choice, config_rules_values; /* What Android's configrules.txt could change. */
    bool is_android, has_oversized_patterns;

    VECTOR(const game_state *) states; /* In the order of declaration. */
    map states_by_name;
    bool has_defaults, has_limits;
} model;

/* What to read besides that which the platform's own profiles need. */
typedef struct model_options {
    const char *profile;        /* One more, which may be another platform's. May be NULL. */
    bool makes_missing_profile; /* If the config lacks that one, the model gets an empty one. */
    bool reads_all_fragments; /* Also those that no profile includes, since MatchingRules or a switch may pick them. */
    bool may_lack_states;     /* Those that --state names, since another platform may have them. */
} model_options;

/* Each returns NULL after reporting why. */
const model *build_model(project *opened, platform *target);
const model *build_model_with(project *opened, platform *target, model_options options);

/* False for the resolution where the dialect lacks it and no line uses it. */
static inline bool group_is_in_use(const model *self, const group *the_group)
{
    return !the_group->is_resolution || self->uses_resolution;
}

/* Whether the group's highest level is the section @Cine. */
static inline bool has_cine_level(const model *self, const group *the_group)
{
    return !self->dialect->groups_come_from_sections || the_group->has_cine;
}

cvar *find_cvar(const model *self, const char *name);
/* By its name without "sg.". May be NULL. */
group *find_group(const model *self, cvc_slice name);

/* NULL if the config has no such profile and nothing names it. */
profile *find_profile(const model *self, const char *name);

/* May be NULL. */
const game_state *find_state(const model *self, const char *name);
void report_unknown_state(diagnostics *diags, const char *name, const name_list *known, const char *platform_name);

/* Which lists a state reads. `bucket` may be PLAIN_LIST. */
bool state_has_list(list_kind kind, int bucket);

/* For a list's key: PLAIN_LIST, its bucket, or -1 if there is no such bucket. */
int list_index(const char *key);

/* The profile or fragment, going by `suffix`, that `name` is likely a slip for. May be NULL. */
const char *nearest_section(const model *self, const char *name, const char *suffix);

/* Adds the edit that corrects `name` in the finding's line, if only one such section can have been meant. */
void with_meant_section(const model *self, finding *found, const char *name, const char *suffix);

/* Whether any line sets a cvar, or makes a level, a profile or a rule. */
bool model_has_content(const model *self);

/* Whether the file is a layer of this platform's boot. */
bool model_reads(const model *self, const source *file);

/* The project's own profiles that neither a rule nor the default leads to, directly or as a parent. */
name_list unselected_profiles(const model *self);

/* By profile index: whether a device could get it. */
const bool *find_devices(arena *memory, const model *self);

/* Whether the profile picks fragments by rules that are not evaluated. */
answer_doubt doubt_of_profile(arena *memory, const model *self, const profile *chosen);

/* Says so if the config rules can set this cvar, or for NULL any cvar. */
void warn_of_config_rules(const model *self, const char *cvar_name);

/* Whether `config_rules_values`, or its copy in a blob, bears on this cvar. A NULL name stands for any. */
bool doubt_concerns_cvar(arena *memory, answer_doubt raised, const char *name);

/* Says so if the plugin that runs Android's rules is off. The model then has no rules. */
void warn_if_selector_is_off(const model *self);

/* Whether the tree hints at a way of choosing profiles that is not in its config; and the same, reported. */
answer_doubt doubt_of_selection(const model *self);
void note_if_game_may_choose(const model *self);

#endif
