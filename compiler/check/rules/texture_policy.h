/* Shows a field of a texture group to the policy check as if it were a cvar. */
#ifndef CVARC_CHECK_TEXTURE_POLICY_H
#define CVARC_CHECK_TEXTURE_POLICY_H

#include "boot/trace.h"

typedef struct texture_probe texture_probe;

/* NULL if the platform has no such group, or the dialect no such field. */
texture_probe *start_texture_probe(const model *built, const policy *demand);

/* The field on the boot's profile, at the line of its entry. Equal ones are one pointer. NULL if no entry serves the
 * group, or if the policy bans the field and the entry leaves it out. */
const setting *probe_texture(texture_probe *probe, const trace *boot, cvc_bucket bucket);

const cvar_value *default_of_probe(const texture_probe *probe);

/* For a policy that no platform could start a probe for. */
void report_unknown_texture(project *opened, const policy *demand);

#endif
