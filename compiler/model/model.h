/* What one platform's config says, ready for boot to be replayed over it. It never changes once it is built. */
#ifndef CVARC_MODEL_MODEL_H
#define CVARC_MODEL_MODEL_H

#include "base/findings/diagnostics.h"
#include "base/source.h"
#include "model/settings.h"
#include "pattern/program.h"
#include "project/platforms.h"

/* What cvarc does not emulate and could change an answer. A blob carries these, so that it says them as its tree does.
 */

typedef struct answer_doubt {
    code code;
    place at;
    const char *message; /* NULL if there is no doubt. It names no path, since a blob is the same on every machine. */
    const char *subject; /* The only cvars that it concerns, with spaces between them. NULL if it concerns any. */
} answer_doubt;

/* Only for a doubt that has a message. Returns the finding. */
static inline finding *report_doubt(diagnostics *diags, answer_doubt raised)
{
    return report(diags, raised.code, raised.at, "%s", raised.message);
}

/* Scalability groups and their levels. */

typedef struct thresholds {
    uint32_t score;
    VECTOR(float) steps;
} thresholds;

typedef struct group {
    const char *name;
    size_t index;
    bool is_resolution; /* Its cvar holds a percentage, which goes to one other cvar. It has no levels. */
    cvar *cvar;
    const group_entry *naming; /* The manifest's entry, if that names its levels. */
    cvar *count_cvar;          /* sg.<Group>.NumLevels; NULL where levels are counted. */
    int32_t level_count;       /* Until `count_cvar` is set. */
    bool has_cine, releases_members;
    const setting_list *numbered[CVB_MAX_LEVELS]; /* NULL where there is no section. */
    const setting_list *top;
    VECTOR(cvar *) members; /* Listed by any level. */
    thresholds thresholds;
    place at;
} group;

/* The number of the level with that name, if the cvar is a group's. Otherwise -1. */
static inline int32_t level_named(const cvar *target, cvc_slice name)
{
    return target->group ? named_level(target->group->naming, name) : -1;
}

/* The level that `level` selects in a group of `level_count`, or NULL if it has no section. */
const setting_list *level_list(const group *the_group, int32_t level, int32_t level_count);

/* Limits and states. A profile or a state bounds a number with its Min and Max lists. */

/* A condition of the running game, such as overheating, which the host enters and leaves. */
typedef struct game_state {
    const char *name;
    size_t index; /* In the order of declaration, in which the later one's values win. */
    const ini_section *section;
    place at;
    const setting_list *lists[LIST_KIND_COUNT]; /* It has no defaults, so that one is empty. */
} game_state;

/* The lines that bound one cvar. Either may be NULL. */
typedef struct limit_pair {
    const setting *min, *max;
} limit_pair;

/* The cvar's `unlimited` value is above all others. */
bool is_below(const cvar *target, const cvar_value *one, const cvar_value *other);

/* Puts `limit` in its place in the pair: in any case, or only if it is tighter than what is there. */
void replace_limit(limit_pair *pair, const setting *limit);
void tighten_limit(limit_pair *pair, const setting *limit);

/* The limit whose value takes the place of one that is set with this tag. NULL if the value stands. */
const setting *deciding_limit(limit_pair pair, const cvar_value *content, cvc_set_by set_by);

/* What a pair of limits says, without its lines, which a blob does not have. Each may be NULL. */
typedef struct limit_values {
    const cvar_value *min, *max;
    const char *unlimited;
} limit_values;

limit_values values_of_limits(limit_pair pair);

/* The one of the two at which a level's value ends up, clamped or not. NULL if it lies strictly between them. */
const cvar_value *limit_reached(limit_values limits, const cvar_value *content);

/* Device profiles and their lists. */

typedef struct profile {
    const char *name;
    const char *parent_name, *device_type; /* May be NULL. The device type is inherited. */
    const ini_section *section;            /* NULL for one that is only named. */
    place at, parent_at;
    struct profile *parent;
    size_t index, depth;
    bool is_on_platform, is_prepared;
    setting_list own[LISTS_PER_PROFILE];
    list_sequence lists[LISTS_PER_PROFILE];        /* Its own, with its fragments' around them. */
    list_sequence *lists_of_kind[LIST_KIND_COUNT]; /* The same for defaults and limits, where it has any. */
    unsigned bucket_mask;                          /* The buckets that it or an ancestor has a list for. */
    const ini_record *matching_rules;
} profile;

/* `bucket` may be PLAIN_LIST. */
static inline const list_sequence *lists_of(const profile *owner, list_kind kind, int bucket)
{
    static const list_sequence none;
    if (kind == LIST_CVARS)
        return &owner->lists[bucket];
    return owner->lists_of_kind[kind] ? &owner->lists_of_kind[kind][bucket] : &none;
}

bool inherits_from(const profile *child, const profile *ancestor);

static inline bool has_bucket(unsigned buckets, unsigned bucket)
{
    return (buckets >> bucket & 1) != 0;
}

/* For a header that nothing uses, and that was meant to be another profile's. */
void report_misspelt_profile(diagnostics *diags, const profile *made, guess meant, bool is_engines);

/* The buckets that give a profile the same result as this one. Those that none of its lists names are all alike. */
static inline unsigned buckets_like(const profile *chosen, unsigned bucket)
{
    return has_bucket(chosen->bucket_mask, bucket) ? 1U << bucket : CVB_ALL_BUCKETS & ~chosen->bucket_mask;
}

/* The rules that choose a profile by the facts of a device. */

/* Conditions with the same pattern share one. */
typedef struct compiled_pattern {
    bool compiles;
    pattern_program program;
    const char *problem; /* Why it does not compile, or can never match. May be NULL. */
    const struct condition *first_use;
} compiled_pattern;

typedef struct condition {
    const char *fact; /* NULL for the latest capture. */
    cvb_compare compare;
    const char *operand;
    const compiled_pattern *pattern; /* NULL for other comparisons, and past the limit of a blob's size. */
} condition;

typedef struct rule {
    const char *profile_name; /* NULL if the rule is malformed. */
    const char *problem;
    place at;
    VECTOR(condition) conditions;
} rule;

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

/* The same by its header. NULL for a section of another kind. */
profile *profile_of_section(const model *self, const char *section_name);

/* The nearest of a prepared profile and its ancestors whose lists bear on the cvars that `marked` has by id, or for
 * NULL on any. Profiles that share it boot alike for those cvars, so one replay serves them all. */
const profile *deciding_profile(const model *built, const profile *chosen, const bool *marked);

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

/* By profile index: whether a rule or the default leads to it, directly or as a parent. */
const bool *find_reached_profiles(const model *self);

/* The project's own profiles of a device type that are not reached so. */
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

/* Reports every malformed rule and pattern. */
void report_rule_faults(const model *self);

/* Of long rules that fit a device because it lacks a fact, in a dialect that has short ones. */
void warn_of_absent_facts(const model *self);

/* Also for a blob that outgrows the limit for another reason than its patterns. */
void report_oversized_blob(const model *self);

/* Appends a text that is equal for two conditions that no device can tell apart. `fact` is NULL for the capture. */
void add_condition_meaning(buffer *out, const char *fact, cvb_compare compare, const char *operand);

/* Says so if the profile picks fragments by rules that are not evaluated. */
static inline void warn_of_matching_rules(const model *built, const profile *chosen)
{
    answer_doubt raised = doubt_of_profile(built->memory, built, chosen);
    if (raised.message)
        with_cure(built->diags, report_doubt(built->diags, raised),
                  "name the fragments with --launch -DPFragments=A,B");
}

#endif
