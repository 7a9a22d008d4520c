/* Why a cvar has its value, in words. */
#ifndef CVARC_QUERY_EXPLAIN_H
#define CVARC_QUERY_EXPLAIN_H

#include "boot/trace.h"

/* A line that names the cvar. */
typedef struct contender {
    const char *value;
    const char *set_by; /* NULL if it never got as far as having a tag. */
    place at;
    const char *route;
    const char *reason; /* Why it lost. NULL for the winner. */
} contender;

typedef VECTOR(contender) contender_list;

/* "profile Android_Low, bucket Smallest", "[ShadowQuality@1], chosen by ...". */
const char *route_text(const trace *boot, const event *set);

/* Whether a set came through the profile that was booted, and no parent. A live change applies a copy of that. */
static inline bool is_own_set(const trace *boot, const event *set)
{
    return set->via == boot->profile ||
           (set->via && boot->model->live && same_name(set->via->name, boot->profile->name));
}

/* All that a set's words depend on, besides the cvar's other sets. It stays comparable across the boots of one trace.
 */
typedef struct set_identity {
    uintptr_t setting, via, cause, facts;
} set_identity;

static inline set_identity identity_of_set(const trace *boot, const event *set)
{
    return (set_identity){(uintptr_t)set->setting, (uintptr_t)set->via,
                          set->cause ? (uintptr_t)event_at(boot, set->cause)->setting : 0,
                          (unsigned)set->set_by << 16 | (unsigned)set->outcome << 8 | is_own_set(boot, set)};
}

/* The same for route_text, which is one for all the settings of a list. */
static inline set_identity identity_of_route(const trace *boot, const event *set)
{
    set_identity identity = identity_of_set(boot, set);
    identity.setting = (uintptr_t)set->setting->list;
    return identity;
}

/* "Max of state Hot". */
const char *limit_route(arena *memory, const setting *limit);

/* NULL if it is the winner. */
const char *loss_text(const trace *boot, const event *set);

/* Every set of the cvar: the winner first, then the others, strongest and latest first. */
contender_list list_contenders(const trace *boot, const cvar *target);

/* The same sets, not yet in words. */
typedef VECTOR(const event *) event_refs;
event_refs contending_sets(arena *memory, const trace *boot, const cvar *target);

/* What merging did with a line. NULL if it is live. */
const char *merge_reason(arena *memory, const ini_record *record);

typedef struct mentions {
    contender_list merged_away; /* In a section that boot read, but replaced or removed while merging. */
    contender_list elsewhere;   /* Where this boot never looks. */
    size_t in_other_profiles;   /* Lines of profiles outside the chain, which are only counted. */
    const char *afterwards;     /* What the game does to the value once boot is over. May be NULL. */
} mentions;

/* Searches the text of all files for lines that name a cvar and are not in the trace. */
mentions find_mentions(const trace *boot, const char *name);

#endif
