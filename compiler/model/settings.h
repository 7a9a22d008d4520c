/* Cvars, the lines that set them, and the lists that such lines come in. */
#ifndef CVARC_MODEL_SETTINGS_H
#define CVARC_MODEL_SETTINGS_H

#include "base/map.h"
#include "merge/config.h"
#include "project/schema.h"
#include "rules/format.h"
#include "rules/rules.h"
#include "rules/value.h"

/* The values that cvars are set to: a text, and the number that the engine reads from it. */

typedef struct cvar_value {
    const char *text;
    cvc_number number;
    uint32_t id; /* Within its table. */
} cvar_value;

/* Holds each value once. A model has one for its lines, and a trace has one for the numbers that boot works out. */
typedef struct value_table {
    arena *memory;
    map by_text, by_number;
    void *levels[CVB_MAX_LEVELS];
} value_table;

value_table empty_value_table(arena *memory);
const cvar_value *intern_text(value_table *table, cvc_slice text);
const cvar_value *intern_int(value_table *table, int32_t number);
const cvar_value *intern_float(value_table *table, float number);

/* A value that is in no table: the text as it is, or as config reads it. */
const cvar_value *new_value(arena *memory, cvc_slice text);
const cvar_value *value_of_text(arena *memory, cvc_slice text);

bool is_numeric(const cvar_value *content);

/* The same number, or the same text. */
bool same_value(const cvar_value *one, const cvar_value *other);

typedef struct cvar {
    const char *name; /* The schema's spelling, or else the first met. */
    uint32_t id;
    const schema_entry *schema; /* May be NULL. */
    struct group *group;        /* Set if this is a group's own cvar. */
    size_t listing_groups;      /* How many groups have it as a member. */
    bool is_cheat, refuses_levels, is_late;
    bool is_built_in; /* The engine has it, whatever the schema says. */
    bool is_sg_named;
    bool is_limited;      /* By some profile or state. */
    bool can_be_released; /* Levels do not stick, and one level of its group leaves it out. */
} cvar;

/* The value that means "no bound", or NULL. */
static inline const char *unlimited_of(const cvar *target)
{
    return target->schema ? target->schema->unlimited : NULL;
}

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
    ROUTE_STATE,
    ROUTE_LAUNCH,
    ROUTE_DEFAULT_LEVEL,
    ROUTE_SAVED_LEVEL,
    ROUTE_RESOLUTION, /* The link from the resolution group to its target. */
    ROUTE_WRITE_BACK, /* The value from before a profile, put back when that is applied again. */
    ROUTE_CONSOLE
} route;

enum { PLAIN_LIST = CVC_BUCKET_COUNT, LISTS_PER_PROFILE };

/* The settings of one section, one profile list or one switch. */
typedef struct setting_list {
    setting *items;
    size_t count, capacity;
    route route;
    list_kind kind;             /* The entries of a Min or Max list set nothing. */
    const char *name;           /* Of the section, profile, fragment or switch. */
    const ini_section *section; /* May be NULL. */
    const char *occasion;       /* What applies it after boot, such as "the hotfix". Otherwise NULL. */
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

/* What the list's last entry for a cvar gives it. NULL if it has none, or for no list. */
static inline const cvar_value *listed_value(const setting_list *list, const cvar *target)
{
    for (size_t i = list ? list->count : 0; i-- > 0;)
        if (list->items[i].cvar == target)
            return list->items[i].value;
    return NULL;
}

static inline bool is_limit_list(const setting_list *list)
{
    return list->kind == LIST_MIN || list->kind == LIST_MAX;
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

#endif
