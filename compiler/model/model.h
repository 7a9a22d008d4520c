/* What one platform's config says, ready for boot to be replayed over it. */
#ifndef CVARC_MODEL_MODEL_H
#define CVARC_MODEL_MODEL_H

#include "format.h"
#include "model/doubts.h"
#include "pattern/program.h"
#include "project/layers.h"
#include "refusal.h"
#include "value.h"

typedef struct cvar {
    const char *name; /* The schema's spelling, or else the first met. */
    uint32_t id;
    const schema_entry *schema; /* May be NULL. */
    struct group *group;        /* Set if this is a group's own cvar. */
    size_t listing_groups;      /* How many groups have it as a member. */
    bool is_cheat, refuses_levels, is_late;
    bool is_built_in; /* The engine has it, whatever the schema says. */
    bool is_sg_named;
    bool can_be_released; /* Levels do not stick, and one level of its group leaves it out. */
} cvar;

/* Interned, so equal texts are one pointer. */
typedef struct cvar_value {
    const char *text;
    cvc_number number;
    uint32_t id;
} cvar_value;

/* One "name=value". */
typedef struct setting {
    cvar *cvar;
    const cvar_value *value;
    const struct setting_list *list;
    const ini_record *record; /* NULL if no ini line holds it. */
    place at;
    uint32_t id; /* From 1; 0 for one that the engine makes itself. */
} setting;

typedef enum route {
    ROUTE_SECTION,
    ROUTE_LEVEL,
    ROUTE_PROFILE,
    ROUTE_FRAGMENT,
    ROUTE_LAUNCH,
    ROUTE_DEFAULT_LEVEL,
    ROUTE_SAVED_LEVEL,
    ROUTE_RESOLUTION, /* The link from the resolution group to its target. */
    ROUTE_CONSOLE
} route;

enum { PLAIN_LIST = CVC_BUCKET_COUNT, LISTS_PER_PROFILE };

/* The settings of one section, one profile list or one switch. */
typedef struct setting_list {
    setting *items;
    size_t count, capacity;
    route route;
    const char *name;           /* Of the section, profile, fragment or switch. */
    const ini_section *section; /* May be NULL. */
    const struct group *group;  /* Of a level. */
    int bucket;                 /* Of a profile's or a fragment's list, or PLAIN_LIST. */
    bool has_sg_names, has_other_names;
    bool is_players;    /* The file that the runtime saves and loads. */
    bool is_startup;    /* A section that boot applies from ConsoleVariables.ini, and so may set cheats. */
    bool has_level_tag; /* A section that boot applies with the tag Scalability. */
} setting_list;

typedef VECTOR(const setting_list *) list_sequence;

static inline bool is_profile_list(const setting_list *list)
{
    return list->route == ROUTE_PROFILE || list->route == ROUTE_FRAGMENT;
}

typedef struct thresholds {
    uint32_t score;
    VECTOR(float) steps;
} thresholds;

typedef struct group {
    const char *name;
    size_t index;
    bool is_resolution; /* Its cvar holds a percentage, which goes to one other cvar. It has no levels. */
    cvar *cvar;
    cvar *count_cvar;    /* sg.<Group>.NumLevels; NULL where levels are counted. */
    int32_t level_count; /* Until `count_cvar` is set. */
    bool has_cine, releases_members;
    const setting_list *numbered[CVB_MAX_LEVELS]; /* NULL where there is no section. */
    const setting_list *top;
    VECTOR(cvar *) members; /* Listed by any level. */
    thresholds thresholds;
    place at;
} group;

typedef struct profile {
    const char *name;
    const char *parent_name, *device_type; /* May be NULL. The device type is inherited. */
    const ini_section *section;            /* NULL for one that is only named. */
    place at, parent_at;
    struct profile *parent;
    size_t index, depth;
    bool is_on_platform, is_prepared;
    setting_list own[LISTS_PER_PROFILE];
    list_sequence lists[LISTS_PER_PROFILE]; /* Its own, with its fragments' around them. */
    unsigned bucket_mask;                   /* The buckets that it or an ancestor has a list for. */
    const ini_record *matching_rules;
} profile;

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
    config *engine, *scalability, *device_profiles;
    config_list startup_files;

    VECTOR(cvar *) cvars;
    VECTOR(setting_list *) lists;
    uint32_t setting_count;
    void *level_values[CVB_MAX_LEVELS];
    map cvars_by_name, values_by_text, values_by_number, made_settings, fragments_by_name, profiles_by_name;

    /* Boot, without the groups and the profile. */
    stage early, before_profile, after_profile, late;
    const setting_list *launch_names; /* The profile leaves these out. May be NULL. */
    const setting_list *saved_levels, *console;
    setting_list matched_fragments, matched_losers;
    cvar *profile_levels_switch;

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
    bool is_android, has_oversized_patterns;
} model;

