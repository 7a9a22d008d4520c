/* What changes a model while it is built. Only model/ includes this. */
#ifndef CVARC_MODEL_BUILDING_H
#define CVARC_MODEL_BUILDING_H

#include "model/model.h"

cvar *intern_cvar(model *m, cvc_slice name);

setting_list *new_list(model *m, route kind, const char *name);

/* Rewrites true, yes, on and their opposites, as config does. `record` may be NULL. */
void add_setting(model *m, setting_list *list, cvc_slice name, cvc_slice text, const ini_record *record, place at);

/* A section whose keys are cvars. `section` may be NULL. */
setting_list *list_of_section(model *m, route kind, const char *name, const ini_section *section,
                              bool always_cuts_suffix);

/* The profile of that name, made empty if there is none. */
profile *add_profile(model *m, const char *name);

/* For any line of a list. Says so if a later one without an operator took its place. */
void warn_of_missing_plus(model *m, const ini_record *lost);

/* Reads the fragments that no profile includes too, since MatchingRules or a switch may pick them. */
void read_all_fragments(model *m);

/* Reads the lists of a profile and its ancestors. Done already for the platform's profiles. */
void prepare_profile(model *m, profile *wanted);

/* The steps of build_model, in order. */
void read_groups(model *m);
void read_levels(model *m);
void read_boot_sections(model *m);
void read_profiles(model *m);
void read_rules(model *m);
void compile_patterns(model *m);
void choose_platform_profiles(model *m);
void read_matched_fragments(model *m);

#endif
