/* What changes a model while it is built. Only model/ includes this. */
#ifndef CVARC_MODEL_BUILDING_H
#define CVARC_MODEL_BUILDING_H

#include "model/model.h"

cvar *intern_cvar(model *self, cvc_slice name);

setting_list *new_list(model *self, route kind, const char *name);

/* Rewrites true, yes, on and their opposites, as config does. `record` may be NULL. */
void add_setting(model *self, setting_list *list, cvc_slice name, cvc_slice text, const ini_record *record, place at);

/* A section whose keys are cvars. `section` may be NULL. */
setting_list *list_of_section(model *self, route kind, const char *name, const ini_section *section,
                              bool always_cuts_suffix);

/* One entry of a list, which is name=value. */
void add_element(model *self, setting_list *list, const ini_record *record);

/* The lists of a section that `is_wanted` picks, and that have entries. */
typedef VECTOR(setting_list *) list_of_lists;
typedef bool (*list_filter)(list_kind kind, int bucket);
list_of_lists read_lists_from(model *self, const ini_section *section, route source_route, const char *name,
                              list_filter is_wanted);

/* The profile of that name, made empty if there is none. */
profile *add_profile(model *self, const char *name);

/* For any line of a list. Says so if a later one without an operator took its place. */
void warn_of_missing_plus(model *self, const ini_section *section, const ini_record *lost);

/* Reads the fragments that no profile includes too, since MatchingRules or a switch may pick them. */
void read_all_fragments(model *self);

/* Reads the lists of a profile and its ancestors. Done already for the platform's profiles. */
void prepare_profile(model *self, profile *wanted);

/* The steps of build_model, in order. */
void read_groups(model *self);
void read_levels(model *self);
void read_boot_sections(model *self);
void read_profiles(model *self);
void read_states(model *self);
void refuse_unknown_states(const model *self);
void read_rules(model *self);
void read_written_rules(model *self); /* The part of that which an overlay has too. */
void compile_patterns(model *self);
void choose_platform_profiles(model *self);
void read_matched_fragments(model *self);
void read_config_rule_doubts(model *self);
void read_live_changes(model *self);

#endif