/* NULL after reporting why. */
model *build_model(project *p, platform *target);

/* What to read besides that which the platform's own profiles need. */
typedef struct model_options {
    const char *profile;        /* One more, which may be another platform's. May be NULL. */
    bool makes_missing_profile; /* If the config lacks that one, the model gets an empty one. */
    bool reads_all_fragments; /* Also those that no profile includes, since MatchingRules or a switch may pick them. */
} model_options;

model *build_model_with(project *p, platform *target, model_options options);

/* A value that is no part of any model, to compare with those that are. */
const cvar_value *new_value(arena *memory, cvc_slice text);

/* False for the resolution where the dialect lacks it and no line uses it. */
static inline bool group_is_in_use(const model *m, const group *g)
{
    return !g->is_resolution || m->uses_resolution;
}

/* Whether the cvar's flags refuse a value that comes from config. */
static inline cvc_refusal refusal_of(const cvar *target, cvc_set_by set_by, bool admits_cheats)
{
    return cvc_refusal_of(target->is_cheat, !target->refuses_levels, set_by, admits_cheats);
}

/* The same during boot. A late cvar is only a placeholder then: it takes any tag, and no cheat outlasts it. */
static inline cvc_refusal refusal_in_boot(const cvar *target, cvc_set_by set_by, bool admits_cheats)
{
    if (target->is_late)
        return cvc_refusal_of(target->is_cheat, true, set_by, false);
    return refusal_of(target, set_by, admits_cheats);
}

cvar *intern_cvar(model *m, cvc_slice name);
cvar *find_cvar(const model *m, const char *name);
const cvar_value *intern_value(model *m, cvc_slice text);
const cvar_value *intern_number(model *m, cvc_number number, cvc_type type);

setting_list *new_list(model *m, route kind, const char *name);

/* Rewrites true, yes, on and their opposites, as config does. `record` may be NULL. */
void add_setting(model *m, setting_list *list, cvc_slice name, cvc_slice text, const ini_record *record, place at);

/* A section whose keys are cvars. `section` may be NULL. */
setting_list *list_of_section(model *m, route kind, const char *name, const ini_section *section,
                              bool always_cuts_suffix);

/* A setting that the engine makes itself. Equal ones are one pointer. */
const setting *made_setting(model *m, route kind, cvar *target, const cvar_value *content, place at);

/* By its name without "sg.". May be NULL. */
group *find_group(const model *m, cvc_slice name);

/* The level that `level` selects in a group of `level_count`, or NULL if it has no section. */
const setting_list *level_list(const group *g, int32_t level, int32_t level_count);

/* NULL if the config has no such profile and nothing names it. */
profile *find_profile(const model *m, const char *name);

/* The profile of that name, made empty if there is none. */
profile *add_profile(model *m, const char *name);

/* The profile or fragment, going by `suffix`, that `name` is likely a slip for. May be NULL. */
const char *nearest_section(const model *m, const char *name, const char *suffix);

/* For any line of a list. Says so if a later one without an operator took its place. */
void warn_of_missing_plus(model *m, const ini_record *lost);

/* Reads the fragments that no profile includes too, since MatchingRules or a switch may pick them. */
void read_all_fragments(model *m);

/* Reads the lists of a profile and its ancestors. Done already for the platform's profiles. */
void prepare_profile(model *m, profile *wanted);

/* Whether any line sets a cvar, or makes a level, a profile or a rule. */
bool model_has_content(const model *m);

/* Whether the file is a layer of this platform's boot. */
bool model_reads(const model *m, const source *file);

/* The project's own profiles that neither a rule nor the default leads to, directly or as a parent. */
name_list unselected_profiles(const model *m);

/* Whether the profile picks fragments by rules that are not evaluated. */
answer_doubt doubt_of_profile(const model *m, const profile *chosen);

/* Whether the tree hints at a way of choosing profiles that is not in its config; and the same, reported. */
answer_doubt doubt_of_selection(const model *m);
void note_if_game_may_choose(const model *m);

bool inherits_from(const profile *child, const profile *ancestor);

/* The same number, or the same text. */
bool same_value(const cvar_value *a, const cvar_value *b);

/* Stages of build_model. */
void read_groups(model *m);
void read_levels(model *m);
void read_boot_sections(model *m);
void read_profiles(model *m);
void read_rules(model *m);
void choose_platform_profiles(model *m);
void read_matched_fragments(model *m);

#endif
