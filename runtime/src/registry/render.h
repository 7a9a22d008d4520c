/* What publishing does for the render thread. Staging is the step that can fail, so a commit does it first. */
#ifndef CVC_RENDER_H
#define CVC_RENDER_H

#include "registry/registry.h"

bool cvc_stage_render_text(const cvc_registry *registry, cvc_variable *variable);
void cvc_unstage_render_text(const cvc_registry *registry, cvc_variable *variable);
void cvc_send_to_render(cvc_registry *registry, cvc_variable *variable);
void cvc_drop_binding(cvc_version *binding);
void cvc_release_versions(const cvc_registry *registry, cvc_version *newest);

#endif
