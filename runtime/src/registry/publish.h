/* The last step of a write, which makes it visible and tells the host. */
#ifndef CVC_PUBLISH_H
#define CVC_PUBLISH_H

#include "registry/registry.h"

/* Staging the render thread's copy of a string is the step that can fail, so a commit does it first. */
bool cvc_stage_render_text(const cvc_registry *registry, cvc_variable *variable);
void cvc_unstage_render_text(const cvc_registry *registry, cvc_variable *variable);
void cvc_drop_binding(cvc_version *binding);
void cvc_release_versions(const cvc_registry *registry, cvc_version *newest);

/* Makes the winner the variable's value. Returns whether its callbacks are due. */
bool cvc_publish(cvc_registry *registry, cvc_variable *variable, uint32_t options);

/* Ends the sentence "... was ignored as it". */
const char *cvc_reason_for(const cvc_registry *registry, const cvc_variable *variable, cvc_refusal refusal);
void cvc_log_refusal(cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot);

/* Stands in for the published value that a NeedsRestart variable starts with, so that keeping it cannot fail. */
uint64_t cvc_digest_of_value(const cvc_variable *variable);

void cvc_wake_sinks(cvc_registry *registry, cvc_variable *variable);
void cvc_run_callbacks(cvc_registry *registry, cvc_variable *variable);

#endif
