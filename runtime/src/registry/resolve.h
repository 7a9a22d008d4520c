/* What a slot reads as, and which level a group is at. Nothing here writes. A NULL slot stands for the default. */
#ifndef CVC_RESOLVE_H
#define CVC_RESOLVE_H

#include "registry/registry.h"

cvc_scalar cvc_scalar_of_text(cvc_slice text, unsigned type);
const char *cvc_format_scalar(const cvc_variable *variable, cvc_scalar scalar, char buffer[CVC_NUMBER_TEXT_SIZE]);

/* As it was set, before any bounds. `type` is the variable's own, unless that is no number. */
cvc_scalar cvc_raw_scalar(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                          unsigned type);
const char *cvc_raw_string(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot);
const char *cvc_raw_text(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot,
                         char buffer[CVC_NUMBER_TEXT_SIZE]);

/* The limit as a variable of that type holds it. */
double cvc_amount_of_limit(const cvc_registry *registry, const cvc_held_limit *limit, cvc_limit_kind kind,
                           unsigned type);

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
