/* The parts of `check`, and what they share. */
#ifndef CVARC_CHECK_CHECKS_H
#define CVARC_CHECK_CHECKS_H

#include "check/check.h"

/* What became of a setting over all boots. */
typedef struct setting_tally {
    const setting *beaten_by;
    name_list losses; /* The profiles on which another value beat it. */
    cvc_set_by set_by, beaten_set_by;
    bool has_effect; /* It won somewhere, or lost to the same value. */
    name_list locks; /* The profiles on which it completes the lock on `locked`. */
    const group *locked;
} setting_tally;

/* How often something stronger than a level held a member. */
typedef struct member_tally {
    size_t pinned_boots;
    const setting *pin; /* The project's, if there is one. */
    cvc_set_by pin_set_by;
    bool has_several_pins, is_reported;
} member_tally;

typedef struct checker {
    model *model;
    arena *memory;
    diagnostics *diags;
    trace *trace;
    trace *full_trace; /* For the odd question about a cvar that is out of focus. NULL until then. */
    bool is_targeted;
    size_t boots; /* Of profiles that a device could get, for each bucket that matters. */
    name_list boot_profiles;
    setting_tally *settings; /* By id. */
    member_tally *members;   /* By cvar. */
    struct policy_tally *policies;
} checker;

/* The engine's lines are checked only on request. */
static inline bool is_checked(const diagnostics *diags, place at)
{
    return at.line > 0 && (!at.file->is_engine || diags->shows_engine);
}

/* A name that a trap made has a finding of its own, and needs no more. */
static inline bool is_mangled(const char *name)
{
    return name[strcspn(name, " \t;#+!")] || is_cvars_key(name) || same_name(name, "None");
}

/* Appends a profile unless it is the last already. Its buckets are traced one after another. */
void note_profile(arena *memory, name_list *profiles, const profile *chosen);

/* "3 profiles of Android" or "Android_Low". */
const char *profiles_text(const checker *c, const name_list *profiles);

/* Makes a finding a note if the engine's line causes it on a platform that the project does not target. */
finding *soften_off_target(const checker *c, finding *found);

/* Whether some level of the list's group selects it. */
bool is_level_read(const trace *t, const setting_list *list);

/* For each boot. `is_device` is false for a profile that only serves as a parent. */
void tally_boot(checker *c);
void tally_policies(checker *c, bool is_device);

/* After all boots. */
void report_outranked(checker *c);
void report_policies(checker *c);
void check_levels(checker *c);
void check_merging(checker *c);
void check_rules(checker *c);
void check_values(checker *c);

/* For each platform, before check_files. */
void note_used_profiles(const model *m);
void check_files(project *p);
void check_policy_names(project *p);

#endif
