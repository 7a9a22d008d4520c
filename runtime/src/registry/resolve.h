/* What a slot reads as, and which level a group is at. Nothing here writes. A NULL slot stands for the default. */
#ifndef CVC_RESOLVE_H
#define CVC_RESOLVE_H

#include "registry/registry.h"

cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type);
const char *cvc_format_scalar(const cvc_variable *variable, cvc_scalar scalar, char buffer[CVC_NUMBER_TEXT_SIZE]);

/* The name of a group's level, which is clamped to those that it has. NULL if its levels have no names. */
const char *cvc_level_name(const cvc_registry *registry, const cvc_variable *variable, int32_t level);
bool cvc_find_level(const cvc_registry *registry, const cvc_variable *variable, cvc_slice name, int32_t *level);

/* cvc_scalar_of_text that also reads the name of a level. */
cvc_scalar cvc_read_scalar(const cvc_registry *registry, const cvc_variable *variable, cvc_slice text, unsigned type);

/* As it was set, before any bounds. `type` is the variable's own, unless that is no number. */
cvc_scalar cvc_raw_scalar(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                          unsigned type);
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot);
const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE]);

/* The limit as a variable of that type holds it. */
double cvc_amount_of_limit(const cvc_registry *registry, const cvc_held_limit *limit, cvc_limit_kind kind,
                           unsigned type);

/* cvc_breaks_limit for a variable that may have a value that means no bound. */
bool cvc_lies_past(const cvc_registry *registry, const cvc_variable *variable, double amount, cvc_limit_kind kind,
                   double limit);

/* The tighter of the profile's and the states', or NULL. */
const cvc_held_limit *cvc_tightest_limit(const cvc_registry *registry, const cvc_variable *variable,
                                         cvc_limit_kind kind);

/* What the active limits make of a number that has this tag. */
cvc_scalar cvc_limit_scalar(const cvc_registry *registry, const cvc_variable *variable, cvc_scalar scalar,
                            cvc_set_by set_by);

/* The limit that takes the place of the slot's value, or NULL. Text is limited too, if it is a number. */
const cvc_held_limit *cvc_deciding_limit(const cvc_registry *registry, const cvc_variable *variable,
                                         const cvc_slot *slot);

/* The slot that a string or a placeholder reads from: its winner, or else *stand_in, filled with a limit's entry. */
const cvc_slot *cvc_text_source(const cvc_registry *registry, const cvc_variable *variable, cvc_slot *stand_in);

/* What a number reads as if `slot` wins. All that stands between a slot and the published value is applied here. */
cvc_scalar cvc_resolve_scalar(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot);
bool cvc_would_clamp(const cvc_registry *registry, const cvc_variable *variable, cvc_scalar scalar);

/* Whether a patch gives the group its number of levels. */
bool cvc_has_patched_count(const cvc_registry *registry, uint32_t group);

cvc_scalar cvc_group_value(const cvc_registry *registry, uint32_t group); /* Within its limits. */
int32_t cvc_level_count(const cvc_registry *registry, uint32_t group);
int32_t cvc_current_level(const cvc_registry *registry, uint32_t group);
cvc_span cvc_current_span(const cvc_registry *registry, uint32_t group);

#endif
